"""Question sheets and their key, as two documents."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dtree_core.base.errors import DataError
from dtree_core.base.files import write_files
from dtree_core.base.i18n import _
from dtree_core.export.formats import SUFFIXES
from dtree_core.model import Model
from dtree_core.options import require_one_of
from dtree_core.teach.exercise import Exercise, make_exercise, own_exercise
from dtree_core.teach.key import key_sheet, overview
from dtree_core.teach.paper import STYLE, Batch, Page
from dtree_core.teach.sheet import question_sheet
from dtree_core.teach.spec import VARIANTS, ExerciseSpec, require_within
from dtree_core.text.document import Block, Heading, Paragraph
from dtree_core.text.page import as_document


@dataclass(frozen=True, repr=False)
class Worksheet:
    exercises: list[Exercise]
    seed: int | None = None
    spec: ExerciseSpec | None = None

    def __repr__(self) -> str:
        return f"<Worksheet: variants={len(self.exercises)}, seed={self.seed}>"

    @cached_property
    def batch(self) -> str:
        """A mark on every sheet and on the key. More variants of one batch leave it as it is."""
        first = self.exercises[0]
        made = first.table.header, first.table.rows, first.model.options, self.spec
        return hashlib.sha256(repr(made).encode()).hexdigest()[:6].upper()

    def question_pages(self) -> list[Page]:
        return self._marked([*map(question_sheet, self.exercises)])

    def _marked(self, pages: list[list[Block]]) -> list[Page]:
        mark = Batch(_("Batch {mark}").format(mark=self.batch))
        return [Page([heading, mark, *rest]) for heading, *rest in pages]

    def questions(self, format: str = "html") -> str:
        """A page for each variant. `format` is html, latex, markdown or text."""
        return _document(self.question_pages(), format, _("Question sheets"))

    def key(self, format: str = "html") -> str:
        pages = [*map(key_sheet, self.exercises)]
        if self.seed is not None:
            seed = Paragraph(_("Made from seed {seed}.").format(seed=self.seed), "note")
            if len(pages) > 1:
                pages.insert(0, [Heading(_("Answer key"), 1), overview(self.exercises)])
            pages[0].insert(1, seed)
        return _document(self._marked(pages), format, _("Answer key"))

    def save(self, folder: str | Path, format: str = "html", overwrite: bool = False) -> list[Path]:
        """Write the two files. Those of another worksheet are kept, unless `overwrite` is set."""
        texts = {"questions": self.questions(format), "key": self.key(format)}
        files = {
            Path(folder, name + SUFFIXES[format]): text.encode() for name, text in texts.items()
        }
        for path, contents in files.items():
            if not overwrite and path.exists() and path.read_bytes() != contents:
                message = _("{name} already exists. Choose another folder, or ask to overwrite it.")
                raise DataError(message.format(name=path))
        Path(folder).mkdir(parents=True, exist_ok=True)
        write_files(files)
        return [*files]


def _document(pages: list[Page], format: str, title: str) -> str:
    require_one_of("format", format, SUFFIXES)
    return as_document([*pages], format, title, STYLE)


def worksheet(
    variants: int = 1,
    seed: int = 0,
    algorithm: str | None = None,
    *,
    task: str = "classification",
    rows: int = ExerciseSpec.rows,
    numeric: bool = False,
    missing: bool = False,
    story: str | None = None,
) -> Worksheet:
    """Variants of a made-up table. Asking for more variants leaves the earlier ones as they were.

    The algorithm is ID3 unless the task is "regression", which is CART's.

    >>> [exercise.title for exercise in worksheet(2, seed=7).exercises]
    ['Passing the exam', 'Granting a loan']
    """
    algorithm = algorithm or ("cart" if task == "regression" else ExerciseSpec.algorithm)
    spec = ExerciseSpec(algorithm, rows, numeric, missing, story, task)
    return make_worksheet(spec, seed, variants)


def make_worksheet(spec: ExerciseSpec, seed: int, variants: int) -> Worksheet:
    require_within("variants", variants, VARIANTS)
    return Worksheet([make_exercise(spec, seed, at + 1) for at in range(variants)], seed, spec)


def worksheet_for(model: Model, title: str = "") -> Worksheet:
    """One sheet on a model's own table, with its algorithm and options."""
    return Worksheet([own_exercise(model, title)])
