"""Growing a tree and predicting with it: numbers and reason codes, no words."""
