"""Exercises, answer checking and worksheets."""
