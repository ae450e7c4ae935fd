"""Who was given which table. It travels inside the key, so marking needs that one file.

The tables themselves are kept, as a later version might make others from the same seed.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.lesson import Lesson, read_lesson
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.homework.form import Markup, data_block
from dtree_core.teach.homework.roster import Student

STUDENTS, LECTURER = "students", "lecturer-only"  # the two folders of a class's homework
SIGNATURE, VERSION = 'id="dtree-register"', 1
_BLOCK = re.compile(rf"{SIGNATURE}>([^<]*)</script>".encode())


@dataclass(frozen=True)
class Entry:
    student: Student
    exercise: Exercise


@dataclass(frozen=True)
class Register:
    batch: str
    entries: dict[str, Entry]  # by the code on the student's sheet

    def block(self) -> Markup:
        exercises = [*dict.fromkeys(entry.exercise for entry in self.entries.values())]
        students = {
            code: [*entry.student, exercises.index(entry.exercise)]
            for code, entry in self.entries.items()
        }
        saved = {"version": VERSION, "batch": self.batch, "students": students}
        return data_block(SIGNATURE, saved | {"exercises": [*map(_saved, exercises)]})


def is_key(contents: bytes) -> bool:
    return SIGNATURE.encode() in contents


def read_register(key: str | Path | bytes) -> Register:
    """From the key's bytes, its path, or the homework's folder."""
    contents = key if isinstance(key, bytes) else _key_in(Path(key)).read_bytes()
    if not is_key(contents):
        raise DataError(_("Only the key of sheets made from a class list can mark answers."))
    try:
        saved = json.loads(_BLOCK.findall(contents)[0])
        if saved["version"] <= VERSION:
            exercises = [*map(_exercise, saved["exercises"])]
            entries = {
                code: Entry(Student(str(name), str(number)), exercises[at])
                for code, (name, number, at) in saved["students"].items()
            }
            return Register(str(saved["batch"]), entries)
    except (DataError, LookupError, TypeError, ValueError, AttributeError, RecursionError):
        message = _("The key is damaged. Make it again from its seed and the same class list.")
        raise DataError(message) from None
    raise DataError(_("This key is from a newer version. Update dtree-explorer to mark with it."))


def _key_in(place: Path) -> Path:
    for path in (place / LECTURER / "key.html", place / "key.html", place):
        if path.is_file():
            return path
    message = _("There is no key in {path}. Name the folder that `dtree worksheet --roster` wrote.")
    raise DataError(message.format(path=place))


def _saved(exercise: Exercise) -> dict[str, Any]:
    case = None if exercise.case is None else exercise.case.to_dict("records")[0]
    lesson = json.loads(Lesson.of(exercise.model).to_json())
    return {"title": exercise.title, "variant": exercise.variant, "case": case, "lesson": lesson}


def _exercise(saved: dict[str, Any]) -> Exercise:
    model = read_lesson(json.dumps(saved["lesson"]).encode()).fit()
    case = None if saved["case"] is None else pd.DataFrame([saved["case"]])
    return Exercise(saved["title"], model, variant=saved["variant"], case=case)
