"""Awkward strings, as column names and as values, are read back from every target."""

import ast
import html
import json
import re
import runpy
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pandas as pd
import pygraphviz
import pytest
from markdown_it import MarkdownIt

import dtree_core as dt
from dtree_core.teach.handout import handout
from dtree_core.text import escape

AWKWARD = [
    *(">50K", "<= 30", "a_b", "5%", "$x$", "**b**", "![i](/x.png)", "<b>", "=1+1", "晴天"),
    *("it's", '"q"', '"""', "a\\b\\", r"\N\G", "{x}", "a|b", "&amp;", "# a", "1. a", "`c`", "[a]"),
]


def model_of(text):
    """The text is the tested column, one of its values and a class."""
    frame = pd.DataFrame({text: [text, text, "v", "v", None], "y": [text, text, "w", "w", "w"]})
    return dt.fit(frame, algorithm="id3")


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(source)

    def handle_starttag(self, tag, _attributes):
        self.tags.append(tag)

    def handle_data(self, text):
        self.texts.append(text.replace("\u2060", "").strip())


def from_markdown(source):
    without_formulas = re.sub(r"(?ms)^\$\$\n.*?\n\$\$$", "", source)
    return Page(MarkdownIt("commonmark").enable("table").render(without_formulas))


@pytest.fixture(scope="module")
def plain():
    model = model_of("plain")
    return Page(handout(model, "html")), from_markdown(handout(model, "markdown"))


@pytest.mark.parametrize("text", AWKWARD)
class TestTargets:
    def test_html_and_markdown(self, text, plain):
        model = model_of(text)
        pages = Page(handout(model, "html")), from_markdown(handout(model, "markdown"))
        for page, expected in zip(pages, plain, strict=True):
            assert page.tags == expected.tags
            assert page.texts.count(text) == expected.texts.count("plain") > 3

    def test_dot(self, text):
        svg = ElementTree.fromstring(model_of(text).export("svg"))
        drawn = ["".join(words.itertext()).strip() for words in svg.findall(".//{*}text")]
        assert drawn.count(text) == 4  # the test, the branch, the leaf and the legend

    def test_dot_source(self, text):
        graph = pygraphviz.AGraph(string=model_of(text).to_dot())
        svg = ElementTree.fromstring(graph.draw(format="svg", prog="dot"))
        edges = svg.findall(".//{*}g[@class='edge']/{*}text")
        assert [edge.text for edge in edges] == [text, "v"]

    def test_text_and_rules(self, text):
        model = model_of(text)
        assert str(model).startswith(f"{text} = {text}: {text} (2.5/0.5)")
        assert str(model.rules()).startswith(f"IF {text} = {text} THEN y = {text} ")

    def test_python_json_and_lesson(self, text, tmp_path):
        model = model_of(text)
        model.save(tmp_path / "tree.py")
        assert runpy.run_path(str(tmp_path / "tree.py"))["predict"]({text: text}) == text
        assert ast.literal_eval(model.export("dict")) == {text: {text: text, "v": "w"}}
        assert json.loads(model.to_json())["tree"]["children"][text]["label"] == text
        lesson = dt.read_lesson(dt.Lesson.of(model).to_json().encode())
        assert lesson.fit().to_dict() == model.to_dict()

    def test_plotly(self, text):
        escaped = escape.plotly(text)
        assert html.unescape(escaped) == text
        assert not set("<>%$") & set(escaped)


def test_a_line_break_or_a_terminal_code_cannot_start_a_line_of_its_own(tmp_path):
    model = model_of("a\nimport os\x1b[2J")
    assert len(str(model).splitlines()) == 5
    assert "\x1b" not in str(model) + str(model.rules()) + model.to_python()
    assert "\nimport os" not in model.to_python()


@pytest.mark.skipif(
    not (shutil.which("xelatex") and shutil.which("pdftotext")), reason="needs xelatex and poppler"
)
def test_latex(tmp_path):
    texts = [text for text in AWKWARD if text.isascii()]  # Chinese needs a font to be installed
    frame = pd.DataFrame({"".join(texts[:6]): texts, "y": [texts[6], texts[13]] * 10 + ["z"]})
    model = dt.fit(frame, algorithm="id3", pruning="error_based", keep_identifiers=True)
    model = model.with_split([], frame.columns[0])
    (tmp_path / "a.tex").write_text(handout(model, "latex"), "utf-8")
    subprocess.run(["xelatex", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, input=b"")
    printed = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=tmp_path, text=True)
    printed = printed.replace("’", "'")
    assert [text for text in texts if f"= {text}:" not in printed] == []
