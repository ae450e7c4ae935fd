"""A QTI 1.2 package in the form that Canvas writes: a group of the variants for each question.

A question there has one answer box and is drawn by itself, so each carries its own table.
"""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dtree_core.base.files import zipped
from dtree_core.base.i18n import _
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.homework.quiz import Item, choice_text, plain, quiz_items
from dtree_core.teach.scheme import Foreseen, Scheme
from dtree_core.teach.sheet import bare_html, heading
from dtree_core.text import escape

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGING = "http://www.imsglobal.org/xsd/imscp_v1p1"
RESPONSE = "response1"
_ORDER = "mean", "impurity", "cut", "score", "winner", "label", "prediction", "next", "case"


def qti_zip(exercises: list[Exercise], title: str, batch: str) -> bytes:
    name = f"dtree-{batch}"
    manifest = Element("manifest", identifier=f"{name}-manifest", xmlns=PACKAGING)
    SubElement(manifest, "organizations")
    resources, path = SubElement(manifest, "resources"), f"{name}/{name}.xml"
    resource = SubElement(resources, "resource", identifier=name, type="imsqti_xmlv1p2", href=path)
    SubElement(resource, "file", href=path)
    return zipped({"imsmanifest.xml": _xml(manifest), path: _xml(_quiz(exercises, title, name))})


def _xml(root: Element) -> bytes:
    indent(root)
    return tostring(root, "utf-8", xml_declaration=True)


def _quiz(exercises: list[Exercise], title: str, name: str) -> Element:
    pools = defaultdict(list)
    for number, exercise in enumerate(exercises, start=1):
        table = bare_html(exercise)
        for item in quiz_items(exercise):
            ident = f"{name}-{item.slot}-v{number}"
            pools[item.slot].append(_item(item, ident, heading(exercise).title, table))
    root = Element("questestinterop", xmlns=QTI)
    assessment = SubElement(root, "assessment", ident=name, title=escape.line(title))
    whole = SubElement(assessment, "section", ident="root_section")
    slots = sorted(pools, key=lambda slot: (_ORDER.index(slot.split("-")[0]), slot))
    for number, slot in enumerate(slots, start=1):
        label = _("Question {number}").format(number=number)
        group = SubElement(whole, "section", ident=f"{name}-{slot}", title=label)
        selection = _nested(group, "selection_ordering", "selection")
        SubElement(selection, "selection_number").text = "1"
        group.extend(pools[slot])
    return root


def _item(item: Item, ident: str, title: str, table: str) -> Element:
    scheme, element = item.scheme, Element("item", ident=ident, title=escape.line(title))
    kind = "multiple_choice_question" if scheme.is_choice else "numerical_question"
    metadata = _nested(element, "itemmetadata", "qtimetadata")
    for label, entry in {"question_type": kind, "points_possible": "1"}.items():
        field = SubElement(metadata, "qtimetadatafield")
        SubElement(field, "fieldlabel").text = label
        SubElement(field, "fieldentry").text = entry
    presentation = SubElement(element, "presentation")
    _add_html(presentation, f"{table}<p><strong>{escape.html(item.words)}</strong></p>")
    rules = SubElement(element, "resprocessing")
    score = {"varname": "SCORE", "vartype": "Decimal", "minvalue": "0", "maxvalue": "100"}
    SubElement(SubElement(rules, "outcomes"), "decvar", score)
    feedback = (_choices if scheme.is_choice else _number)(scheme, presentation, rules)
    for name, html in feedback.items():
        _add_html(SubElement(SubElement(element, "itemfeedback", ident=name), "flow_mat"), html)
    return element


def _choices(scheme: Scheme, presentation: Element, rules: Element) -> dict[str, str]:
    response = SubElement(presentation, "response_lid", ident=RESPONSE, rcardinality="Single")
    choices = SubElement(response, "render_choice")
    answers = {str(number): each for number, each in enumerate(scheme.answers, start=101)}
    for name, answer in answers.items():
        _add_html(
            SubElement(choices, "response_label", ident=name), escape.html(choice_text(answer))
        )
        _compare(_add_rule(rules, feedback=f"{name}_fb", goes_on=True), "varequal", name)
    for name, answer in answers.items():
        if answer.result == "right":
            _compare(_add_rule(rules, is_right=True), "varequal", name)
    return {f"{name}_fb": escape.html(answer.feedback) for name, answer in answers.items()}


def _number(scheme: Scheme, presentation: Element, rules: Element) -> dict[str, str]:
    """Canvas gives full marks to every range that is named, whatever its score.

    So only the right ones are named, and the slips are listed in the feedback to a wrong answer.
    """
    response = SubElement(presentation, "response_str", ident=RESPONSE, rcardinality="Single")
    SubElement(SubElement(response, "render_fib", fibtype="Decimal"), "response_label", ident="a1")
    for answer in scheme.right:
        either = SubElement(_add_rule(rules, feedback="correct_fb", is_right=True), "or")
        _compare(either, "varequal", plain(answer.value))
        both, tolerance = SubElement(either, "and"), answer.tolerance or 0.0
        _compare(both, "vargte", plain(answer.value - tolerance))
        _compare(both, "varlte", plain(answer.value + tolerance))
    SubElement(_add_rule(rules, feedback="general_incorrect_fb", goes_on=True), "other")
    return {
        "correct_fb": escape.html(scheme.right[0].feedback),
        "general_incorrect_fb": _slips_listed(scheme.answers),
    }


def _slips_listed(answers: list[Foreseen]) -> str:
    values: dict[str, list[str]] = defaultdict(list)
    for answer in answers:
        if answer.slips and answer.tolerance and not answer.is_rounding:
            size = abs(answer.value)
            text = f"{answer.value:.3f}" if size >= 0.01 else plain(float(f"{answer.value:.2g}"))
            values[answer.feedback].append(text)
    if not values:
        return escape.html(_("That is not it."))
    lines = (
        f"<li><strong>{escape.html(_(', ').join(dict.fromkeys(numbers)))}</strong> "
        f"{escape.html(feedback)}</li>"
        for feedback, numbers in values.items()
    )
    lead = _("That is not it. If your number is below, this is the slip that gives it.")
    return f"<p>{escape.html(lead)}</p><ul>{''.join(lines)}</ul>"


def _add_rule(
    rules: Element, feedback: str = "", is_right: bool = False, goes_on: bool = False
) -> Element:
    """Returns the place for its condition."""
    rule = SubElement(rules, "respcondition", {"continue": "Yes" if goes_on else "No"})
    condition = SubElement(rule, "conditionvar")
    if is_right:
        SubElement(rule, "setvar", action="Set", varname="SCORE").text = "100"
    if feedback:
        SubElement(rule, "displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return condition


def _compare(parent: Element, relation: str, value: str) -> None:
    SubElement(parent, relation, respident=RESPONSE).text = value


def _add_html(parent: Element, html: str) -> None:
    material = SubElement(parent, "material")
    SubElement(material, "mattext", texttype="text/html").text = escape.line(html)


def _nested(parent: Element, outer: str, inner: str) -> Element:
    return SubElement(SubElement(parent, outer), inner)
