"""A class list, as a registry or a course site exports it, or one name to a line."""

import re
from typing import NamedTuple

import pandas as pd

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.read import File, read
from dtree_core.teach.spec import VARIANTS
from dtree_core.text import escape

MOST_LETTERS = 100
# Headings, without their spaces and signs. Of each kind, the earlier is preferred.
_NAME = "name", "fullname", "studentname", "student", "students", "姓名", "学生姓名", "学生", "名字"
_FIRST, _LAST = ("firstname", "givenname", "名"), ("lastname", "surname", "familyname", "姓")
_NUMBER = (
    *("studentnumber", "studentno", "studentid", "idnumber", "sisuserid", "学号", "学生编号"),
    *("id", "number", "username", "emailaddress", "email", "用户名", "邮箱", "电子邮件"),
)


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
    reading = read(file, name, like=pd.DataFrame(), header=False, skip_rows=0, skip_footer=0)
    assert reading.written is not None
    cells = reading.written.fillna("").map(lambda cell: " ".join(escape.line(cell).split()))
    students = [each for each in _students(cells.to_numpy().tolist()) if each.title]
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


def _students(rows: list[list[str]]) -> list[Student]:
    known = {*_NAME, *_FIRST, *_LAST, *_NUMBER}
    for at, row in enumerate(rows[:10]):  # a title may stand above the headings
        headings = [re.sub(r"[\W_]", "", cell).casefold() for cell in row]
        if known.intersection(headings):
            body = [line for line in rows[at + 1 :] if line[0] != "Points Possible"]  # Canvas's
            return _by_headings(headings, body)
    return [*map(_by_looks, rows)]


def _by_headings(headings: list[str], rows: list[list[str]]) -> list[Student]:
    def column(names: tuple[str, ...]) -> list[str]:
        found = ([row[headings.index(name)] for row in rows] for name in names if name in headings)
        return next((cells for cells in found if any(cells)), [""] * len(rows))

    parts = zip(column(_NAME), column(_FIRST), column(_LAST), strict=True)
    names = [
        whole or (last + first if "姓" in headings else f"{first} {last}".strip())
        for whole, first, last in parts
    ]
    if not any(names):
        names = [_by_looks(row).name for row in rows]
    return [*map(Student, names, column(_NUMBER))]


def _by_looks(row: list[str]) -> Student:
    numbers = [cell for cell in row if re.search(r"[\d@]", cell)]
    words = [cell for cell in row if cell and cell not in numbers]
    return Student(" ".join(words[:2]), max(numbers, key=len, default=""))
