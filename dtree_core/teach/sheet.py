"""One exercise as a question sheet."""

from dtree_core.base.i18n import _
from dtree_core.explanation.verdicts import figure_name
from dtree_core.teach import prompts
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.house_rules import house_rules
from dtree_core.teach.paper import Blanks, Space
from dtree_core.text import phrases
from dtree_core.text.document import Block, Heading, Paragraph
from dtree_core.text.phrases import together
from dtree_core.text.titles import ALGORITHM_TITLES


def question_sheet(exercise: Exercise) -> list[Block]:
    """It does not give the seed, from which anyone could make the key."""
    model, root = exercise.model, exercise.root
    task = {name: Paragraph(words) for name, words in tasks(exercise).items()}
    impurity = phrases.capitalised(prompts.impurity_name(root))
    blocks: list[Block] = [
        heading(exercise),
        Blanks([_("Name"), _("Student number")], millimetres=50),
        *material(exercise),
        task["impurity"],
        Blanks([_("Mean"), impurity] if model.is_regression else [impurity]),
    ]
    if "scores" in task:
        columns = [candidate.feature for candidate in root.candidates if candidate.split]
        blocks += [task["scores"], Blanks(columns, millimetres=16)]
        blocks += [task["winner"], Blanks([_("Answer")], millimetres=140)]
    blocks += [task["tree"], Space()]
    return blocks + ([task["case"], Blanks([model.target])] if "case" in task else [])


def material(exercise: Exercise, on_paper: bool = True) -> list[Block]:
    """The story, the table and the rules."""
    model = exercise.model
    if model.is_regression and exercise.root.node.spread < 1:
        working = _("Work to four significant figures, and show your working.")
        digits = _("Work to four significant figures.")
    else:
        working = _("Work to three decimal places, and show your working.")
        digits = _("Work to three decimal places.")
    aim = _("Grow a decision tree that predicts “{target}”.").format(target=model.target)
    introduction = together(exercise.setting, aim, working if on_paper else digits)
    return [Paragraph(introduction), exercise.table, Paragraph(house_rules(exercise.nodes), "note")]


def bare_html(exercise: Exercise) -> str:
    """The material for a course site, which has none of our styles."""
    html = "".join(block.html() for block in material(exercise, on_paper=False))
    return html.replace("<table>", '<table border="1" cellpadding="4" class="table table-sm">')


def heading(exercise: Exercise, *more: str) -> Heading:
    variant = _("Variant {number}").format(number=exercise.variant) if exercise.variant else ""
    parts = variant, exercise.title, ALGORITHM_TITLES[exercise.model.algorithm], *more
    return Heading(" · ".join(filter(None, parts)), 1)


def tasks(exercise: Exercise, on_paper: bool = True) -> dict[str, str]:
    """The numbered questions, by name."""
    root = exercise.root
    impurity, is_regression = prompts.impurity_name(root), root.criterion.is_regression
    words = {
        "impurity": _("Find the mean and the squared error of the whole table.")
        if is_regression
        else _("Find the {impurity} of the whole table.").format(impurity=impurity)
    }
    if root.ranking:
        has_choices = any(
            len(c.split.branches) != len(c.column.names) for c in root.ranking if c.split
        )
        words["scores"] = together(
            _("Find the squared error that each column's test leaves.")
            if is_regression and root.ranks_by_index
            else _("Find the {score} of each column.").format(score=figure_name(root)),
            _("Where a column offers several tests, give the best.") if has_choices else "",
        )
        words["winner"] = (
            _("Which test is made at the root, and why?")
            if on_paper
            else _("Which test is made at the root?")
        )
    words["tree"] = (
        _("Grow the rest of the tree in the same way, without pruning, and draw it.")
        if on_paper
        else _("Grow the rest of the tree in the same way, without pruning.")
    )
    if is_regression:
        words["tree"] = together(words["tree"], _("Write each leaf's prediction on it."))
    if case := exercise.case_in_words:
        words["case"] = _("What does your tree predict for {case}?").format(case=case)
    return {name: f"({at}) {text}" for at, (name, text) in enumerate(words.items(), start=1)}
