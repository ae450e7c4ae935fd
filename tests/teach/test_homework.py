"""Sheets from a class list, their marking, and the quizzes for course sites."""

import html
import io
import math
import re
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import pandas as pd
import pytest

import dtree_core as dt
from benchmarks.homework import answers_file, filled_in, with_wrong_root
from dtree_core.base.files import zipped
from dtree_core.cli import main
from dtree_core.teach.homework.grading import grade
from dtree_core.teach.homework.handed_in import key_in, unpacked
from dtree_core.teach.homework.register import read_register
from dtree_core.teach.homework.roster import read_roster

ROSTER = "ID,Name\n007,Ann\n008,=1+1\n009,王芳\n010,</script>\n".encode()
KINDS = [
    {},
    {"algorithm": "c45", "numeric": True, "missing": True},
    {"algorithm": "cart", "numeric": True},
    {"task": "regression", "numeric": True},
    {"task": "regression", "missing": True},
]


def own(name, **options):
    return dt.worksheet_for(dt.fit(dt.load_dataset(name), **options), roster=ROSTER)


@pytest.fixture(scope="module")
def tennis():
    return own("play_tennis", algorithm="id3", ignore="Day").exercises[0]


@pytest.mark.parametrize("options", KINDS)
def test_a_wrong_root_is_paid_for_once(options):
    sheets = dt.worksheet(seed=4, roster=b"Ann\nBo", **options)
    for entry in read_register(sheets.key().encode()).entries.values():
        exercise = entry.exercise
        full = {"impurity": 1, "scores": 3, "winner": 1, "tree": 4, "case": 1}
        assert grade(exercise, filled_in(exercise, exercise.model)).marks == full
        astray = grade(exercise, filled_in(exercise, with_wrong_root(exercise))).marks
        assert astray["winner"] <= 0.5 and astray | {"winner": 1} == full
        assert not any(grade(exercise, {}).marks.values())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("watermelon_2", {"algorithm": "id3"}),
        ("watermelon_2", {"algorithm": "cart", "categorical_split": "one_vs_rest"}),
        ("curve_lihang", {"max_leaves": 4}),
        ("xor", {"algorithm": "c45"}),
    ],
)
def test_the_algorithms_own_tree_gets_full_marks(name, options):
    sheets = own(name, **options)
    (exercise,) = sheets.exercises
    verdicts = grade(exercise, filled_in(exercise, exercise.model)).everything
    assert {each.result for each in verdicts} == {"right"} and len(sheets.forms()) == 4


def test_gains_follow_from_a_wrong_entropy_and_the_root_from_wrong_gains(tennis):
    right = filled_in(tennis, tennis.model)
    gains = {name: float(text) for name, text in right.items() if name.startswith("score:")}
    carried = {name: f"{gain - 0.04:.3f}" for name, gain in gains.items()}
    assert grade(tennis, right | carried).marks["scores"] == 0
    marks = grade(tennis, right | carried | {"impurity": "0.900"}).marks
    assert (marks["impurity"], marks["scores"]) == (0, 3)
    in_nats = {name: f"{gain * math.log(2):.3f}" for name, gain in gains.items()}
    graded = grade(tennis, right | in_nats | {"impurity": "0.652"})
    assert (graded.marks["scores"], graded.slips) == (3, ["natural_log"])
    by_wind = filled_in(tennis, tennis.model.with_split((), "Wind"))
    assert grade(tennis, by_wind).marks["winner"] == 0
    marks = grade(tennis, by_wind | {"score:Wind": "0.48"}).marks
    assert (marks["scores"], marks["winner"], marks["tree"]) == (2.25, 1, 4)


def test_a_squared_error_follows_from_a_wrong_mean():
    (exercise,) = own("curve_lihang").exercises
    error = ((dt.load_dataset("curve_lihang").iloc[:, -1] - 6) ** 2).sum()
    assert grade(exercise, {"mean": "6", "impurity": f"{error:.3f}"}).marks["impurity"] == 0.5


def test_stopping_early_loses_the_nodes_below(tennis):
    right = filled_in(tennis, tennis.model)
    sunny = next(name for name, text in right.items() if text == "test:Humidity")
    assert grade(tennis, right | {sunny: "leaf:No"}).marks["tree"] == round(4 * 4 / 7, 2)
    for root in ("leaf:Yes", "test:Nothing", "?"):
        assert grade(tennis, right | {"tree": root}).marks["tree"] == 0
    assert grade(tennis, right | {sunny: "test:Outlook"}).marks["tree"] == round(4 * 4 / 7, 2)


@pytest.mark.parametrize(
    ("file", "first"),
    [
        (b"Ann Lee\nBo Li\n", "Ann Lee"),
        (b"007,Ann Lee\n008,Bo Li\n", "Ann Lee · 007"),
        (
            b"First name,Last name,ID number,Email address\nAnn,Lee,,a@x\nBo,Li,,b@x",
            "Ann Lee · a@x",
        ),
        (b'Student,ID,Quiz\n    Points Possible,,5\n"Lee, Ann",07,\n"Li, Bo",08,', "Lee, Ann · 07"),
        ("序号,学号,姓名\n1,0231,王芳\n2,0232,王芳\n".encode("gbk"), "王芳 · 0231"),
        (b"Full name\nAnn Lee\nBo Li\n", "Ann Lee"),
        (b"Ann Marie Lee\nBo Xi Li\n", "Ann Marie Lee"),
        (b"Name,Surname,Matric,Mark\nAnn,Lee,A123456,7\nBo,Li,A123457,8", "Ann Lee · A123456"),
        (b"Name,ID number,Email\nWei,,a@x\nWei,7,b@x", "Wei · a@x"),
        (b'Student,ID\n"Lee, Ann",1\n"Li, Bo",2\n"Student, Test",3', "Lee, Ann · 1"),
        (b"Matrikel;Vorname;Nachname\n12;Ann;Lee\n13;Bo;Li", "Ann Lee · 12"),
        ("名字,姓氏,学号\n芳,王,01\nAnn,Lee,02".encode(), "王芳 · 01"),
        ("学生,2\n学号/工号,姓 名\n01,王芳\n02,王芳\n教师签名,".encode(), "王芳 · 01"),
        ("学号 姓名\n01 王芳\n02 李明".encode(), "王芳 · 01"),
        ("1,2021001,王芳,女,软件工程2101班\n2,2021002,李明,男,一班".encode(), "王芳 · 2021001"),
    ],
)
def test_class_lists(file, first):
    students = read_roster(file)
    assert (students[0].title, len(students)) == (first, 2)


def test_the_key_stays_apart_and_every_file_is_accounted_for(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.csv").write_bytes(ROSTER)
    assert main(["worksheet", "--roster", "list.csv", "-o", "week"]) == 0
    assert main(["worksheet", "--roster", "list.csv", "-o", "week"]) == 2  # another seed
    key = (tmp_path / "week/lecturer-only/key.html").read_text("utf-8")
    seed, register = re.search(r"seed (\d{12})\.", key)[1], read_register("week")
    sheets = sorted((tmp_path / "week/students").iterdir())
    for sheet, entry in zip(sheets, register.entries.values(), strict=True):
        text = sheet.read_text("utf-8")
        assert seed not in text and f"{entry.exercise.root.entropy:.3f}" not in text
        assert text.count("</script>") == 2
    (ann, entry), (second, _), (third, _), _ = register.entries.items()
    good = answers_file(register.batch, ann, filled_in(entry.exercise, entry.exercise.model), "2")
    files = {
        "a.json": good,
        "a (1).json": good,
        "early.json": answers_file(register.batch, ann, {}, "1"),
        "b.json": answers_file(register.batch, second, {"impurity": "\ud800", "tree": "test:"}),
        "cut.json": good[:80],
        "odd.json": answers_file(register.batch, third, {"impurity": 3}),
        "last-week.json": answers_file("000000", third, {}),
        "essay.pdf": b"%PDF\xff",
        "sheet.html": sheets[2].read_bytes(),
    }
    (tmp_path / "in.zip").write_bytes(zipped(files))
    capsys.readouterr()
    assert main(["mark", "week", "in.zip", "--details", "all.xlsx", "--chart", "slips.html"]) == 0
    out, said = capsys.readouterr()
    marks = pd.read_csv(io.StringIO(out), dtype=str).fillna("")
    assert [*marks["Total"]] == ["10.0", "0.0", "", ""]
    assert (marks["Name"][1], marks["Student number"][0]) == ("'=1+1", "007")
    assert [said.count(word) for word in ("Repeated", "Damaged", "Foreign")] == [2, 2, 3]
    assert [*marks["File"][2:]] == ["Damaged · in.zip/odd.json", "Not handed in"]
    assert main(["mark", "week", "in.zip", "--chart", "week/lecturer-only/key.html"]) == 2
    with pytest.raises(dt.DataError, match="key is damaged"):
        read_register(key.replace('"lesson"', '"x"').encode())
    with pytest.raises(dt.DataError, match="twice"):
        read_roster(b"Name\nAnn\nAnn\n")


def test_a_key_is_found_whole_in_a_zip():
    key = b" " * 200_000 + b'<script id="dtree-register">{}</script>'
    files = {"ann.json": b"{}", "lecturer-only/key.html": key}
    assert key_in("all.zip", zipped(files)) == ("all.zip/lecturer-only/key.html", key)
    assert key_in("key (1).html", key) == ("key (1).html", key)
    assert key_in("in.zip", zipped({"ann.json": b"{}"})) is key_in("cut.zip", b"PK") is None


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_in_a_zip_that_does_not_say_its_encoding(encoding):
    name = "王芳".encode(encoding)
    archive = zipped({"?" * len(name): b""}).replace(b"?" * len(name), name)
    assert [*unpacked("in.zip", archive)] == [("in.zip/王芳", b"")]


def test_a_sheet_gives_no_means_to_try_seeds_against():
    sheets = dt.worksheet(seed=4, roster=b"Ann\nBo")
    assert replace(sheets, seed=5).forms() == sheets.forms()


def test_a_quiz_shows_the_cut_itself_as_the_answer():
    quiz = dt.worksheet(1, 5, task="regression", numeric=True).quiz("moodle").decode()
    assert re.search(r"best place to cut [^{]*\{1:NUMERICAL:=45:4\.9+5#[^~]*~=40:0#", quiz)


def test_the_key_opens_with_the_marking_table(tennis):
    sheets = dt.worksheet_for(tennis.model)
    assert "Outlook [Sunny: Humidity [High: No; Normal: Yes]; " in sheets.key("text")[:600]
    assert "Working:" in sheets.key("text", working=True) and "Working:" not in sheets.key("text")


@pytest.mark.parametrize("options", KINDS)
def test_the_quizzes_accept_the_engines_answers(options):
    sheets = dt.worksheet(2, 4, **options)
    category, *questions = ElementTree.fromstring(sheets.quiz("moodle"))
    assert sheets.batch in category.findtext("category/text")
    archive = zipfile.ZipFile(io.BytesIO(sheets.quiz("qti")))
    path = ElementTree.fromstring(archive.read("imsmanifest.xml")).find(".//{*}file").get("href")
    groups = ElementTree.fromstring(archive.read(path)).findall(".//{*}section/{*}section")
    (items,) = (
        g.findall("{*}item") for g in groups if re.search(r"\w{6}-impurity$", g.get("ident"))
    )
    for exercise, question, item in zip(sheets.exercises, questions, items, strict=True):
        text = question.findtext("questiontext/text")
        first = re.findall(r"NUMERICAL:=([\d.]+):([\d.]+)#", text)[exercise.model.is_regression]
        assert float(first[0]) == pytest.approx(exercise.root.impurity) and float(first[1]) > 0
        assert f"={exercise.root.chosen.feature}#Right" in text and " in place of " in text
        # Canvas would give full marks to any range, so none may be a slip's.
        for low, high in zip(
            item.findall(".//{*}vargte"), item.findall(".//{*}varlte"), strict=True
        ):
            assert [float(low.text), float(high.text)] == pytest.approx([float(first[0])] * 2, 0.02)
        assert " in place of " in item.findall(".//{*}mattext")[-1].text


def test_users_text_stays_text_in_moodle():
    name = "{1:SA:=x}~#<b>\\"
    frame = pd.DataFrame({name: [*"aabb"], "class": [*"yynn"]})
    quiz = dt.worksheet_for(dt.fit(frame, algorithm="id3")).quiz("moodle")
    text = ElementTree.fromstring(quiz).findtext(".//questiontext/text")
    assert text.count("{") == 3 and "<b>" not in text
    assert html.unescape(re.search(r"CHOICE:=(.*?)(?<!\\)#", text)[1].replace("\\#", "#")) == name


def test_a_sheet_and_its_key_keep_the_weights():
    sheets = own("play_tennis", algorithm="id3", ignore="Day", class_weights={"No": 3})
    assert "counts by its weight" in sheets.questions("text")
    _code, entry = read_register(sheets.key().encode()).entries.popitem()
    assert sorted(entry.exercise.root.weights) == [9, 15]
