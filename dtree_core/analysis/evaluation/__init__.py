"""Is the tree any good? Folds, scores and their formulas."""
