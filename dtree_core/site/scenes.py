"""What the app works out as a control moves, written out for each setting of a slider."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

import numpy as np
import pandas as pd

from dtree_core.analysis.comparison.selection import caption_of
from dtree_core.analysis.comparison.summary import on_own_rows
from dtree_core.analysis.entropy import balls, bits, chord, measures, surprise
from dtree_core.analysis.entropy.bag import Bag, Division, first_split
from dtree_core.analysis.entropy.guessing import Game, at_once_choices
from dtree_core.analysis.entropy.plot import Plot
from dtree_core.analysis.entropy.scenes import SCENES
from dtree_core.analysis.overfitting.chart import finding, held_out_title, method_note
from dtree_core.analysis.overfitting.curve import Curve, Point, overfitting_curve
from dtree_core.base.i18n import _
from dtree_core.data.catalogue import built_in
from dtree_core.explanation import remarks
from dtree_core.explanation.cut_chart import thinned
from dtree_core.explanation.explain import Explanation
from dtree_core.explanation.verdicts import decision
from dtree_core.explanation.working import candidate_working, ranking
from dtree_core.model import Model
from dtree_core.player.deck import still
from dtree_core.site.layout import Slider, panels, paragraph
from dtree_core.text import phrases
from dtree_core.text.document import Bar, Bars, Block, Heading, Paragraph, to_html
from dtree_core.text.numbers import DIGITS, setting
from dtree_core.text.titles import option_title


def lab(scene: str, counts: Sequence[int]) -> str:
    names = balls.colour_names(len(counts))
    start = Bag(np.array(counts, dtype=float), names)

    def columns(bags: str, picture: str, sentence: str, working: list[Block]) -> list[str]:
        return [bags, picture + to_html([Paragraph(sentence, "verdict")]), to_html(working)]

    def filled(*first: int) -> list[str]:
        bag = Bag(np.array([*first, *counts[2:]], dtype=float), names)
        if not bag.total:
            return [paragraph(_("The bag is empty. Put a ball in to begin."))]
        if scene == "measures":
            picture, sentence = measures.picture(bag, "bits", DIGITS), measures.sentence(bag)
            working = measures.working(bag, "bits", DIGITS)
        else:
            picture, sentence = surprise.picture(bag, DIGITS), surprise.sentence(bag, DIGITS)
            working = surprise.working(bag, DIGITS)
        return columns(balls.bag_picture(bag), picture, sentence, working)

    def played(at_once: int) -> list[str]:
        game = Game(start, at_once)
        picture, sentence = bits.picture(game, DIGITS), bits.sentence(game, DIGITS)
        return columns(balls.bag_picture(start), picture, sentence, bits.working(game, DIGITS))

    def divided(*left: int) -> list[str]:
        division = Division(start, Bag(np.array(left, dtype=float), names))
        picture, working = chord.picture(division, DIGITS), chord.working(division, DIGITS)
        return columns(balls.division_picture(division), picture, chord.sentence(division), working)

    lead = paragraph(_(SCENES[scene].lead))
    if scene == "bits":
        return lead + panels(
            [Slider(_("Balls to name at once"), at_once_choices(start), 1)], played
        )
    if scene == "split":
        lefts = zip(names, counts, first_split(start), strict=True)
        advice = paragraph(_("Click a ball to move it across, or set how many go left:"))
        sliders = [Slider(name, range(count + 1), left) for name, count, left in lefts]
        return lead + advice + panels(sliders, divided)
    sliders = [Slider(names[at], range(max(counts) + 1), counts[at]) for at in range(2)]
    return lead + panels(sliders, filled)


def what_if(model: Model) -> str:
    """The tree with each column forced at the root."""
    root = model.explain()

    def panel(feature: str) -> list[str]:
        forced = model if feature == root.ranking[0].feature else model.with_split((), feature)
        here = forced.explain()
        blocks: list[Block] = [
            Heading(caption_of(forced, on_own_rows(forced))),
            Paragraph(decision(here), "verdict"),
            ranking(here),
        ]
        return [still(forced.tree), to_html(blocks)]

    features = [candidate.feature for candidate in root.ranking]
    return panels([Slider(_("Test at the root"), features, features[0])], panel) + credit(
        model.recipe.frame
    )


def thresholds(here: Explanation, feature: str) -> str:
    best = here.candidate(feature)
    start = best.threshold if best.midpoint is None else best.midpoint
    assert start is not None
    stops = sorted({*thinned(here.cuts(feature))["midpoint"], start})
    tried = {cut: here.try_cut(feature, cut) for cut in stops}
    measure = _("Information gain") if here.options.measures_bits else _("Decrease in impurity")

    def panel(cut: float) -> list[str]:
        bars = [
            Bar(
                x.title, x.decrease, here.show(x.decrease, DIGITS), "", _style(at == cut, x.verdict)
            )
            for at, x in tried.items()
        ]
        chart = Bars((_("Cut"), measure, ""), bars, max(x.decrease for x in tried.values()))
        candidate = best if cut == start else tried[cut]
        why = remarks.on_threshold(candidate)
        arithmetic = [x for x in candidate_working(candidate) if x != Paragraph(why, "note")]
        lead = [Paragraph(why, "verdict")] if why else []
        return [to_html([chart]), to_html([Heading(candidate.title), *lead, *arithmetic])]

    place = paragraph(f"{phrases.place(here.node)} · {remarks.rows_sentence(here)}")
    slider = Slider(_("Cut"), stops, start, best.column.show)
    return place + panels([slider], panel) + credit(here.model.recipe.frame)


def _style(is_current: bool, verdict: str) -> Literal["plain", "accent", "out"]:
    return "accent" if is_current else "plain" if verdict == "offered" else "out"


def overfitting(model: Model, option: str) -> str:
    curve = _curve(model, option)

    def panel(point: Point) -> list[str]:
        show = curve.measure.show
        scores = _("Training {training}, held-out {held_out}")
        blocks: list[Block] = [
            Heading(phrases.leaves_text(point.n_leaves)),
            Paragraph(scores.format(training=show(point.training), held_out=show(point.held_out))),
            Paragraph(finding(curve), "verdict"),
            Paragraph(method_note(curve, model.grown.root.weight), "note"),
        ]
        return [_curve_picture(curve, point), to_html(blocks)]

    slider = Slider(option_title(option), curve.points, curve.best, lambda x: setting(x.value))
    return panels([slider], panel) + credit(model.recipe.frame)


def credit(frame: pd.DataFrame) -> str:
    table = built_in(frame)
    return to_html([Paragraph(f"{_(table.title)} · {table.credit}", "note")] if table else [])


_curve = cache(overfitting_curve)  # the same in every language


def _curve_picture(curve: Curve, chosen: Point) -> str:
    """Drawn by hand, as Plotly's script is larger than the rest of the site's pages."""
    points = curve.points
    is_error = chosen.options.is_regression
    top = max(max(x.training, x.held_out) for x in points) if is_error else 1.0
    title = _("Share of the largest error") if is_error else _("Accuracy")
    plot = Plot(1.0, title, option_title(curve.option))
    places = np.linspace(0, 1, len(points)).tolist()
    at = places[points.index(chosen)]
    plot.line([(at, 0), (at, 1)], "guide")
    for place, point in zip(places, points, strict=True):
        plot.text(place, 0, setting(point.value), "soft middle small", dy=18)
    lines = [
        (_(curve.measure.training), [x.training / top for x in points], "dashed"),
        (held_out_title(curve), [x.held_out / top for x in points], "accent"),
    ]
    for name, scores, style in lines:
        plot.line(zip(places, scores, strict=True), style)
        plot.dot(at, scores[points.index(chosen)], style)
        plot.text(1, scores[-1], name, f"halo end {style}", dy=-10 if style == "dashed" else 24)
    return plot.svg(_("Training and held-out scores against one option"))
