"""Bounded caches. Work on built-in tables is shared; work on users' data stays in their session.

    scores = cached(source, ("folds", options, k), lambda: cross_validate(...), _("Testing…"))

Results are shared, not copied: never change one. If it holds words, put the language in the key.
"""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from copy import copy
from typing import TypeVar

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import current_language
from dtree_core.base.recent import Recent
from dtree_core.base.threads import CORES, at_most
from dtree_core.base.waiting import checking_in_with
from dtree_core.data.source import Source
from pages.common.streamlit_internals import count_tabs, stopper

T = TypeVar("T")
FEW_TABS = 3  # as one person may have


_shared = Recent(1024)


def cached(
    source: Source,
    key: Hashable,
    compute: Callable[[], T],
    progress: str = "",
    is_own: bool = False,
) -> T:
    """`progress` is shown, with a clock, if the work takes more than a moment. `is_own` is for
    work on something of the visitor's, even if the table is built in.

    The work stops if the visitor leaves. A refusal is remembered, as it can take as long.
    """
    store = _store(source, is_own)

    def work() -> T:
        refusals: dict[Hashable, DataError] = store.get("refusals", dict)
        if (asked := (source.key, key, current_language())) in refusals:
            raise copy(refusals[asked])
        spinner = st.spinner(progress, show_time=True) if progress else nullcontext()
        try:
            with spinner, checking_in_with(stopper()), at_most(_threads_to_spare()):
                return compute()
        except DataError as error:
            if len(refusals) >= store.size:
                refusals.clear()
            refusals[asked] = copy(error)  # without the traceback, which holds all the work
            raise

    return store.get((source.key, key), work)


def _threads_to_spare() -> int | None:
    """While a class is connected, one core is left for its steps."""
    return max(CORES - 1, 1) if count_tabs() > FEW_TABS else None


def forget_own() -> None:
    _own.clear()


def _store(source: Source, is_own: bool) -> Recent:
    if source.dataset and not is_own:
        return _shared
    return _own(64 if source.frame.size < 500_000 else 16)


@st.cache_resource(scope="session", show_spinner=False)  # let go as soon as the visitor leaves
def _own(size: int) -> Recent:
    return Recent(size)
