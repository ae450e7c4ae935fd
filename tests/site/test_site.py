"""The site's plan, some of its pages, and its folder. A whole build is in benchmarks/."""

import re

import pytest

import dtree_core as dt
from dtree_core.cli import main
from dtree_core.data.catalogue import DATASETS
from dtree_core.site import links
from dtree_core.site.contents import Site
from dtree_core.teach import plan


def targets(page):
    return re.findall(r'<a href="([^"#]*)', page)


def test_every_page_is_linked_and_every_link_is_relative():
    site = Site()
    parts = (x for name in plan.PLANS for x in targets(site.page(f"{name}.html")))
    linked = {*targets(site.home("")), *(f"en/{x}" for x in parts if not x.startswith("../zh/"))}
    assert linked - {"zh/index.html"} == {f"en/{x}" for x in site.names}
    assert {f"{name}-cart.html" for name in DATASETS} <= {*site.names}


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("/entropy?scene=bits&bag=4,2,1,1", "1.750"),
        ("/?dataset=play_tennis&algorithm=id3&panel=what_if", "10 leaves"),
        ("/?dataset=weather_numeric&step=10&panel=thresholds&column=humidity", "is at 77.5"),
        ("/?dataset=curve_lihang&max_leaves=2", "2 leaves, depth 1"),
        ("/compare?lesson=many_values", "A column of 14 random values"),
        ("/prune?dataset=lenses&algorithm=cart&panel=overfitting", "Held-out accuracy"),
        ("/ensembles?dataset=adaboost_lihang&method=adaboost&by=error&trees=3", "0.7520"),
        ("/ensembles", "disagree on 5 of 14 rows"),
        ("/ensembles?dataset=wine&method=forest&trees=2", "not drawn at this node"),
        ("/?dataset=hitters&max_leaves=3&panel=regions", "Hits &gt; 117.5 THEN"),
        ("/evaluate", "This part needs the app"),
    ],
)
def test_a_link_into_the_app_becomes_a_page(link, expected):
    assert expected in str(links.page_for(plan.Part(1, "Title", link, "Task")))


@pytest.fixture
def few_pages(monkeypatch, tmp_path):
    every = Site.names.fget
    kept = re.compile("index|own|fish-id3")
    monkeypatch.setattr(Site, "names", property(lambda site: [*filter(kept.match, every(site))]))
    monkeypatch.chdir(tmp_path)


def test_own_lessons_come_and_go_and_other_files_stay(few_pages, tmp_path):
    frame = dt.load_dataset("fish").set_axis([*"abc"], axis=1)
    dt.Lesson.of(dt.fit(frame, algorithm="id3")).save("R&D.lesson.json")
    assert main(["site", "R&D.lesson.json", "--lang", "zh", "-o", "site"]) == 0
    home, own = (tmp_path / "site" / name for name in ("index.html", "en/own-1.html"))
    assert '<a href="zh/own-1.html">R&amp;D</a>' in home.read_text("utf-8")
    assert "rows are not in this file" in own.read_text("utf-8")
    (mine := own.with_name("mine.html")).touch()
    assert main(["site", "-o", "site"]) == 0
    assert mine.exists() and not own.exists()


def test_refusals_write_nothing(few_pages, tmp_path, capsys):
    (tmp_path / "bad.json").write_text("{")
    assert main(["site", "bad.json", "-o", "site"]) == 2
    assert "bad.json: This lesson file is damaged" in capsys.readouterr().err
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", "-o", "."]) == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.json", "index.html"]
