"""The whole working of a tree as one document."""

from dtree_core.analysis.pruning.decisions import PruningDecision
from dtree_core.analysis.pruning.summary import outcome
from dtree_core.analysis.pruning.working import decision_working
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.data.table import with_text_names
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.working import full_working
from dtree_core.export.blocks import TreeFigure, rows_grid
from dtree_core.model import Model
from dtree_core.text.document import Block, Heading, Paragraph
from dtree_core.text.numbers import DIGITS
from dtree_core.text.page import as_document
from dtree_core.text.titles import ALGORITHM_TITLES

MAX_HANDOUT_NODES = 2_000
SMALL_TABLE = 40, 10  # the rows and columns that fit on a page


def explanations(model: Model) -> list[Explanation]:
    if model.grown.n_nodes > MAX_HANDOUT_NODES:
        raise DataError(
            _(
                "The grown tree has {count:,} nodes, and a handout can have {limit:,}. Set a "
                "maximum depth."
            ).format(count=model.grown.n_nodes, limit=MAX_HANDOUT_NODES)
        )
    return [Explanation(model, node) for node in model.grown.walk()]


def whole_working(model: Model, digits: int = DIGITS) -> list[Block]:
    return [block for each in explanations(model) for block in full_working(each, digits)]


def pruning_working(model: Model, digits: int = DIGITS) -> list[Block]:
    """Every comparison that pruning made."""
    steps = model.pruning
    comparisons = (PruningDecision(model, steps, index) for index in range(len(steps)))
    blocks = [block for each in comparisons for block in decision_working(each, digits)]
    return [Heading(_("Pruning"), 2), Paragraph(outcome(model)), *blocks] if steps else []


def small_tables(model: Model) -> list[Block]:
    """The rows that grew the tree and those that judged it, where they fit on a page."""
    blocks: list[Block] = []
    tables = {_("The table"): model.table.frame, _("The validation rows"): model.validation}
    for title, frame in tables.items():
        if frame is not None and len(frame) <= SMALL_TABLE[0]:
            frame = with_text_names(frame)
            if frame.shape[1] > SMALL_TABLE[1]:
                frame = frame[[*model.features, model.target]]
            if frame.shape[1] <= SMALL_TABLE[1]:
                blocks += [Heading(title, 2), rows_grid(frame)]
    return blocks


def handout(model: Model, format: str = "html", name: str = "", digits: int = DIGITS) -> str:
    """The table, the working at every node, pruning and the finished tree, as a document."""
    title = f"{name or model.target} · {ALGORITHM_TITLES[model.algorithm]}"
    blocks = [
        Heading(title, 1),
        *small_tables(model),
        *whole_working(model, digits),
        *pruning_working(model, digits),
        Heading(_("The finished tree"), 2),
        TreeFigure(model.tree),
    ]
    return as_document(blocks, format, title)
