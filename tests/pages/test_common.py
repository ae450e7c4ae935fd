import tomllib
from unittest.mock import ANY

import pytest

from dtree_core import fit, load_dataset
from dtree_core.base import limits
from dtree_core.base.colours import ACCENT
from dtree_core.base.locations import APP_FOLDER
from dtree_core.base.recent import Recent
from dtree_core.cli.serve import FILE_VARIABLE
from dtree_core.lesson import Lesson


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("dataset", "nothing"),
        ("dataset", "own"),
        ("lang", "xx"),
        ("target", "Nothing"),
        ("ignore", "[1]"),
        ("ignore", "7"),
        ("criterion", "best"),
        ("min_leaf", "-1"),
        ("min_gain", "nan"),
        ("confidence", "0.1"),
        ("collapse", "maybe"),
        ("digits", "99"),
        ("step", "26"),
        ("panel", "os"),
        ("edits", "{"),
        ("edits", "[[1]]"),
        ("edits", '[[[],"Nothing"]]'),
        ("edits", '[[[],"Wind",3]]'),
        ("edits", '[[[["Outlook",9]],null]]'),
    ],
)
def test_a_bad_value_in_a_link_gets_a_message_and_is_dropped(open_page, name, value):
    app = open_page(**{name: value})
    assert len(app.toast) == 1 and not app.error
    assert app.query_params["dataset"] == "play_tennis" and app.query_params.get(name) != value


def test_the_controls_write_stable_keys_in_any_language(open_page):
    app = open_page(lang="zh", step=3)
    app.selectbox(key="dataset-zh").select("lenses").run()
    app.button_group(key="algorithm-zh").set_value("c45").run()
    app.selectbox(key="criterion-zh").select("gini").run()
    expected = {"dataset": "lenses", "algorithm": "c45", "criterion": "gini", "lang": "zh"}
    assert app.query_params == expected | {"threshold_penalty": "0"}
    app.selectbox(key="criterion-zh").select("gain_ratio").run()
    assert app.query_params == {"dataset": "lenses", "algorithm": "c45", "lang": "zh"}


def test_the_view_survives_a_page_switch(open_page):
    link = {"dataset": "fish", "algorithm": "cart", "step": "2"}
    app = open_page(**link)
    for page, expected in [("data", {"dataset": "fish", "algorithm": "cart"}), ("explore", link)]:
        app.query_params.clear()
        assert app.switch_page(f"pages/{page}/page.py").run().query_params == expected


def test_a_bad_upload_leaves_the_table_alone(open_page):
    app = open_page(dataset="fish")
    app.file_uploader[0].set_value(("empty.csv", b"", "text/csv")).run()
    assert "empty" in app.error[0].value
    assert app.query_params == {"dataset": "fish"}


def test_a_cache_drops_what_was_used_longest_ago():
    recent, computed = Recent(2), []
    for key in "abacab":
        recent.get(key, lambda key=key: computed.append(key))
    assert computed == list("abcb")


def test_the_configuration_is_safe_and_agrees_with_the_code():
    config = tomllib.loads((APP_FOLDER / ".streamlit/config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["client"]["showErrorDetails"] == "none"
    assert config["browser"]["gatherUsageStats"] is False
    assert config["server"]["maxUploadSize"] == limits.MAX_FILE_MB
    assert config["theme"]["primaryColor"] == ACCENT


def lesson_on_a_changed_table():
    frame = load_dataset("play_tennis").iloc[:12, 1:]
    return Lesson.of(fit(frame, algorithm="cart", max_depth=2).with_split([], "Wind"), step=3)


LESSON_LINK = {
    "roles": ANY,
    "algorithm": "cart",
    "max_depth": "2",
    "edits": ANY,  # a ticket: the names in an own table stay out of links
    "step": "3",
}


def test_an_uploaded_lesson_reopens_its_view(open_page):
    app = open_page(dataset="fish", step=1)
    file = "week.lesson.json", lesson_on_a_changed_table().to_json().encode(), "application/json"
    app.file_uploader[0].set_value(file).run()
    assert app.query_params.pop("dataset").startswith("own-") and app.query_params == LESSON_LINK


def test_the_command_opens_on_its_lesson_or_table(open_page, monkeypatch, tmp_path):
    lesson_on_a_changed_table().save(tmp_path / "week.json")
    load_dataset("fish").to_csv(tmp_path / "fish.csv", index=False)
    for file, link in [
        (tmp_path / "week.json", LESSON_LINK | {"dataset": "file"}),
        (tmp_path / "fish.csv", {"dataset": "file", "roles": ANY}),
        ("iris", {"dataset": "iris"}),
    ]:
        monkeypatch.setenv(FILE_VARIABLE, str(file))
        assert open_page().query_params == link


def test_a_lesson_dropped_on_the_data_page_goes_to_its_own_page(open_page):
    app = open_page("data")
    file = "week.lesson.json", lesson_on_a_changed_table().to_json().encode(), "application/json"
    app.file_uploader[0].set_value(file).run()
    assert app.query_params.pop("dataset").startswith("own-") and app.query_params == LESSON_LINK
