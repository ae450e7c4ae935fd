"""What kind of exercise table is wanted."""

from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.options import PRESETS, TASKS, require_one_of
from dtree_core.teach.stories import STORIES
from dtree_core.text.titles import ALGORITHM_TITLES

ROWS = range(8, 21)
SEEDS = range(10**12)
SECRET_SEEDS = SEEDS[10**11 :]
VARIANTS = range(1, 501)
QUIZZES = {"moodle": "quiz.xml", "qti": "quiz.zip"}  # the formats of course sites


@dataclass(frozen=True)
class ExerciseSpec:
    algorithm: str = "id3"
    rows: int = 14
    numeric: bool = False  # one column holds numbers, and the tree tests it
    missing: bool = False  # two cells are empty
    story: str | None = None  # None: the variants take turns through the stories
    task: str = field(default="classification", repr=False)  # the batch mark has it in the options

    def __post_init__(self) -> None:
        require_one_of("algorithm", self.algorithm, PRESETS)
        require_one_of("task", self.task, TASKS)
        if self.task == "regression" and self.algorithm != "cart":
            message = _("{algorithm} only tells classes apart. Use CART for regression.")
            raise DataError(message.format(algorithm=ALGORITHM_TITLES[self.algorithm]))
        require_within("rows", self.rows, ROWS)
        if self.story is not None:
            require_one_of("story", self.story, STORIES)


def require_within(name: str, value: Any, allowed: range) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) not in allowed:
        message = _("{name} must be a whole number from {lowest} to {highest}, not {value}.")
        raise DataError(
            message.format(name=name, lowest=allowed[0], highest=allowed[-1], value=repr(value))
        )
