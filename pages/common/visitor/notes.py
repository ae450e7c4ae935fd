"""The browser's own copy of a visitor's small things, as JSON: typed tables, trees and attempts.

It comes back from outside, so a table in it is written and checked as in a lesson file.
"""

import json
import re
from dataclasses import replace
from typing import Any

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import LANGUAGES
from dtree_core.data.source import Source
from dtree_core.lesson import read_table_fields, table_fields
from dtree_core.teach.spec import SEEDS
from pages.common.visitor.store import MOST_ATTEMPTS, MOST_TABLES, MOST_TREES, Held, Visitor

MOST_CELLS = 50_000  # the largest table that can be edited
MOST_LETTERS = 2_000_000  # browsers keep about 2,500,000 for a site
MOST_PASTED_LETTERS = 100_000  # of trees
TABLE_KEY = re.compile(r"own-[0-9a-f]{8}")
_UNREADABLE = DataError, LookupError, TypeError, ValueError, AttributeError, RecursionError


def table_note(source: Source, others: list[Held[Source]]) -> dict[str, Any] | None:
    """None if the browser has no room for it beside the others."""
    if source.frame.size > MOST_CELLS:
        return None
    note = table_fields(source) | {"typed": source.typed, "is_settled": source.is_settled}
    letters = len(_json([note, *(other.note for other in others)]))
    return note if letters < 0.75 * MOST_LETTERS else None  # the rest is for attempts


def written(visitor: Visitor) -> str:
    """Of an upload, only the name: to say which is gone, should the server lose it."""
    tables = {key: held.note for key, held in visitor.tables.items() if held.note}
    notes = {
        "tables": tables,
        "edits": {key: text for key, text in visitor.edits.items() if key.startswith((*tables,))},
        "uploads": [held.name for held in visitor.held if held.size and not held.note],
        "attempts": visitor.attempts,
        "trees": _pasted_trees(visitor),
    }
    text = _json(notes) if any(notes.values()) else ""
    visitor.notes_size = len(text)
    return text


def _pasted_trees(visitor: Visitor) -> dict[str, str]:
    """The latest that there is room for."""
    kept, room = {}, MOST_PASTED_LETTERS
    for ticket, texts in reversed(visitor.trees.items()):
        if isinstance(text := texts.get(""), str) and len(text) <= room:
            kept[ticket], room = text, room - len(text)
    return dict(reversed(kept.items()))


def restore(visitor: Visitor, text: Any) -> list[str] | None:
    """Returns the names of the uploads that are gone, or None if some of the copy is damaged."""
    try:
        if len(text) > 2 * MOST_LETTERS:
            raise ValueError
        notes = json.loads(text)
        _json(notes).encode()  # JSON allows half a letter, and a page does not
        tables, attempts = [*notes["tables"].items()], [*notes["attempts"].items()]
        edits, trees = [*notes.get("edits", {}).items()], [*notes.get("trees", {}).items()]
        uploads = [str(name) for name in notes["uploads"][: 2 * MOST_TABLES]]
    except _UNREADABLE:
        return None
    is_whole = True
    for put_back, entries in (
        (_put_back_table, tables[-MOST_TABLES:]),
        (_put_back_edits, edits[-MOST_ATTEMPTS:]),
        (_put_back_tree, trees[-MOST_TREES:]),
        (_put_back_attempt, attempts[-MOST_ATTEMPTS:]),
    ):
        for key, note in entries:
            try:
                put_back(visitor, key, note)
            except _UNREADABLE:  # one damaged entry does not cost the others
                is_whole = False
    here = {held.name for held in visitor.held}
    return [name for name in uploads if name not in here] if is_whole else None


def _put_back_table(visitor: Visitor, key: str, note: Any) -> None:
    source = read_table_fields(note)
    typed = tuple((str(name), int(row), str(text)) for name, row, text in note["typed"])
    if not TABLE_KEY.fullmatch(key) or not all(
        name in source.frame and 0 <= row < len(source.frame) for name, row, _text in typed
    ):
        raise ValueError(key)
    if key not in visitor.tables:
        source = replace(source, typed=typed, is_settled=bool(note["is_settled"]))
        held = Held(source)
        held.note = table_note(source, [*visitor.tables.values()])
        visitor.keep_table(key, held)


def _put_back_edits(visitor: Visitor, key: str, text: Any) -> None:
    """They are checked when a link asks for them."""
    visitor.keep_edits(key, str(text))


def _put_back_tree(visitor: Visitor, ticket: str, text: Any) -> None:
    visitor.keep_trees(ticket, {"": str(text)})


def _put_back_attempt(visitor: Visitor, key: str, note: Any) -> None:
    """The moves themselves are checked when they are played again."""
    language, seed, moves = note["language"], note["seed"], [*map(list, note["moves"])]
    if language not in LANGUAGES or not (seed is None or (type(seed) is int and seed in SEEDS)):
        raise ValueError(key)
    if key not in visitor.attempts:
        visitor.keep_attempt(key, {"language": language, "seed": seed, "moves": moves})


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
