"""A file of cases: its predictions to look through and to download."""

from collections.abc import Iterable
from pathlib import PurePath

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.analysis.evaluation.pick_tables import cases_table
from dtree_core.analysis.prediction.cases import unseen_values
from dtree_core.analysis.prediction.predictions import (
    answers,
    predictions_csv,
    predictions_xlsx,
    summary,
    unseen_sentence,
)
from dtree_core.analysis.prediction.tracing import Trace
from dtree_core.base.i18n import _, current_language
from dtree_core.data.notices import some
from dtree_core.export.tables import for_excel, why_no_workbook
from dtree_core.text import escape
from dtree_core.text.numbers import percent
from pages.common import case_path, downloads, second_file, url
from pages.common.pick_table import page_of, pick_table
from pages.common.state import View


def show(view: View, bar: DeltaGenerator) -> None:
    file, model = second_file.kept("cases"), view.model
    label = _("A table with these columns, in any order: {columns}")
    needed = [column.name for column in model.tested] or model.features
    with bar if file else st.container():
        second_file.uploader("cases", escape.markdown(label.format(columns=some(needed, 20))))
    if file is None:
        return
    if (reading := file.reading(view.source, bar)) is None:
        return
    cases, written = reading.frame, reading.written
    assert written is not None

    def work() -> tuple[pd.DataFrame, dict[str, list[str]], str]:
        added = answers(model, cases, written.columns)
        too_large = why_no_workbook(pd.concat([written, added], axis="columns"))
        return added.iloc[:, [0, 1, -1]], unseen_values(model, cases), too_large

    added, unseen, too_large = file.cached((view.key, current_language()), work)
    with bar:
        downloads.table_downloads(
            _("Download with predictions"),
            f"{PurePath(file.name).stem}-predictions",
            lambda: predictions_xlsx(model, reading),
            lambda: for_excel(predictions_csv(model, reading)),
            too_large,
            type="primary",
        )
        rows = np.arange(len(cases))[page_of(len(cases), about=file.key)]
    chosen = url.get("line", int(rows[0]) + 1, url.whole_number(1, len(cases)), about=file.key) - 1
    left, middle, right = st.columns([39, 35, 26], gap="small")
    with left, st.container(gap="xsmall"):
        st.text(summary(model, added.iloc[:, 0]))
        second_file.show_notices(reading, unseen_sentence(unseen))
        predicted, leading = added.iloc[rows, 0], dict[str, Iterable[object]]()
        if model.is_regression:
            leading[_("Predicted")] = map(model.tree.contents.text, predicted)
        else:
            leading[_("Predicted")] = predicted
            leading[_("Probability")] = map(percent, added.iloc[rows, 1])
        leading[_("Leaf")] = added.iloc[rows, 2]
        pick_table(
            cases_table(written, rows, leading),
            key="cases",
            label=_("Cases"),
            on_pick=lambda line, _column: url.put(line=rows[0] + line + 1),
            chosen=(int(chosen - rows[0]), None) if chosen in rows else None,
        )
    trace = Trace(model, cases.iloc[[chosen]])
    with middle:
        case_path.lit_tree(trace, "var(--stage)", width=520)
    with right, st.container(key="told"):
        case_path.told(trace, _("This is row {number:,} of the file.").format(number=chosen + 1))
