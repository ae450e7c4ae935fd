"""Which trees are to be checked: pasted, uploaded, or an example."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import streamlit as st

from dtree_core.analysis.checking.examples import EXAMPLES
from dtree_core.base.i18n import _
from dtree_core.base.limits import MAX_IMPORT_FILES, MAX_IMPORT_MB
from dtree_core.data.source import Origin
from pages.common import messages, state, url
from pages.common.uploader import drop_zone_for_many
from pages.common.visitor import browser, trees
from pages.common.visitor.store import TreeTexts, letters_in

VIEW = "yours"
PASTED = ""  # in place of a file's name
_LOOKS_LIKE = "{'Outlook': {'Sunny': 'No', 'Overcast': 'Yes', 'Rain': 'Yes'}}"


class Handed(NamedTuple):
    key: str  # an example's name, or a ticket
    texts: TreeTexts

    @property
    def is_example(self) -> bool:
        return self.key in EXAMPLES


def handed_in(view: state.View) -> Handed | None:
    if not (key := url.get("tree", "")):
        return None
    if key in EXAMPLES:
        if EXAMPLES[key].dataset == view.dataset:
            return Handed(key, {PASTED: _example_text(key)})
        url.refuse("tree")
    elif texts := trees.get(key):
        return Handed(key, texts)
    else:
        gone = _(
            "This link names a tree that is not here. Your own tree stays with its browser, and "
            "does not travel with a link."
        )
        url.refuse("tree", "file", reason=gone)
    return None


@cache
def _example_text(name: str) -> str:
    return EXAMPLES[name].text()


def examples(handed: Handed | None) -> None:
    def open_example(name: str | None) -> None:
        if name:
            state.choose_dataset(EXAMPLES[name].dataset)
        url.set_page_values({"view": VIEW})
        url.put(tree=name)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        st.caption(_("Examples"), width="content")
        st.pills(
            _("Examples"),
            EXAMPLES,
            format_func=lambda name: _(EXAMPLES[name].title),
            label_visibility="collapsed",
            size="small",
            **url.tie(
                "example", handed.key if handed and handed.is_example else None, open_example
            ),
        )


def form(handed: Handed | None) -> None:
    """A pasted tree stays in the box, to be corrected."""
    key = f"tree-text-{handed and handed.key}"

    def take_text() -> None:
        if (text := st.session_state[key]).strip():
            _keep({PASTED: text})
        else:
            messages.warn(_("The box is empty. Paste your tree, or choose one of the examples."))

    with st.form("paste-tree", border=False):
        st.text_area(
            _("Paste a nested dict, scikit-learn's export_text, or Weka's J48 or Id3 tree"),
            handed.texts.get(PASTED, "") if handed else "",
            key=key,
            placeholder=_LOOKS_LIKE,
            height=190,
        )
        st.form_submit_button(_("Check my tree"), type="primary", on_click=take_text)
    label = _("Or upload it. Several files give one table for the whole class.")
    hint = _("or drop them here: text or JSON")
    drop_zone_for_many(label, f"tree-files-{_round()}", _take_files, hint, MAX_IMPORT_MB)
    if browser.has_anything():
        browser.forget_button("forget-trees", type="tertiary")


def menu(handed: Handed) -> None:
    label = _("See or change its text") if PASTED in handed.texts else _("Check another")
    popover = st.popover(label, icon=":material/edit:", type="tertiary", key=f"tree-{_round()}")
    with popover, st.container(width=620):
        form(handed)


def _round() -> int:
    """A new key empties the drop zone, and closes the menu."""
    return st.session_state.get("trees handed in", 0)


def _take_files(files: list[Origin]) -> None:
    texts: dict[str, str | bytes] = {}
    counts: Counter[str] = Counter()
    for file in files:
        name = file.name
        while name in texts:  # a whole class may have called it tree.txt
            counts[file.name] += 1
            name = f"{file.name} ({counts[file.name] + 1})"
        assert isinstance(file.file, bytes)
        texts[name] = file.file
    _keep(texts)


def _keep(texts: TreeTexts) -> None:
    st.session_state["trees handed in"] = _round() + 1
    if len(texts) > MAX_IMPORT_FILES or letters_in(texts) > MAX_IMPORT_MB * 2**20:
        message = _("At most {count} trees, of {limit} MB in all, can be checked here at once.")
        messages.warn(message.format(count=MAX_IMPORT_FILES, limit=MAX_IMPORT_MB))
    else:
        url.put(tree=trees.put(texts), file=None, finding=None)
