"""What the server remembers of each browser: in memory only, and bounded in size and time.

Nothing here needs Streamlit. A visitor who is let go is let go whole; their browser's own copy
then brings back the small things, and names the uploads that are gone.
"""

import pickle
import secrets
import threading
import time
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import pyarrow as pa

from dtree_core.data.editing import read_again
from dtree_core.data.source import Origin, Source

HOURS_KEPT = 12  # since the last visit
MOST_BYTES = 600 * 2**20  # for all visitors together
MOST_TABLES = 20  # for each
MOST_ATTEMPTS = 50
MOST_EDIT_LETTERS = 100_000  # beyond the latest edits, for Back and Undo
MOST_TREES = 20  # pastes or uploads, for Back
MOST_TREE_LETTERS = 1_000_000  # beyond the latest
SECONDS_UNPACKED = 30
LARGE_BYTES = 100_000
_VISITOR_BYTES = 4096

T = TypeVar("T", Source, Origin)
TreeTexts = Mapping[str, str | bytes]  # files by their names, or one pasted text


class Held(Generic[T]):
    """A table or a file, which is packed small once it has lain unused for a while."""

    def __init__(self, value: T, *, is_shared: bool = False) -> None:
        """`is_shared` says that the server holds these cells anyway."""
        self.name: str = value.name
        self.contents: str = value.key if isinstance(value, Source) else secrets.token_hex(8)
        self.size: int = 0 if is_shared else _size(value)
        self.is_large = is_shared or self.size > LARGE_BYTES
        self.used = time.monotonic()
        self.note: dict[str, Any] | None = None  # the table as the browser keeps it, if it does
        self._unpacked: T | None = value
        self._in_use: weakref.ref[T] = weakref.ref(value)
        self._packed = b"", 0

    def get(self) -> T:
        """The same object for as long as anyone holds on to it."""
        self.used = time.monotonic()
        if (value := self._in_use()) is None:
            value = _with_cells(pickle.loads(pa.decompress(*self._packed, codec="zstd")))
            self._in_use = weakref.ref(value)
        return value

    def pack(self) -> None:
        if self.size and (value := self._unpacked) is not None:
            pickled = pickle.dumps(_without_cells(value))
            self._packed = pa.compress(pickled, "zstd").to_pybytes(), len(pickled)
            self.size, self._unpacked = len(self._packed[0]), None


def _size(value: Source | Origin) -> int:
    if isinstance(value, Origin):
        return len(value.file) if isinstance(value.file, bytes) else 0
    cells = int(value.frame.memory_usage(deep=True).sum())
    return cells + (_size(value.origin) if value.origin else 0)


def _without_cells(value: Any) -> Any:
    """Cells that can be read from their file again need not be kept as well."""
    if isinstance(value, Source) and value.origin and isinstance(value.origin.file, bytes):
        return replace(value, frame=value.frame.head(0).copy(), reading=None)
    return value


def _with_cells(value: Any) -> Any:
    if isinstance(value, Source) and value.origin and not value.reading:
        return read_again(value, value.origin)
    return value


@dataclass(eq=False)
class Visitor:
    """One browser, with all its tabs. As they share it, a dictionary is replaced, never changed."""

    tables: dict[str, Held[Source]] = field(default_factory=dict)
    files: dict[str, Held[Origin]] = field(default_factory=dict)  # test rows, cases to predict
    attempts: dict[str, dict[str, Any]] = field(default_factory=dict)  # the latest is last
    edits: dict[str, str] = field(default_factory=dict)  # by their table's key and a ticket
    trees: dict[str, TreeTexts] = field(default_factory=dict)  # to check, by their ticket
    homework_seed: int | None = None  # never in a link, as the key can be made from it
    stay: str = field(default_factory=lambda: secrets.token_hex(8))  # new when they were let go
    has_heard: bool = False  # has the browser handed in its own copy?
    seen: float = field(default_factory=time.monotonic)
    notes_size: int = 0

    @property
    def held(self) -> list[Held[Any]]:
        return [*self.tables.values(), *self.files.values()]

    @property
    def size(self) -> int:
        words = self.notes_size + sum(map(len, self.edits.values()))
        words += sum(map(letters_in, self.trees.values()))
        return _VISITOR_BYTES + words + sum(each.size for each in self.held)

    def keep_table(self, key: str, table: Held[Source]) -> list[str]:
        """Returns the names of the tables, unused for longest, that had to make room."""
        tables, gone = self.tables | {key: table}, []
        others = sorted(tables.keys() - {key}, key=lambda other: tables[other].used)

        def is_too_large() -> bool:
            return sum(each.size for each in tables.values()) > MOST_BYTES

        if others and is_too_large():
            for each in tables.values():
                each.pack()
        while others and (len(tables) > MOST_TABLES or is_too_large()):
            gone.append(tables.pop(others.pop(0)).name)
        self.tables = tables
        return gone

    def keep_attempt(self, key: str, attempt: dict[str, Any]) -> None:
        attempts = [*without(self.attempts, key).items(), (key, attempt)]
        self.attempts = dict(attempts[-MOST_ATTEMPTS:])

    def keep_edits(self, key: str, text: str) -> None:
        earlier = [*without(self.edits, key).items()]
        while sum(len(name + each) for name, each in earlier) > MOST_EDIT_LETTERS:
            del earlier[0]
        self.edits = dict(earlier) | {key: text}

    def keep_trees(self, ticket: str, texts: TreeTexts) -> None:
        earlier = [*without(self.trees, ticket).items()][1 - MOST_TREES :]
        while sum(letters_in(each) for _ticket, each in earlier) > MOST_TREE_LETTERS:
            del earlier[0]
        self.trees = dict(earlier) | {ticket: texts}


def letters_in(texts: TreeTexts) -> int:
    return sum(len(name) + len(text) for name, text in texts.items())


def without(entries: dict[str, Any], key: str) -> dict[str, Any]:
    return {other: entry for other, entry in entries.items() if other != key}


class Store:
    def __init__(self) -> None:
        self._visitors: dict[str, Visitor] = {}
        self._lock = threading.Lock()

    def visitor(self, name: str) -> Visitor:
        with self._lock:
            if name not in self._visitors:
                self._visitors[name] = Visitor()
            visitor = self._visitors[name]
            visitor.seen = time.monotonic()
            return visitor

    def forget(self, name: str) -> None:
        """Their browser's copy is not wanted back, even if it misses the word to delete it."""
        with self._lock:
            self._visitors[name] = Visitor(has_heard=True)

    def is_heavy(self, name: str) -> bool:
        """Has this visitor a table whose trees take much memory?"""
        visitor = self._visitors.get(name)
        return bool(visitor and any(held.is_large for held in visitor.held))

    def tidy(self) -> None:
        with self._lock:
            now, visitors = time.monotonic(), [*self._visitors.values()]
        is_full = sum(visitor.size for visitor in visitors) > MOST_BYTES / 6
        for held in (held for visitor in visitors for held in visitor.held):
            if is_full or now - held.used > SECONDS_UNPACKED:
                held.pack()
        with self._lock:
            # Those who hold the most and have been away the longest go first.
            order = sorted(
                self._visitors.items(), key=lambda item: item[1].size * (item[1].seen - now)
            )
            size = sum(visitor.size for _name, visitor in order)
            for name, visitor in order:
                is_in_the_way = size > MOST_BYTES and len(self._visitors) > 1
                if is_in_the_way or now - visitor.seen > HOURS_KEPT * 3600:
                    size -= self._visitors.pop(name).size
