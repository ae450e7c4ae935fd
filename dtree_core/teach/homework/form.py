"""A student's own sheet, to fill in: one offline page that knows the table and no answer."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dtree_core.base.i18n import _, ngettext
from dtree_core.data.columns import Column
from dtree_core.teach import prompts
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.homework.roster import Student
from dtree_core.teach.paper import Batch
from dtree_core.teach.questions import Question, questions_at
from dtree_core.teach.sheet import heading, material, tasks
from dtree_core.text import escape, phrases
from dtree_core.text.document import Block, Paragraph
from dtree_core.text.page import as_document

MARK, VERSION = "dtree_answers", 1  # the key of an answers file that holds its version
WORTH = {"impurity": 1, "scores": 3, "winner": 1, "tree": 4, "case": 1}  # by task
SIGNATURE = 'id="dtree-sheet"'
_STYLE, _SCRIPT = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".css", ".js"))


@dataclass(frozen=True)
class Markup:
    """What only a browser can show."""

    source: str

    def html(self) -> str:
        return self.source

    def text(self) -> str:
        return ""

    markdown = latex = text


def data_block(attribute: str, values: Any) -> Markup:
    text = json.dumps(values, ensure_ascii=False).replace("<", "\\u003c")
    return Markup(f'<script type="application/json" {attribute}>{text}</script>')


def numbers_asked(exercise: Exercise) -> dict[str, Question]:
    """The arithmetic at the root, by the name of its field."""
    root = exercise.root
    asked = {"mean": Question("mean", root)} if root.criterion.is_regression else {}
    scores = [question for question in questions_at(root) if question.asked == "score"]
    return {
        **asked,
        "impurity": Question("impurity", root),
        **{f"score:{question.candidate.feature}": question for question in scores},
    }


def field_title(question: Question) -> str:
    if question.column:
        return question.column.feature
    name = _("Mean") if question.asks_mean else prompts.impurity_name(question.explanation)
    return phrases.capitalised(name)


def answer_form(exercise: Exercise, student: Student, batch: str, code: str) -> str:
    """`code` comes back in the answers file, and says whose it is."""
    asked, model = numbers_asked(exercise), exercise.model
    boxes = {name: _box(name, field_title(question)) for name, question in asked.items()}
    fields = {
        "impurity": "".join(box for name, box in boxes.items() if not asked[name].column),
        "scores": "".join(box for name, box in boxes.items() if asked[name].column),
        "winner": '<div id="root"></div>',
        "tree": '<div id="branches"></div>',
        "case": _box("case", model.target, model.classes),
    }
    words = tasks(exercise, on_paper=False)
    if "winner" not in words:  # the root is a leaf, which the student is still to say
        fields["tree"] = fields["winner"] + fields["tree"]
    form = "".join(_task(words[name], WORTH[name], fields[name]) for name in words)
    numbers = _("Type only the number in each box. A fraction or a decimal comma will do.")
    form = f'<p class="dt-note">{escape.html(numbers)}</p>{form}'
    advice = _("What you type is kept in this browser. Hand in the file that this button saves.")
    save = _("Save my answers")
    needs = _("This sheet needs JavaScript. Open it in a browser.")
    blocks: list[Block] = [
        heading(exercise),
        Batch(_("Batch {mark}").format(mark=batch)),
        Paragraph(student.title, "verdict"),
        Markup('<div class="sides"><div class="material">'),
        *material(exercise, on_paper=False),
        Markup(
            f'</div><form autocomplete="off">{form}<p class="dt-note">{escape.html(advice)}</p>'
            f'<button type="button" id="save">{escape.html(save)}</button> '
            f'<span role="status"></span><noscript>{escape.html(needs)}</noscript></form></div>'
        ),
        data_block(SIGNATURE, _for_script(exercise, student, batch, code)),
        Markup(f"<script>{_SCRIPT}</script>"),
    ]
    return as_document(blocks, "html", f"{student.title} · {exercise.title}", _STYLE)


def _task(words: str, worth: int, fields: str) -> str:
    marks = ngettext("{count} mark", "{count} marks", worth).format(count=worth)
    legend = f"{escape.html(words)} <small>[{escape.html(marks)}]</small>"
    return f"<fieldset><legend>{legend}</legend>{fields}</fieldset>"


def _box(name: str, title: str, choices: tuple[str, ...] = ()) -> str:
    options = "".join(
        f'<option value="{text}">{text}</option>' for text in map(escape.html, ["", *choices])
    )
    name = escape.html(name)
    box = f'<select name="{name}">{options}</select>' if choices else f'<input name="{name}">'
    return f"<label>{escape.html(title)} {box}</label>"


def way_to_divide(column: Column, categorical_split: str) -> str:
    """What a student says of a test besides its column: a cut, a value, a group or nothing."""
    if column.is_numeric:
        return "cut"
    return "multiway" if len(column.names) <= 2 else categorical_split


def _for_script(exercise: Exercise, student: Student, batch: str, code: str) -> dict[str, Any]:
    model = exercise.model
    columns = [
        {
            "name": column.name,
            "way": way_to_divide(column, model.options.categorical_split),
            "values": [] if column.is_numeric else column.names,
        }
        for column in model.table.columns
    ]
    return {
        "stamp": {MARK: VERSION, "batch": batch, "sheet": code, "student": student.title},
        "file": f"answers-{student.file_stem}-{batch}.json",
        "columns": columns,
        "classes": () if model.is_regression else model.classes,
        "words": {
            "root": _("The root"),
            "test": _("Test {name}"),
            "leaf": _("Leaf: {label}"),
            "numberLeaf": _("Leaf"),
            "prediction": _("Prediction"),
            "cut": _("Threshold"),
            "group": _("First branch:"),
            "waiting": _("The branches appear when you have chosen the root's test."),
            "saved": _("Saved. Answers left empty: {count}."),
            "unkept": _("This browser cannot keep what you type. Save before you leave the page."),
        },
    }
