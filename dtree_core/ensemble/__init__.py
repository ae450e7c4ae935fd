"""Many trees: bagging, random forests, AdaBoost and gradient boosting.

Each only decides what its next tree learns from: which rows, how heavy, and with what target.
Start with `bagging.py`, `adaboost.py` and `gradient.py`; `members.py` has what they share.
"""
