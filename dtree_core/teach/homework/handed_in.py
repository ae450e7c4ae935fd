"""The files that students hand in: one for each is kept, and every other is accounted for."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO, Literal, NamedTuple

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _
from dtree_core.teach.homework import form
from dtree_core.teach.homework.register import Register, is_key

MOST_BYTES = 100_000  # of one file; a real one has about 1,000
MOST_SEARCHED = 100_000_000  # bytes of a zip, unpacked in looking for the key
MOST_FILES = 3_000
MOST_LETTERS = 200  # of one answer

Named = tuple[str, bytes]
Answers = dict[str, str]  # by the name of the field
Fault = Literal["damaged", "repeated", "foreign"]


class Script(NamedTuple):
    file: str
    saved: str  # an ISO time, by the student's own clock
    answers: Answers


class SetAside(NamedTuple):
    file: str
    fault: Fault
    why: str
    sheet: str = ""  # its code, if that much of a damaged file can be read


def files_at(paths: Iterable[str | Path]) -> Iterator[Named]:
    """Each is a file, a folder or a zip, as a course site gives them."""
    for path in map(Path, paths):
        if not path.exists():
            raise DataError(_("There is no file {path}.").format(path=path))
        inside = (each for each in path.rglob("*") if not _is_hidden(each.relative_to(path).parts))
        for each in sorted(filter(Path.is_file, inside)) if path.is_dir() else [path]:
            name = str(each).encode(errors="replace").decode()  # it may be in no known encoding
            try:
                with each.open("rb") as file:
                    yield from unpacked(name, file)
            except OSError:
                yield name, b""


def unpacked(name: str, file: IO[bytes] | bytes, most: int = MOST_BYTES) -> Iterator[Named]:
    """The start of a file, which is all of an answers file; or of each file in a zip."""
    file = io.BytesIO(file) if isinstance(file, bytes) else file
    start = file.read(most)
    try:
        archive = zipfile.ZipFile(file) if name.lower().endswith(".zip") else None
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        archive, start = None, b""
    if archive is None:
        yield name, start
        return
    for member in archive.infolist():
        if not member.is_dir() and not _is_hidden(PurePosixPath(member.filename).parts):
            start = b""
            faults = zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError
            with suppress(*faults), archive.open(member) as packed:
                start = packed.read(most)
            yield f"{name}/{_name_of(member)}", start


def key_in(name: str, file: bytes) -> Named | None:
    """The whole key, if this file is one or is a zip that holds one."""
    if not name.lower().endswith(".zip"):
        return (name, file) if is_key(file) else None
    read = 0
    for member, contents in within_limit(unpacked(name, file, MOST_SEARCHED)):
        if is_key(contents):
            return member, contents
        if (read := read + len(contents)) > MOST_SEARCHED:
            break
    return None


def _name_of(member: zipfile.ZipInfo) -> str:
    """Zips from a Mac, or from Windows in Chinese, do not say how their names are encoded."""
    for encoding in ("utf-8", "gb2312"):
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode(encoding)
    return member.filename


def _is_hidden(parts: tuple[str, ...]) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in parts)


def within_limit(files: Iterable[Named]) -> Iterator[Named]:
    for count, file in enumerate(files, start=1):
        if count > MOST_FILES:
            raise DataError(
                _("At most {limit:,} files are marked at once.").format(limit=MOST_FILES)
            )
        yield file


def sort_out(
    files: Iterable[Named], register: Register
) -> tuple[dict[str, Script], list[SetAside]]:
    """The last that each student saved, by their sheet's code; and the rest."""
    versions: dict[str, list[Script]] = {}
    set_aside = []
    for name, contents in within_limit(files):
        match _read(name, contents, register):
            case SetAside() as refused:
                set_aside.append(refused)
            case code, script:
                versions.setdefault(code, []).append(script)
    scripts = {code: max(each, key=lambda script: script.saved) for code, each in versions.items()}
    for code, kept in scripts.items():
        for other in (script for script in versions[code] if script is not kept):
            why = (
                _("The same answers as {file}, which is marked.")
                if other.answers == kept.answers
                else _("Other answers for the same sheet. The last saved is marked: {file}.")
            )
            set_aside.append(SetAside(other.file, "repeated", why.format(file=kept.file)))
    return scripts, set_aside


def _read(name: str, contents: bytes, register: Register) -> tuple[str, Script] | SetAside:
    damaged = SetAside(name, "damaged", _("It is cut off or has been changed, and cannot be read."))
    if sheet := re.search(rb'"sheet": *"(\w+)"', contents):
        damaged = damaged._replace(sheet=sheet[1].decode())
    other = SetAside(name, "foreign", _("It is not an answers file."))
    if form.SIGNATURE.encode() in contents:
        return other._replace(why=_("It is the sheet itself, and not the file that it saves."))
    try:
        fields = json.loads(contents)
    except (ValueError, RecursionError):
        is_ours = not contents or form.MARK.encode() in contents or name.lower().endswith(".json")
        return damaged if is_ours else other
    match fields:
        case {
            form.MARK: form.VERSION,
            "batch": str(batch),
            "sheet": str(code),
            "saved": str(saved),
            "answers": dict(answers),
        } if all(isinstance(text, str) for text in answers.values()):
            if batch != register.batch:
                why = _("It answers other homework: batch {theirs}, not {ours}.")
                return other._replace(why=why.format(theirs=_safe(batch)[:12], ours=register.batch))
            if code not in register.entries:
                return other._replace(why=_("Its sheet is not one of this class list's."))
            return code, Script(name, saved, {key: _safe(text) for key, text in answers.items()})
        case {form.MARK: _version}:
            return damaged
    return other


def _safe(text: str) -> str:
    """JSON can spell half a character, which no file can hold."""
    return text[:MOST_LETTERS].encode(errors="replace").decode()
