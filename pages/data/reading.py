"""How the file was read, with a widget to change each part of it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.editing import read_again
from dtree_core.data.read import Reading, sheets_of
from dtree_core.data.reading.settings import MISSING, SettingError
from dtree_core.data.source import Origin, Source, from_origin
from dtree_core.text import escape
from pages.common import url
from pages.data import changes

MOST_NOTICES = 50
AUTOMATIC = "automatic"
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK / GB18030",
    "cp1252": "Windows-1252",
    "big5hkscs": "Big5",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac-roman": "Mac Roman",
}
CHOICES: dict[str, tuple[str, Mapping[Any, str]]] = {
    "delimiter": (
        N_("Delimiter"),
        {
            "comma": N_("Commas"),
            "semicolon": N_("Semicolons"),
            "tab": N_("Tabs"),
            "spaces": N_("Spaces"),
            "aligned": N_("Two or more spaces"),
            "full-width-comma": N_("Full-width commas"),
            "full-width-semicolon": N_("Full-width semicolons"),
            "bar": N_("Vertical bars"),
            "enumeration-comma": N_("Enumeration commas"),
        },
    ),
    "header": (N_("First row"), {True: N_("Column names"), False: N_("A row of data")}),
    "decimal": (N_("Decimal mark"), {".": N_("Point: 1,234.5"), ",": N_("Comma: 1.234,5")}),
    "day_first": (N_("Dates like 01/02/2024"), {True: N_("Day first"), False: N_("Month first")}),
    "merge_spellings": (N_("Yes, yes and YES"), {True: N_("One value"), False: N_("Kept apart")}),
}


def try_reading(origin: Origin, before: Source | None = None, is_typed: bool = False) -> None:
    """A file that a setting might put right is kept, so that the visitor can try one."""
    st.session_state.pop("unread", None)
    try:
        with st.spinner(_("Reading the table…"), show_time=True):
            if before:
                changes.use(read_again(before, origin))
            else:
                changes.add(from_origin(origin), is_typed=is_typed)
    except DataError as error:
        if isinstance(error, SettingError) or origin.settings:
            st.session_state["unread"] = origin, str(error), before, is_typed
        else:
            st.session_state["data_problem"] = f"{origin.name}: {error}"


def show_unread_file() -> None:
    if "unread" not in st.session_state:
        return
    origin, problem, before, is_typed = st.session_state["unread"]
    with st.container(border=True, key="unread-file"):
        st.error(escape.markdown(f"{origin.name}: {problem}"))
        settings_form("unread", origin, None, _rereader(origin, before, is_typed))
        st.button(_("Give up on this file"), on_click=st.session_state.pop, args=("unread", None))


def show_notices(source: Source) -> None:
    notices = [] if source.dataset else source.notices
    for of_reading, show in ((True, st.warning), (False, st.info)):
        lines = [escape.markdown(n) for n in notices if (n in source.reading_notices) == of_reading]
        if lines:
            with st.container(key=f"notices-{of_reading}"):
                show("  \n".join(lines[:MOST_NOTICES] + ["…"] * (len(lines) > MOST_NOTICES)))


def how_it_was_read(source: Source) -> None:
    if source.origin and source.reading and "unread" not in st.session_state:
        with st.expander(_("How the file was read"), key="how-read", icon=":material/tune:"):
            settings_form("read", source.origin, source.reading, _rereader(source.origin, source))


def _rereader(origin: Origin, *details: Any) -> Callable[[dict[str, Any]], None]:
    return lambda changes: try_reading(origin.with_settings(**changes), *details)


def settings_form(
    key: str,
    origin: Origin,
    found: Reading | None,
    reread: Callable[[dict[str, Any]], None],
    first: str = "",
) -> None:
    """Each widget shows what was used. Where nothing was decided, it shows Automatic.

    `reread` gets the settings that changed. `first` is the setting that a refusal asked for.
    """
    used = vars(found.settings) if found else origin.settings
    sheets = found.sheets if found else sheets_of(origin.file)

    def tie(name: str, shown: Any, parse: Callable[[Any], Any] = lambda value: value) -> dict:
        def change(value: Any) -> None:
            wanted = {name: None if value == AUTOMATIC else parse(value)}
            if name in ("sheet", "encoding", "delimiter", "header", "skip_rows"):
                wanted["kinds"] = None  # the columns may get other names
            reread(wanted)

        return url.tie(f"{key}-{name}", shown, change) | {"width": 210}

    def choose(name: str, label: str, titles: dict[Any, str], shown: Any = None) -> None:
        shown = used.get(name) if shown is None else shown
        shown = AUTOMATIC if shown is None else shown
        titles = {AUTOMATIC: _("Automatic")} | titles
        titles.setdefault(shown, str(shown))
        st.selectbox(label, titles, format_func=titles.__getitem__, **tie(name, shown))

    with st.container(horizontal=True, gap="small"):
        if sheets:
            choose("sheet", _("Sheet"), {name: name for name in sheets})
        else:
            choose("encoding", _("Encoding"), ENCODINGS, _family(used.get("encoding")))
        if found and found.format == "arff":  # it declares the rest itself
            return
        for name, (label, titles) in sorted(CHOICES.items(), key=lambda item: item[0] != first):
            if name != "delimiter" or not sheets:
                choose(name, _(label), {value: _(title) for value, title in titles.items()})
        for name, label in (
            ("skip_rows", _("Lines to skip above")),
            ("skip_footer", _("Rows to skip below")),
        ):
            st.number_input(
                label,
                min_value=0,
                value=None,
                placeholder=_("Automatic"),
                **tie(name, used.get(name)),
            )
        missing = used.get("missing")
        st.text_input(
            _("Words for missing"),
            help=_("Put spaces between them. An empty cell is always missing."),
            **tie("missing", " ".join(MISSING if missing is None else missing), str.split),
        )


def _family(encoding: str | None) -> str | None:
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding
