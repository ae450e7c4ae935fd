"""The site in one language: its home page, and how to make each page that it leads to."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count

from dtree_core.analysis.comparison.lessons import COMPARE_LESSONS
from dtree_core.analysis.pruning.examples import EXAMPLES, Example
from dtree_core.base.i18n import LANGUAGES, N_, _, current_language
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.source import from_dataset
from dtree_core.options import PRESETS
from dtree_core.player.page import Player
from dtree_core.site import links, scenes
from dtree_core.site.layout import Page, entry, link, paragraph, section
from dtree_core.site.practice import practice_set
from dtree_core.teach.exercise import make_exercise
from dtree_core.teach.plan import PLANS, Plan
from dtree_core.teach.spec import ExerciseSpec
from dtree_core.text import escape
from dtree_core.text.titles import ALGORITHM_TITLES

HOME = "index.html"
PRACTICE = {
    "id3": (N_("ID3: entropy and information gain"), ExerciseSpec("id3")),
    "c45": (N_("C4.5: gain ratio"), ExerciseSpec("c45")),
    "numeric": (N_("C4.5 with a numeric column"), ExerciseSpec("c45", numeric=True)),
    "missing": (N_("C4.5 with missing values"), ExerciseSpec("c45", missing=True)),
    "cart": (N_("CART: the Gini index"), ExerciseSpec("cart")),
    "regression": (N_("CART: a regression tree"), ExerciseSpec("cart", task="regression")),
}
SEEDS = (1, 2, 3)  # of each kind's tables


class Site:
    """Nothing is fitted until a page is asked for. `lessons` are a lecturer's own, by title."""

    def __init__(self, lessons: Iterable[tuple[str, Callable[[], Player]]] = ()) -> None:
        self._makers: dict[str, Callable[[], Page | Player]] = {}
        self._trails: dict[str, list[str]] = {}  # further links at the top of a page
        yours = [
            entry(link(self._add(f"own-{number}", make), title))
            for number, (title, make) in enumerate(lessons, 1)
        ]
        self._sections = (
            section(_("From your lecturer"), yours)
            + section(_("Lessons"), [*map(self._lesson, PLANS, PLANS.values())])
            + section(_("Practice"), [*map(self._practice, PRACTICE)])
            + section(_("Compare"), [*map(self._comparison, COMPARE_LESSONS)])
            + section(_("Pruning"), [*map(self._pruning, count(1), EXAMPLES)])
            + section(_("Trees, step by step"), [*map(self._table, DATASETS)])
        )

    @property
    def names(self) -> list[str]:
        return [HOME, *self._makers]

    def page(self, name: str) -> str:
        """For the language's own folder."""
        if name == HOME:
            return self.home("../")
        page = self._makers[name]()
        trail = [link(HOME, _("Home")), *self._trails.get(name, ())]
        page.links = f"<nav>{''.join(trail)}{_other_languages('../', name)}</nav>"
        if isinstance(page, Player):
            page.shares_assets = True
        return str(page)

    def home(self, root: str) -> str:
        """`root` leads from this page to the top of the site."""
        sections = self._sections.replace('<a href="', f'<a href="{root}{current_language()}/')
        lead = paragraph(_("Every page works in a browser alone, on a phone too."))
        languages = f"<nav>{_other_languages(root, HOME)}</nav>"
        return str(Page(_("Decision Tree Explorer"), lead + sections, languages))

    def _add(self, stem: str, make: Callable[[], Page | Player]) -> str:
        self._makers[f"{stem}.html"] = make
        return f"{stem}.html"

    def _lesson(self, stem: str, plan: Plan) -> str:
        timetable, overview = plan.timetable(), f"{stem}.html"
        parts = [part for _minutes, part in timetable]
        names = [
            self._add(f"{stem}-{n}", partial(links.page_for, x)) for n, x in enumerate(parts, 1)
        ]
        targets = [name + links.fragment(x) for name, x in zip(names, parts, strict=True)]
        for at, name in enumerate(names):
            onward = [link(target, _("Next part") + " ›") for target in targets[at + 1 : at + 2]]
            self._trails[name] = [link(overview, _("Lesson")), *onward]
        entries = [
            entry(link(target, _(part.title)), _(part.task), escape.html(minutes))
            for target, (minutes, part) in zip(targets, timetable, strict=True)
        ]
        body = f'<div class="timetable"><ul>{"".join(entries)}</ul></div>'
        return entry(link(self._add(stem, partial(Page, _(plan.title), body)), _(plan.title)))

    def _practice(self, kind: str) -> str:
        title, spec = PRACTICE[kind]

        def make(seed: int) -> Player:
            return practice_set(make_exercise(spec, seed))

        sets = [
            link(self._add(f"practice-{kind}-{seed}", partial(make, seed)), words)
            for seed in SEEDS
            for words in [_("Set {number}").format(number=seed)]
        ]
        return entry(escape.html(_(title)), "", "".join(sets))

    def _comparison(self, name: str) -> str:
        lesson = COMPARE_LESSONS[name]
        target = self._add(f"compare-{name}", partial(links.compare_lesson, name))
        return entry(link(target, _(lesson.title)), _(DATASETS[lesson.dataset].title))

    def _pruning(self, number: int, example: Example) -> str:
        def make() -> Page | Player:
            model = links.fitted(
                example.dataset, example.algorithm, example.edits, **example.changes
            )
            if example.panel == "overfitting":
                return Page(_(example.title), scenes.overfitting(model, "max_depth"))
            return links.player(model, "pruning")

        return entry(link(self._add(f"pruning-{number}", make), _(example.title)))

    def _table(self, name: str) -> str:
        def make(algorithm: str) -> Player:
            return links.player(links.fitted(name, algorithm))

        algorithms = ["cart"] if from_dataset(name).usual_task == "regression" else PRESETS
        trees = [
            link(self._add(f"{name}-{each}", partial(make, each)), ALGORITHM_TITLES[each])
            for each in algorithms
        ]
        dataset = DATASETS[name]
        return entry(escape.html(_(dataset.title)), _(dataset.lesson), "".join(trees))


def _other_languages(root: str, name: str) -> str:
    others = (code for code in LANGUAGES if code != current_language())
    return "".join(link(f"{root}{code}/{name}", LANGUAGES[code]) for code in others)
