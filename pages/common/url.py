"""Values that live in the URL, so that a link reopens the view. They also outlast a page switch.

    method = url.get("method", "holdout", ["holdout", "folds"])  # one of some stable keys
    k = url.get("k", 10, url.whole_number(2, 100))  # or parsed by any function
    url.put(method="folds", k=None)  # None removes a value

    st.selectbox(label, titles, format_func=titles.get, **url.bind("method", "holdout", titles))
    st.toggle(label, **url.bind("grid", False))  # a bool, int or float default gives the type

A bad value gets a message and gives way to the default. A value that only makes sense for one
table or tree says so with `about=`, and is forgotten when that changes.
Names belong to the current page, except those in SHARED, which has the name of every option
("seed" and "alpha" too). For a link to another page, use
`st.page_link("pages/entropy/page.py", query_params={"bag": "9,5"})`: the shared values go along,
unless the link names a `dataset`, when it is taken to describe the whole view.
"""

import json
import math
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from dtree_core.base.i18n import _, current_language
from dtree_core.options import Options
from pages.common import messages, streamlit_internals

T = TypeVar("T")
PREFERENCES = {"lang", "digits"}
SHARED = {"dataset", "id", "target", "ignore", "algorithm", "edits", *PREFERENCES, *vars(Options())}


@dataclass
class _Kept:
    page: str | None = None
    linked: Collection[str] = ()
    shared: dict[str, str] = field(default_factory=dict)
    pages: dict[str | None, dict[str, str]] = field(default_factory=dict)
    about: dict[tuple[str | None, str], Hashable] = field(default_factory=dict)

    def home(self, name: str) -> dict[str, str]:
        return self.shared if name in SHARED else self.pages.setdefault(self.page, {})


def _kept() -> _Kept:
    return st.session_state.setdefault("url", _Kept())


def arrive(page: str) -> None:
    """Called by the app on each run. The browser's URL lags behind fast clicks, so it is believed
    only on arrival at a page and after the Back button."""
    kept, went_back = _kept(), streamlit_internals.went_back()
    if page != kept.page or went_back:
        kept.page, given = page, st.query_params.to_dict()
        if "dataset" in given or went_back:
            kept.shared = {name: kept.shared[name] for name in PREFERENCES & kept.shared.keys()}
        kept.linked = tuple(given)
        if given:
            set_page_values({})
        for name, value in given.items():
            kept.home(name)[name] = value
    _publish()


def get(
    name: str,
    default: T,
    parse: Callable[[str], T] | Collection[T] | None = None,
    *,
    about: Hashable = None,
) -> T:
    """`parse` is the allowed values, or a function that raises ValueError."""
    kept = _kept()
    if kept.about.setdefault((kept.page, name), about) != about:
        kept.about[kept.page, name] = about
        put(**{name: None})
    text = kept.home(name).get(name)
    if text is None:
        return default
    try:
        return _parse(text, default, parse)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        message = _("The link's value “{value}” for “{name}” cannot be used, so it was ignored.")
        messages.warn(message.format(value=text[:60], name=name))
        put(**{name: None})
        return default


def put(**values: object) -> None:
    for name, value in values.items():
        if value is None:
            _kept().home(name).pop(name, None)
        else:
            _kept().home(name)[name] = _text(value)
    _publish()


def was_linked(name: str) -> bool:
    """Was this name in the link by which the visitor arrived at the current page?"""
    return name in _kept().linked


def page_values() -> dict[str, str]:
    return dict(_kept().pages.get(_kept().page, {}))


def set_page_values(values: Mapping[str, str], page: str | None = None) -> None:
    """Replace all the own values of a page, by default the current one, as a link would."""
    kept = _kept()
    page = page or kept.page
    kept.pages[page] = {name: value for name, value in values.items() if name not in SHARED}
    kept.about = {key: value for key, value in kept.about.items() if key[0] != page}


def bind(
    name: str,
    default: T,
    parse: Callable[[str], T] | Collection[T] | None = None,
    *,
    about: Hashable = None,
) -> dict[str, Any]:
    """The arguments that tie a widget to a value in the URL. Give the widget no default."""
    return tie(
        name,
        get(name, default, parse, about=about),
        lambda value: put(**{name: None if value == default else value}),
    )


def tie(name: str, value: T, on_change: Callable[[T], object]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and pass on what the visitor chooses."""
    key = f"{name}-{current_language()}"  # the browser knows a choice only by its label
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def from_json(text: str, kind: type) -> Any:
    """For parsers: the `list` or `dict` that a value spells."""
    value = json.loads(text)
    if not isinstance(value, kind):
        raise ValueError(text)
    json.dumps(value, ensure_ascii=False).encode()  # JSON allows half a letter, and a page does not
    return value


def flag(text: str) -> bool:
    return {"1": True, "true": True, "0": False, "false": False}[text.lower()]


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    return lambda text: _within(int(text), lowest, highest)


def number(lowest: float = -math.inf, highest: float = math.inf) -> Callable[[str], float]:
    return lambda text: _within(float(text), lowest, highest)


def _within(value: Any, lowest: float, highest: float) -> Any:
    if not (lowest <= value <= highest and math.isfinite(value)):
        raise ValueError(value)
    return value


def _parse(text: str, default: Any, parse: Any) -> Any:
    if callable(parse):
        return parse(text)
    if parse is not None:
        return {_text(choice): choice for choice in parse}[text]
    if isinstance(default, bool):
        return flag(text)
    if isinstance(default, float):
        return number()(text)
    return int(text) if isinstance(default, int) else text


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _publish() -> None:
    kept = _kept()
    values = kept.shared | kept.pages.get(kept.page, {})
    if values != st.query_params.to_dict():
        st.query_params.from_dict(values)
