"""Questions for a class and their key: to print, to fill in, or for a course site."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from pathlib import Path

from dtree_core.base.errors import DataError
from dtree_core.base.files import write_files
from dtree_core.base.i18n import _
from dtree_core.data.read import File
from dtree_core.export.formats import SUFFIXES
from dtree_core.model import Model
from dtree_core.options import require_one_of
from dtree_core.teach.exercise import Exercise, make_exercise, own_exercise
from dtree_core.teach.homework.form import SIGNATURE, answer_form
from dtree_core.teach.homework.moodle import moodle_xml
from dtree_core.teach.homework.qti import qti_zip
from dtree_core.teach.homework.register import LECTURER, STUDENTS, Entry, Register
from dtree_core.teach.homework.roster import Student, read_roster
from dtree_core.teach.key import key_sheet, marking_table
from dtree_core.teach.paper import STYLE, Batch, Page
from dtree_core.teach.sheet import question_sheet
from dtree_core.teach.spec import QUIZZES, SECRET_SEEDS, VARIANTS, ExerciseSpec, require_within
from dtree_core.text.document import Block, Heading, Paragraph
from dtree_core.text.page import as_document
from dtree_core.text.phrases import together


@dataclass(frozen=True, repr=False)
class Worksheet:
    exercises: list[Exercise]
    seed: int | None = None
    spec: ExerciseSpec | None = None
    students: Sequence[Student] = ()  # a class list: each has a variant, or all have the one table

    def __repr__(self) -> str:
        return f"<Worksheet: variants={len(self.exercises)}, seed={self.seed}>"

    @cached_property
    def batch(self) -> str:
        """A mark on every sheet and on the key. More variants of one batch leave it as it is."""
        first = self.exercises[0]
        made = first.table.header, first.table.rows, first.model.options, self.spec
        return _digest(*made)[:6].upper()

    def question_pages(self) -> list[Page]:
        return self._marked([*map(question_sheet, self.exercises)])

    def _marked(self, pages: list[list[Block]]) -> list[Page]:
        mark = Batch(_("Batch {mark}").format(mark=self.batch))
        return [Page([heading, mark, *rest]) for heading, *rest in pages]

    def questions(self, format: str = "html") -> str:
        """A page for each variant. `format` is html, latex, markdown or text."""
        return _document(self.question_pages(), format, _("Question sheets"))

    def key(self, format: str = "html", working: bool = False) -> str:
        """The marking table, and each variant's answers. `working` adds that of every node."""
        if self.students:
            whose, entries = _("Student"), self.register.entries.values()
            named = {f"{at}. {e.student.title}": e.exercise for at, e in enumerate(entries, 1)}
        else:
            whose = _("Variant")
            named = {str(at): each for at, each in enumerate(self.exercises, start=1)}
        first = marking_table(named, whose)
        if self.seed is not None:
            made = _("Made from seed {seed}.").format(seed=self.seed)
            first.insert(0, Paragraph(together(made, _("Keep it from your students.")), "note"))
        if self.students and format == "html":
            first.append(self.register.block())
        pages = [key_sheet(exercise, working) for exercise in self.exercises]
        if len(pages) > 1:
            pages.insert(0, [Heading(_("Answer key"), 1)])
        pages[0][1:1] = first
        return _document(self._marked(pages), format, _("Answer key"))

    def quiz(self, format: str) -> bytes:
        """For a course site to import: `format` is moodle or qti. It holds the answers."""
        require_one_of("format", format, QUIZZES)
        title = _("Decision trees, batch {mark}").format(mark=self.batch)
        if format == "moodle":
            return moodle_xml(self.exercises, title)
        return qti_zip(self.exercises, title, self.batch)

    @cached_property
    def register(self) -> Register:
        entries = {}
        for student, exercise in zip(self.students, cycle(self.exercises)):
            # From their table, which others have not seen. A digest of the seed could be undone.
            code = _digest(self.batch, exercise.table.rows, student)[:16]
            entries[code] = Entry(student, exercise)
        return Register(self.batch, entries)

    def forms(self) -> dict[str, bytes]:
        """A sheet to fill in for each student, by the name of its file."""
        return {
            f"{at:03}-{entry.student.file_stem}.html": answer_form(
                entry.exercise, entry.student, self.batch, code
            ).encode()
            for at, (code, entry) in enumerate(self.register.entries.items(), start=1)
        }

    def save(
        self,
        folder: str | Path,
        format: str = "html",
        overwrite: bool = False,
        working: bool = False,
    ) -> list[Path]:
        """Write the files, the key last. Another worksheet's stay, unless `overwrite` is set."""
        files = {Path(folder, name): data for name, data in self._files(format, working).items()}
        sheets = Path(folder, STUDENTS).glob("*.html") if self.students else ()
        stale = [p for p in sheets if p not in files and SIGNATURE.encode() in p.read_bytes()]
        for path in [*reversed(files), *stale]:
            if not overwrite and path.exists() and path.read_bytes() != files.get(path):
                message = _("{name} already exists. Choose another folder, or ask to overwrite it.")
                raise DataError(message.format(name=path))
        for parent in {path.parent for path in files}:
            parent.mkdir(parents=True, exist_ok=True)
        write_files(files)
        for path in stale:  # the new key could not mark them
            path.unlink()
        return [*files]

    def _files(self, format: str, working: bool) -> dict[str, bytes]:
        require_one_of("format", format, [*SUFFIXES, *QUIZZES])
        if self.students:
            if format != "html":
                raise DataError(
                    _("Sheets from a class list are web pages, so they take no format.")
                )
            forms = {f"{STUDENTS}/{name}": form for name, form in self.forms().items()}
            return forms | {f"{LECTURER}/key.html": self.key(format, working).encode()}
        if format in QUIZZES:
            return {
                QUIZZES[format]: self.quiz(format),
                "key.html": self.key("html", working).encode(),
            }
        texts = {"questions": self.questions(format), "key": self.key(format, working)}
        return {name + SUFFIXES[format]: text.encode() for name, text in texts.items()}


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def secret_seed() -> int:
    """Too large to guess, and never the seed of a table that Practice offers."""
    return secrets.choice(SECRET_SEEDS)


def _document(pages: list[Page], format: str, title: str) -> str:
    require_one_of("format", format, SUFFIXES)
    return as_document([*pages], format, title, STYLE)


def worksheet(
    variants: int = 1,
    seed: int | None = None,
    algorithm: str | None = None,
    *,
    task: str = "classification",
    rows: int = ExerciseSpec.rows,
    numeric: bool = False,
    missing: bool = False,
    story: str | None = None,
    roster: File | None = None,
) -> Worksheet:
    """Variants of a made-up table. Asking for more variants leaves the earlier ones as they were.

    The algorithm is ID3 unless the task is "regression", which is CART's. With no seed, a secret
    one is drawn, which the key records. A `roster` is a class list: each student gets a variant.

    >>> [exercise.title for exercise in worksheet(2, seed=7).exercises]
    ['Passing the exam', 'Granting a loan']
    """
    algorithm = algorithm or ("cart" if task == "regression" else ExerciseSpec.algorithm)
    spec = ExerciseSpec(algorithm, rows, numeric, missing, story, task)
    seed = secret_seed() if seed is None else seed
    if roster is None:
        return make_worksheet(spec, seed, variants)
    if variants != 1:
        raise DataError(_("A class list gives each student a variant, so leave their number out."))
    students = read_roster(roster)
    return replace(make_worksheet(spec, seed, len(students)), students=students)


def make_worksheet(spec: ExerciseSpec, seed: int, variants: int) -> Worksheet:
    require_within("variants", variants, VARIANTS)
    return Worksheet([make_exercise(spec, seed, at + 1) for at in range(variants)], seed, spec)


def worksheet_for(model: Model, title: str = "", roster: File | None = None) -> Worksheet:
    """One sheet on a model's own table, with its algorithm and options."""
    students = () if roster is None else read_roster(roster)
    return Worksheet([own_exercise(model, title)], students=students)
