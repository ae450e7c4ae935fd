"""The 50-minute lesson. The app's Lesson page and docs/teaching.md are both made from it."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import NamedTuple

from dtree_core.base.i18n import N_, _


class Part(NamedTuple):
    minutes: int
    title: str
    link: str  # into the app
    task: str


TITLE = N_("A 50-minute lesson")
ADVICE = N_(
    "Each link opens the app at the right place, and Back returns here. The arrow keys and a "
    "presenter's clicker step through the tree."
)
PARTS = (
    Part(
        5,
        N_("A bag of balls"),
        "/entropy?bag=9,5",
        N_("Ask which colour would surprise the class more. Make the bag pure, then even."),
    ),
    Part(
        4,
        N_("Why bits"),
        "/entropy?scene=bits&bag=4,2,1,1",
        N_("Play yes or no. The average number of questions is the entropy, 1.75."),
    ),
    Part(
        5,
        N_("Split the bag"),
        "/entropy?scene=split&bag=9,5",
        N_("Have the class find the best split, then try for a negative gain."),
    ),
    Part(
        13,
        N_("Which column comes first?"),
        "/?dataset=play_tennis&algorithm=id3&present=1&ask=1",
        N_("Step through the root, asking for each number first. Let pairs do the Sunny branch."),
    ),
    Part(
        3,
        N_("What if Wind came first?"),
        "/?dataset=play_tennis&algorithm=id3&panel=what_if",
        N_("Force Wind. The tree is as accurate, and twice the size."),
    ),
    Part(
        6,
        N_("The ID column"),
        "/compare?lesson=id",
        N_(
            "Day gains the most and predicts nothing. Ask whether gain ratio cures it, then open "
            "“One rule at a time”."
        ),
    ),
    Part(
        5,
        N_("A numeric cut"),
        "/?dataset=weather_numeric&algorithm=c45&step=10&panel=thresholds&column=humidity",
        N_("Move the cut. It is 77.5 by hand and 75 in C4.5."),
    ),
    Part(
        3,
        N_("Overfitting"),
        "/prune?dataset=credit-g&algorithm=cart&panel=overfitting",
        N_("Training accuracy keeps rising with depth; held-out accuracy does not."),
    ),
    Part(4, N_("Pruning"), "/prune?dataset=labor&algorithm=c45", N_("Step from 13 leaves to 3.")),
    Part(
        2,
        N_("Practice"),
        "/practice?exercise=1&algorithm=id3",
        N_("Show how a wrong answer gets its slip named."),
    ),
)
HOMEWORK = Part(
    0,
    N_("30 variants and their key"),
    "/practice?view=worksheets&exercise=1&variants=30",
    N_("Print them, or have them marked: by Moodle, by Canvas, or from a class list."),
)


def timetable() -> list[tuple[str, Part]]:
    """Each part with its minutes, such as "5–9"."""
    spans = pairwise(accumulate((part.minutes for part in PARTS), initial=0))
    in_class = [(f"{start}–{end}", part) for (start, end), part in zip(spans, PARTS, strict=True)]
    return [*in_class, (_("Homework"), HOMEWORK)]


class Plan(NamedTuple):
    title: str
    timetable: Callable[[], list[tuple[str, Part]]]


PLANS = {"lesson": Plan(TITLE, timetable)}  # the static site has pages for each
