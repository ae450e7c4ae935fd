"""A class list, as a registry or a course site exports it, or one name to a line."""

import io
import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.read import File, read
from dtree_core.data.reading.settings import SettingError
from dtree_core.teach.spec import VARIANTS
from dtree_core.text import escape

MOST_LETTERS = 100
# Headings, without their spaces and signs. Of each kind, the earlier is preferred.
_NAME = "fullname", "name", "studentname", "student", "students", "姓名", "学生姓名", "学生"
_FIRST = "firstname", "givenname", "forename", "名", "名字"
_LAST = "lastname", "surname", "familyname", "姓", "姓氏"
_NUMBER = (
    *("studentnumber", "studentno", "studentid", "idnumber", "sisuserid", "学号", "学号工号"),
    *("学生编号", "id", "number", "username", "emailaddress", "email", "用户名", "邮箱"),
    *("电子邮件", "电子邮件地址", "email地址"),
)
_HEADINGS = {*_NAME, *_FIRST, *_LAST, *_NUMBER}
_CANVAS_OWN = "Points Possible", "Student, Test"  # rows of its gradebook that are nobody
_CHINESE = re.compile(r"[\u3400-\u9fff]+")


class Student(NamedTuple):
    name: str
    number: str = ""  # or whatever else the list knows them by

    @property
    def title(self) -> str:
        return " · ".join(filter(None, self))

    @property
    def file_stem(self) -> str:
        return re.sub(r"[\W_]+", "-", self.title)[:50].strip("-")


def read_roster(file: File, name: str = "") -> list[Student]:
    """Every cell is taken as it is written, so that a number keeps its zeros.

    >>> read_roster(b"ID,First name,Surname\\n007,Ann,Lee")
    [Student(name='Ann Lee', number='007')]
    """
    students = [each for each in _students(_rows(file, name)) if each.title]
    if len(students) not in VARIANTS:
        message = _("A class list needs 1 to {most} students, and this one has {count:,}.")
        raise DataError(message.format(most=VARIANTS[-1], count=len(students)))
    seen = set()
    for student in students:
        if len(student.title) > MOST_LETTERS:
            message = _("This does not look like a class list: “{text}…” is too long for a name.")
            raise DataError(message.format(text=student.title[:30]))
        if student in seen:
            message = _("{name} is on the class list twice. Give each student a number.")
            raise DataError(message.format(name=student.title))
        seen.add(student)
    return students


def _rows(file: File, name: str) -> list[list[str]]:
    """Spaces do not divide cells here, as names have them: such a line stays whole."""
    as_written = partial(read, file, name, pd.DataFrame(), header=False, skip_rows=0, skip_footer=0)
    reading = None
    with suppress(SettingError):  # one that is not about the delimiter comes again below
        reading = as_written()
    if reading is None or reading.settings.delimiter == "spaces":
        if isinstance(file, io.IOBase):
            file.seek(0)
        reading = as_written(delimiter="tab")
    assert reading.written is not None
    cells = reading.written.fillna("").map(lambda cell: " ".join(escape.line(cell).split()))
    return [[*row] for row in cells.to_numpy()]


def _students(rows: list[list[str]]) -> list[Student]:
    # A title may stand above the headings, and have one of their words in it.
    counts = [len(_HEADINGS.intersection(map(_heading, row))) for row in rows[:10]]
    if any(counts):
        headings, *body = rows[counts.index(max(counts)) :]
        body = [row for row in body if row[0] not in _CANVAS_OWN]
        return [_by_headings([*map(_heading, headings)], row) for row in body]
    first, *others = students = [*map(_by_looks, rows)]
    if len(rows[0]) == 1:
        has_headings = _HEADINGS.issuperset(map(_heading, rows[0][0].split()))
    else:  # in a language that is not listed above
        has_headings = all(rows[0]) and not first.number and any(each.number for each in others)
    return others if has_headings else students


def _heading(cell: str) -> str:
    return re.sub(r"[(（].*|[\W_]", "", cell).casefold()


def _by_headings(headings: list[str], row: list[str]) -> Student:
    cells = dict(zip(headings[::-1], row[::-1], strict=True))  # the leftmost of two alike
    name, first, last, number = (
        next(filter(None, map(cells.get, kind)), "") for kind in (_NAME, _FIRST, _LAST, _NUMBER)
    )
    if not name or last not in name:
        name = _full_name(first or name, last)
    if cells.keys().isdisjoint({*_NAME, *_FIRST, *_LAST}):
        name = _by_looks(row).name
    if cells.keys().isdisjoint(_NUMBER):
        number = next((cell for cell in row if re.fullmatch(r"\w*\d{5}\w*", cell, re.ASCII)), "")
    return Student(name, number if name or number.isascii() else "")  # or it is a footer


def _full_name(first: str, last: str) -> str:
    return last + first if _CHINESE.fullmatch(last + first) else f"{first} {last}".strip()


def _by_looks(row: list[str]) -> Student:
    parts = row[0].split() if len(row) == 1 else row
    numbers = [part for part in parts if re.search(r"[\d@]", part)]
    words = [part for part in parts if part and part not in numbers]
    if len(row) > 1 and words:  # other columns may follow the name's one or two
        is_whole = " " in words[0] or (len(words[0]) > 1 and _CHINESE.match(words[0]))
        words = words[: 1 if is_whole else 2]
    number = max(numbers, key=lambda part: sum(map(str.isdigit, part)), default="")
    return Student(" ".join(words), number)
