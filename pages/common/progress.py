"""A progress bar that appears only if the work takes more than a moment."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

SECONDS_BETWEEN = 0.25


@contextmanager
def progress_bar(text: str) -> Iterator[Callable[[int, int], None]]:
    """`text` may name `done` and `total`. Each report also lets Streamlit stop the run."""
    place, told = None, time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal place, told
        if time.monotonic() - told > SECONDS_BETWEEN:
            place, told = place or st.empty(), time.monotonic()
            place.progress(done / total, text.format(done=done, total=total))

    yield report
    if place:
        place.empty()
