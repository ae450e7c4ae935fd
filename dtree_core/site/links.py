"""A link into the app, as a page that needs no app."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from dtree_core.analysis.comparison import noise
from dtree_core.analysis.comparison.lessons import COMPARE_LESSONS
from dtree_core.analysis.comparison.report import ComparisonReport, compare
from dtree_core.base.i18n import _
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.source import from_dataset
from dtree_core.data.task import learner_for
from dtree_core.explanation.steps import Steps
from dtree_core.lesson import Lesson
from dtree_core.model import Model
from dtree_core.options import Options, options_for
from dtree_core.player.deck import MAX_NODES
from dtree_core.player.page import Player
from dtree_core.site import ensembles, regions, scenes
from dtree_core.site.layout import Page, paragraph
from dtree_core.site.practice import practice_set
from dtree_core.teach.exercise import make_exercise
from dtree_core.teach.plan import Part
from dtree_core.teach.spec import ExerciseSpec
from dtree_core.text import escape
from dtree_core.tree.edits import Edit

FEW_ROWS = 60
NODES_OF_A_LARGE_TABLE = 12  # to keep the site light, and quick to build


def fitted(
    dataset: str, algorithm: str | None, edits: tuple[Edit, ...] = (), **changes: Any
) -> Model:
    """The same model however it is asked for, so that what is cached about it is found."""
    source = from_dataset(dataset)
    learner = learner_for(source.frame[source.target], algorithm, **changes)
    options = options_for(learner.algorithm, **learner.changes)
    return _fitted(dataset, learner.algorithm, options, edits)


@cache
def _fitted(dataset: str, algorithm: str, options: Options, edits: tuple[Edit, ...]) -> Model:
    return Lesson(from_dataset(dataset), algorithm, options, edits).fit()


def player(model: Model, format: str = "player") -> Player:
    is_small = len(model.recipe.frame) <= FEW_ROWS
    return model.show(format, max_nodes=MAX_NODES if is_small else NODES_OF_A_LARGE_TABLE)


def compare_lesson(name: str) -> Player:
    lesson = COMPARE_LESSONS[name]
    report = _report(name, _("Random") if lesson.random_values else "")
    moral = lesson.moral(report.comparison)
    found = report.show(title=_(lesson.title), moral=moral, rows=True, max_nodes=40)
    found.deck.notes = [f"{_(DATASETS[lesson.dataset].title)}: {DATASETS[lesson.dataset].credit}"]
    return found


@cache
def _report(name: str, random_column: str) -> ComparisonReport:
    lesson = COMPARE_LESSONS[name]
    source = from_dataset(lesson.dataset)
    if lesson.with_id:
        source = noise.with_id(source)
    if lesson.random_values:
        source = noise.with_random(source, lesson.random_values, random_column)
    sides = lesson.left, lesson.right
    return compare(source.frame, source.target, *sides, source.ignore, keep_identifiers=True)


def fragment(part: Part) -> str:
    """Where the player of a part opens."""
    query = dict(parse_qsl(urlsplit(part.link).query))
    kept = {name: value for name, value in query.items() if name in ("step", "ask", "present")}
    if "ask" in kept and "step" in kept:  # the app counts the questions too
        kept["step"] = str(int(kept["step"]) // 2)
    return "#" + urlencode(kept) if kept and "panel" not in query else ""


def page_for(part: Part) -> Page | Player:
    address = urlsplit(part.link)
    found = _contents(address.path.strip("/"), dict(parse_qsl(address.query)))
    if isinstance(found, Player):
        found.deck.notes.insert(0, _(part.task))
        return found
    if found is None:
        advice = _("This part needs the app. Run dtree, and open {link}")
        found = paragraph(advice.format(link=f"localhost:8501{part.link}"))
    return Page(_(part.title), f'<p class="task">{escape.html(_(part.task))}</p>{found}')


def _contents(page: str, query: Mapping[str, str]) -> Player | str | None:
    """A player, or the body of a page. None where only the app will do."""
    match page, query.get("panel") or query.get("view"):
        case "entropy", _any:
            counts = [*map(int, query.get("bag", "9,5").split(","))]
            return scenes.lab(query.get("scene", "surprise"), counts)
        case "", "what_if":
            return scenes.what_if(_model(query))
        case "", "thresholds" if "column" in query:
            model = _model(query)
            node = Steps(model.tree, model.grown)[int(query.get("step", 0))].node
            return scenes.thresholds(model.explain(node), query["column"])
        case "", "regions" if regions.is_plane(model := _model(query)):
            return regions.scene(model) + scenes.credit(model.recipe.frame)
        case "", _any:
            return player(_model(query))
        case "compare", _any if "lesson" in query:
            return compare_lesson(query["lesson"])
        case "prune", "overfitting":
            return scenes.overfitting(_model(query), query.get("against", "max_depth"))
        case "prune", None:
            return player(_model(query), "pruning")
        case "ensembles", _any:
            return ensembles.scene(query)
        case "practice", None:
            task = query.get("task", "classification")
            spec = ExerciseSpec(query.get("algorithm", "id3"), task=task)
            return practice_set(make_exercise(spec, int(query.get("exercise", 1))))
    return None


def _model(query: Mapping[str, str]) -> Model:
    changes: dict[str, Any] = {}
    for field in fields(Options):
        if field.name in query:
            changes[field.name] = query[field.name]
            with suppress(ValueError):
                changes[field.name] = json.loads(query[field.name])
            if field.type is bool:
                changes[field.name] = bool(changes[field.name])
    return fitted(query.get("dataset", "play_tennis"), query.get("algorithm"), **changes)
