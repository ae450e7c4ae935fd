"""The examples in the docs run, and their links lead somewhere."""

import re
import runpy
import shlex
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from dtree_core.cli import main
from dtree_core.cli.arguments import COMMANDS
from dtree_core.data.catalogue import load_dataset
from dtree_core.options import Options
from dtree_core.teach import plan

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
APP_LINK = re.compile(r"\((http://localhost:8501[^)]*)\)")


def found(pattern, flags=0):
    cases = [
        pytest.param(matches, id=page.name)
        for page in PAGES
        if (matches := re.findall(pattern, page.read_text("utf-8"), flags))
    ]
    assert cases, pattern
    return cases


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("blocks", found(r"```python\n(.*?)```", re.DOTALL))
def test_python_examples(blocks, monkeypatch):
    """A comment `# -> VALUE` after an expression is checked too."""
    monkeypatch.syspath_prepend(".")
    source = re.sub(r"^(.+?) +# -> (.+)$", r"assert (\1) == (\2)", "\n".join(blocks), flags=re.M)
    exec(source, {})


@pytest.mark.parametrize("lines", found(rf"^dtree ((?:{'|'.join(COMMANDS)}) .*)$", re.MULTILINE))
def test_commands(lines):
    """The files that the docs name are made here, from a built-in table."""
    table = load_dataset("iris")[::6].set_axis([*"ABCD", "Passed"], axis=1)
    files = {"grades": table, "train": table, "test": table[:5], "cases": table.iloc[:5, :-1]}
    for name, frame in files.items():
        frame.to_csv(f"{name}.csv", index=False)
    Path("students.csv").write_text("Name\nAnn\nBo\n")
    Path("handed-in").mkdir()
    Path("submissions").mkdir()
    for name in "ann", "bo":
        Path(f"submissions/{name}.txt").write_text("{'C': {'<=2.5': 'setosa', '>2.5': None}}")
    Path("mine.txt").write_text("{'Outlook': {'Sunny': 'No', 'Overcast': 'Yes', 'Rain': 'Yes'}}")
    for line in lines:
        expanded = line.replace("submissions/*.txt", "submissions/ann.txt submissions/bo.txt")
        assert main(shlex.split(expanded, comments=True)) == 0, line


@pytest.mark.parametrize("links", found(APP_LINK))
def test_links_into_the_app(links, open_page):
    for link in map(urlsplit, links):
        app = open_page(link.path.strip("/") or "explore", **dict(parse_qsl(link.query)))
        assert not (app.toast or app.error), link.geturl()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_files(page):
    targets = re.findall(r"\]\((?!http)([\w./-]+)[)#]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_option_is_documented():
    text = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in vars(Options()) if f"`{name}`" not in text] == []


def test_the_lesson_in_the_docs_is_the_one_in_the_app():
    writer = runpy.run_path(ROOT / "docs/teaching.py")
    for language, name in writer["FILES"].items():
        assert (ROOT / "docs" / name).read_text("utf-8") == writer["page"](language)
    assert {sum(part.minutes for part in each.parts) for each in plan.PLANS.values()} == {50}
