"""Machine code kept between runs: what came with the package, then the user's cache folder.

Numba's own cache fails in a folder that cannot be written and on a damaged file. Here either only
costs the time to compile again.
"""

import gzip
import os
import zlib
from contextlib import suppress
from pathlib import Path

from dtree_core.base.errors import DataError
from dtree_core.base.files import write_files
from dtree_core.base.locations import PACKAGE

SHIPPED = PACKAGE / "_compiled"  # filled by hatch_build.py


def cache_folder() -> Path:
    from platformdirs import user_cache_dir

    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_dir("dtree", appauthor=False))


def find(pattern: str) -> list[Path]:
    paths: list[Path] = []
    for folder in SHIPPED, cache_folder():
        with suppress(OSError):
            paths += folder.glob(pattern)
    return paths


def read(name: str) -> bytes | None:
    for path in find(name):
        with suppress(OSError, EOFError, zlib.error):  # gzip's checksum finds any damage
            return gzip.decompress(path.read_bytes()) or None
    return None


def write(name: str, contents: bytes) -> None:
    with suppress(OSError, DataError):
        (path := cache_folder() / name).parent.mkdir(parents=True, exist_ok=True)
        write_files({path: gzip.compress(contents)})
