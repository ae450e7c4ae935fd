"""The two trees with each finding marked, and the finding that is selected."""

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from dtree_core.analysis.checking import words, working
from dtree_core.analysis.checking.findings import Finding
from dtree_core.analysis.checking.learners import Learner
from dtree_core.analysis.checking.report import CheckReport
from dtree_core.analysis.comparison.selection import MOST_BEACONS, room_for
from dtree_core.analysis.comparison.summary import leaves
from dtree_core.base.i18n import _
from dtree_core.model import Model
from dtree_core.text import escape
from dtree_core.text.document import Paragraph, to_html
from pages.common import state, url
from pages.common.messages import plain_errors
from pages.common.viewer import tree_viewer
from pages.compare.side_by_side import arrows

Apply = Callable[[dict[str, Any]], None]


@st.fragment
@plain_errors()
def stage(report: CheckReport, about: Hashable, apply: Apply) -> None:
    findings = report.findings
    first = next((at for at, f in enumerate(findings) if f.kind in ("slip", "unexplained")), 0)
    at = url.get("finding", first, url.whole_number(0, len(findings) - 1), about=about)
    ours = words.algorithm_title(Learner(report.diagnosis.case))
    left, right = st.columns(2, gap="small")
    with left:
        _tree("left", ours, report.ours, findings, at)
    with right:
        _tree("right", _("Your tree"), report.yours, findings, at)
    if findings:
        _panel(report, at, apply)


def _select(at: int) -> None:
    url.put(finding=at)


def _tree(key: str, name: str, model: Model, findings: list[Finding], at: int) -> None:
    ids = [finding.node_in(model.tree).id for finding in findings]

    def select(id: int) -> None:
        if id in ids and id != ids[at]:
            _select(ids.index(id))

    marks: dict[int, tuple[str, ...]] = dict.fromkeys(ids, ("marked",))
    marks |= dict.fromkeys(ids[at : at + 1], ("marked", "lit"))
    st.html(f'<b class="tree-name">{escape.html(name)}</b>')
    tree_viewer(
        model.tree,
        key=key,
        caption=f"{name} · {leaves(model)}",
        room=room_for(model, 0.5, 4),
        height="var(--tree)",
        open_to=ids[at : at + 1],
        on_select=select,
        marks=marks,
        beacons=ids[:MOST_BEACONS],
    )


def _panel(report: CheckReport, at: int, apply: Apply) -> None:
    finding, digits = report.findings[at], state.digits()
    blocks = working.finding_blocks(finding, digits, words.as_controls)
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xxsmall", key="why"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            st.html(
                f'<p class="where"><i></i><b>{escape.html(words.title(finding))}</b> '
                f"<span>{escape.html(working.where(finding))}</span></p>"
            )
            labels = _("Previous finding"), _("Next finding")
            arrows(labels, at, len(report.findings), _select)
        st.html(to_html([block for block in blocks if isinstance(block, Paragraph)]))
        label = _("Use these options")
        if finding.options and st.button(
            label, "apply", size="small", on_click=apply, args=(finding.options,)
        ):
            st.rerun()  # the whole page, not just the fragment
    if rankings := [block for block in blocks if not isinstance(block, Paragraph)]:
        right.html(to_html(rankings))
    if sums := working.arithmetic(finding, digits):
        for column, one in zip(st.columns(2, gap="medium"), sums, strict=False):
            column.html(to_html(one))
