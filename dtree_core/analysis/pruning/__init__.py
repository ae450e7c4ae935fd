"""The working of each decision that pruning made."""
