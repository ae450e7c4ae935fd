"""Work on every core. NumPy and the compiled kernels let go of Python's lock while they run."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from numbers import Integral
from typing import TypeVar

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _, current_language, language
from dtree_core.base.waiting import check_in, checking_in_with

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
    can_start = threading.main_thread().is_alive()  # no pool starts once Python is on its way out
    if cells < CELLS_WORTH_THREADS or n_threads < 2 or not can_start:
        yield from map(work, items)
        return
    given_up, caller = threading.Event(), copy_context()

    def stop_with_the_caller() -> None:
        if given_up.is_set():  # as by Ctrl+C, which only the main thread hears
            raise CancelledError
        caller.copy().run(check_in)

    # An error in a thread speaks the caller's language too.
    with language(current_language()), checking_in_with(stop_with_the_caller):
        context = copy_context()
    context.run(_threads_left.set, _threads_left.get() // n_threads)
    pool = ThreadPoolExecutor(n_threads)
    try:
        yield from pool.map(lambda item: context.copy().run(work, item), items)
    finally:
        given_up.set()
        pool.shutdown(wait=False, cancel_futures=True)
