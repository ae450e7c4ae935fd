"""Translations, from the gettext catalogues in `locales/`.

Write `_("{count} rows").format(count=n)`: whole sentences with named fields.
"""

import gettext
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from dtree_core.base.errors import DataError
from dtree_core.base.locations import PACKAGE

LANGUAGES = {"en": "English", "zh": "中文"}

_chosen: ContextVar[str | None] = ContextVar("language", default=None)
_ambient: Callable[[], str] = lambda: "en"  # noqa: E731


def follow(ask: Callable[[], str]) -> None:
    """Outside `language` blocks, speak what `ask` returns. The app asks the visitor's session."""
    global _ambient
    _ambient = ask


def current_language() -> str:
    return _chosen.get() or _ambient()


@contextmanager
def language(code: str) -> Iterator[None]:
    """Write all text inside this block in one language."""
    if code not in LANGUAGES:
        raise DataError(f"The language must be one of {', '.join(LANGUAGES)}, not {code!r}.")
    token = _chosen.set(code)
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (PACKAGE / "locales" / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source, locale=code))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str) -> str:
    return _translations(current_language()).gettext(message)


def ngettext(singular: str, plural: str, count: float) -> str:
    return _translations(current_language()).ngettext(singular, plural, 1 if count == 1 else 2)


def N_(message: str) -> str:
    """Mark a constant for translation. Pass it through `_` when it is shown."""
    return message


def listed(items: list[str]) -> str:
    """
    >>> listed(["Outlook", "Wind", "Day"])
    'Outlook, Wind and Day'
    """
    if len(items) < 2:
        return "".join(items)
    return _("{others} and {last}").format(others=_(", ").join(items[:-1]), last=items[-1])
