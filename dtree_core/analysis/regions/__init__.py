"""How a tree cuts up the plane of two numeric columns."""
