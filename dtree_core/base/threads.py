"""Work on every core. NumPy and the compiled kernels let go of Python's lock while they run."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from numbers import Integral
from typing import TypeVar

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, current_language, language

Item = TypeVar("Item")
Result = TypeVar("Result")

CELLS_WORTH_THREADS = 50_000  # below this the time goes to Python, which runs one thread at a time
CORES = min(os.cpu_count() or 1, 4)  # no more, as each thread may hold a copy of the table

# Work that is spread can spread again, to even out its parts, but not without end.
_threads_left: ContextVar[int] = ContextVar("threads left", default=2 * CORES)


@contextmanager
def at_most(threads: int | None) -> Iterator[None]:
    """Inside this block, use no more threads than that."""
    if threads is not None and (not isinstance(threads, Integral) or threads < 1):
        problem = _("threads must be a whole number, 1 or more, not {value}.")
        raise DataError(problem.format(value=repr(threads)))
    token = _threads_left.set(threads or _threads_left.get())
    try:
        yield
    finally:
        _threads_left.reset(token)


def spread(work: Callable[[Item], Result], items: Iterable[Item], cells: int) -> Iterator[Result]:
    """Like `map`, on several threads if each item's work goes over enough `cells`."""
    n_threads = min(CORES, _threads_left.get())
    if cells < CELLS_WORTH_THREADS or n_threads < 2:
        yield from map(work, items)
        return
    with language(current_language()):  # so that an error in a thread speaks it too
        context = copy_context()
    context.run(_threads_left.set, _threads_left.get() // n_threads)
    pool = ThreadPoolExecutor(n_threads)
    try:
        yield from pool.map(lambda item: context.copy().run(work, item), items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
