"""Force a test or a leaf, see what that changes, and undo it."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.engine.driver import Route
from dtree_core.explanation.working import ranking
from dtree_core.model import Model
from dtree_core.text import escape
from dtree_core.text.document import Heading, to_html
from dtree_core.text.numbers import any_size, percent
from dtree_core.text.phrases import place
from dtree_core.tree.decision import Decision
from dtree_core.tree.edits import Edit
from pages.common import messages, state, url
from pages.common.cache import cached
from pages.explore.position import Position

MOST_UNDOS = 50


def panel(position: Position) -> None:
    explanation, model, node = position.explanation, position.model, position.node
    st.html(to_html([Heading(place(node))]))
    st.caption(_("Overrule the algorithm at this node. The tree grows again below it."))
    rivals = [explanation.candidate(name) for name in position.dividing_columns]
    if explanation.is_refilled:  # a new test is chosen for the rows that are here now
        rivals = [rival for rival in Decision(model.table, node).candidates if rival.split]
    if position.shows_verdict:
        rivals.sort(key=lambda rival: (rival.split == explanation.node.test, -rival.score))
    tests = {rival.feature: rival.title for rival in rivals}
    if tests:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            about = position.key, node.id, (first := next(iter(tests)))
            tie = url.bind("rival", first, tests, about=about)
            feature = st.selectbox(_("Another test"), tests, format_func=tests.__getitem__, **tie)
            split_button(position, _("Split on this"), feature, key="force", type="primary")
    else:
        st.text(_("No column can divide the rows here."))
    is_leaf = position.shows_verdict and explanation.node.is_leaf
    if st.button(_("Make it a leaf"), disabled=is_leaf, key="force-leaf"):
        _edit(position, lambda: model.with_leaf(node))
    if position.shows_verdict and explanation.candidates and not explanation.is_refilled:
        st.html(to_html([ranking(explanation, state.digits())]))


def tied_rivals(position: Position) -> None:
    for rival in [c for c in position.explanation.candidates if c.verdict == "tied"][:3]:
        label = _("Try {test}").format(test=escape.markdown(rival.title))
        split_button(
            position,
            label,
            rival.feature,
            key=f"tied-{rival.feature}",
            size="small",
            icon=":material/swap_horiz:",
        )


def split_button(
    position: Position, label: str, feature: str, threshold: float | None = None, **style: Any
) -> None:
    if st.button(label, **style):
        _edit(
            position,
            lambda: position.model.with_split(position.node, feature, threshold),
        )


def changes(position: Position) -> None:
    """What the edits have done, and the way back."""
    view = position.view

    def compare() -> list[tuple[str, str]]:
        plain = state.fitted(view.source, view.options, (), view.algorithm)
        return list(
            zip(
                *(_figures(m, view.source.validation) for m in (plain, position.model)), strict=True
            )
        )

    phrases = [_("leaves {before} → {after}"), _("depth {before} → {after}")]
    if position.model.is_regression:
        phrases += _("training MSE {before} → {after}"), _("validation MSE {before} → {after}")
    else:
        phrases.append(_("training accuracy {before} → {after}"))
        phrases.append(_("validation accuracy {before} → {after}"))
    pairs = zip(phrases, cached(view.source, ("changes", view.key), compare), strict=False)
    effects = _(", ").join(phrase.format(before=a, after=b) for phrase, (a, b) in pairs)
    with st.container(key="changes", horizontal=True, vertical_alignment="center", gap="xsmall"):
        sentence = _("With your edits: {effects}")
        if is_imported := view.edits[-1].given is not None:
            sentence = _("The algorithm's tree → your tree: {effects}")
        st.text(sentence.format(effects=effects), width="stretch")
        if not is_imported and st.button(
            _("Undo"), key="undo", size="small", icon=":material/undo:"
        ):
            _move_to(_history().pop(view.edits, view.edits[:-1]), view.edits[-1].route)
        label = _("Close your tree") if position.model.is_imported else _("Undo all")
        if (len(view.edits) > 1 or is_imported) and st.button(label, key="undo-all", size="small"):
            _move_to((), ())


def _figures(model: Model, validation: pd.DataFrame | None) -> list[str]:
    validation = validation if model.validation is None else model.validation
    held_out = [] if validation is None else [model.score_on(validation)]
    scores = [model.score(), *held_out]
    shown = map(any_size, scores) if model.is_regression else map(percent, scores)
    return [str(model.tree.n_leaves), str(model.tree.depth), *shown]


def _edit(position: Position, change: Callable[[], Model]) -> None:
    try:
        with st.spinner(_("Growing the tree again…"), show_time=True):
            edits = change().edits
    except DataError as error:
        return messages.warn(error)
    history = _history()
    if edits != position.view.edits:
        history[edits] = position.view.edits
    if len(history) > MOST_UNDOS:
        del history[next(iter(history))]
    _move_to(edits, position.node.route)


def _history() -> dict[tuple[Edit, ...], tuple[Edit, ...]]:
    """The edits that came before each set. An edit wipes out those below it; Undo restores them."""
    return st.session_state.setdefault("earlier edits", {})


def _move_to(edits: tuple[Edit, ...], route: Route) -> None:
    state.set_edits(edits)
    Position(state.current()).visit(route)
    st.rerun()
