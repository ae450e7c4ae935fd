"""Scores and predictions, in words, tables and charts."""
