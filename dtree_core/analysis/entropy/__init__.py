"""The entropy lab: a bag of balls, and for each scene a `picture` and its `working`."""
