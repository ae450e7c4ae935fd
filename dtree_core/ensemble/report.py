"""An ensemble in words, and as plain values."""

from math import isfinite
from typing import Any

import numpy as np

from dtree_core.base.i18n import _, ngettext
from dtree_core.ensemble.bagging import Bagging
from dtree_core.ensemble.members import Ensemble
from dtree_core.text.document import Block, Grid, Heading, Paragraph
from dtree_core.text.numbers import DIGITS, any_size, number, percent, setting
from dtree_core.text.phrases import together

MOST_ROUNDS, MOST_COLUMNS = 20, 15


def error_text(ensemble: Ensemble, error: float, digits: int = DIGITS) -> str:
    if np.isnan(error):
        return "–"
    return any_size(error, digits) if ensemble.is_regression else percent(error)


def summary(ensemble: Ensemble, digits: int = DIGITS) -> Paragraph:
    spec, count = ensemble.spec, len(ensemble.rounds)
    sentence = ngettext(
        "{method}: {count:,} tree for {target}.", "{method}: {count:,} trees for {target}.", count
    )
    sentences = [sentence.format(method=spec.title, count=count, target=ensemble.target)]
    if drawn := ensemble.options.max_features:
        sentence = _("Each node draws {drawn} of the {count} columns.")
        sentences.append(sentence.format(drawn=drawn, count=len(ensemble.features)))
    if spec.learning_rate:
        sentences.append(_("The learning rate is {rate}.").format(rate=setting(spec.learning_rate)))
    if ensemble.stopped == "perfect":
        sentences.append(_("It stopped there, as no error was left."))
    elif ensemble.stopped == "chance":
        sentences.append(_("It stopped there, as a tree did no better than chance."))
    if isinstance(ensemble, Bagging) and not np.isnan((bag := ensemble.out_of_bag).errors[-1]):
        sentence = (
            _("The out-of-bag MSE is {together}, and that of one tree {alone} on average.")
            if ensemble.is_regression
            else _("The out-of-bag error is {together}, and that of one tree {alone} on average.")
        )
        errors = bag.errors[-1], np.nanmean(bag.alone)
        both, alone = (error_text(ensemble, error, digits) for error in errors)
        sentences.append(sentence.format(together=both, alone=alone))
    return Paragraph(together(*sentences), "verdict")


def rounds_grid(ensemble: Ensemble, digits: int = DIGITS) -> Grid:
    """The first rounds, and then ever larger jumps to the last."""
    rounds, count = ensemble.rounds, len(ensemble.rounds)
    jumps = np.geomspace(1, count, MOST_ROUNDS).round().astype(int) - 1
    shown = sorted(
        {*range(min(count, MOST_ROUNDS // 2)), *jumps} if count > MOST_ROUNDS else range(count)
    )

    def errors(each: np.ndarray) -> list[str]:
        return [error_text(ensemble, each[at], digits) for at in shown]

    tests = (rounds[at].tree.root.test for at in shown)
    columns = {
        _("Tree"): [str(at + 1) for at in shown],
        _("First test"): [test.title if test else "–" for test in tests],
        _("Leaves"): [f"{rounds[at].tree.n_leaves:,}" for at in shown],
    }
    if rounds[0].error is not None:
        alphas = (rounds[at].alpha or 0.0 for at in shown)
        columns["e"] = [number(rounds[at].error or 0.0, digits) for at in shown]
        columns["α"] = [number(alpha, digits) if isfinite(alpha) else "∞" for alpha in alphas]
    is_number = ensemble.is_regression
    columns[_("Training MSE") if is_number else _("Training error")] = errors(ensemble.errors())
    if isinstance(ensemble, Bagging):
        title = _("Out-of-bag MSE") if is_number else _("Out-of-bag error")
        columns[title] = errors(ensemble.out_of_bag.errors)
    return Grid([*columns], list(zip(*columns.values(), strict=True)), text_columns=(1,))


def report(ensemble: Ensemble, digits: int = DIGITS) -> list[Block]:
    shares = ensemble.importances.head(MOST_COLUMNS)
    return [
        summary(ensemble, digits),
        rounds_grid(ensemble, digits),
        Paragraph(_("An error is that of all the trees up to its line."), "note"),
        Heading(_("Column importance")),
        Grid(
            [_("Column"), _("Share")],
            [[str(name), percent(share)] for name, share in shares.items()],
        ),
    ]


def to_dict(ensemble: Ensemble) -> dict[str, Any]:
    """For JSON, with None for what is undefined or infinite."""
    rounds = ensemble.rounds
    figures: dict[str, Any] = {"leaves": [each.tree.n_leaves for each in rounds]}
    if rounds[0].error is not None:
        figures |= {name: [getattr(each, name) for each in rounds] for name in ("error", "alpha")}
    figures["training_error"] = ensemble.errors().tolist()
    if isinstance(ensemble, Bagging):
        figures["out_of_bag_error"] = ensemble.out_of_bag.errors.tolist()
    return {
        "method": ensemble.spec.method,
        "target": ensemble.target,
        "seed": ensemble.spec.seed,
        "learning_rate": ensemble.spec.learning_rate,
        "max_features": ensemble.options.max_features,
        "stopped": ensemble.stopped,
        "out_of_bag_score": ensemble.out_of_bag_score,
        "importances": ensemble.importances.to_dict(),
        "rounds": [
            {name: each[at] if isfinite(each[at]) else None for name, each in figures.items()}
            for at in range(len(rounds))
        ],
    }
