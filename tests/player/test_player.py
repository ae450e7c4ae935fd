"""What a player holds. tests/browser/test_player.py shows it."""

import json
import re
import zlib
from base64 import b64decode
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

import dtree_core as dt
from dtree_core.cli import main
from dtree_core.explanation.step_working import StepWorking
from dtree_core.explanation.steps import Steps

NOTEBOOK = Path(__file__).parents[2] / "examples" / "decision-trees.ipynb"


def deck_of(page):
    deck = json.loads(re.search(r'id="deck">(.*?)</script>', str(page), re.DOTALL)[1])
    bulk = deck.pop("bulk")
    return deck | (json.loads(zlib.decompress(b64decode(bulk))) if isinstance(bulk, str) else bulk)


def text(deck, frame):
    return "".join(deck["pieces"][n] for n in frame["lead"] + frame.get("body", []))


@pytest.mark.parametrize(
    ("name", "options"), [("golf_missing", {}), ("curve_lihang", {"max_depth": 2})]
)
def test_every_step_is_the_one_in_the_app(name, options):
    model = dt.fit(dt.load_dataset(name), **options)
    deck, steps = deck_of(model.export("player")), Steps(model.tree, model.grown)
    assert deck["count"] == len(steps)
    for step, frame in zip(steps, deck["frames"], strict=True):
        working = StepWorking(step, model.explain(step.node))
        assert text(deck, frame) == "".join(x.html() for x in working.lead + working.body)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_weather_file_is_small_and_asks_for_nothing(language):
    with dt.language(language):
        page = dt.fit(dt.load_dataset("play_tennis"), algorithm="id3").export("player")
    assert len(page.encode()) < 200_000 and f'<html lang="{language}">' in page
    assert {link[:5] for link in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:"}
    assert "D14" in page and "Quinlan" in page


@pytest.mark.parametrize("format", ["player", "pruning"])
def test_own_rows_go_in_only_if_asked_for(format):
    names = [f"Patient{n}" for n in range(40)]
    doses = [7000.125 + n for n in range(40)]
    frame = pd.DataFrame({"name": names, "dose": doses, "y": [*"aaaaaaaaab" * 2, *"b" * 20]})
    model = dt.fit(frame, algorithm="cart", ignore="name", pruning="reduced_error")
    without, asked = model.export(format), model.export(format, rows=True)
    assert not re.search(r"7005\.125|Patient", f"{without}{deck_of(without)}")
    assert "rows are not in this file" in without
    assert "7005.125" in str(deck_of(asked))


@pytest.mark.parametrize("weights", [None, [1, 7, 3] * 10])
@pytest.mark.parametrize("kind", ["player", "pruning", "compared"])
def test_no_target_of_an_own_row_is_spelt_out(kind, weights):
    chance = np.random.default_rng(0)
    pay = chance.integers(3_000, 9_000, 30) * 10 + 7
    frame = pd.DataFrame({"age": chance.random(30), "town": [*"abcabcabd" * 3, *"efg"], "pay": pay})
    if kind == "compared":
        show = dt.compare(frame, "pay", weights=weights, folds=None).show
    else:
        pruning = "reduced_error" if kind == "pruning" else "none"
        show = partial(dt.fit(frame, "pay", weights=weights, pruning=pruning).show, kind)

    def spelt_out(player):
        still = b64decode(re.search('base64,(.*?)"', str(player))[1]).decode()
        whole = re.findall(r"(?<![\d.])\d+\b(?!\.\d*[1-9])", f"{deck_of(player)}{still}")
        return {*map(str, pay)} & {*whole}

    assert spelt_out(show(rows=True)) and not spelt_out(show())


def test_the_only_row_of_a_class_cannot_be_read_from_the_counts():
    frame = pd.DataFrame({"ward": [*"aaaabbbb"], "town": [*"pppqpqpq"], "ill": [*"nnnyyyyy"]})
    model = dt.fit(frame, algorithm="id3")
    for rows, tables in (True, 3), (False, 2):
        deck = deck_of(model.show(rows=rows))
        steps = [text(deck, frame) for frame in deck["frames"]]
        assert sum("<table>" in step for step in steps) == tables
    assert any("tests town" in step and "give a single row away" in step for step in steps)


def test_a_changed_built_in_table_is_an_own_table():
    frame = dt.load_dataset("golf")
    frame.loc[0, frame.columns[1]] = 1
    assert all("rows" not in frame for frame in deck_of(dt.fit(frame).show())["frames"])


def test_a_large_tree_says_what_it_leaves_out():
    chance = np.random.default_rng(0)
    frame = pd.DataFrame({"x": chance.random(60), "y": chance.choice([*"ab"], 60)})
    model = dt.fit(frame, algorithm="cart", alpha=0.012)
    page = model.export("player", max_nodes=3)
    assert f"That of the other {model.tree.n_nodes - 3} is left out." in page
    deck = deck_of(page)
    ends = [x["marks"]["undecided"][1] for x in deck["pieces"] if isinstance(x, dict) and "id" in x]
    assert max(ends) == deck["count"] - 1  # the last step shows the whole tree
    assert "This file has the 2 comparisons" in model.export("pruning", max_nodes=2)
    with pytest.raises(dt.DataError, match="max_nodes"):
        model.export("player", max_nodes=0)


def test_a_comparison_steps_through_partings_and_answers_every_click():
    report = dt.compare(dt.load_dataset("play_tennis"), add_id=True, folds=2)
    deck = deck_of(report.to_document("player"))
    steps = [text(deck, frame) for frame in deck["frames"][: deck["count"]]]
    assert "minimum rows" in steps[0] and "Scoreboard" in steps[1] and "One rule" in steps[2]
    assert [len(ids) for ids in deck["clicks"]] == [15, 8]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("fit golf -o a.html", "Outlook wins"),
        ("fit labor -o a-pruning.html", "from 13 leaves to 3"),
        ("compare curve_lihang --folds 0 -o a.html", "Scoreboard"),
        ("compare golf --folds 0 --format html -o a.html", "<h2>Scoreboard</h2>"),
    ],
)
def test_commands(command, expected, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 0
    page = Path(command.split()[-1]).read_text("utf-8")
    assert expected.lower() in (str(deck_of(page)) if 'id="deck"' in page else page).lower()


def test_the_example_notebook_runs_and_keeps_its_players(tmp_path):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [x.get("data", {}) for cell in notebook.cells for x in cell.get("outputs", [])]
    players = [x["text/html"] for x in shown if "<iframe" in x.get("text/html", "")]
    assert len(players) == 4 and all("Next step" in player for player in players)
    assert (tmp_path / "tennis.html").exists()
