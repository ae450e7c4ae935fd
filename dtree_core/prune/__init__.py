"""Cutting a grown tree back. Each method returns the new tree and a record of its comparisons."""
