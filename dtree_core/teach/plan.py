"""The 50-minute lessons. The Lesson page, docs/teaching.md and the site are made from them."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from dtree_core.base.i18n import N_, _


class Part(NamedTuple):
    minutes: int
    title: str
    link: str  # into the app
    task: str


class Plan(NamedTuple):
    title: str
    topic: str
    parts: tuple[Part, ...]
    homework: Part

    def timetable(self) -> list[tuple[str, Part]]:
        """Each part with its minutes, such as "5–9"."""
        spans = pairwise(accumulate((part.minutes for part in self.parts), initial=0))
        minutes = [f"{start}–{end}" for start, end in spans]
        return [*zip(minutes, self.parts, strict=True), (_("Homework"), self.homework)]


ADVICE = N_(
    "Each link opens the app at the right place. To come back, turn off “Present” if it is on, and "
    "choose “Lesson”. The arrow keys and a presenter's clicker step through the tree."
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
SECOND_PARTS = (
    Part(
        9,
        N_("A tree for a number"),
        "/?dataset=curve_lihang&algorithm=cart&max_depth=2&present=1&ask=1",
        N_("Ask for the mean and the squared error first. The cut at 5.5 leaves 3.359 of 27.632."),
    ),
    Part(
        4,
        N_("Three leaves, three regions"),
        "/?dataset=hitters&algorithm=cart&max_leaves=3&panel=regions",
        N_("Have the class read each region as a sentence about players."),
    ),
    Part(
        5,
        N_("Why many?"),
        "/ensembles?dataset=play_tennis",
        N_("Ask which of the three trees is right. Draw again, and ask again."),
    ),
    Part(
        7,
        N_("Bagging"),
        "/ensembles?dataset=moons&method=bagging",
        N_("Step a few trees, then go to the end. Ask what the rows left out are good for."),
    ),
    Part(
        4,
        N_("Random forest"),
        "/ensembles?dataset=wine&method=forest",
        N_("Open the tree in Explore, and find the columns that were not drawn at its root."),
    ),
    Part(
        10,
        N_("AdaBoost"),
        "/ensembles?dataset=adaboost_lihang&method=adaboost&by=error&trees=3",
        N_("Work the first round together, and let pairs do the second: e is 0.2143, α 0.6496."),
    ),
    Part(
        8,
        N_("Gradient boosting"),
        "/ensembles?dataset=boosting_lihang&method=gradient_boosting&depth=1&rate=1&start=zero"
        "&trees=6",
        N_("Ask where each stump will cut the residuals. Then halve the learning rate."),
    ),
    Part(
        3,
        N_("Scoreboard"),
        "/ensembles?dataset=auto_mpg&method=scores",
        N_("Ask what the ensembles gain over one tree, and what is lost."),
    ),
)
SECOND_HOMEWORK = HOMEWORK._replace(
    link="/practice?view=worksheets&exercise=1&regression=1&variants=30"
)
PLANS = {
    "lesson": Plan(N_("A 50-minute lesson"), N_("Entropy and one tree"), PARTS, HOMEWORK),
    "lesson2": Plan(
        N_("A second lesson: regression and ensembles"),
        N_("Regression and ensembles"),
        SECOND_PARTS,
        SECOND_HOMEWORK,
    ),
}
