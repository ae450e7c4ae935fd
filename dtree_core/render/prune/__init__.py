"""Pruning and overfitting, in words, formulas and charts."""
