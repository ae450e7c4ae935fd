"""Files in, columns out: reading tables, the built-in datasets, encoding for the engine."""
