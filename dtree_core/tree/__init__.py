"""A tree as Python objects: nodes, tests, candidates and edits. Only these wrap the engine."""
