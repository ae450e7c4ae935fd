"""Lessons saved by 0.1.0, each beside the tree that 0.1.0 printed for it."""

from pathlib import Path

import pytest

import dtree_core as dt
from dtree_core.cli import main

LESSONS = sorted((Path(__file__).parent / "released").glob("*.lesson.json"))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name)
def test_it_reopens_as_the_same_tree(path, capsys):
    expected = path.with_suffix("").with_suffix(".txt").read_text("utf-8")
    assert f"{dt.read_lesson(path).fit()}\n" == expected
    assert main(["fit", str(path)]) == 0
    assert capsys.readouterr().out == expected
