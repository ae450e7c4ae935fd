"""A file of further rows for the table in use: test rows, or cases to predict.

It is the visitor's own even when the table is built in, so work on it goes in its own cache.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.base.recent import Recent
from dtree_core.data.read import Reading, read
from dtree_core.data.reading.settings import SettingError
from dtree_core.data.source import Origin, Source
from dtree_core.text import escape
from pages.common import visitor
from pages.common.uploader import drop_zone
from pages.common.visitor.store import Held, without
from pages.data.reading import settings_form

T = TypeVar("T")
_SPELLING = ("decimal", "day_first", "merge_spellings", "missing")


@dataclass(frozen=True)
class SecondFile:
    role: str
    name: str
    data: bytes = field(repr=False)
    settings: Mapping[str, Any]  # the visitor's, for this file
    key: str
    _results: Recent = field(default_factory=lambda: Recent(8))

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        def work() -> T:
            with st.spinner(_("Working through the file…"), show_time=True):
                return compute()

        return self._results.get(key, work)

    def reading(self, source: Source, bar: DeltaGenerator) -> Reading | None:
        """With the table's kinds and spellings. None, after saying why, if it cannot be read."""
        given = source.origin.settings if source.origin else {}
        settings = {name: given[name] for name in _SPELLING if name in given} | {**self.settings}
        origin = Origin(self.name, self.data, settings)
        read_again = partial(_read_again, self.role)
        try:
            found = self.cached(
                source.key,
                lambda: read(self.data, self.name, source.frame, source.target, **settings),
            )
        except DataError as error:
            st.error(escape.markdown(f"{self.name}: {error}"))
            if isinstance(error, SettingError) or self.settings:
                asked = getattr(error, "setting", "")
                settings_form(self.role, origin, None, read_again, asked)
            return None
        title = _("How the file was read")
        menu = bar.popover(title, icon=":material/tune:", key=f"{self.role}-how-read")
        with menu, st.container(width=460):
            settings_form(self.role, origin, found, read_again)
        return found


def _read_again(role: str, changes: dict[str, Any]) -> None:
    """Streamlit keeps a widget's callback for good, so this one must not hold the file."""
    if held := visitor.current().files.get(role):
        keep(role, held.get().with_settings(**changes))


def kept(role: str) -> SecondFile | None:
    """The file is kept for the browser; the work on it, only while this tab is open."""
    held, in_use = visitor.current().files.get(role), _in_use()
    if held is None:
        in_use.pop(role, None)
    elif role not in in_use or in_use[role].key != held.contents:
        origin = held.get()
        assert isinstance(origin.file, bytes)
        in_use[role] = SecondFile(role, origin.name, origin.file, origin.settings, held.contents)
    return in_use.get(role)


@st.cache_resource(scope="session", show_spinner=False)
def _in_use() -> dict[str, SecondFile]:
    return {}


def keep(role: str, origin: Origin | None) -> None:
    owner = visitor.current()
    owner.files = owner.files | {role: Held(origin)} if origin else without(owner.files, role)
    visitor.has_grown()


def uploader(role: str, label: str, stand_in: str | None = None) -> None:
    """A drop zone, which folds into a button once there is a file or a `stand_in` for one."""
    file = kept(role)
    key = f"{role}-upload-{file and file.key}"  # a new key empties the widget
    receive = partial(keep, role)
    name = file.name if file else stand_in
    if name is None:
        drop_zone(label, key, receive, lessons=False)
        return
    with st.popover(escape.markdown(name), icon=":material/upload:", key=f"{key}-menu"):
        drop_zone(label, key, receive, lessons=False, width=380)
        if file and st.button(_("Forget this file")):
            keep(role, None)
            st.rerun()  # only a run of the whole page lets go of the file's downloads


def show_notices(reading: Reading, *others: str) -> None:
    if texts := [text for text in (*map(str, reading.notices), *others) if text]:
        with st.container(key="file-notices", gap=None):
            for text in texts:
                st.caption(escape.markdown(text))
