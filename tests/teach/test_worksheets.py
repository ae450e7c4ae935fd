import re
import subprocess
import sys

import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.cli import main
from dtree_core.text.numbers import number
from tests.reference import Learner, entropy, gini, grow


def predicted(node, case):
    """By the reference's tree."""
    while "children" in node:
        value = case[node["feature"]]
        if "threshold" in node:
            value = "<=" if value <= node["threshold"] else ">"
        elif "values" in node:
            value = "in" if value in node["values"] else "not in"
        node = node["children"][value]
    return node["label"]


@pytest.mark.parametrize("algorithm", ["id3", "c45", "cart"])
@pytest.mark.parametrize("extras", [{}, {"numeric": True}, {"numeric": True, "missing": True}])
def test_the_printed_answers_are_the_references(algorithm, extras):
    sheets = dt.worksheet(6, 11, algorithm, **extras)
    keys = re.split(r"Variant \d+ · ", sheets.key("text"))[1:]
    for exercise, key in zip(sheets.exercises, keys, strict=True):
        frame, options = exercise.model.table.frame.drop(columns="ID"), exercise.model.options
        learner, rows = Learner(frame, options), [(row, 1.0) for row in range(len(frame))]
        first, scores, winner, _tree, case = re.split(r"\n\(\d\) ", key.split("Working:")[0])[1:]
        impurity = (gini if algorithm == "cart" else entropy)(learner.counts(rows))
        assert f"= {number(impurity)}" in first
        for name in learner.features:
            if offer := learner.offer(name, rows):
                score = impurity - offer["score"] if "Gini index" in scores else offer["score"]
                assert re.search(rf"^{name}.* {number(score)} ", scores, re.MULTILINE), name
        tree = grow(frame, options)
        assert re.search(rf"^{tree['feature']}.* wins", winner, re.MULTILINE)
        assert f"{frame.columns[-1]} = {predicted(tree, exercise.case.iloc[0])}," in case


def test_question_sheets_give_nothing_away():
    sheets = dt.worksheet(3, seed=987654)
    questions, key = sheets.questions(), sheets.key()
    for secret in ("987654", "<svg", number(sheets.exercises[0].root.entropy)):
        assert secret in key and secret not in questions
    assert questions.count('<section class="dt-page">') == 3
    assert not re.search(r"<script|<link|<img|src=|href=|url\(|@import", questions + key)


def test_more_variants_leave_the_first_as_they_were():
    few, many = (dt.worksheet(count, 3).questions("text") for count in (2, 8))
    assert many.startswith(few.rstrip())
    assert len({str(each.table) for each in dt.worksheet(30, 3).exercises}) == 30


def test_a_sheet_states_the_rules_that_its_answers_need():
    plain, full = (
        dt.worksheet(seed=0),
        dt.worksheet(seed=0, algorithm="c45", numeric=True, missing=True),
    )
    for rule in ("average gain", "at least 2 rows", "log₂(c)/n", "in proportion", "No path may"):
        assert rule in full.questions("text") and rule not in plain.questions("text")


def test_a_table_of_ones_own_is_grown_by_the_algorithm_alone():
    model = dt.fit(dt.load_dataset("play_tennis"), algorithm="id3", ignore="Day")
    sheets = dt.worksheet_for(model.with_split([], "Wind"), "Tennis")
    assert re.search(r"D14 +Rain +Mild +High +Strong +No", sheets.questions("text"))
    assert "Outlook wins with the highest information gain, 0.247." in sheets.key("text")
    assert "would then leave" in dt.worksheet_for(dt.fit(dt.load_dataset("lenses"))).key("text")


def test_a_table_of_one_class_still_makes_a_sheet():
    sheets = dt.worksheet_for(dt.fit(pd.DataFrame({"x": [*"aab"], "class": [*"yyy"]})))
    assert "(2) Grow" in sheets.questions("text")
    assert "Every row here is y" in sheets.key("text", working=True)


def test_users_text_stays_text():
    frame = pd.DataFrame({"<i>{0}": ["a_1", "a_1", "50%", "50%"], "$c": ["<b>", "<b>", "&", "&"]})
    sheets = dt.worksheet_for(dt.fit(frame, algorithm="id3"), "<script>")
    for document in (sheets.questions, sheets.key):
        assert not re.search("<script>|<i>{|<b></td>", document("html"))
        assert not re.search(r"a_1|50%|(?<!\\)\$c", document("latex"))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: dt.worksheet(0), "variants must be a whole number from 1 to 500"),
        (lambda: dt.worksheet(seed=-1), "seed must be"),
        (lambda: dt.worksheet(rows=7.5), "rows must be a whole number from 8 to 20"),
        (lambda: dt.worksheet(algorithm="c50"), "algorithm must be one of"),
        (lambda: dt.worksheet(story="golf"), "story must be one of cycling"),
        (lambda: dt.worksheet().key("pdf"), "format must be one of"),
        (lambda: dt.worksheet_for(dt.load_dataset("xor")), "Call fit"),
        (lambda: dt.worksheet_for(dt.fit(dt.load_dataset("iris"))), "too large to work by hand"),
    ],
)
def test_bad_requests_are_refused(make, message):
    with pytest.raises(dt.DataError, match=message):
        make()


def test_the_command_gives_the_same_files_in_a_new_process(tmp_path):
    flags = "-n 2 --seed 9 --algorithm cart --with-numeric --lang zh --format latex"
    script = "import sys; from dtree_core.cli import main; sys.exit(main())"
    subprocess.run(
        [sys.executable, "-c", script, "worksheet", *flags.split(), "-o", tmp_path], check=True
    )
    with dt.language("zh"):
        sheets = dt.worksheet(2, 9, "cart", numeric=True)
        assert (tmp_path / "questions.tex").read_text("utf-8") == sheets.questions("latex")
        assert (tmp_path / "key.tex").read_text("utf-8") == sheets.key("latex")


def test_the_command_keeps_another_worksheets_files(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["worksheet", "play_tennis"]) == main(["worksheet", "play_tennis"]) == 0
    assert main(["worksheet"]) == 2
    assert "already exists" in capsys.readouterr().err
    assert "Play tennis · ID3" in (tmp_path / "questions.html").read_text("utf-8")
    assert main(["worksheet", "--overwrite"]) == 0
    assert "Variant 1" in (tmp_path / "questions.html").read_text("utf-8")


@pytest.mark.parametrize("flags", ["--max-depth 2", "--target x", "xor --variants 3"])
def test_the_command_ignores_no_flag(flags, tmp_path, capsys):
    assert main(["worksheet", *flags.split(), "-o", str(tmp_path)]) == 2
    assert flags.split()[-2] in capsys.readouterr().err
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("format", ["html", "latex", "markdown", "text"])
def test_sheets_and_their_key_carry_one_batch_mark(format):
    sheets = dt.worksheet(2, 7)
    mark = f"Batch {sheets.batch}"
    assert (sheets.questions(format).count(mark), sheets.key(format).count(mark)) == (2, 3)
    others = dt.worksheet(2, 8), dt.worksheet(2, 7, story="exam"), dt.worksheet(2, 7, "cart")
    assert sheets.batch == dt.worksheet(3, 7).batch not in [other.batch for other in others]
