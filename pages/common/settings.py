"""An algorithm with some options changed, kept in the URL, and the widgets that change it.

The app's own settings are `view.settings`. A page that needs more gives each a prefix:

    right = AlgorithmChoice(source, "right_", "c45")  # ?right_algorithm=cart&right_max_depth=2
    right.algorithm_picker()
    with right.menu(_("Options")):
        right.form()
    model = state.fitted(source, right.options)

The task belongs to the table, so all of them share it. In regression the algorithm is CART, and
plain CART goes by squared error.
"""

from functools import cached_property, partial
from typing import Any, Final

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.criteria import CRITERIA
from dtree_core.data.catalogue import DATASETS
from dtree_core.data.columns import encode, kind_of
from dtree_core.data.source import Source
from dtree_core.data.task import only_for_classes
from dtree_core.options import (
    CHOICES,
    DEFAULT_ALGORITHM,
    FOR_CLASSES,
    FRACTIONS,
    PRESETS,
    TASKS,
    USING,
    WHOLE_NUMBERS,
    ClassWeights,
    Options,
    options_for,
    without_unused,
)
from dtree_core.text import escape
from dtree_core.text.titles import ALGORITHM_TITLES, option_help, option_title, value_title
from pages.common import messages, url
from pages.common.widgets import switch

NAMES = tuple(vars(Options()))
MOST_CLASSES_TO_WEIGH = 12  # each has a box of its own
_GROUPS = {  # each runs from this option to the next one named here: its heading and its column
    "criterion": (N_("Growing"), 0),
    "class_weights": (N_("Rows and columns"), 1),
    "average_gain_filter": (N_("Rules of C4.5"), 1),
    "pruning": (N_("Cutting back"), 2),
    USING[0]: (N_("Using the tree"), 2),
}
FORM_WIDTH = 980


class AlgorithmChoice:
    """As the address had it when this was made. `choose` and `change` make a new address."""

    def __init__(self, source: Source | None, prefix: str = "", default: str | None = None) -> None:
        """Without a source, the task is classification."""
        self.source: Final = source
        self.prefix: Final = prefix
        self.default: Final = default
        self.task: Final = task_of(source) if source else "classification"
        self.is_regression: Final = self.task == "regression"
        self.asked: Final = url.get(prefix + "algorithm", "", PRESETS)
        self.algorithm: Final = "cart" if self.is_regression else self.asked or default or _usual()
        self.preset: Final = options_for(self.algorithm, **of_task(self.task))
        self.options: Final = self._read_options()

    @property
    def changes(self) -> dict[str, Any]:
        """For `fit(frame, algorithm=settings.algorithm, task=settings.task, **changes)`."""
        return self.options.changes_from(self.preset)

    @property
    def objection(self) -> str:
        """Why the algorithm that was asked for is not the one in use."""
        if self.source is None or self.asked in ("", self.algorithm):
            return ""
        return only_for_classes(self.source.target, ALGORITHM_TITLES[self.asked])

    @property
    def title(self) -> str:
        name = ALGORITHM_TITLES[self.algorithm]
        return _("{algorithm}, changed").format(algorithm=name) if self.changes else name

    def choose(self, algorithm: str, **changes: Any) -> None:
        """Start afresh from a preset."""
        usual = of_task(self.task) if algorithm == "cart" else {}
        preset = options_for(algorithm, **usual)
        changes = options_for(algorithm, **usual | changes).changes_from(preset)
        values = dict.fromkeys(NAMES) | changes | {"algorithm": algorithm}
        values["class_weights"] = self._class_weights_in_link(values["class_weights"])
        if values["positive"] is not None:  # by position: class names stay out of links
            values["positive"] = self._classes.index(str(values["positive"]))
        url.put(**{self.prefix + name: value for name, value in values.items()})
        if self.source and self.source.could_be_either:  # or the algorithm would decide it
            url.put(task=self.task)

    def choose_task(self, task: str) -> None:
        start_afresh(task)
        url.put(task=task)

    def change(self, name: str, value: Any) -> None:
        """Change one option, and drop the settings that then have no effect."""
        latest = type(self)(self.source, self.prefix, self.default)
        changes = latest.changes | {name: value}
        if name == "criterion":
            changes.pop("threshold_penalty", None)
        try:
            self.choose(latest.algorithm, **without_unused(latest.algorithm, changes))
        except DataError as error:
            messages.warn(error)

    def set_cutoff(self, cutoff: float | None, positive: str | None = None) -> None:
        changes = {"cutoff": cutoff, "positive": None if cutoff is None else positive}
        latest = type(self)(self.source, self.prefix, self.default)
        self.choose(latest.algorithm, **latest.changes | changes)

    def algorithm_picker(self, **layout: Any) -> None:
        tie = url.tie(self.prefix + "algorithm", self.algorithm, self._pick)
        switch(_("Algorithm"), ALGORITHM_TITLES, **tie, **layout)

    def _pick(self, algorithm: str) -> None:
        if not self.is_regression or self.source is None:
            self.choose(algorithm, **{n: vars(self.options)[n] for n in ("class_weights", *USING)})
        elif self.source.could_be_either:
            self.choose_task("classification")
            AlgorithmChoice(self.source, self.prefix).choose(algorithm)
        elif self.prefix or url.get("present", False):  # neither has room under the bar
            messages.warn(only_for_classes(self.source.target, ALGORITHM_TITLES[algorithm]))
        else:  # the bar shows the objection, and bands would then be grown by this algorithm
            url.put(algorithm=algorithm)

    def choices(self, name: str) -> list[str]:
        """Those of an option that suit the task."""
        if name == "criterion":
            return [key for key, c in CRITERIA.items() if c.is_regression == self.is_regression]
        barred = FOR_CLASSES.get(name) if self.is_regression else None
        return [choice for choice in CHOICES[name] if choice != barred]

    def applies(self, name: str) -> bool:
        counts_classes = FOR_CLASSES.get(name) is True or name in (
            "threshold_penalty",
            "class_weights",
            "cutoff",
            "positive",
        )
        if name == "positive" and self.options.cutoff is None and self.options.positive is None:
            return False
        return self.options.uses(name) and not (self.is_regression and counts_classes)

    def field(self, name: str, **layout: Any) -> None:
        """The widget for one option. Each may be on the page only once."""
        value = getattr(self.options, name)
        layout |= url.tie(self.prefix + name, value, lambda value: self.change(name, value))
        layout |= {"label": option_title(name), "help": option_help(name)}
        if name == "class_weights":
            self._class_weights(layout)
        elif name == "positive":
            st.selectbox(options=self._classes, index=None, placeholder=_("Automatic"), **layout)
        elif name == "cutoff":
            empty = _("Majority vote")
            st.number_input(
                min_value=0.0, max_value=1.0, value=None, format="%g", placeholder=empty, **layout
            )
        elif name in CHOICES:
            titles = {choice: value_title(choice) for choice in self.choices(name)}
            st.selectbox(options=titles, format_func=titles.__getitem__, filter_mode=None, **layout)
        elif isinstance(value, bool):
            disabled = name == "threshold_penalty" and not self.options.measures_bits
            st.toggle(disabled=disabled, wrap=True, **layout)
        elif name in ("max_depth", "max_leaves", "max_features"):
            st.number_input(
                min_value=int(name != "max_depth"), value=None, placeholder=_("No limit"), **layout
            )
        elif name in WHOLE_NUMBERS:
            st.number_input(min_value=0, **layout)
        else:
            step = 0.05 if name in FRACTIONS else 1.0 if name in ("min_leaf", "min_split") else 0.01
            st.number_input(min_value=0.0, step=step, format="%g", **layout)

    def _class_weights(self, layout: dict[str, Any]) -> None:
        asked, name = self.options.class_weights, "class_weights"
        weights = dict.fromkeys(self._classes, 1.0) | (
            {} if isinstance(asked, str) else dict(asked or ())
        )
        titles = {"none": _("Equal"), "balanced": _("Balanced")}
        if 0 < len(weights) <= MOST_CLASSES_TO_WEIGH or isinstance(asked, tuple):
            titles["own"] = _("A number for each class")
        way = "own" if isinstance(asked, tuple) else asked or "none"
        layout |= url.tie(
            self.prefix + name, way, lambda way: self.change(name, weights if way == "own" else way)
        )
        st.selectbox(options=titles, format_func=titles.__getitem__, filter_mode=None, **layout)

        def weigh(label: str, weight: float) -> None:
            self.change(name, weights | {label: weight})

        for at, label in enumerate([*weights][:MOST_CLASSES_TO_WEIGH] if way == "own" else ()):
            tie = url.tie(f"{self.prefix}{name}{at}", weights[label], partial(weigh, label))
            st.number_input(escape.markdown(label), min_value=0.0, step=1.0, format="%g", **tie)

    @cached_property
    def _classes(self) -> tuple[str, ...]:
        return () if self.source is None or self.is_regression else _classes_of(self.source)

    def _class_weights_in_link(self, asked: ClassWeights) -> str | None:
        """A number for each class in turn, as a visitor's class names stay out of links."""
        if not isinstance(asked, tuple):
            return asked
        return ",".join(f"{dict(asked).get(label, 1):.15g}" for label in self._classes)

    def _parse_class(self, text: str) -> str:
        return self._classes[url.whole_number(0, len(self._classes) - 1)(text)]

    def menu(self, label: str, **style: Any) -> Any:
        """A popover for the form. A new label would close it, so that waits until it is closed."""
        key = f"{self.prefix or 'options-'}menu"
        if st.session_state.get(key):
            label = st.session_state.get(f"{key}-label", label)
        st.session_state[f"{key}-label"] = label
        return st.popover(label, icon=":material/tune:", key=key, on_change="rerun", **style)

    def form(self, without: tuple[str, ...] = ()) -> None:
        """Every option that has an effect, in three columns."""
        fields = st.container(key=f"{self.prefix}option-fields")
        columns = fields.columns(3, gap="medium")
        for name in NAMES:
            if name in _GROUPS:
                heading, at = _GROUPS[name]
                column = columns[at]
                column.markdown(f"**{_(heading)}**")
            if name not in without and self.applies(name):
                with column:
                    self.field(name)
        st.button(
            _("Back to plain {algorithm}").format(algorithm=ALGORITHM_TITLES[self.algorithm]),
            key=self.prefix + "reset",
            disabled=not self.changes,
            on_click=self.choose,
            args=(self.algorithm,),
        )

    def _read_options(self) -> Options:
        changes = {name: value for name in NAMES if (value := self._read(name)) is not None}
        if "criterion" in changes and changes["criterion"] not in self.choices("criterion"):
            url.refuse(self.prefix + "criterion")
            del changes["criterion"]
        try:
            return options_for(self.algorithm, **of_task(self.task) | changes)
        except DataError as error:
            url.refuse(*(self.prefix + name for name in NAMES), reason=error)
            return self.preset

    def _read(self, name: str) -> Any:
        if name == "class_weights":
            return url.get(self.prefix + name, None, lambda text: _weights(self._classes, text))
        if name == "positive":
            return url.get(self.prefix + name, None, self._parse_class)
        example = getattr(Options(), name)
        parse = int if name in WHOLE_NUMBERS else CHOICES.get(name, float)
        return url.get(self.prefix + name, None, url.flag if isinstance(example, bool) else parse)


def _classes_of(source: Source) -> tuple[str, ...]:
    return encode(source.target, source.frame[source.target], "categorical")[0].names


def _weights(classes: tuple[str, ...], text: str) -> Any:
    if text == "balanced":
        return text
    return dict(zip(classes, map(float, text.split(",")), strict=True))


def class_weights_of(source: Source, in_link: str) -> Any:
    return _weights(_classes_of(source), in_link)


def task_of(source: Source) -> str:
    """As `dtree fit` decides it. A link's task can only be about a column of numbers."""
    if kind_of(source.frame[source.target]) != "numeric":
        return source.usual_task
    usual = source.usual_task
    if source.could_be_either:
        if criterion := CRITERIA.get(url.get("criterion", "")):
            usual = TASKS[criterion.is_regression]
        elif url.get("algorithm", "") in ("id3", "c45"):
            usual = "classification"
    return url.get("task", usual, TASKS)


def start_afresh(task: str) -> None:
    """The other task's options have other criteria and other units."""
    url.put(**dict.fromkeys(NAMES), edits=None, tuned=None)
    if task == "regression":
        url.put(algorithm=None)


def of_task(task: str) -> dict[str, Any]:
    return {"criterion": "squared_error"} if task == "regression" else {}


def _usual() -> str:
    """A built-in table opens under the first algorithm that a course teaches, and any other as
    `dtree fit` would fit it."""
    return "id3" if url.get("dataset", "") in ("", *DATASETS) else DEFAULT_ALGORITHM
