"""The working at one node: formulas, sentences, its rows and its cuts."""
