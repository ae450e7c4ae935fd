"""`dtree evaluate` and `dtree predict`."""

import json

import pytest

import dtree_core as dt
from dtree_core.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("flags", "arguments"),
    [
        ("--folds 3 --seed 4", {"folds": 3, "seed": 4}),
        ("--holdout 0.4", {"holdout": 0.4}),
        ("--leave-one-out", {"leave_one_out": True}),
        ("--training", {"training": True}),
        ("--test golf_missing", {"test": dt.load_dataset("golf_missing")}),
    ],
)
def test_evaluate_agrees_with_python(run, flags, arguments):
    expected = dt.evaluate(dt.fit(dt.load_dataset("golf")), **arguments).to_dict()
    assert json.loads(run(f"evaluate golf --format json {flags}").out) == expected


def test_evaluate_shows_its_working(run):
    out = run("evaluate play_tennis --algorithm id3 --training --working").out
    assert "Recall = TP/(TP + FN) = 9/(9 + 0) = 1.000" in out
    assert "混淆矩阵" in run("evaluate watermelon_2 --lang zh").out


def test_predict_one_case(run):
    assert "probability 55.7%" in run("predict golf_missing --value outlook=Sunny").out
    changed = run("predict golf_missing --row 1 --value humidity=? --format json").out
    assert json.loads(changed)["probabilities"]["Play"] == pytest.approx(31 / 70)


def test_predict_a_file(run, tmp_path):
    (tmp_path / "new.csv").write_text(
        "触感,脐部,纹理,敲声,根蒂,色泽\n硬滑,凹陷,清晰,浊响,蜷缩,青绿\n硬滑,凹陷,条纹,浊响,蜷缩,青绿\n",
        "gbk",
    )
    printed = run("predict watermelon_2 new.csv --algorithm id3 --encoding gbk")
    assert printed.out.splitlines()[1] == "硬滑,凹陷,清晰,浊响,蜷缩,青绿,是,1.0,1.0,0.0,1"
    assert "纹理 = “条纹”" in printed.err
    run("predict watermelon_2 new.csv --algorithm id3 --encoding gbk -o out.csv")
    assert (tmp_path / "out.csv").read_bytes() == printed.out.encode("utf-8-sig")
    assert "条纹" in run("predict watermelon_2 new.csv --encoding gbk --row 2").out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate golf --folds 1", "number of folds"),
        ("evaluate golf --holdout 30", "between 0 and 1"),
        ("evaluate golf --folds 3 --training", "not allowed with"),
        ("evaluate golf --test iris", "no columns outlook"),
        ("predict golf", "Give a file of cases"),
        ("predict golf golf --format json", "--format"),
        ("predict golf iris", "no columns outlook"),
        ("predict golf --row 15", "from 1 to 14"),
        ("predict golf --value sunny", "COLUMN=VALUE"),
        ("predict golf --value sky=blue", "no column sky"),
        ("predict golf --value humidity=damp", "holds numbers"),
    ],
)
def test_bad_input_gets_one_line(run, line, message):
    printed = run(line, status=2)
    assert printed.out == ""
    assert message in printed.err.splitlines()[-1]


def test_a_second_file_is_offered_only_the_flags_that_apply_to_it(run, tmp_path):
    (tmp_path / "long.csv").write_text("outlook,windy\nrain,true\nrain,true,x\n")
    (tmp_path / "bare.csv").write_text("rain,70,96,false\n")
    refusal, notice = run("predict golf long.csv", 2).err, run("predict golf bare.csv").err
    assert "Line 3" in refusal
    assert "looks like data" in notice
    assert "--" not in refusal + notice
    assert "--delimiter" in run("fit long.csv", 2).err
