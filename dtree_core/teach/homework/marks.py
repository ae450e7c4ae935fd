"""A class's marks, every answer with its verdict, and the commonest slips."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from dtree_core.base.i18n import N_, _
from dtree_core.teach.homework.form import WORTH
from dtree_core.teach.homework.grading import Graded, grade
from dtree_core.teach.homework.handed_in import Named, SetAside, files_at, sort_out
from dtree_core.teach.homework.register import Register, read_register
from dtree_core.teach.homework.verdict import RESULTS
from dtree_core.teach.sheet import tasks
from dtree_core.teach.slips import SLIPS
from dtree_core.text.document import Bar, Bars, Block, Grid, Heading, Paragraph, Shown
from dtree_core.text.phrases import together

MOST_SLIPS = 10
TASKS = {
    "impurity": N_("Whole table"),
    "scores": N_("Columns' scores"),
    "winner": N_("The root"),
    "tree": N_("Tree"),
    "case": N_("New case"),
}
FAULTS = {"damaged": N_("Damaged"), "repeated": N_("Repeated"), "foreign": N_("Foreign")}


@dataclass(frozen=True, repr=False)
class Marks(Shown):
    key: Register
    graded: dict[str, Graded]  # these two are by the code on the student's sheet
    files: dict[str, str]
    set_aside: list[SetAside]

    @property
    def table(self) -> pd.DataFrame:
        """A row for each student on the list. Whoever handed nothing in has no mark, and not 0."""
        damaged = {each.sheet: f"{_('Damaged')} · {each.file}" for each in self.set_aside}
        files, rows = damaged | self.files, []
        for code, entry in self.key.entries.items():
            names, graded = tasks(entry.exercise), self.graded.get(code)
            marks = graded.marks if graded else {}
            by_task = {
                f"({at}) {_(TASKS[name])}": marks.get(name) for at, name in enumerate(names, 1)
            }
            rows.append(
                {
                    _("Name"): entry.student.name,
                    _("Student number"): entry.student.number,
                    _("Total"): graded and graded.total,
                    _("Out of"): sum(WORTH[name] for name in names),
                    **by_task,
                    _("Followed through"): graded and graded.n_followed,
                    _("Slips"): together(*map(_slip_name, graded.slips)) if graded else "",
                    _("File"): files.get(code, _("Not handed in")),
                }
            )
        return pd.DataFrame(rows).astype({_("Followed through"): "Int64"})

    @property
    def answers(self) -> pd.DataFrame:
        """A row for each answer, to show a student how their mark came about."""
        header = [
            *(_("Name"), _("Student number"), _("Question"), _("Part"), _("Their answer")),
            *(_("Expected"), _("Verdict"), _("Feedback")),
        ]
        rows = [
            [*entry.student, at, v.title, v.given, v.expected, _(RESULTS[v.result]), v.feedback]
            for code, entry in self.key.entries.items()
            if code in self.graded
            for at, verdicts in enumerate(self.graded[code].verdicts.values(), start=1)
            for v in verdicts
        ]
        return pd.DataFrame(rows, columns=header)

    @property
    def slips(self) -> Counter[str]:
        """How many students made each."""
        return Counter(slip for graded in self.graded.values() for slip in graded.slips)

    def blocks(self) -> list[Block]:
        return [self.summary(), *self.chart(), *self.problems()]

    def summary(self) -> Paragraph:
        totals = [graded.total for graded in self.graded.values()]
        count = _("Marked: {marked} of {students}.").format(
            marked=len(totals), students=len(self.key.entries)
        )
        if not totals:
            return Paragraph(count, "verdict")
        out_of = sum(WORTH[name] for name in next(iter(self.graded.values())).verdicts)
        mean = _("The mean is {mean:.1f} out of {most}.").format(
            mean=sum(totals) / len(totals), most=out_of
        )
        return Paragraph(together(count, mean), "verdict")

    def chart(self) -> list[Block]:
        bars = [
            Bar(_slip_name(slip).rstrip(".。"), count, str(count), style="accent")
            for slip, count in self.slips.most_common(MOST_SLIPS)
        ]
        if not bars:
            return [Paragraph(_("Nobody made one of the usual slips."))] if self.graded else []
        chart = Bars((_("Slip"), _("Students who made it"), ""), bars, len(self.graded))
        return [Heading(_("The commonest slips")), chart]

    def problems(self) -> list[Block]:
        rows = [(each.file, _(FAULTS[each.fault]), each.why) for each in self.set_aside]
        grid = Grid((_("File"), _("Problem"), ""), rows, text_columns=(0, 1, 2))
        return [Heading(_("Files that were not marked")), grid] if rows else []


def _slip_name(slip: str) -> str:
    return _(SLIPS[slip].name)


def mark(key: str | Path, answers: str | Path | Iterable[str | Path]) -> Marks:
    """`key` is the homework's folder or its key. `answers` are files, folders or zips."""
    paths = [answers] if isinstance(answers, str | Path) else answers
    return mark_files(read_register(key), files_at(paths))


def mark_files(register: Register, files: Iterable[Named]) -> Marks:
    scripts, set_aside = sort_out(files, register)
    graded = {
        code: grade(register.entries[code].exercise, script.answers)
        for code, script in scripts.items()
    }
    return Marks(register, graded, {code: each.file for code, each in scripts.items()}, set_aside)
