"""Step through the growth of a tree."""

from pages.common.controls import controls_bar
from pages.common.viewer import tree_viewer

view = controls_bar()
tree_viewer(view.model.tree, key="explore", height=500)
