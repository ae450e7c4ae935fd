"""One source, run two ways: as plain Python for small tables, compiled by Numba for large ones.

Compiling takes seconds, and even importing Numba takes longer than growing a textbook tree.
"""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, cast

from dtree_core.base.locations import PACKAGE

Function = TypeVar("Function", bound=Callable[..., Any])

# Work is counted in visits to a cell of the table. Plain Python does this many in about a second.
PLAIN_PYTHON_WORK = 500_000

lock = threading.RLock()
_waiting: list[tuple[Callable[..., Any], dict[str, bool]]] = []
_override: ContextVar[bool | None] = ContextVar("compiled", default=None)
_compiled: dict[Callable[..., Any], Any] = {}


def kernel(function: Function) -> Function:
    """Mark a function that compiled code may call. It may not create arrays.

    That spares Numba from counting references, which would cost more than the arithmetic.
    """
    _waiting.append((function, {"_nrt": False}))
    return function


def inline_kernel(function: Function) -> Function:
    """A kernel for inner loops, where a call would cost more than the work."""
    _waiting.append((function, {"_nrt": False, "forceinline": True}))
    return function


def allocating_kernel(function: Function) -> Function:
    _waiting.append((function, {"_nrt": True}))
    return function


def fastest(function: Function, work: float) -> Function:
    """The kernel as it stands, or compiled if that is ready or worth waiting for."""
    if (compiled := _override.get()) is not None:
        return _compile(function) if compiled else function
    if function in _compiled and _compiled[function].signatures:
        return cast(Function, _compiled[function])
    bearable = PLAIN_PYTHON_WORK / 10 if _compiled else PLAIN_PYTHON_WORK  # once Numba is loaded
    return function if work < bearable else _compile(function)


@contextmanager
def always(compiled: bool = True) -> Iterator[None]:
    """Inside this block run every kernel compiled, or every kernel as plain Python."""
    token = _override.set(compiled)
    try:
        yield
    finally:
        _override.reset(token)


def _compile(function: Function) -> Function:
    import numba
    from numba.extending import register_jitable

    def entry(*arguments: Any) -> Any:
        return function(*arguments)

    with lock:
        while _waiting:
            waiting, settings = _waiting.pop()
            register_jitable(error_model="numpy", **settings)(waiting)
        if function not in _compiled:
            # Numba names its cache files after the function, and misses edits to other files.
            entry.__qualname__ = f"{function.__name__}_{_source_digest()}"
            _compiled[function] = numba.njit(cache=True, nogil=True)(entry)
        return cast(Function, _compiled[function])


@cache
def _source_digest() -> str:
    patterns = "engine/*.py", "prune/*.py", "data/table.py", "criteria.py"
    paths = [path for pattern in patterns for path in PACKAGE.glob(pattern)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths))).hexdigest()[:12]
