"""One exercise as a question sheet."""

from dtree_core.i18n import _
from dtree_core.render.document import Block, Grid, Heading, Paragraph
from dtree_core.render.exhibits import rows_grid
from dtree_core.render.sentences import together
from dtree_core.render.titles import ALGORITHM_TITLES
from dtree_core.teach import prompts
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.house_rules import house_rules
from dtree_core.teach.paper import Blanks, Space


def question_sheet(exercise: Exercise) -> list[Block]:
    """It does not give the seed, from which anyone could make the key."""
    model, root = exercise.model, exercise.model.explain()
    task = {name: Paragraph(words) for name, words in tasks(exercise).items()}
    impurity = prompts.capitalised(prompts.impurity_name(root))
    introduction = together(
        exercise.setting,
        _("Grow a decision tree that predicts “{target}”.").format(target=model.target),
        _("Give numbers to three decimal places, and show your working overleaf."),
    )
    blocks: list[Block] = [
        heading(exercise),
        Blanks([_("Name"), _("Student number")], millimetres=50),
        Paragraph(introduction),
        table_of(exercise),
        Paragraph(house_rules(model), "note"),
        task["impurity"],
        Blanks([impurity]),
    ]
    if "scores" in task:
        columns = [candidate.feature for candidate in root.candidates if candidate.split]
        blocks += [task["scores"], Blanks(columns, millimetres=18), task["winner"]]
    spare = 122 - 5 * len(model.table.labelled_rows) - 8 * (len(house_rules(model)) // 250)
    blocks += [task["tree"], Space(spare if spare >= 30 else 80)]  # what is left of one page
    return blocks + ([task["case"]] if "case" in task else [])


def heading(exercise: Exercise) -> Heading:
    variant = _("Variant {number}").format(number=exercise.variant) if exercise.variant else ""
    parts = variant, exercise.title, ALGORITHM_TITLES[exercise.model.algorithm]
    return Heading(" · ".join(filter(None, parts)), 1)


def table_of(exercise: Exercise) -> Grid:
    model = exercise.model
    names = dict.fromkeys([*exercise.identifiers, *model.features, model.target])
    return rows_grid(model.table.frame.iloc[model.table.labelled_rows][[*names]])


def tasks(exercise: Exercise) -> dict[str, str]:
    """The numbered questions, by name."""
    root = exercise.model.explain()
    words = {
        "impurity": _("Find the {impurity} of the whole table.").format(
            impurity=prompts.impurity_name(root)
        )
    }
    if root.ranking:
        has_choices = any(
            len(c.split.branches) != len(c.column.names) for c in root.ranking if c.split
        )
        words["scores"] = together(
            _("Find the {score} of each column.").format(score=prompts.score_name(root)),
            _("Where a column offers several tests, give the best.") if has_choices else "",
        )
        words["winner"] = _("Which test is made at the root, and why?")
    words["tree"] = _("Grow the rest of the tree in the same way, without pruning, and draw it.")
    if exercise.case is not None:
        row = rows_grid(exercise.case)
        case = _(", ").join(map(" = ".join, zip(row.header, row.rows[0], strict=True)))
        words["case"] = _("What does your tree predict for {case}?").format(case=case)
    return {name: f"({at}) {text}" for at, (name, text) in enumerate(words.items(), start=1)}
