"""What the pages share: state, caches, widgets and the tree viewer."""
