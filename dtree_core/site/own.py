"""A lecturer's lesson file as a player."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from dtree_core.base.errors import DataError
from dtree_core.base.files import LESSON_ENDING, Name
from dtree_core.base.i18n import _
from dtree_core.lesson import read_lesson
from dtree_core.player.page import Player


def own_lesson(file: Name, rows: bool) -> tuple[str, Callable[[], Player]]:
    """Its title, and what makes its player. One that was saved from Prune shows the pruning."""
    try:
        lesson = read_lesson(Path(file))
        model = lesson.fit()
    except DataError as error:
        raise DataError(_("{name}: {cause}").format(name=file, cause=error)) from None
    title = Path(file).name.removesuffix(LESSON_ENDING).removesuffix(".json")
    format = "pruning" if lesson.page == "prune" else "player"
    return title, partial(model.show, format, title=title, rows=rows or None)
