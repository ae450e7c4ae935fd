"""The entropy lab: a module for each scene, with its `picture` and its `working`."""
