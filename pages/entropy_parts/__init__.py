"""The parts of the entropy lab."""
