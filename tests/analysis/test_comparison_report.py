"""`dt.compare`, `dtree compare`, the ladder, the scoreboard, noise columns and the lessons."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.comparison import noise, scoreboard
from dtree_core.analysis.comparison.lessons import COMPARE_LESSONS
from dtree_core.analysis.evaluation.folds import Predictions
from dtree_core.cli import main
from dtree_core.data.source import from_dataset
from dtree_core.lesson import Lesson
from dtree_core.options import PRESETS, options_for


def lesson(name, folds=None):
    contrast = COMPARE_LESSONS[name]
    source = from_dataset(contrast.dataset)
    source = noise.with_id(source) if contrast.with_id else source
    sides = contrast.left, contrast.right
    report = dt.compare(
        source.frame,
        None,
        *sides,
        source.ignore,
        keep_identifiers=True,
        add_random=contrast.random_values,
        folds=folds,
    )
    return report, contrast.moral(report.comparison)


def roots(report):
    return [model.tree.root.test.title for model in (report.left, report.right)]


class TestLessons:
    def test_id_column(self):
        report, moral = lesson("id")
        assert roots(report) == ["Day", "Outlook"]
        assert report.partings[0].cause == ("growing", ("min_leaf",), (0, 1), ())
        assert report.ladder[1].model.tree.root.test.feature == "Day"  # plain gain ratio
        assert [rung.step for rung in report.ladder if rung.changed] == ["min_leaf"]
        assert "0.940 / 3.807 = 0.247 still beats Outlook's 0.156" in moral

    def test_gain_ratio_alone_cures_many_values(self):
        report, moral = lesson("many_values")
        assert roots(report) == ["Random", "tearRate"]
        assert report.comparison.rules == report.partings[0].cause.rules == ("criterion",)
        assert report.right.to_dict() == dt.fit(dt.load_dataset("lenses"), None, "id3").to_dict()
        assert "0.826 / 3.752 = 0.220, against 0.549" in moral

    def test_plain_gain_ratio_isolates_one_row(self):
        report, moral = lesson("lopsided_cut")
        assert roots(report) == ["temperature ≤ 84", "outlook"]
        assert [child.weight for child in report.left.tree.root.children] == [13, 1]
        assert report.partings[0].cause.others == ("average_gain_filter", "threshold_penalty")
        assert "isolates 1 row" in moral and "0.113 / 0.371 = 0.305" in moral

    def test_missing_values(self):
        report, moral = lesson("missing")
        assert roots(report) == ["standby-pay ≤ 4", "wage-increase-first-year ≤ 2.5"]
        assert report.partings[0].cause.rules == ("fractional_missing",)
        assert "only 9 rows of 57" in moral and "0.991" in moral and "to 0.156" in moral

    def test_noise(self):
        report, moral = lesson("noise", folds=10)
        assert {pair.cause.rules for pair in report.partings} == {("pruning",)}
        assert report.left.accuracy() > report.right.accuracy()
        assert report.scores[0].accuracy < report.scores[1].accuracy
        assert "31 leaves to get 100.0%" in moral and "keeps 12" in moral


@pytest.mark.parametrize("dataset", ["labor", "watermelon_3"])
def test_the_ladder_runs_from_id3_to_exactly_c45(dataset):
    source = from_dataset(dataset)
    rungs = dt.compare(source.frame, None, "cart", "cart", source.ignore).ladder
    for rung, preset in ((rungs[0], "id3"), (rungs[-1], "c45")):
        assert rung.model.options == PRESETS[preset]
        assert rung.model.to_json() == dt.fit(source.frame, None, preset, source.ignore).to_json()
    trees = [rung.model.to_dict() for rung in rungs]
    assert [rung.changed for rung in rungs[1:]] == [trees[at] != trees[at + 1] for at in range(6)]


class TestDecoys:
    def test_the_chart_holds_the_scores_that_the_tree_sees(self):
        source = from_dataset("penguins")
        scores = noise.random_column_scores(dt.fit(source.frame, max_depth=1), [2, 37])
        for k in (2, 37):
            model = dt.fit(noise.with_random(source, k).frame, algorithm="id3", max_depth=1)
            random = model.explain().candidate("Random")
            assert len(random.branch_sizes) == k
            assert [random.gain, random.gain_ratio] == pytest.approx(
                scores.loc[k].iloc[:2].tolist()
            )

    def test_a_value_for_each_row_is_an_id(self):
        scores = noise.random_column_scores(dt.fit(dt.load_dataset("golf")))
        assert scores.loc[14].tolist() == pytest.approx([0.940, 0.247] * 2, abs=5e-4)
        assert scores.mean_gain[2] < scores.mean_gain[7] < scores.mean_gain[14]

    def test_nothing_is_overwritten(self):
        frame = pd.DataFrame({"class": list("abab"), "ID": list("xxyy")}, index=[7, 7, 8, 9])
        report = dt.compare(frame, "class", add_id=True)
        assert report.left.features == ["ID", "ID′"]
        assert list(frame) == ["class", "ID"]

    def test_validation_rows_get_the_column_too(self):
        source = from_dataset("watermelon_2_train")
        sides = "id3", {"algorithm": "id3", "pruning": "reduced_error"}
        given = {"validation": source.validation, "add_id": True}
        report = dt.compare(source.frame, None, *sides, source.ignore, **given)
        assert len(report.right.table.frame) == 10
        assert report.right.validation["ID"].isna().all()


class TestScoreboard:
    def test_against_trees_grown_by_hand(self):
        frame = dt.load_dataset("iris")
        report = dt.compare(frame, folds=3, seed=1)
        for score, algorithm in zip(report.scores, ("id3", "c45"), strict=True):
            by_fold = [
                dt.fit(frame.drop(index=rows), algorithm=algorithm).accuracy(frame.iloc[rows])
                for rows in report.scores[0].folds.tests
            ]
            assert score.accuracy == pytest.approx(np.mean(by_fold))
            assert score.spread == pytest.approx(np.std(by_fold, ddof=1))
        differ = report.left.predict(frame) != report.right.predict(frame)
        assert report.disagreements.index.tolist() == frame.index[differ].tolist() == [70, 106, 129]

    @pytest.mark.parametrize(
        ("n_rows", "left_alone", "right_alone", "meaning"),
        [(14, 0, 9, "few_rows"), (99, 5, 14, "chance"), (99, 5, 15, "clear"), (99, 0, 0, "chance")],
    )
    def test_what_a_difference_means(self, n_rows, left_alone, right_alone, meaning):
        rows, zeros = np.arange(n_rows), np.zeros(n_rows, dtype=int)
        left, right = (
            scoreboard.Score(
                None, Predictions(rows, zeros, zeros, wrong.astype(int), np.ones(n_rows))
            )
            for wrong in (rows < right_alone, rows >= n_rows - left_alone)
        )
        assert left.against(right) == meaning


def test_the_same_tree_is_said_plainly():
    text = str(dt.compare(dt.load_dataset("play_tennis"), ignore="Day"))
    assert "They are the same tree." in text
    assert "With only 14 rows a difference means little" in text


@pytest.mark.parametrize("classes", [["a"], ["a", "a"], ["a", "b"], ["a", None, "b", "b"]])
def test_tiny_tables(classes):
    report = dt.compare(pd.DataFrame({"x": range(len(classes)), "class": classes}))
    assert json.loads(report.to_json())["same"] == ("same tree" in str(report))


def test_users_text_stays_text():
    frame = dt.load_dataset("play_tennis").rename(columns={"Day": '"><img src=x>'})
    report = dt.compare(frame, keep_identifiers=True, folds=None)
    for page in (report._repr_html_(), report.to_document("html")):
        assert "<img" not in page and "&lt;img" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"left": "j48"}, "algorithm must be one of"),
        ({"right": {"min_leef": 3}}, "The nearest is min_leaf"),
        ({"add_random": 15}, "from 2 to 14 values, not 15"),
        ({"add_random": 2.5}, "from 2 to 14 values"),
        ({"folds": 1}, "number of folds"),
        ({"explained": -1}, "number of partings"),
        ({"target": "nothing"}, "no column nothing"),
        ({"validation": dt.load_dataset("golf")}, "validation has no effect"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(dt.DataError, match=message):
        dt.compare(dt.load_dataset("golf"), **arguments)


@pytest.mark.parametrize("with_id", [True, False])
def test_the_scoreboard_owns_up_to_a_tree_that_only_guesses(with_id):
    report = dt.compare(dt.load_dataset("play_tennis"), keep_identifiers=with_id)
    assert ("ID3 has never seen a new row's Day" in " ".join(str(report).split())) == with_id
    assert "C4.5 has never seen" not in str(report)
    assert (report.scores[0].accuracy == 9 / 14) or not with_id


def test_a_gini_ranking_is_titled_by_what_it_shows():
    left = {"algorithm": "id3", "criterion": "gini"}
    right = {"algorithm": "id3", "criterion": "gain_ratio"}
    report = dt.compare(dt.load_dataset("lenses"), left=left, right=right, add_random=14)
    text = " ".join(str(report).split())
    assert "Gini index (the lowest wins)" in text and "decrease in Gini" not in text
    found = re.search(r"By Gini index, Random beats tearRate: ([\d.]+) against (0\.\d+)", text)
    assert float(found[1]) < float(found[2]) == round(1 / 2 * (1 - (9 + 25 + 16) / 144), 3)


class TestCommand:
    def test_text_and_json_match_python(self, capsys):
        report = dt.compare(dt.load_dataset("play_tennis"), keep_identifiers=True)
        assert main(["compare", "play_tennis", "--keep-identifiers"]) == 0
        assert capsys.readouterr().out == f"{report}\n"
        assert main(["compare", "play_tennis", "--keep-identifiers", "--format", "json"]) == 0
        found = json.loads(capsys.readouterr().out)
        assert found == report.to_dict()
        assert found["partings"][0]["sentence"] == (
            "ID3 tests Day but C4.5 tests Outlook, because of one rule: minimum rows."
        )
        assert found["partings"][0]["sentence"] in str(report)

    def test_options_of_each_side(self, capsys):
        options = ["--right-option", "min-leaf=0", "--right-option", "collapse=false"]
        options += ["--left-option", "criterion=gini", "--folds", "0", "--partings", "0"]
        assert main(["compare", "lenses", *options, "--format", "json"]) == 0
        found = json.loads(capsys.readouterr().out)
        assert found["left"]["changes"] == {"criterion": "gini"}
        assert found["right"]["changes"] == {"min_leaf": 0, "collapse": False}
        assert found["n_partings"] > 0 and found["partings"] == []
        assert found["right"]["cross_validation"] is None

    @pytest.mark.parametrize(
        ("algorithm", "flags", "left", "right"),
        [
            ("id3", "", ["id3", {"max_depth": 1}], ["c45", {}]),
            ("cart", "", ["id3", {}], ["cart", {"max_depth": 1}]),
            ("cart", "--right c45", ["id3", {}], ["c45", {}]),
            ("c45", "--right-option max-depth=2", ["id3", {}], ["c45", {"max_depth": 2}]),
        ],
    )
    def test_a_lesson_file_takes_one_side(self, capsys, tmp_path, algorithm, flags, left, right):
        path = tmp_path / "golf.lesson.json"
        options = options_for(algorithm, max_depth=1)
        path.write_text(Lesson(from_dataset("golf"), algorithm, options).to_json(), "utf-8")
        assert main(["compare", str(path), *flags.split(), "--folds", "0", "--format", "json"]) == 0
        found = json.loads(capsys.readouterr().out)
        sides = [[found[side]["algorithm"], found[side]["changes"]] for side in ("left", "right")]
        assert sides == [left, right]

    @pytest.mark.parametrize("option", ["min-leaf", "min-leaf=many", "colour=red"])
    def test_a_bad_option_is_one_line(self, capsys, option):
        assert main(["compare", "golf", "--left-option", option]) == 2
        assert len(capsys.readouterr().err.splitlines()) == 1
