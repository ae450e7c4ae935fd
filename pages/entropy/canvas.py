"""Shows the lab's pictures, and hears clicks on balls."""

from collections.abc import Callable, Sequence

from dtree_core.analysis.entropy.scenes import STYLESHEET
from pages.common.canvas import canvas

# The counts are changed in the browser, so that quick clicks add up before Python answers.
_MOVE = """(ball, { left }) => {
  if (!ball.dataset.move) return;
  left[ball.dataset.class] += Number(ball.dataset.move);
  ball.style.visibility = "hidden";
  return [...left];
}"""


def lab_canvas(
    markup: str,
    key: str,
    left: Sequence[float] = (),
    on_move: Callable[[list[float]], object] = lambda left: None,
) -> None:
    """`left` counts the balls in the left branch, and `on_move` is told what they have become."""
    canvas("lab", markup, key, _MOVE, on_move, STYLESHEET, left=left)
