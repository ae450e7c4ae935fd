"""Bytes to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import chardet

from dtree_core.data.notices import quoted
from dtree_core.data.reading.settings import Report, SettingError
from dtree_core.errors import DataError
from dtree_core.i18n import N_, _

# Among all the encodings there are, a small table gives too little to go on.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_LIKELY = (*_UNICODE, "gb18030", "cp1252", "big5hkscs", "cp932")


@contextmanager
def open_text(data: bytes, report: Report) -> Iterator[io.TextIOWrapper]:
    named, whole = report.settings.encoding, len(data) + 1
    encoding = (
        named
        or chardet.detect(data, max_bytes=whole, include_encodings=_LIKELY, compat_names=False)[
            "encoding"
        ]
    )
    if encoding is None:
        message = _("This is a binary file, not a table. Save it as CSV, Excel or ARFF.")
        raise DataError(message)
    report.decide(encoding=encoding)
    if not named and encoding not in _UNICODE:
        message = N_("The text was read as {encoding}. If it looks wrong, name the encoding.")
        report.tell(message, encoding=encoding)
    try:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding)
    except (LookupError, ValueError):
        message = _("There is no encoding called {name}.")
        raise SettingError(message.format(name=quoted(encoding)), "encoding") from None
    try:
        yield stream
    except UnicodeError:
        message = _("The file is not valid {encoding} text: it is cut off or in another encoding.")
        raise SettingError(message.format(encoding=encoding), "encoding") from None
