"""Several people's trees of one table, checked in one table."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from dtree_core.analysis.checking import words, working
from dtree_core.analysis.checking.report import CheckReport
from dtree_core.base.i18n import N_, _
from dtree_core.text.document import Block, Grid, Paragraph

# By the name of its file: a tree's report, or what is wrong with the file.
Submissions = Mapping[str, CheckReport | str]
_VERDICTS = {"same": N_("Same"), **words.KIND_TITLES, "unreadable": N_("Not read")}


def class_table(submissions: Submissions) -> list[Block]:
    rows = [[name, *_cells(report)] for name, report in submissions.items()]
    counts = Counter(row[1] for row in rows)
    totals = [f"{name} {counts[name]}" for name in map(_, _VERDICTS.values()) if counts[name]]
    header = [_("File"), _("Verdict"), _("First at"), _("Explanation")]
    return [Grid(header, rows, text_columns=range(4)), Paragraph(" · ".join(totals), "note")]


def _cells(report: CheckReport | str) -> list[str]:
    if isinstance(report, str):
        return [_(_VERDICTS["unreadable"]), "", report]
    gravest = (working.where(f) for f in report.findings if f.kind == report.verdict)
    return [_(_VERDICTS[report.verdict]), next(gravest, ""), report.headline]


def class_records(submissions: Submissions) -> list[dict[str, Any]]:
    return [
        {"file": name, "verdict": "unreadable", "error": report}
        if isinstance(report, str)
        else {"file": name, **report.to_dict()}
        for name, report in submissions.items()
    ]
