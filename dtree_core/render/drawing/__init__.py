"""Pictures of a tree: DOT, Graphviz's layout, and the regions that it cuts."""
