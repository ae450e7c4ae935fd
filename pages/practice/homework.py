"""Questions for a class and their key, to download."""

from dataclasses import replace
from functools import cache

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.files import zipped
from dtree_core.base.i18n import N_, _
from dtree_core.export.formats import SUFFIXES
from dtree_core.teach import paper
from dtree_core.teach.exercise import MOST_ROWS, Exercise
from dtree_core.teach.homework.roster import Student, read_roster
from dtree_core.teach.sheet import question_sheet
from dtree_core.teach.spec import QUIZZES, SECRET_SEEDS
from dtree_core.teach.worksheet import Worksheet, make_worksheet
from dtree_core.text import escape
from dtree_core.text.document import to_html
from pages.common import second_file, style, url
from pages.common.downloads import download
from pages.practice.setup import Chosen, Fresh

MOST_VARIANTS = 200  # the command line makes more
FORMATS = {
    "html": N_("Web page, to print"),
    "latex": "LaTeX",
    "markdown": "Markdown",
    "roster": N_("To fill in, from a class list"),
    "moodle": N_("Moodle quiz"),
    "qti": N_("Canvas quiz (QTI 1.2)"),
}
ADVICE = {
    "roster": N_(
        "Send each student their own sheet. They hand in the file that it saves. Keep the key: "
        "“Mark homework” needs it."
    ),
    "moodle": N_(
        "Import it into the question bank as Moodle XML, and add a random question from its "
        "category to a quiz. The file holds the answers."
    ),
    "qti": N_(
        "Import it as a QTI .zip file. Each question is drawn from the variants. The file holds "
        "the answers."
    ),
}


def homework(setup: Fresh | Chosen) -> None:
    first = setup.exercise(MOST_ROWS)
    choices, preview = st.columns([1, 2], gap="medium")
    with choices:
        format = st.radio(
            _("Format"),
            FORMATS,
            format_func=lambda format: _(FORMATS[format]),
            **url.bind("format", "html", FORMATS),
        )
        if format != "roster":
            _downloads(setup, first, format, _variants() if isinstance(setup, Fresh) else 1, [])
        elif students := _class_list():
            _downloads(setup, first, format, len(students), students)
        advice = _(ADVICE[format]) if format in ADVICE else ""
        st.caption(f"{advice} {_on_secrecy(setup)}")
    style.add(paper.STYLE)
    preview.html(f'<div class="paper">{to_html([paper.Page(question_sheet(first))])}</div>')


def _downloads(
    setup: Fresh | Chosen, first: Exercise, format: str, variants: int, students: list[Student]
) -> None:
    @cache
    def sheets() -> Worksheet:
        if isinstance(setup, Chosen):
            return Worksheet([first], students=students)
        return replace(make_worksheet(setup.spec, setup.seed, variants), students=students)

    def questions() -> str | bytes:
        if students:
            return zipped(sheets().forms())
        return sheets().quiz(format) if format in QUIZZES else sheets().questions(format)

    working = st.checkbox(_("Full working in the key"), **url.bind("working", False))
    key_format = format if format in SUFFIXES else "html"
    ending = SUFFIXES[key_format]
    name = "students.zip" if students else QUIZZES.get(format, f"questions{ending}")
    label = _("Quiz to import") if format in QUIZZES else _("Question sheets")
    look = {"icon": ":material/download:", "width": "stretch"}
    download(label, questions, name, type="primary", **look)
    download(_("Answer key"), lambda: sheets().key(key_format, working), f"key{ending}", **look)


def _on_secrecy(setup: Fresh | Chosen) -> str:
    if isinstance(setup, Chosen):
        return _(
            "Everyone gets this table, which the app will work for anyone. For a different one "
            "each, choose “A fresh table”."
        )
    if setup.seed not in SECRET_SEEDS:
        return _("A short seed can be guessed, and whoever has it can make the key.")
    return _("Each variant has a table of its own. The seed is in the key, and in no link.")


def _variants() -> int:
    tie = url.bind("variants", 1, url.whole_number(1, MOST_VARIANTS))
    return int(st.number_input(_("Number of variants"), 1, MOST_VARIANTS, **tie))


def _class_list() -> list[Student]:
    second_file.uploader("roster", _("Class list: names, and numbers if you have them"))
    if (file := second_file.kept("roster")) is None:
        return []
    try:
        students = file.cached("students", lambda: read_roster(file.data, file.name))
    except DataError as error:
        st.error(escape.markdown(error))
        return []
    listed = _("Students: {count}, from {first} to {last}.")
    st.text(listed.format(count=len(students), first=students[0].title, last=students[-1].title))
    return students
