"""Why does my tree differ? Someone else's tree, checked against an algorithm.

A learner is the algorithm with some habits: conventions, or a slip. `walk.py` takes a learner down
the tree and asks the engine at each node, `suspects.py` finds the simplest learner that gets all
the way, and `findings.py` names the habit at each place where the algorithm itself would not.
"""
