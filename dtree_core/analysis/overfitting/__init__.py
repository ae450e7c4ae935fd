"""How large should a tree be? The overfitting curve, and the small tree."""

from dtree_core.analysis.overfitting.curve import overfitting_curve

__all__ = ["overfitting_curve"]
