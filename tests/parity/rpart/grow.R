# Rscript grow.R TABLE.csv MINBUCKET MAXDEPTH: the leaf of each row. The target is the last column.
library(rpart)
arguments <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(arguments[1], stringsAsFactors = TRUE)
names(rows)[ncol(rows)] <- "target"
limits <- as.integer(arguments[2:3])
control <- rpart.control(minsplit = 2, minbucket = limits[1], maxdepth = limits[2], cp = 0, xval = 0)
tree <- rpart(target ~ ., rows, method = "anova", control = control)
cat(rownames(tree$frame)[tree$where], "\n")
