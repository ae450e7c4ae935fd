"""Pictures: a tree in DOT, Graphviz's layout of it, and what the charts share."""
