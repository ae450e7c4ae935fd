"""The words and the style of the lab's four scenes."""

from pathlib import Path
from typing import NamedTuple

from dtree_core.base.colours import ACCENT
from dtree_core.base.i18n import N_

STYLESHEET = Path(__file__).with_name("lab.css").read_text("utf-8").replace("ACCENT", ACCENT)


class LabScene(NamedTuple):
    tab: str
    title: str
    lead: str
    dare: str  # something to try


SCENES = {
    "surprise": LabScene(
        N_("Surprise"),
        N_("How surprising is the next ball?"),
        N_(
            "Each colour is a class. Draw a ball without looking: the rarer its colour, the more "
            "it surprises you. A chance of 1/2 is 1 bit of surprise, 1/4 is 2 bits, and 1/8 is 3. "
            "Entropy is the surprise on average."
        ),
        N_("Try this: make the entropy 0. Then make it as large as you can."),
    ),
    "bits": LabScene(
        N_("Why bits"),
        N_("How many questions does it take?"),
        N_(
            "A friend draws a ball, and you may ask only yes/no questions. Each answer is one bit. "
            "Ask about the likely colours first, and you will usually be done sooner."
        ),
        N_("Try this: choose “Halves”. Then choose “One odd ball”, and name several at once."),
    ),
    "measures": LabScene(
        N_("Three measures"),
        N_("How mixed is the bag?"),
        N_(
            "Entropy is one of three usual ways to say how mixed, or impure, a bag is. Change the "
            "mix, and watch the dots slide along their curves."
        ),
        N_("Try this: double every count. Why does nothing move?"),
    ),
    "split": LabScene(
        N_("Split the bag"),
        N_("What does a split gain?"),
        N_(
            "Share the balls between two branches. Once you know a ball's branch, its colour "
            "surprises you less. The drop in entropy is the information gain."
        ),
        N_("Try this: find the largest gain. Then try to make the gain negative."),
    ),
}
