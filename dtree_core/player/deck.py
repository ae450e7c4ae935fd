"""The frames of a player. What several of them share is stored once, and referred to by number."""

import json
import re
import zlib
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.withholding import MASK, rows_withheld
from dtree_core.data.catalogue import Dataset, built_in
from dtree_core.draw import viewer
from dtree_core.draw.look import BESIDE_WORKING
from dtree_core.draw.picture import picture
from dtree_core.draw.viewer.drawing import UNFOLDED, drawing
from dtree_core.draw.window import Room
from dtree_core.explanation.rows_table import RowsTable
from dtree_core.text import escape
from dtree_core.tree.nodes import Node, Tree

if TYPE_CHECKING:
    from dtree_core.model import Model

MAX_NODES = 100  # whose working a player holds, unless another number is asked for
NODE_LIMITS = range(1, 2_001)
LONGEST_PLAIN = 150_000  # characters


class Block(Protocol):
    """A block of a document, of which a player needs only the HTML."""

    def html(self) -> str: ...


class Question(NamedTuple):
    """Shown before a frame when asking first."""

    lead: Sequence[Block]
    givens: Sequence[Block] = ()
    topic: str | None = None
    holds_tree_back: bool = False  # the tree is then as it was before the step


@dataclass
class Frame:
    views: Sequence[int]  # from `Deck.view`: one for each tree
    lead: Sequence[Block]
    body: Sequence[Block] = ()
    slide: Sequence[Block] | None = None  # a shorter body, for presenting
    aside: Sequence[Block] = ()
    rows: RowsTable | None = None
    topic: str | None = None  # the column of `rows` under discussion
    question: Question | None = None
    candidates: Mapping[str, Sequence[Block]] = field(default_factory=dict)  # by title
    chosen: int = 0  # of the candidates


class Deck:
    """`trees` has a name for each tree on the screen, and the tree as it ends."""

    def __init__(self, title: str, subtitle: str, trees: Sequence[tuple[str, Tree]]) -> None:
        self.title, self.subtitle = title, subtitle
        self.stills = "".join(still(tree, name) for name, tree in trees)  # for where no script runs
        self._trees = [{"name": name} | viewer.surroundings(tree) for name, tree in trees]
        self.left_out: list[str] = []  # sentences on what `max_nodes` cost
        self.notes: list[str] = []
        self.style = self.script = ""  # further CSS and JavaScript
        self.start, self.opens_whole = 0, False
        self._numbers: dict[str, int] = {}
        self._blocks: dict[int, tuple[int, Block]] = {}  # by `id`; each is kept so that it has one
        self._windows: dict[tuple[Room, int | None], dict[str, Any]] = {}
        self._steps: list[dict[str, Any]] = []
        self._others: list[dict[str, Any]] = []
        self._clicks: list[dict[int, int]] = [{} for _tree in trees]

    def view(
        self,
        tree: Tree,
        room: Room,
        selected: int | None = None,
        open_to: Collection[int] = (),
        marks: Callable[[Node], viewer.Marks] | None = None,
        beacons: Iterable[int] = (),
        *,
        steps_of: Callable[[Node], range] | None = None,
        caption: str = "",
        is_steady: bool = False,
    ) -> int:
        """A window of a tree, as the app's viewer would be given it.

        `is_steady` says that all the deck's views have one tree and the same marks. Then they
        share their windows, and those near the root have a larger window behind them.
        """

        def window(room: Room, selected: int | None) -> dict[str, Any]:
            if is_steady and (room, selected) in self._windows:
                return self._windows[room, selected]
            drawn = drawing(tree, selected, open_to, room)
            nodes = viewer.marked_nodes(tree, drawn, marks, beacons, steps_of)
            opened = [node["id"] for node in nodes if node["kind"] in ("open", "leaf")]
            found = {
                "svg": self._number(drawn.svg),
                "nodes": self._number([self._number(node) for node in nodes]),
                "isWhole": len(opened) == len(nodes),
            }
            for id in [selected, *opened]:
                self._windows.setdefault((room, id), found)
            return found

        view, wider = window(room, selected), None
        if is_steady and not view["isWhole"]:
            window(UNFOLDED, None)
            wider = self._windows.get((UNFOLDED, selected))
        return self._number(view | {"wider": wider, "selected": selected, "caption": caption})

    def add_step(self, frame: Frame, clicked: Iterable[tuple[int, int]] = ()) -> None:
        """`clicked` are the nodes that lead here, each as its tree's place and its id."""
        self._add(self._steps, frame, clicked)

    def add_detour(self, frame: Frame, clicked: Iterable[tuple[int, int]]) -> None:
        """A frame that only a click leads to. These come after all the steps."""
        self._add(self._others, frame, clicked)

    def to_json(self) -> str:
        """Safe inside a script element. Long frames and their pieces are deflated."""
        data = {
            "trees": self._trees,
            "count": len(self._steps),
            "clicks": self._clicks,
            "start": self.start,
            "opensWhole": self.opens_whole,
        }
        frames, pieces = _compact(self._steps + self._others), ",".join(self._numbers)
        bulk = f'{{"frames":{frames},"pieces":[{pieces}]}}'
        if len(bulk) > LONGEST_PLAIN:
            bulk = _compact(b64encode(zlib.compress(bulk.encode())).decode())
        text = f'{_compact(data)[:-1]},"bulk":{bulk}}}'
        return re.sub("<(?=/script|!--)", r"\\u003c", text, flags=re.IGNORECASE)

    def _add(self, frames: list[Any], frame: Frame, clicked: Iterable[tuple[int, int]]) -> None:
        for place, id in clicked:
            self._clicks[place][id] = len(self._steps) + len(self._others)
        asked = frame.question
        fields = {
            "views": frame.views,
            "lead": self._text(frame.lead),
            "body": self._text(frame.body),
            "slide": None if frame.slide is None else self._text(frame.slide),
            "aside": self._text(frame.aside),
            "rows": frame.rows and self._number(frame.rows._asdict()),
            "topic": frame.topic,
            "candidates": [[name, self._text(x)] for name, x in frame.candidates.items()],
            "chosen": frame.chosen,
            "question": asked
            and {
                "lead": self._text(asked.lead),
                "body": self._text(asked.givens),
                "topic": asked.topic,
                "holdsTreeBack": asked.holds_tree_back,
            },
        }
        frames.append({name: x for name, x in fields.items() if x is not None and x != []})

    def _text(self, blocks: Sequence[Block]) -> list[int]:
        for block in blocks:
            if id(block) not in self._blocks:
                self._blocks[id(block)] = self._number(block.html()), block
        return [self._blocks[id(block)][0] for block in blocks]

    def _number(self, piece: object) -> int:
        return self._numbers.setdefault(_compact(piece), len(self._numbers))


_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=int).encode


def still(tree: Tree, name: str = "") -> str:
    """A picture of as much of the tree as fits a screen."""
    svg = picture(tree, "svg", BESIDE_WORKING, Room())
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return f'<img alt="{escape.html(name or _("Decision tree"))}" src="{source}">'


def renumbered(steps: range, kept: Sequence[int]) -> range:
    """The same steps, when only those in `kept` are counted.

    >>> renumbered(range(4, 8), [0, 1, 4, 5, 9])
    range(2, 4)
    """
    return range(bisect_left(kept, steps.start), bisect_left(kept, steps.stop))


class Contents(NamedTuple):
    """What a player of this model may hold, and what it says of that."""

    model: "Model"
    title: str
    dataset: Dataset | None
    has_rows: bool
    max_nodes: int

    @classmethod
    def of(cls, model: "Model", title: str, rows: bool | None, max_nodes: int) -> "Contents":
        """Unless `rows` says otherwise, only a built-in table's rows go in."""
        if not isinstance(max_nodes, Integral) or max_nodes not in NODE_LIMITS:
            message = _("{name} must be a whole number from {lowest} to {highest}, not {value}.")
            limits = {"lowest": NODE_LIMITS[0], "highest": NODE_LIMITS[-1]}
            raise DataError(message.format(name="max_nodes", value=repr(max_nodes), **limits))
        dataset, aside = built_in(model.recipe.frame), model.recipe.validation
        if rows is None:
            rows = dataset is not None and (aside is None or built_in(aside) is not None)
        title = title or (_(dataset.title) if dataset else model.target)
        return cls(model, title, dataset, rows, max_nodes)

    def discretion(self) -> AbstractContextManager[None]:
        """Everything that goes into the file is written inside this block."""
        return nullcontext() if self.has_rows else rows_withheld(self.model.table.weights)

    @property
    def identifiers(self) -> list[str]:
        return [self.dataset.id_column] if self.dataset and self.dataset.id_column else []

    @property
    def notes(self) -> list[str]:
        notes = [] if self.has_rows else [_("The table's rows are not in this file.")]
        if self.model.is_regression and not self.has_rows:
            notes.append(_("{mask} hides a mean that would give a row away.").format(mask=MASK))
        return notes + ([self.dataset.credit] if self.dataset else [])
