"""What the visitor is looking at. It is the same on every page, and mirrored in the URL.

    view = controls_bar()  # or state.current(), without the widgets
    view.source, view.algorithm, view.options, view.edits
    view.model  # fitted once, with the visitor's edits
    state.fitted(view.source, other_options)

To change it, in a callback: `state.show("labor", "c45", confidence=0.1)`, `state.use(source)`,
`state.set_edits(model.with_leaf(node).edits)`, or `view.settings.change("max_depth", 3)`.
"""

import json
import os
import zlib
from collections.abc import Hashable, Iterable
from dataclasses import astuple, dataclass, fields, replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.cli.serve import FILE_VARIABLE, opened
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.source import Source, from_dataset
from dtree_core.lesson import Lesson, is_lesson, read_edit
from dtree_core.model import Model
from dtree_core.options import PRESETS, TASKS, USING, Options, nearest_preset
from dtree_core.recipe import Recipe
from dtree_core.tree.edits import Edit
from pages.common import messages, url
from pages.common.cache import cached, forget_own
from pages.common.settings import AlgorithmChoice, start_afresh, task_of
from pages.common.visitor import tables

if TYPE_CHECKING:
    from pages.common.ensemble_choice import Member

FILE = "file"  # in place of a dataset's name: the table that `dtree FILE` was started on
LONGEST_EDITS = 6_000  # characters in a link; an imported tree can have many more


@dataclass(frozen=True)
class View:
    dataset: str  # a built-in name, the key of an own table, or FILE
    source: Source
    settings: AlgorithmChoice
    asked_edits: tuple[Edit, ...]  # only a fit can tell which of them suit the tree

    @property
    def algorithm(self) -> str:
        return self.settings.algorithm

    @property
    def options(self) -> Options:
        return self.settings.options

    @property
    def key(self) -> Hashable:
        """Changes whenever the model does: for `about=` and for caches."""
        return self.source.key, self.options, self.edits

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        """Those that the tree has."""
        if not self.asked_edits:
            return ()
        try:
            edits = fitted(self.source, self.options, self.asked_edits, self.algorithm).edits
        except DataError:
            edits = ()
        if edits != self.asked_edits:
            messages.warn(_("Edits that do not fit this tree were dropped."))
            set_edits(edits)
        return edits

    @cached_property
    def model(self) -> Model:
        return fitted(self.source, self.options, self.edits, self.algorithm)


def current() -> View:
    """Changes nothing and fits nothing."""
    dataset = _dataset()
    source = _source(dataset)
    edits: tuple[Edit, ...] = url.get("edits", (), _parse_edits)
    return View(dataset, source, AlgorithmChoice(source), edits)


def _source(dataset: str) -> Source:
    whole = _whole_table(dataset)
    return url.get("member", whole, lambda text: _parse_member(text).source(whole))


def member() -> "Member | None":
    """The tree of an ensemble whose rows and weights stand in for the table's."""
    return url.get("member", None, _parse_member)


def leave_member() -> None:
    """For the pages that are about the table itself."""
    if url.get("member", ""):
        url.put(member=None, task=None, edits=None, max_features=None, seed=None)


def _parse_member(text: str) -> "Member":
    from pages.common.ensemble_choice import Member  # which the first screen does not need

    return Member.parse(text)


def _whole_table(dataset: str) -> Source:
    return _own_from_url(own) if (own := own_table(dataset)) else _built_in_from_url(dataset)


def _settings() -> AlgorithmChoice:
    return AlgorithmChoice(_source(_dataset()))


def complete_link() -> None:
    """Called by the app, so that every link names a table that this visitor has."""
    linked = url.get("dataset", "")
    if linked.partition("-")[0] in ("own", FILE) and linked not in own_tables():
        messages.warn(
            _(
                "This link names a table that is not here. "
                "An own table stays with its browser, and does not travel with a link."
            )
        )
        url.set_page_values({})
        url.put(dataset=None, edits=None)
    dataset = _dataset()
    url.put(dataset=dataset, roles=_roles(own_table(dataset) and _whole_table(dataset)))
    _note_task()


def _note_task() -> None:
    view = current()
    st.session_state["task shown"] = (view.source.name, view.source.target), view.settings.task


def _follow_task() -> None:
    """After a change of table or target. Nothing that was set for the other task stays."""
    source = _source(_dataset())
    subject, task = st.session_state.get("task shown", (None, None))
    if subject != (source.name, source.target):
        url.put(task=None, class_weights=None, **dict.fromkeys(USING))
    if task and task != (new := task_of(source)):
        start_afresh(new)
    _note_task()


def _dataset() -> str:
    first = (launched.source.dataset or FILE) if (launched := _launched()) else "play_tennis"
    return url.get("dataset", first, [*DATASETS, *own_tables()])


def own_tables() -> dict[str, str]:
    """Their names, by the keys that stand for them in the URL."""
    launched = _launched()
    first = {FILE: launched.source.name} if launched and not launched.source.dataset else {}
    return first | tables.names()


def own_table(key: str) -> Source | None:
    launched = _launched() if key == FILE else None
    return tables.get(key) or (launched.source if launched else None)


def choose_dataset(dataset: str) -> None:
    """The edits to the table that is left wait for the visitor's return."""
    _drop_tuning()
    st.session_state.pop("unread", None)  # a file that could not be read is given up
    left, waiting = url.get("dataset", ""), st.session_state.setdefault("waiting edits", {})
    waiting[left] = _table_in_link(), url.get("edits", None, str)
    url.put(**dict.fromkeys(url.TABLE) | {"dataset": dataset, "roles": _roles(own_table(dataset))})
    _follow_task()
    table, edits = waiting.pop(dataset, (None, None))
    url.put(edits=edits if dataset != left and table == _table_in_link() else None)


def _table_in_link() -> dict[str, str]:
    return {name: url.get(name, "") for name in url.TABLE}


def show(dataset: str, algorithm: str, *, with_id: bool = False, **changes: Any) -> None:
    choose_dataset(dataset)
    url.put(id=with_id or None, edits=None)
    _settings().choose(algorithm, **changes)


def use(source: Source, key: str | None = None) -> None:
    """A changed form of the table in use, or of the one with `key`, takes its place on every page.

    A built-in table and the command's file keep their cells: a copy joins the visitor's list.
    """
    if _is_built_in(source):
        return _use_built_in(source)
    if member() and not key:  # its rows must not take the place of the table's own
        return add(source)
    key = key or current().dataset
    before = own_table(key)
    has_new_cells = before is None or source.frame is not before.frame
    if key in DATASETS:  # it is the lesson that they were following, so its algorithm stays
        url.put(algorithm=_settings().asked or _settings().algorithm)
    if key in DATASETS or (key == FILE and has_new_cells):
        return add(source, is_typed=not source.origin)
    if has_new_cells:
        forget_own()
    _keep(key, source, tables.is_in_browser(key) or (has_new_cells and not source.origin))
    choose_dataset(key)


def add(source: Source, *, is_typed: bool = False) -> None:
    """A new table joins the list, and is used. If it was typed, the browser keeps a copy."""
    if _is_built_in(source):
        return _use_built_in(source)
    forget_own()
    key = FILE if _is_launched(source) else tables.key_for(source)
    _keep(key, source, is_typed or tables.is_in_browser(key))
    choose_dataset(key)


def _keep(key: str, source: Source, in_browser: bool) -> None:
    tables.put(key, source, in_browser=in_browser, is_shared=_is_launched(source))


def _is_launched(source: Source) -> bool:
    return (launched := _launched()) is not None and source.frame is launched.source.frame


def _is_built_in(source: Source) -> bool:
    return source.dataset in DATASETS and source.frame.equals(_built_in(source.dataset).frame)


def _use_built_in(source: Source) -> None:
    plain = _built_in(source.dataset)
    others = [name for name in source.ignore if name not in (*plain.identifiers, source.weights)]
    _drop_tuning()
    url.put(
        dataset=source.dataset,
        roles=None,
        member=None,
        id=not set(plain.identifiers) <= set(source.ignore) or None,
        target=None if source.target == plain.target else source.target,
        ignore=_compact(others),
        weights=source.weights,
        edits=None,
    )
    _follow_task()


def settle() -> None:
    """The visitor accepts their table's target. The tree, with any edits, stays as it is."""
    view = current()
    _keep(view.dataset, replace(view.source, is_settled=True), tables.is_in_browser(view.dataset))


def open_lesson(lesson: Lesson) -> None:
    """The app goes to the lesson's page at the start of its next run."""
    add(lesson.source)
    task = TASKS[lesson.options.is_regression]
    url.put(task=None if task == lesson.source.usual_task == task_of(lesson.source) else task)
    _settings().choose(lesson.algorithm, **lesson.options.changes_from(PRESETS[lesson.algorithm]))
    set_edits(lesson.edits)
    url.set_page_values(lesson.position, lesson.page)
    st.session_state["destination"] = lesson.page


def destination() -> str | None:
    """The page that a lesson asks for, once. A visitor with no link starts on `dtree LESSON`."""
    launched = _launched()
    if launched and is_lesson(os.environ[FILE_VARIABLE]) and not url.get("dataset", ""):
        open_lesson(launched)
    return st.session_state.pop("destination", None)


def set_edits(edits: Iterable[Edit]) -> None:
    entries = [list(astuple(edit)) for edit in edits]
    for entry in entries:
        while len(entry) > 2 and entry[-1] is None:
            entry.pop()
    url.put(edits=for_link(_compact(entries)))


def for_link(text: str | None) -> str | None:
    """Text that quotes the table. A link has only a ticket for it, if the table is an own one."""
    dataset = _dataset()
    needs_ticket = dataset in tables.names() or len(text or "") > LONGEST_EDITS
    return tables.ticket_for(dataset, text) if text and needs_ticket else text


def from_link(text: str) -> str:
    return tables.edits_for(_dataset(), text) or text


def tune(options: Options) -> None:
    """Switch to CART with options that were worked out for this table, and go when it changes."""
    _settings().choose("cart", **options.changes_from(PRESETS["cart"]))
    url.put(tuned=_compact([options.alpha, int(options.min_leaf)]))


def is_tuned(view: View) -> bool:
    tuning = _tuning()
    changed = view.options.changes_from(replace(view.settings.preset, **tuning)).keys()
    return (
        bool(tuning) and view.algorithm == "cart" and changed <= {"class_weights", "seed", *USING}
    )


def _tuning() -> dict[str, Any]:
    def parse(text: str) -> dict[str, Any]:
        tuning = dict(zip(("alpha", "min_leaf"), url.from_json(text, list), strict=True))
        return {name: url.number(0)(str(value)) for name, value in tuning.items()}

    return url.get("tuned", {}, parse)


def _drop_tuning() -> None:
    """An option that the visitor has set since is theirs, and stays."""
    for name, value in _tuning().items():
        if _settings().changes.get(name) == value:
            url.put(**{name: None})
    url.put(tuned=None)


def digits() -> int:
    """How many decimal places the visitor wants to see."""
    return url.get("digits", 3, range(1, 9))


def fitted(
    source: Source, options: Options, edits: tuple[Edit, ...] = (), algorithm: str | None = None
) -> Model:
    """`algorithm` only names the model. By default it is the preset nearest to the options."""
    name = algorithm or nearest_preset(options)

    def grow() -> Model:
        # The last model lends its encoded table, and its tree if only the pruning differs.
        last: list[Model] = cached(source, "last model", list)
        last[:] = [model := Model(Recipe.of(source, name, options, edits), *last)]
        return model

    progress = "" if source.dataset else _("Growing the tree…")
    return cached(source, ("model", name, options, edits), grow, progress)


def _parse_edits(text: str) -> tuple[Edit, ...]:
    """A link leaves out the empty parts at the end of each edit."""
    entries, size = url.from_json(from_link(text), list), len(fields(Edit))
    return tuple(read_edit(*entry, *[None] * (size - len(entry))) for entry in entries)


def _compact(entries: list[Any]) -> str | None:
    return json.dumps(entries, ensure_ascii=False, separators=(",", ":")) if entries else None


def _roles(own: Source | None) -> str | None:
    """An own table's target, ignored columns and weights, by position: names stay out of a link.
    A checksum of the names comes first, since positions only hold for these very columns."""
    if own is None:
        return None
    names = list(own.frame.columns)
    positions = ["w" * (n == own.weights) + str(names.index(n)) for n in (own.target, *own.ignore)]
    return "-".join([f"{zlib.crc32(ascii(names).encode()) % 0x10000:x}", *positions])


def _own_from_url(kept: Source) -> Source:
    """The table is kept with its latest roles, and Back can ask for earlier ones."""
    latest = str(_roles(kept))

    def with_roles(text: str) -> Source:
        checksum, *positions = text.split("-")
        if text == latest or not latest.startswith(f"{checksum}-"):
            return kept
        place = url.whole_number(0, kept.frame.shape[1] - 1)
        names = {at: kept.frame.columns[place(at.removeprefix("w"))] for at in positions}
        target, *ignore = names.values()
        weights = next((name for at, name in names.items() if at.startswith("w")), None)
        key = "roles", text, kept.name, kept.is_settled
        return cached(
            kept, key, lambda: kept.with_target(target).with_weights(weights).with_ignore(ignore)
        )

    return url.get("roles", kept, with_roles)


def _built_in_from_url(name: str) -> Source:
    plain = _built_in(name)

    def columns(text: str) -> tuple[str, ...]:
        return plain.with_ignore(map(str, url.from_json(text, list))).ignore

    target = url.get("target", plain.target, list(plain.frame.columns))
    ignore: tuple[str, ...] = url.get("ignore", (), columns)
    source = partial(_built_in, name, url.get("id", False), target, ignore)
    return url.get("weights", None, source) or source()


@lru_cache(maxsize=256)
def _built_in(
    name: str,
    with_id: bool = False,
    target: str = "",
    ignore: tuple[str, ...] = (),
    weights: str | None = None,
) -> Source:
    source = from_dataset(name)
    source = source.with_target(target or source.target).with_weights(weights)
    return source.with_ignore([*ignore, *(() if with_id else source.identifiers)])


def _launched() -> Lesson | None:
    name = os.environ.get(FILE_VARIABLE)
    return opened(name) if name else None
