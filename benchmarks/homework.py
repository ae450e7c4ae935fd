"""Homework for a class of 200: making the sheets, and marking what comes back."""

import json
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from benchmarks.features import dtree
from benchmarks.timing import header, row, seconds
from dtree_core.model import Model
from dtree_core.teach.exercise import Exercise
from dtree_core.teach.homework.form import MARK, VERSION, numbers_asked, way_to_divide
from dtree_core.teach.homework.register import read_register
from dtree_core.tree.nodes import Node

STUDENTS = 200
KINDS = {
    "ID3": [],
    "C4.5, numeric, with gaps": ["--algorithm", "c45", "--with-numeric", "--with-missing"],
    "Regression": ["--task", "regression", "--with-numeric"],
}


def filled_in(exercise: Exercise, model: Model) -> dict[str, str]:
    """The answers of a student whose arithmetic is right, and whose tree is `model`'s."""
    answers = {name: f"{each.value:.3f}" for name, each in numbers_asked(exercise).items()}
    if exercise.case is not None:
        answers["case"] = str(model.predict(exercise.case).iloc[0])
    return answers | _nodes(model, model.grown.root, "tree")


def _nodes(model: Model, node: Node, place: str) -> dict[str, str]:
    if not (test := node.test):
        if model.is_regression:
            return {place: "leaf:", f"{place}/prediction": f"{node.mean:.3f}"}
        return {place: f"leaf:{node.label}"}
    way, children = way_to_divide(test.column, model.options.categorical_split), node.children
    answers, place = {place: f"test:{test.feature}"}, f"{place}.{test.position}"
    if way == "cut":
        answers[f"{place}/cut"] = test.operand
    elif way != "multiway":
        answers[f"{place}/group"] = ",".join(map(str, test.codes))
    elif test.codes == (1,):  # the sheet lists two values in their own order
        children = children[::-1]
    for branch, child in enumerate(children):
        answers |= _nodes(model, child, f"{place}-{branch}")
    return answers


def answers_file(batch: str, code: str, answers: Mapping[str, object], saved: str = "") -> bytes:
    fields = {MARK: VERSION, "batch": batch, "sheet": code, "saved": saved, "answers": answers}
    return json.dumps(fields).encode()


def with_wrong_root(exercise: Exercise) -> Model:
    return exercise.model.with_split((), exercise.root.ranking[-1].feature)


def _hand_in(folder: Path) -> Path:
    """Every other student errs at the root, so that their tree has to be grown again."""
    register = read_register(folder)
    (handed_in := folder / "handed-in").mkdir()
    for at, (code, entry) in enumerate(register.entries.items()):
        model = with_wrong_root(entry.exercise) if at % 2 else entry.exercise.model
        file = answers_file(register.batch, code, filled_in(entry.exercise, model))
        (handed_in / f"{at}.json").write_bytes(file)
    return handed_in


def run(quick: bool) -> None:
    header(f"{STUDENTS} students, in seconds", "`dtree worksheet --roster`", "`dtree mark`")
    for name, flags in KINDS.items():
        with tempfile.TemporaryDirectory() as folder:
            roster = Path(folder, "students.csv")
            roster.write_text("".join(f"A,{at}\n" for at in range(STUDENTS)))
            making = partial(
                dtree, "worksheet", "--roster", roster, "--seed", 1, "-o", folder, *flags
            )
            made = seconds(making, runs=1)
            row(name, made, seconds(partial(dtree, "mark", folder, _hand_in(Path(folder))), runs=1))
