"""The visitor's own tables, each under a random key that means nothing in another browser."""

import secrets
from collections import Counter

import streamlit as st

from dtree_core.base.i18n import _
from dtree_core.data.notices import quoted, some
from dtree_core.data.source import Source
from pages.common import messages, visitor
from pages.common.visitor import notes
from pages.common.visitor.store import HOURS_KEPT, Held, without


def names() -> dict[str, str]:
    """By key. Tables of the same name are numbered."""
    titles: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for key, held in visitor.current().tables.items():
        title = held.name
        while title in titles.values():
            counts[held.name] += 1
            title = f"{held.name} ({counts[held.name] + 1})"
        titles[key] = title
    return titles


def get(key: str) -> Source | None:
    held = visitor.current().tables.get(key)
    if held is None:
        return None
    _in_use()[:] = [source := held.get()]
    return source


def is_in_browser(key: str) -> bool:
    held = visitor.current().tables.get(key)
    return bool(held and held.note)


def where_kept(key: str) -> str:
    if is_in_browser(key):
        return _("Kept in this browser. It does not travel with a link.")
    message = _("Kept for this browser for {hours} hours. It does not travel with a link.")
    return message.format(hours=HOURS_KEPT)


def key_for(source: Source) -> str:
    """A new key, unless the very same table is in the list already."""
    for key, held in visitor.current().tables.items():
        if held.name == source.name and held.contents == source.key:
            return key
    return f"own-{secrets.token_hex(4)}"


def put(key: str, source: Source, *, in_browser: bool = False, is_shared: bool = False) -> None:
    owner, held = visitor.current(), Held(source, is_shared=is_shared)
    if in_browser:
        held.note = notes.table_note(source, [*without(owner.tables, key).values()])
    _in_use()[:] = [source]
    if gone := owner.keep_table(key, held):
        message = _("To make room for this table, these were taken off your list: {names}.")
        messages.warn(message.format(names=some(map(quoted, gone))))
    visitor.has_grown()


def remove(key: str) -> None:
    owner = visitor.current()
    owner.tables = without(owner.tables, key)
    owner.edits = {name: text for name, text in owner.edits.items() if not name.startswith(key)}


def ticket_for(key: str, edits: str) -> str:
    """Edits quote their table's columns and values, so a link has only a ticket for them."""
    owner = visitor.current()
    known = (name for name, text in owner.edits.items() if name.startswith(key) and text == edits)
    name = next(known, key + secrets.token_hex(4))
    owner.keep_edits(name, edits)
    return name.removeprefix(key)


def edits_for(key: str, ticket: str) -> str | None:
    return visitor.current().edits.get(key + ticket)


@st.cache_resource(scope="session", show_spinner=False)
def _in_use() -> list[Source]:
    """Holds on to the table while this tab is open, so that it need not be unpacked each run."""
    return []
