"""Long work checks in now and then, so that it can stop when nobody is waiting for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[], object] | None] = ContextVar("listener", default=None)


@contextmanager
def checking_in_with(listener: Callable[[], object]) -> Iterator[None]:
    """Work inside this block calls `listener` often, which can raise an exception to end it."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def check_in() -> None:
    if listener := _listener.get():
        listener()
