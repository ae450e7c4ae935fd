"""One case: a row of the table, with any values that the visitor has typed over it."""

import json
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.analysis.prediction.tracing import Trace, typed_values
from dtree_core.base.i18n import _
from dtree_core.data.columns import Column
from dtree_core.data.editing import as_text
from dtree_core.text import escape
from dtree_core.text.phrases import together
from pages.common import case_path, state, style, url
from pages.common.messages import plain_errors
from pages.common.state import View

MOST_FIELDS = 30
MOST_CHOICES = 500  # a column with more values is typed in


class Case:
    """Its values are text, as they stand in the form. Empty text is unknown."""

    def __init__(self, view: View, number: int) -> None:
        self.model, self.number = view.model, number
        self.row = as_text(view.source.frame.iloc[[number - 1]]).fillna("").iloc[0].to_dict()
        self.changes: dict[str, str] = url.get("case", {}, self._parse, about=view.source.key)
        self.texts = {name: self.row[name] for name in self.model.features} | self.changes

    def change(self, name: str, text: str | None) -> None:
        texts = self.changes | {name: text or ""}
        self.changes = {name: text for name, text in texts.items() if text != self.row[name]}
        typed = json.dumps(self.changes, ensure_ascii=False) if self.changes else None
        url.put(case=state.for_link(typed))

    def trace(self) -> Trace:
        return Trace(self.model, typed_values(self.model, self.texts))

    def _parse(self, text: str) -> dict[str, str]:
        typed = url.from_json(state.from_link(text), dict)
        changes = {name: str(value) for name, value in typed.items()}
        if not changes.keys() <= set(self.model.features):
            raise ValueError(text)
        return changes


def show(view: View, bar: DeltaGenerator) -> None:
    count = len(view.source.frame)
    number = url.get("row", 1, url.whole_number(1, count), about=view.source.key)
    with bar.container(key="inline-row", width="content"):
        tie = url.tie("row", number, lambda number: url.put(row=number, case=None))
        st.number_input(_("Start from row"), 1, count, **tie)
    case, tested = Case(view, number), []
    left, middle, right = st.columns([16, 48, 36], gap="small")
    with middle, plain_errors():  # the form stays, so that a refused value can be put right
        trace = case.trace()
        tested = [visit.node.test.feature for visit in trace.visits if visit.node.test]
        case_path.lit_tree(trace, "var(--stage)", width=720)
        with right, st.container(key="told"):
            case_path.told(trace, together(_truth(case), _leaf(trace)))
    with left, st.container(key="form", gap="xsmall"):
        _form(case, tested)
    with bar:
        _buttons(case, tested)


def _form(case: Case, tested: list[str]) -> None:
    """Of very many columns, those on the path and the changed ones are always there."""
    columns, used = case.model.table.columns, case.model.tree.columns_used
    unused = sorted(set(range(len(columns))) - set(used))
    for place, position in enumerate([*used, *unused]):
        column = columns[position]
        if place == len(used) < MOST_FIELDS:
            st.caption(_("Not tested by this tree:"))
        if place < MOST_FIELDS or column.name in tested or column.name in case.changes:
            _field(case, column, position)
    lit = (f'[class*="st-key-field-{i}-"]' for i in used if columns[i].name in tested)
    style.add(f":is({', '.join(lit)}) label p {{ color: ACCENT; font-weight: 700; }}")


def _field(case: Case, column: Column, position: int) -> None:
    text, label = case.texts[column.name], escape.markdown(column.name)
    name, change = f"field-{position}-{column.kind}", partial(case.change, column.name)
    if column.is_numeric or len(column.levels) > MOST_CHOICES:
        st.text_input(label, placeholder=_("unknown"), **url.tie(name, text, change))
        return
    st.selectbox(
        label,
        list(dict.fromkeys([*column.names, text, ""])),
        format_func=lambda value: value or _("? (unknown)"),
        accept_new_options=True,
        **url.tie(f"{name}-list", text, change),
    )


def _buttons(case: Case, tested: list[str]) -> None:
    if known := [name for name in tested if case.texts[name]]:
        label = _("What if {feature} were unknown?").format(feature=known[-1])
        st.button(escape.markdown(label), key="forget", on_click=case.change, args=(known[-1], ""))
    if case.changes:
        label = _("Back to row {number:,}").format(number=case.number)
        st.button(label, key="restore", icon=":material/undo:", on_click=lambda: url.put(case=None))


def _truth(case: Case) -> str:
    label = case.row[case.model.target]
    if case.changes or not label:
        return ""
    sentence = _("Row {number:,} is really {label}. It is in the table that made this tree.")
    if case.model.options.test_share and case.number - 1 in case.model.recipe.test_rows():
        sentence = _("Row {number:,} is really {label}. It was held out from this tree.")
    return sentence.format(number=case.number, label=label)


def _leaf(trace: Trace) -> str:
    return _("Its segment is leaf {number:,}.").format(
        number=trace.tree.leaves_for(trace.numbers)[0]
    )
