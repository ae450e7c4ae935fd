"""The key: a table to mark by, each exercise's answers and, if asked for, all the working."""

from dtree_core.analysis.prediction import journey
from dtree_core.analysis.prediction.tracing import Trace
from dtree_core.base.i18n import _
from dtree_core.explanation import verdicts, working
from dtree_core.explanation.arithmetic import impurity_formula
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.remarks import rows_sentence
from dtree_core.explanation.verdicts import figure_name
from dtree_core.export.blocks import TreeFigure
from dtree_core.teach import prompts
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.questions import score_asked, shown, value_of
from dtree_core.teach.sheet import heading, tasks
from dtree_core.text import phrases
from dtree_core.text.document import Block, Grid, Heading, Paragraph
from dtree_core.text.numbers import DIGITS
from dtree_core.tree.nodes import Node


def key_sheet(exercise: Exercise, with_working: bool) -> list[Block]:
    return [
        heading(exercise, _("Answer key")),
        exercise.table,
        Heading(_("Answers"), 2),
        *_answers(exercise, exercise.root),
        *(block for here in exercise.nodes if with_working for block in _working(here)),
    ]


def marking_table(exercises: dict[str, Exercise], whose: str) -> list[Block]:
    """Every answer, in a line for each sheet. `whose` heads the names of the sheets."""
    first = next(iter(exercises.values()))
    impurity = phrases.capitalised(prompts.impurity_name(first.root))
    header = [
        whose,
        "ȳ; SSE" if first.model.is_regression else impurity,
        _("Columns' scores"),
        _("Tree"),
        _("New case"),
    ]
    rows = [[name, *_short_answers(exercise)] for name, exercise in exercises.items()]
    width = len(header) - (first.case is None)
    grid = Grid(header[:width], [row[:width] for row in rows], text_columns=range(width))
    note = _(
        "The scores are the root's, in the order of the columns. "
        "A test's branches follow it in brackets."
    )
    return [Paragraph(note, "note"), grid]


def _short_answers(exercise: Exercise) -> list[str]:
    root = exercise.root
    mean = [shown(root, root.node.mean, is_mean=True)] if root.criterion.is_regression else []
    scores = [value_of(score_asked(root), each) for each in root.candidates if each.split]
    return [
        "; ".join([*mean, shown(root, root.impurity)]),
        "; ".join(shown(root, score) for score in scores),
        _in_a_line(root.node),
        "" if exercise.case is None else Trace(exercise.model, exercise.case).label,
    ]


def _in_a_line(node: Node) -> str:
    if not node.test:
        return node.label
    branches = "; ".join(f"{child.condition}: {_in_a_line(child)}" for child in node.children)
    return f"{node.test.feature} [{branches}]"


def _answers(exercise: Exercise, root: Explanation) -> list[Block]:
    task = {name: Paragraph(words) for name, words in tasks(exercise).items()}
    blocks: list[Block] = [task["impurity"]]
    if root.criterion.is_regression:
        blocks += working.node_working(root)
    else:
        blocks += [impurity_formula(root.criterion, root.weights, DIGITS)]
    if "scores" in task:
        score = score_asked(root)
        rows = [
            (each.title, shown(root, value_of(score, each)), verdicts.verdict(root, each))
            for each in root.candidates
            if each.split
        ]
        header = _("Test"), phrases.capitalised(figure_name(root)), _("Verdict")
        blocks += [task["scores"], Grid(header, rows, text_columns=(0, 2))]
        blocks += [task["winner"], Paragraph(verdicts.decision(root), "verdict")]
    blocks += [task["tree"], TreeFigure(exercise.model.grown)]
    if exercise.pruned:
        blocks += [Paragraph(_("Pruning, which is not asked for, would then leave this tree."))]
        blocks += [TreeFigure(exercise.pruned)]
    if exercise.case is not None:
        trace = Trace(exercise.model, exercise.case)
        blocks += [task["case"], journey.steps(trace), journey.answer(trace)]
    return blocks


def _working(here: Explanation) -> list[Block]:
    place = phrases.place(here.node)
    if not here.ranking:
        why = phrases.together(rows_sentence(here), verdicts.decision(here))
        return [Heading(place), Paragraph(why)]
    title = _("Working: {place}").format(place=place)
    blocks: list[Block] = [Heading(title, 2), *working.node_working(here)]
    for candidate in here.candidates:
        if candidate.split:
            blocks += [Heading(candidate.title), *prompts.alternatives(here, candidate)]
            blocks += working.candidate_working(candidate)
    return [*blocks, Heading(_("Verdict")), *working.verdict_working(here)]
