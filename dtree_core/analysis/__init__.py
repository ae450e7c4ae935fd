"""A folder for each question about a model, with its records, its words and its charts."""
