"""Moodle XML: a category that holds one Cloze question for each variant."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dtree_core.teach.exercise import Exercise
from dtree_core.teach.homework.quiz import choice_text, plain, quiz_items
from dtree_core.teach.scheme import Foreseen, Scheme
from dtree_core.teach.sheet import bare_html, heading
from dtree_core.text import escape


def moodle_xml(exercises: list[Exercise], title: str) -> bytes:
    quiz = Element("quiz")
    category = SubElement(quiz, "question", type="category")
    _add_text(category, "category", "$course$/top/" + title.replace("/", "//"))
    for exercise in exercises:
        question = SubElement(quiz, "question", type="cloze")
        _add_text(question, "name", heading(exercise).title)
        _add_text(question, "questiontext", _cloze(exercise), format="html")
        _add_text(question, "generalfeedback", "", format="html")
        SubElement(question, "penalty").text = "0.3333333"  # Moodle's own default
    indent(quiz)
    return tostring(quiz, "utf-8", xml_declaration=True)


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(SubElement(parent, tag, attributes), "text").text = escape.line(text)


def _cloze(exercise: Exercise) -> str:
    lines = (
        f"<li><p>{_outside(escape.html(item.words))} {_field(item.scheme)}</p></li>"
        for item in quiz_items(exercise)
    )
    return f"{_outside(bare_html(exercise))}<ol>{''.join(lines)}</ol>"


def _field(scheme: Scheme) -> str:
    """Moodle takes the first alternative that fits, as a scheme does."""
    alternatives = [*map(_alternative, scheme.answers)]
    if scheme.is_choice:
        return "{1:MULTICHOICE:" + "~".join(alternatives) + "}"
    return "{1:NUMERICAL:" + "~".join([*alternatives, f"%0%*#{_inside(scheme.otherwise)}"]) + "}"


def _alternative(answer: Foreseen) -> str:
    if answer.tolerance is None:
        value = _inside(choice_text(answer))
    else:
        value = f"{plain(answer.value)}:{plain(answer.tolerance)}"
    return f"{'=' if answer.result == 'right' else '%0%'}{value}#{_inside(answer.feedback)}"


def _outside(html: str) -> str:
    """A brace would open a field."""
    return html.replace("{", "&#123;")


def _inside(text: str) -> str:
    r"""Moodle decodes a field's entities and then shows it as HTML. It leaves `&\#60;` for later.

    >>> print(_inside("<b> ~"))
    &\#60;b&\#62; &\#126;
    """
    return re.sub(r"[&<>{}~#\\]", lambda sign: rf"&\#{ord(sign[0])};", text)
