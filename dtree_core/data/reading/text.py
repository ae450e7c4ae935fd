"""Bytes to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import chardet

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.notices import quoted
from dtree_core.data.reading.settings import Report, SettingError


@contextmanager
def open_text(data: bytes, report: Report) -> Iterator[io.TextIOWrapper]:
    named, whole = report.settings.encoding, len(data) + 1
    encoding = named or chardet.detect(data, max_bytes=whole, compat_names=False)["encoding"]
    if encoding is None:
        raise DataError(_("This is a binary file, not a table. Save it as CSV, Excel or ARFF."))
    report.decide(encoding=encoding)
    if not named and not encoding.startswith(("ascii", "utf")):
        message = N_("The text was read as {encoding}. If it looks wrong, name the encoding.")
        report.tell(message, "encoding", encoding=encoding)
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
