"""An algorithm with some options changed, kept in the URL, and the widgets that change it.

The app's own settings are `AlgorithmChoice()`. A page that needs more gives each a prefix:

    right = AlgorithmChoice("right_", default="c45")  # ?right_algorithm=cart&right_max_depth=2
    right.algorithm_picker()
    with right.menu(_("Options")):
        right.form()
    model = state.fitted(source, right.options)
"""

from typing import Any, Final

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.catalogue import DATASETS
from dtree_core.options import (
    CHOICES,
    DEFAULT_ALGORITHM,
    FRACTIONS,
    PRESETS,
    WHOLE_NUMBERS,
    Options,
    options_for,
    without_unused,
)
from dtree_core.text.titles import ALGORITHM_TITLES, option_help, option_title, value_title
from pages.common import messages, url
from pages.common.widgets import switch

NAMES = tuple(vars(Options()))
_HEADINGS = {  # each group runs from this option to the next one named here
    "criterion": N_("Growing"),
    "average_gain_filter": N_("Rules of C4.5"),
    "pruning": N_("Cutting back"),
}


class AlgorithmChoice:
    """As the address had it when this was made. `choose` and `change` make a new address."""

    def __init__(self, prefix: str = "", default: str | None = None) -> None:
        self.prefix: Final = prefix
        self.default: Final = default
        self.algorithm: Final = url.get(prefix + "algorithm", default or _usual(), PRESETS)
        self.options: Final = self._read_options()

    @property
    def changes(self) -> dict[str, Any]:
        """For `fit(frame, algorithm=settings.algorithm, **settings.changes)`."""
        return self.options.changes_from(PRESETS[self.algorithm])

    @property
    def title(self) -> str:
        name = ALGORITHM_TITLES[self.algorithm]
        return _("{algorithm}, changed").format(algorithm=name) if self.changes else name

    def choose(self, algorithm: str, **changes: Any) -> None:
        """Start afresh from a preset."""
        changes = options_for(algorithm, **changes).changes_from(PRESETS[algorithm])
        values = dict.fromkeys(NAMES) | changes | {"algorithm": algorithm}
        url.put(**{self.prefix + name: value for name, value in values.items()})

    def change(self, name: str, value: Any) -> None:
        """Change one option, and drop the settings that then have no effect."""
        latest = AlgorithmChoice(self.prefix, self.default)
        changes = latest.changes | {name: value}
        if name == "criterion":
            changes.pop("threshold_penalty", None)
        try:
            self.choose(latest.algorithm, **without_unused(latest.algorithm, changes))
        except DataError as error:
            messages.warn(error)

    def algorithm_picker(self, **layout: Any) -> None:
        tie = url.tie(self.prefix + "algorithm", self.algorithm, self.choose)
        switch(_("Algorithm"), ALGORITHM_TITLES, **tie, **layout)

    def field(self, name: str, **layout: Any) -> None:
        """The widget for one option. Each may be on the page only once."""
        value = getattr(self.options, name)
        layout |= url.tie(self.prefix + name, value, lambda value: self.change(name, value))
        layout |= {"label": option_title(name), "help": option_help(name)}
        if name in CHOICES:
            titles = {choice: value_title(choice) for choice in CHOICES[name]}
            st.selectbox(options=titles, format_func=titles.__getitem__, filter_mode=None, **layout)
        elif isinstance(value, bool):
            disabled = name == "threshold_penalty" and not self.options.measures_bits
            st.toggle(disabled=disabled, wrap=True, **layout)
        elif name in ("max_depth", "max_leaves"):
            st.number_input(
                min_value=int(name == "max_leaves"), value=None, placeholder=_("No limit"), **layout
            )
        elif name in WHOLE_NUMBERS:
            st.number_input(min_value=0, **layout)
        else:
            step = 0.05 if name in FRACTIONS else 1.0 if name in ("min_leaf", "min_split") else 0.01
            st.number_input(min_value=0.0, step=step, format="%g", **layout)

    def menu(self, label: str, **style: Any) -> Any:
        """A popover for the form. A new label would close it, so that waits until it is closed."""
        key = f"{self.prefix or 'options-'}menu"
        if st.session_state.get(key):
            label = st.session_state.get(f"{key}-label", label)
        st.session_state[f"{key}-label"] = label
        return st.popover(label, icon=":material/tune:", key=key, on_change="rerun", **style)

    def form(self, without: tuple[str, ...] = ()) -> None:
        """Every option that has an effect, in three columns."""
        columns = iter(st.columns(len(_HEADINGS), gap="medium"))
        for name in NAMES:
            if name in _HEADINGS:
                column = next(columns)
                column.markdown(f"**{_(_HEADINGS[name])}**")
            if name not in without and self.options.uses(name):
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
        try:
            return options_for(self.algorithm, **changes)
        except DataError as error:
            url.refuse(*(self.prefix + name for name in NAMES), reason=error)
            return PRESETS[self.algorithm]

    def _read(self, name: str) -> Any:
        example = getattr(Options(), name)
        parse = int if name in WHOLE_NUMBERS else CHOICES.get(name, float)
        return url.get(self.prefix + name, None, url.flag if isinstance(example, bool) else parse)


def _usual() -> str:
    """A built-in table opens under the first algorithm that a course teaches, and any other as
    `dtree fit` would fit it."""
    return "id3" if url.get("dataset", "") in ("", *DATASETS) else DEFAULT_ALGORITHM
