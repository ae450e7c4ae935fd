"""What cannot be read gets a DataError that names the cause."""

import contextlib
import gzip
import random

import pytest

from dtree_core import DataError, read_table
from dtree_core.base import limits
from dtree_core.data.catalogue import FOLDER
from dtree_core.data.read import read
from dtree_core.data.source import from_bytes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"a,b\n", "no rows"),
        (b"a\nx\ny\n", "Only one column"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        pytest.param(gzip.compress((FOLDER / "iris.csv").read_bytes()), "binary", id="gzip"),
        (b"<!DOCTYPE html>\n<p>Sign in, please", "web page"),
        (b'[{"a": 1, "b": 2}]', "JSON"),
        (b"a,b,c\n1,2,x\n3,4", "Line 3 has 2 cells instead of 3. Is the file cut off"),
        (b'a,b\n1,"x\n2,y\n', "quote that opens on line 2"),
        ("色泽,好瓜\n青绿,是".encode()[:-1], "cut off"),
        (b"a,b\n1,x\n1,5,y\n2,x\n", "Line 3 has 3 cells instead of 2"),
        (b"@relation r\n@attribute a relational\n", "Line 2"),
    ],
)
def test_bad_files(data, cause):
    with pytest.raises(DataError, match=cause):
        from_bytes(data, "table.csv")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"encoding": "klingon"}, "no encoding called “klingon”"),
        ({"delimiter": "::"}, "one character"),
        ({"sep": ";"}, "no reading setting “sep”"),
        ({"decimal": ";"}, "decimal cannot be"),
        ({"skip_rows": 9}, "No rows are left"),
        ({"kinds": {"z": "numeric"}}, "no column “z”"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(DataError, match=cause):
        read_table(b"a,b\n1,2\n", **settings)


def test_bad_paths(tmp_path):
    with pytest.raises(DataError, match="no file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(DataError, match="cannot be opened"):
        read_table(tmp_path)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("read.MAX_FILE_MB", 0, "larger than"),
        ("reading.grid.MAX_ROWS", 13, "more than 13 rows"),
        ("reading.grid.MAX_CELLS", 69, "more than 69 cells"),
    ],
)
def test_past_a_limit(limit, value, cause, monkeypatch):
    monkeypatch.setattr(f"dtree_core.data.{limit}", value)
    with pytest.raises(DataError, match=cause):
        read_table(FOLDER / "golf.csv")


def test_the_column_limit_is_exact():
    def table(width):
        return (",".join(f"c{i}" for i in range(width)) + "\n" + ",".join("2" * width)).encode()

    assert read_table(table(limits.MAX_COLUMNS)).shape == (1, limits.MAX_COLUMNS)
    with pytest.raises(DataError, match="columns, which is the limit"):
        read_table(table(limits.MAX_COLUMNS + 1))


def test_damaged_files_are_read_or_refused_but_never_crash():
    rng = random.Random(0)
    cells = ["", "a", "B", "1", "0", "2.5", "1,234", '"', "?", "2024-01-31", "3/4/24", "5%", "²"]
    cells += ["Total", "# x", "好", "(1)", "$", " ", "---", "\u200b", "1e999", "31 Feb 2024"]
    tables = 0
    for _ in range(200):
        width, delimiter = rng.randint(1, 4), rng.choice(",;\t ")
        pools = [rng.sample(cells, 3) for _ in range(width)]
        lines = [delimiter.join(map(rng.choice, pools)) for _ in range(rng.randint(1, 7))]
        with contextlib.suppress(DataError):
            reading = read("\n".join(lines).encode(), encoding="utf-8")
            assert reading.frame.columns.is_unique
            assert all(map(str, reading.notices))
            tables += 1
    assert tables > 100
