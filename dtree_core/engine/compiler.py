"""One source, run two ways: as plain Python for small tables, compiled by Numba for large ones.

Compiling takes seconds, and even importing Numba takes longer than growing a textbook tree.
"""

import hashlib
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np

from dtree_core.base.locations import PACKAGE
from dtree_core.base.waiting import check_in
from dtree_core.engine import shelf

Function = TypeVar("Function", bound=Callable[..., Any])

# Work is counted in visits to a cell of the table. Plain Python does this many in about a second.
PLAIN_PYTHON_WORK = 500_000
WORTH_LOADING = PLAIN_PYTHON_WORK // 4
WORTH_COMPILING = 5 * PLAIN_PYTHON_WORK

_plain_work = 0.0
_lock = threading.Lock()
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
    """The kernel as it stands, or compiled if that is ready or worth waiting for.

    Small calls add up, so a job made of many, such as ten folds, soon runs compiled too.
    """
    global _plain_work
    check_in()
    if (compiled := _override.get()) is not None:
        return _compile(function) if compiled else function
    if getattr(_compiled.get(function), "signatures", None):  # none under NUMBA_DISABLE_JIT
        return cast(Function, _compiled[function])
    _plain_work += work
    if work >= WORTH_COMPILING or (_plain_work >= WORTH_LOADING and is_shelved(function)):
        return _compile(function)
    return function


@contextmanager
def always(compiled: bool = True) -> Iterator[None]:
    """Inside this block run every kernel compiled, or every kernel as plain Python."""
    token = _override.set(compiled)
    try:
        yield
    finally:
        _override.reset(token)


def is_shelved(function: Callable[..., Any]) -> bool:
    """Has this kernel been compiled before, so that it only needs loading?"""
    return bool(shelf.find(f"{edition()}/{function.__name__}-*"))


@cache
def edition() -> str:
    """Names everything that machine code depends on: our kernels, the compiler and the machine."""
    import numba
    from numba.core.registry import cpu_target

    patterns = "engine/*.py", "prune/*.py", "data/table.py", "criteria.py"
    paths = sorted(path for pattern in patterns for path in PACKAGE.glob(pattern))
    machine = cpu_target.target_context.codegen().magic_tuple()
    versions = numba.__version__, np.__version__, sys.implementation.cache_tag
    return _digest([path.read_bytes() for path in paths], machine, versions)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _compile(function: Function) -> Function:
    import numba

    def entry(*arguments: Any) -> Any:
        return function(*arguments)

    with _lock:
        if function not in _compiled:
            entry.__qualname__ = f"{function.__name__}_{edition()}"  # its name in machine code
            _compiled[function] = numba.njit(nogil=True)(entry)
            _compiled[function]._cache = _Shelved(function.__name__)
        return cast(Function, _compiled[function])


class _Shelved:
    """Takes the place of Numba's cache for one kernel. There is a file for each signature."""

    def __init__(self, name: str) -> None:
        self.cache_path = f"{edition()}/{name}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        from numba.core.compiler import CompileResult
        from numba.core.runtime import rtsys
        from numba.extending import register_jitable

        if contents := shelf.read(self._file_name(signature)):
            rtsys.initialize(context)
            return CompileResult._rebuild(context, *pickle.loads(contents))
        while _waiting:  # Numba is about to compile, so it needs to know the kernels
            waiting, settings = _waiting.pop()
            register_jitable(error_model="numpy", **settings)(waiting)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        from numba.core.serialize import dumps

        shelf.write(self._file_name(signature), dumps(result._reduce()))

    def _file_name(self, signature: Any) -> str:
        return f"{self.cache_path}-{_digest(str(signature))}.gz"
