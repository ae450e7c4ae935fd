"""Every file that the program writes: in the format that its name says, and whole or not at all."""

import io
import os
import secrets
import shutil
import stat
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _

Name = str | os.PathLike[str]
LESSON_ENDING = ".lesson.json"
_OTHER_SPELLINGS = {".htm": ".html", ".markdown": ".md", ".gv": ".dot"}


def format_for(path: Name | None, endings: Mapping[str, str], asked: str | None, usual: str) -> str:
    """The format to write. `endings` has the file ending of each format on offer.

    >>> endings = {"text": ".txt", "rules": "-rules.txt", "png": ".png"}
    >>> [format_for(name, endings, None, "text") for name in ("a.PNG", "a-rules.txt", "a")]
    ['png', 'rules', 'text']
    >>> format_for("a.txt", endings, "rules", "text")
    'rules'
    """
    name = Path(path or "").name.lower()
    suffix = LESSON_ENDING if name.endswith(LESSON_ENDING) else Path(name).suffix
    if not any(map(str.isalpha, suffix)):  # `out`, `tree-0.25` and /dev/stdout name no format
        return asked or usual
    suffix = _OTHER_SPELLINGS.get(suffix, suffix)
    fitting = [format for format, ending in endings.items() if ending.endswith(suffix)]
    if not fitting:
        message = _("This cannot be written as {ending}. End the file's name with: {endings}.")
        suffixes = dict.fromkeys(ending[ending.rindex(".") :] for ending in endings.values())
        raise DataError(message.format(ending=suffix, endings=" ".join(suffixes)))
    if asked is None:
        named = [format for format in fitting if name.endswith(endings[format])]
        return max(named, key=lambda format: len(endings[format]), default=fitting[0])
    if asked in endings and asked not in fitting:
        message = _("The format {format} needs a name that ends in {ending}, not {name}.")
        ending = endings[asked][endings[asked].rindex(".") :]
        raise DataError(message.format(format=asked, ending=ending, name=path))
    return asked


def write_files(files: Mapping[Path, str | bytes]) -> None:
    """No old file is replaced until all the new ones are whole. Text is written as UTF-8."""
    drafts: dict[Path, Path] = {}
    try:
        for path, contents in files.items():
            data = contents.encode() if isinstance(contents, str) else contents
            if _is_stream(path):
                with path.open("ab") as stream:
                    stream.write(data)
            else:
                drafts[path] = path.resolve().with_name(f".{secrets.token_hex(8)}.part")
                _write_draft(drafts[path], path, data)
        for path, draft in drafts.items():
            draft.replace(path.resolve())  # a symbolic link stays, and its file changes
    except BrokenPipeError:
        raise
    except OSError as error:
        message = _("{path} cannot be written: {cause}.")
        raise DataError(message.format(path=path, cause=error.strerror)) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no times in it, so that the same files give the same archive."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, contents in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, contents, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _is_stream(path: Path) -> bool:
    """A device or a pipe cannot be replaced, nor can the file that /dev/stdout stands for."""
    try:
        is_file = stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False
    return not is_file or path.parent in map(Path, ("/dev", "/dev/fd", "/proc/self/fd"))


def _write_draft(draft: Path, path: Path, data: bytes) -> None:
    with draft.open("xb") as file:
        if path.exists():
            path.open("ab").close()  # a file that may not be written may not be replaced
            shutil.copymode(path, draft)
            with suppress(OSError, AttributeError):  # only some users and systems can
                os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
