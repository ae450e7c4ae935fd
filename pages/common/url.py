"""The view is an address: a page and the values in its link, so that a link reopens the view.

    method = url.get("method", "holdout", ["holdout", "folds"])  # one of some stable keys
    k = url.get("k", 10, url.whole_number(2, 100))  # or parsed by any function
    url.put(method="folds", k=None)  # None removes a value

    st.selectbox(label, titles, format_func=titles.get, **url.bind("method", "holdout", titles))
    st.toggle(label, **url.bind("grid", False))  # a bool, int or float default gives the type

`arrive` reads the address bar as a run starts, and `one_run` writes it as the run ends. In between,
`get` only reads, and `put` swaps the address for another without telling the browser. So an action
is one history entry, however many values it changes. Whatever else changes the link, such as
filling in or correcting the one that the visitor came by, replaces the entry.

A bad value gets a message and gives way to the default. A value that only makes sense for one
table or tree says so with `about=`, and is forgotten when that changes.
Names belong to the current page, except those in SHARED, which has the name of every option
("seed" and "alpha" too). For a link to another page, use
`st.page_link("pages/entropy/page.py", query_params={"bag": "9,5"})`: the shared values go along,
unless the link names a `dataset`, when it is taken to describe the whole view.
"""

import json
import math
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from dtree_core.base.i18n import _, current_language
from dtree_core.options import Options
from pages.common import address_bar, streamlit_internals

T = TypeVar("T")
LANGUAGE = "lang"  # it belongs to the visitor and not to a view, so Back leaves it alone
PREFERENCES = {LANGUAGE, "digits", "figures"}
TABLE = {"dataset", "id", "target", "ignore", "weights", "roles", "member"}
TREE = {*TABLE, "algorithm", *vars(Options()), "task", "edits", "tuned"}
SHARED = TREE | PREFERENCES
INSTEAD_OF = "instead_of"  # the visitor's own tree, as a query, while another stands in for it
_is_drawing = ContextVar("is_drawing", default=False)  # callbacks run before the drawing starts


@dataclass(frozen=True)
class Address:
    page: str
    values: Mapping[str, str]

    def changed(self, changes: Mapping[str, str | None]) -> "Address":
        merged = {**self.values, **changes}
        values = {name: text for name, text in merged.items() if text is not None}
        return Address(self.page, MappingProxyType(values))

    def only(self, names: Collection[str]) -> dict[str, str]:
        return {name: text for name, text in self.values.items() if name in names}

    def without(self, names: Collection[str]) -> dict[str, str]:
        return {name: text for name, text in self.values.items() if name not in names}

    @property
    def shared(self) -> dict[str, str]:
        """What goes along to another page."""
        return self.only(PREFERENCES) | (self.set_aside or self.only(TREE))

    @property
    def set_aside(self) -> dict[str, str]:
        return Address(self.page, dict(parse_qsl(self.values.get(INSTEAD_OF, "")))).only(TREE)


@dataclass
class _Tab:
    """What one browser tab is looking at, and how it got there."""

    address: Address = field(default_factory=lambda: Address("", {}))
    entry: Address = field(default_factory=lambda: Address("", {}))  # as last written
    replaces: bool = False  # the address completes the current entry, and needs none of its own
    gesture: Hashable = None
    path: str = ""
    linked: Collection[str] = ()
    left_at: dict[str, dict[str, str]] = field(default_factory=dict)  # other pages' own values
    about: dict[tuple[str, str], Hashable] = field(default_factory=dict)
    unusable: set[str] = field(default_factory=set)
    reasons: list[str] = field(default_factory=list)
    # The browser lags behind fast clicks, so it may still report any of these.
    echoes: deque[Mapping[str, str]] = field(default_factory=lambda: deque(maxlen=100))


def _tab() -> _Tab:
    return st.session_state.setdefault("url", _Tab())


def arrive(page: str, path: str) -> None:
    """Called by the app as each full run starts, with the page's name and its path in a link."""
    tab, link = _tab(), Address(page, address_bar.read())
    went_back, last = streamlit_internals.went_back(), tab.address
    if page == last.page and not went_back and link.values in tab.echoes:
        return
    tab.left_at[last.page] = last.without(SHARED)
    if went_back:
        values = link.without({LANGUAGE}) | last.only({LANGUAGE})
    elif link.values:
        values = last.only(PREFERENCES) if "dataset" in link.values else last.shared
        values |= link.values
    else:
        values = _by_the_menu(tab, page)
    if went_back or link.values:
        _forget_subjects(page)
    tab.address = tab.entry = Address(page, MappingProxyType(values))
    tab.replaces, tab.linked, tab.unusable = True, tuple(link.values), set()
    tab.echoes.clear()
    tab.echoes += link.values, values
    tab.path = path
    if last.page not in ("", page) and not went_back:
        # At once, as the menu's entry names only the page, and they may leave before it is drawn.
        address_bar.enter_page(path, values)


def _by_the_menu(tab: _Tab, page: str) -> dict[str, str]:
    address = Address(page, tab.address.shared | tab.left_at.get(page, {}))
    is_as_left = address.only(TREE) == address.set_aside
    return address.without(() if is_as_left else {INSTEAD_OF})


@contextmanager
def one_run() -> Iterator[None]:
    """Around a page or a fragment. A run that is cut short leaves the writing to the next."""
    is_outermost, token = not _is_drawing.get(), _is_drawing.set(True)
    try:
        yield
    finally:
        _is_drawing.reset(token)
    if is_outermost:
        _write(_tab())


def switch_page(page: st.Page, name: str) -> None:
    """Go to another page from Python, within the entry of the action that asked for it."""
    tab = _tab()
    address_bar.switch_page(page, _by_the_menu(tab, name), replace=tab.replaces)


def part_of(gesture: Hashable) -> None:
    """In a callback, after `put`. The changes that one gesture makes in a row share an entry."""
    tab = _tab()
    tab.replaces |= gesture is not None and gesture == tab.gesture
    tab.gesture = gesture


def _write(tab: _Tab) -> None:
    is_action = tab.address.without({LANGUAGE}) != tab.entry.without({LANGUAGE})
    tab.address = tab.address.changed(dict.fromkeys(tab.unusable))
    tab.entry, tab.unusable = tab.address, set()
    if is_action and not tab.replaces:
        address_bar.add_entry(tab.address.values)
    elif tab.replaces or tab.address.values != address_bar.read():
        address_bar.replace_entry(tab.path, tab.address.values)
    if tab.address.values not in tab.echoes:
        tab.echoes.append(tab.address.values)
    tab.replaces = False


def get(
    name: str,
    default: T,
    parse: Callable[[str], T] | Collection[T] | None = None,
    *,
    about: Hashable = None,
) -> T:
    """`parse` is the allowed values, or a function that raises ValueError."""
    tab = _tab()
    text, key = tab.address.values.get(name), (tab.address.page, name)
    if tab.about.get(key, about) != about:
        refuse(name)
    tab.about[key] = about
    if text is None or name in tab.unusable:
        return default
    try:
        return _parse(text, default, parse)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        message = _("The link's value “{value}” for “{name}” cannot be used, so it was ignored.")
        refuse(name, reason=message.format(value=text[:60], name=name))
        return default


def refuse(*names: str, reason: object = "") -> None:
    """These values cannot be used: they read as missing, and stay out of the link when it is
    written. The visitor is told the `reason`, if there is one."""
    tab = _tab()
    tab.unusable.update(names)
    if reason:
        tab.reasons.append(str(reason))


def refusals() -> list[str]:
    """The reasons that the visitor has not been told yet."""
    tab = _tab()
    reasons, tab.reasons = tab.reasons, []
    return reasons


def put(**values: object) -> None:
    tab = _tab()
    texts = {name: None if value is None else _text(value) for name, value in values.items()}
    if tab.address.changed(texts).only(TREE) != tab.address.only(TREE):
        texts.setdefault(INSTEAD_OF, None)
    tab.address = tab.address.changed(texts)
    tab.unusable -= values.keys()
    if not _is_drawing.get():  # the visitor has acted, perhaps before their arrival was drawn
        tab.replaces = False


def stand_in(**values: object) -> None:
    """Change the tree for this page alone. If the visitor changes it further, it is theirs."""
    put(**values, **{INSTEAD_OF: urlencode(_tab().address.only(TREE))})


def was_linked(name: str) -> bool:
    """Was this name in the link by which the visitor arrived at the current page?"""
    return name in _tab().linked


def is_first_visit() -> bool:
    """Is this the run in which the visitor first sees the current page?"""
    tab = _tab()
    return tab.replaces and tab.address.page not in tab.left_at


def tree_values() -> dict[str, str]:
    return _tab().address.only(TREE)


def page_values() -> dict[str, str]:
    tab = _tab()
    return tab.address.without({*SHARED, INSTEAD_OF, *tab.unusable})


def set_page_values(values: Mapping[str, str], page: str | None = None) -> None:
    """Replace all the own values of a page, by default the current one, as a link would."""
    tab = _tab()
    page = page or tab.address.page
    own = Address(page, values).without(SHARED)
    if page == tab.address.page:
        put(**dict.fromkeys(tab.address.without(SHARED)) | own)
    else:
        tab.left_at[page] = own
    _forget_subjects(page)


def _forget_subjects(page: str) -> None:
    """A link's values are about whatever the link shows."""
    tab = _tab()
    tab.about = {key: subject for key, subject in tab.about.items() if key[0] != page}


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
