"""The choices for a picture, and how it is drawn."""

import os
import subprocess
import sys
import tempfile
from xml.etree import ElementTree

import pandas as pd
import pygraphviz
import pytest

import dtree_core as dt
from dtree_core.base.colours import ACCENT
from dtree_core.cli import main
from dtree_core.draw import picture as pictures
from dtree_core.draw.window import Room


def fitted(name, algorithm="id3", **options):
    return dt.fit(dt.load_dataset(name), algorithm=algorithm, **options)


@pytest.fixture(scope="module")
def tennis():
    return fitted("play_tennis")


def texts(svg):
    return ElementTree.fromstring(svg).findall(".//{*}text")


def words(model, **choices):
    return [text.text.strip() for text in texts(model.export("svg", **choices))]


def test_the_title_names_the_target_unless_it_is_given(tennis):
    assert words(tennis)[0] == "Decision tree for PlayTennis"
    assert words(tennis, title="<b>Q3</b> & 100%")[0] == "<b>Q3</b> & 100%"
    assert "PlayTennis" not in "".join(words(tennis, title=""))


def test_the_figures_are_the_books(tennis):
    shown = words(tennis, show=["gini", "entropy", "percent"])
    at = shown.index("Outlook")
    assert shown[at + 1 : at + 4] == ["36% : 64%", "H = 0.940", "Gini = 0.459"]
    assert "4 Yes" not in shown


def test_parts_of_rows_are_rounded_unless_they_are_asked_for():
    model = fitted("golf_missing", "c45")
    assert {"3 : <1", "Counts are rounded to whole rows."} <= set(words(model))
    assert "3 : 0.38" in words(model, show="fractions")


def test_an_audience_sees_rows_and_not_class_weights():
    model = fitted("play_tennis", class_weights={"No": 10}, max_depth=1)
    shown = words(model, show=["counts", "percent"])
    at = shown.index("2 No, 3 Yes")
    assert shown[at - 1 : at + 2] == ["No", "2 No, 3 Yes", "40% : 60%"]
    assert "2 No, 3 Yes" in model.export("dot")
    assert "20 No, 3 Yes" in words(model, show=["counts", "entropy"])


def test_a_branch_names_its_few_values_for_an_audience():
    model = fitted("play_tennis", "cart")
    assert {"= Overcast", "= Sunny or Rain", "= Sunny", "= Rain"} <= set(words(model))
    assert "∉ {Sunny, Rain}" in words(model, show="fractions")


def test_small_weights_are_not_rounded_away():
    shown = words(fitted("play_tennis", weights=[0.25] * 14, min_leaf=0, min_split=0))
    assert {"1.25 No, 2.25 Yes", "The figures count each row by its weight."} <= set(shown)


def test_a_leaf_names_the_target_of_a_bare_number():
    model = dt.fit(pd.DataFrame({"x": list("aabb"), "Survived": [0, 0, 1, 1]}), algorithm="id3")
    assert {"Survived = 0", "Survived = 1"} <= set(words(model))


def test_left_to_right(tennis):
    svg = tennis.export("svg", direction="right")
    x, y = ({t.text: float(t.get(axis)) for t in texts(svg)} for axis in "xy")
    assert x["Outlook"] < x["Humidity"] < x["High"]
    assert y["Sunny"] < y["Overcast"] < y["Rain"]


def test_a_depth_folds_what_is_below(tennis):
    shown = words(tennis, depth=1)
    assert shown.count("+ 2 leaves") == 2 and "Humidity" not in shown
    assert "+ 5 leaves" in words(tennis, depth=0)
    assert "Humidity" not in tennis.export("dot", depth=1)


def lit(svg):
    edges = ElementTree.fromstring(svg).findall(".//{*}g[@class='edge']")
    return {
        edge.get("id") for edge in edges if edge.find("{*}path").get("stroke") == ACCENT.lower()
    }


def test_a_case_lights_every_branch_that_it_takes(tennis):
    def edges(*paths):
        return {f"e{tennis.locate(path).id}" for path in paths}

    svg = tennis.export("svg", case={"Outlook": "Sunny", "Humidity": "High"})
    assert lit(svg) == edges(["Sunny"], ["Sunny", "High"]) and "Prediction: No" in svg
    svg = tennis.export("svg", case={"Outlook": "Rain"})
    assert lit(svg) == edges(["Rain"], ["Rain", "Weak"], ["Rain", "Strong"])


def test_a_lit_path_is_never_folded_to_save_room(tennis):
    look = tennis.look({"Outlook": "Rain", "Wind": "Weak"})
    assert len(lit(pictures.picture(tennis.tree, "svg", look, Room(nodes=4)))) == 2


@pytest.mark.parametrize(
    ("format", "choices", "message"),
    [
        ("svg", {"depth": -1}, "whole number"),
        ("svg", {"depth": 1.5}, "whole number"),
        ("svg", {"show": "bits"}, "show must be one of"),
        ("svg", {"direction": "up"}, "direction must be one of"),
        ("svg", {"colour": "red"}, "must be one of title"),
        ("svg", {"case": {"Outlok": "Rain"}}, "no column Outlok"),
        ("json", {"title": "x"}, "or a picture takes title"),
    ],
)
def test_bad_choices_are_named(tennis, format, choices, message):
    with pytest.raises(dt.DataError, match=message):
        tennis.export(format, **choices)


def test_regression_has_shares_of_rows_and_no_entropy():
    model = fitted("curve_lihang", "cart", max_depth=1)
    assert "50% of rows" in words(model, show="percent")
    with pytest.raises(dt.DataError, match="counts, fractions, percent, not 'entropy'"):
        model.export("svg", show="entropy")


def test_the_command_has_the_same_choices(tennis, tmp_path):
    flags = "--title T --show percent --show gini --direction right --depth 1 --row 3".split()  # noqa: SIM905
    main(["fit", "play_tennis", "--algorithm", "id3", *flags, "-o", str(tmp_path / "t.svg")])
    choices = {"title": "T", "show": ["percent", "gini"], "direction": "right", "depth": 1}
    expected = tennis.export("svg", case=dt.load_dataset("play_tennis").iloc[2], **choices)
    assert (tmp_path / "t.svg").read_text("utf-8") == expected


@pytest.mark.parametrize("split", ["subset", "one_vs_rest"])
def test_a_test_on_two_values_names_both(split):
    frame = pd.DataFrame({"sex": ["male", "female"] * 2, "y": list("abab")})
    model = dt.fit(frame, algorithm="cart", categorical_split=split)
    assert {"= male", "= female"} <= set(words(model))
    assert str(model).splitlines()[:2] == ["sex = male: a (2)", "sex = female: b (2)"]
    assert model.to_dict() == {"sex": {"= male": "a", "= female": "b"}}
    assert "≠" not in f"{model.explain()}{model.rules()}{model.to_dot()}"
    for form in (str(model), model.to_dict()):
        assert dt.check(form, frame, algorithm="cart", categorical_split=split).to_dict()["same"]


def test_no_label_goes_into_a_temporary_file(tennis, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "no such folder")
    assert "Outlook" in words(tennis)


def test_files_are_drawn_outside_this_process(tennis, monkeypatch):
    monkeypatch.delattr(pygraphviz.AGraph, "add_edge")
    monkeypatch.setattr(pictures, "QUICK", 5)
    assert tennis.export("png").startswith(b"\x89PNG") and "Outlook" in words(tennis)


@pytest.mark.skipif(sys.platform != "linux", reason="it hides the fonts through fontconfig")
def test_without_a_chinese_font_the_export_says_what_to_install(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    done = subprocess.run(
        [
            sys.executable,
            "-c",
            "from dtree_core.cli import main; exit(main())",
            "fit",
            "watermelon_2",
            "-o",
            tmp_path / "x.png",
        ],
        env=os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
        capture_output=True,
    )
    assert done.returncode and b"fonts-noto-cjk" in done.stderr
    assert not (tmp_path / "x.png").exists()
