"""Every page with every built-in dataset and algorithm: no exception, no error, no English left.

It runs in Chinese, which takes the same code as English and also shows what is not translated.
"""

import html
import json
import re
from functools import cache

import pytest

from dtree_core.analysis.comparison.lessons import COMPARE_LESSONS
from dtree_core.analysis.entropy.scenes import SCENES
from dtree_core.data.catalogue import DATASETS, load_dataset
from dtree_core.ensemble.spec import METHODS
from dtree_core.options import PRESETS
from dtree_core.teach.plan import PLANS
from dtree_core.teach.stories import STORIES
from dtree_core.text import escape

PAGES = ["explore", "compare", "prune", "evaluate", "predict", "practice", "data"]
VARIED = {"watermelon_3": "id3", "golf_missing": "c45", "penguins": "cart", "labor": "c45"}
VIEWS = [
    *(("explore", {"panel": panel}) for panel in ("thresholds", "regions", "what_if", "code")),
    ("explore", {"present": 1, "step": 1}),
    *(("compare", {"view": view}) for view in ("ladder", "scores", "bias")),
    *(("prune", {"panel": panel}) for panel in ("overfitting", "bound")),
    *(("prune", {"pruning": method}) for method in ("reduced_error", "cost_complexity")),
    *(
        ("evaluate", {"panel": panel})
        for panel in ("path", "roc", "segments", "importance", "folds")
    ),
    ("evaluate", {"method": "holdout"}),
    ("predict", {"mode": "file"}),
    ("practice", {"view": "worksheets"}),
    ("data", {"part": "columns"}),
]
# Names and symbols that Chinese books also write in Latin letters, and the language switch.
NAMES = "CART Weka Quinlan McNemar Wilson AllElectronics Bagging AdaBoost Language English"
FORMATS = "CSV Excel ARFF LaTeX Markdown Moodle Canvas QTI"
CODE = "dtree_core/textbook.py grow"
SYMBOLS = "log exp MSE Gain GainRatio SplitInfo Gini Gini_index Error SSE RMSE MAE ROC AUC"
FIELDS = "body", "label", "placeholder", "help", "alt"
IN_COMPONENTS = {"svg", "html", "markup", "words", "caption", "legend", "label"}
IN_NODES = {"condition", "statement", "title", "counts"}
IN_CHARTS = {"text", "name", "hovertext", "hovertemplate", "texttemplate", "ticktext", "x", "y"}
NOT_TEXT = re.compile(
    r"<(style|script|annotation|pre|code)\b.*?</\1>|<[^>]*>|:material/\w+:|`[^`]*`|\]\([^)]*\)"
    r"|%\{[^}]*\}",  # a chart's placeholder
    re.DOTALL,
)


def words(text):
    return set(re.findall("[a-z]{3,}", text.lower()))


@cache
def words_of_table(name):
    frame = load_dataset(name)
    declared = [list(cells.cat.categories) for _, cells in frame.select_dtypes("category").items()]
    return words(f"{frame.to_csv()} {name} {declared}")


def shown_in(data, key=None):
    """The strings of a chart's or a component's JSON that a visitor can read."""
    if isinstance(data, dict):
        for name, value in data.items():
            yield from shown_in(value, key if key == "words" else name)
    elif isinstance(data, list):
        for value in data:
            yield from shown_in(value, key)
    elif key in IN_COMPONENTS | IN_NODES | IN_CHARTS:
        yield data


def texts(app):
    for element in app.main:
        proto = getattr(element, "proto", None)
        found = [getattr(proto, field, None) for field in FIELDS]
        found += [getattr(option, "content", option) for option in getattr(proto, "options", ())]
        for field in ("json", "spec"):
            found += shown_in(json.loads(getattr(proto, field, "") or "{}"))
        for text in found:
            if isinstance(text, str):
                yield html.unescape(NOT_TEXT.sub(" ", text))


def english(app, dataset):
    allowed = words(f"{NAMES} {FORMATS} {SYMBOLS} {CODE}") | words_of_table(dataset)
    credit = escape.markdown(DATASETS[dataset].credit)  # a citation, so it stays as it is
    shown = " ".join(text for text in texts(app) if text != credit).lower()
    cut_short = re.findall("([a-z]+)…", shown)
    allowed |= {part for part in cut_short if any(word.startswith(part) for word in allowed)}
    return words(shown) - allowed


def check(app, dataset="watermelon_2"):
    assert [message.value for message in (*app.error, *app.toast)] == []  # a toast: a bad link
    assert english(app, dataset) == set()


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("dataset", DATASETS)
def test_every_page(open_page, dataset, page):
    for algorithm in PRESETS:
        choice = "right_algorithm" if page == "compare" else "algorithm"
        check(open_page(page, dataset=dataset, lang="zh", **{choice: algorithm}), dataset)


@pytest.mark.parametrize(("page", "link"), VIEWS, ids=str)
@pytest.mark.parametrize("dataset", VARIED)
def test_other_views(open_page, dataset, page, link):
    check(open_page(page, dataset=dataset, algorithm=VARIED[dataset], lang="zh", **link), dataset)


@pytest.mark.parametrize("lesson", COMPARE_LESSONS)
def test_lessons_in_comparing(open_page, lesson):
    check(open_page("compare", lesson=lesson, lang="zh"), COMPARE_LESSONS[lesson].dataset)


@pytest.mark.parametrize("scene", SCENES)
def test_entropy_lab(open_page, scene):
    for bag in ("9,5", "4,0", "1,2,3,4,5,6"):
        check(open_page("entropy", scene=scene, bag=bag, lang="zh"))


@pytest.mark.parametrize("method", ["why", *METHODS, "scores"])
@pytest.mark.parametrize("dataset", ["watermelon_2_alpha", "moons", "auto_mpg"])
def test_ensembles(open_page, dataset, method):
    for panel in ("working", "votes", "rounds") if method in METHODS else ("working",):
        link = {"dataset": dataset, "method": method, "panel": panel, "trees": 3, "step": 1}
        check(open_page("ensembles", lang="zh", **link), dataset)


@pytest.mark.parametrize("plan", PLANS)
def test_the_lesson_plans(open_page, plan):
    assert english(open_page("lesson", plan=plan, lang="zh"), "play_tennis") == set()


@pytest.mark.parametrize("story", STORIES)
def test_fresh_tables(open_page, story):
    link = {"exercise": 1, "story": story, "algorithm": "c45", "numeric": 1, "missing": 1}
    check(open_page("practice", view="worksheets", lang="zh", **link))


@pytest.mark.parametrize(
    ("page", "link", "word"),
    [
        ("entropy", {}, "surprise"),
        ("explore", {}, "zoom"),  # only the viewer says it
        ("evaluate", {"panel": "roc"}, "guessing"),  # only the chart says it
    ],
)
def test_english_is_noticed(open_page, page, link, word):
    assert word in english(open_page(page, **link), "watermelon_2")
