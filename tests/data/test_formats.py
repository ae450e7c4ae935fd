"""However a table was saved, it reads the same as its clean twin."""

import csv
import datetime
import io
import random

import openpyxl
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from dtree_core import DataError, load_dataset, read_table
from dtree_core.data.catalogue import DATASETS, FOLDER
from dtree_core.data.read import read
from dtree_core.data.reading import delimited

GOLF = (FOLDER / "golf.csv").read_text("utf-8")
MELONS = (FOLDER / "watermelon_3.csv").read_text("utf-8")


def saved(text, **dialect):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **dialect).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


def aligned(text):
    rows = [line.split(",") for line in text.splitlines()]
    return "".join("".join(cell.ljust(14) for cell in row) + "\n" for row in rows)


def with_line(text, position, line):
    lines = text.splitlines()
    return "\n".join([*lines[:position], line, *lines[position:]]) + "\n"


def markdown(text):
    rows = [f"| {line.replace(',', ' | ')} |" for line in text.splitlines()]
    return with_line("\n".join(rows), 1, "|---" * len(text.split()[0].split(",")) + "|")


def with_totals(text):
    totals = pd.read_csv(io.StringIO(text)).iloc[:, 1:]
    cells = [f"{x.sum():g}" if x.dtype.kind in "if" else "" for _, x in totals.items()]
    return f"{text}Total,{','.join(cells)}\n"


def width(text):
    return text.split()[0].count(",")


WAYS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "tabs and decimal commas": lambda text: text.replace(",", "\t").replace(".", ","),
    "full-width commas": lambda text: text.replace(",", "，"),
    "both commas": lambda text: text.replace(",", "，", 17),
    "enumeration commas": lambda text: text.replace(",", "、"),
    "aligned": aligned,
    "padded with tabs": lambda text: text.replace(",", "\t\t", 7).replace(",", "\t"),
    "quoted spaces": lambda text: saved(text, delimiter=" "),
    "all quoted": lambda text: saved(text, quoting=csv.QUOTE_ALL),
    "space before quotes": lambda text: saved(text, quoting=csv.QUOTE_ALL).replace(",", ", "),
    "stray spaces": lambda text: text.replace(",", " ,\u00a0"),
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "title": lambda text: "My table, 2024\n\n" + text,
    "padded title": lambda text: "My table" + "," * width(text) + "\n" + text,
    "export details": lambda text: "Exported by,Ann\nDate,2024-01-31\n\n" + text,
    "comments": lambda text: "# a, b, c, d, e, f, g, h, i, j, k\n# more\n" + text,
    "group names": lambda text: "Inputs" + "," * width(text) + "Output\n" + text,
    "units": lambda text: with_line(text, 1, "(unit)," * width(text)),
    "empty rows": lambda text: with_line(text, 3, ",,,") + "\n , \n",
    "empty columns": lambda text: "".join(f",{line},,\n" for line in text.splitlines()),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "totals": with_totals,
    "remark": lambda text: text + "\nTaken from the book\n",
    "repeated header": lambda text: with_line(text, 5, text.split()[0]),
    "code fence": lambda text: f"```csv\n{text}```\n",
    "markdown": markdown,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("text", [GOLF, MELONS], ids=["golf", "melons"])
def test_text_reads_as_its_clean_twin(text, way):
    assert_frame_equal(read(WAYS[way](text).encode()).frame, read(text.encode()).frame)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_chinese_encodings(encoding):
    assert_frame_equal(read(MELONS.encode(encoding)).frame, read(MELONS.encode()).frame)


def test_windows_1252_even_when_the_first_accent_comes_late():
    reading = read(("a,b\n" + "x,y\n" * 60_000 + "café,Don’t\n").encode("cp1252"))
    assert reading.frame.iloc[-1].tolist() == ["café", "Don’t"]
    assert reading.notices[0].setting == "encoding"


def test_the_encoding_can_be_named():
    assert list(read_table("да,нет\n1,2\n".encode("cp1251"), encoding="cp1251")) == ["да", "нет"]
    assert list(read_table("a,b\n1,2\n".encode("utf-8-sig"), encoding="utf-8")) == ["a", "b"]


@pytest.mark.parametrize("name", DATASETS)
def test_a_missing_header_is_noticed(name):
    header, rows = (FOLDER / f"{name}.csv").read_bytes().split(b"\n", 1)
    assert list(read(header + b"\n" + rows).frame) == header.decode().split(",")
    reading = read(rows)
    assert reading.frame.shape == load_dataset(name).shape
    assert reading.frame.columns[0] == "Column 1"
    assert reading.notices[0].setting == "header"


@pytest.mark.parametrize(
    "text",
    [
        "2019,2020,2021,trend\n5,7,9,up\n4,3,2,down\n1,2,3,up\n9,8,1,down\n",
        "0,1,2\n5,7,a\n4,3,b\n",
        "x,y,class\ny,y,a\nn,y,b\ny,n,a\nn,n,b\n",
        "size,colour\nbig,red\nsmall,blue\n",
    ],
)
def test_odd_headers_are_still_headers(text):
    assert ",".join(read(text.encode()).frame) == text.split()[0]


def test_spaces_as_in_uci_files():
    frame = read(b"1  1  2.5 a\n2  1  3.5 b\n10 2 11.5 a\n").frame
    assert frame.to_numpy().tolist() == [[1, 1, 2.5, "a"], [2, 1, 3.5, "b"], [10, 2, 11.5, "a"]]


def test_aligned_numbers_then_a_tab():
    frame = read(b'18.0   8\t"ford pinto"\n15.0   6\t"vw golf"\n').frame
    assert frame.to_numpy().tolist() == [[18, 8, "ford pinto"], [15, 6, "vw golf"]]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("# of rooms,y\n3,a\n4,b\n5,a\n", ["# of rooms", "y"], 3),
        ("Title,,\nx,z,y\np,r,a\nq,s,b\n", ["x", "z", "y"], 2),
        ("grade,x,y\ngood,2,1\npoor,5,0\naverage,3,1\n", ["grade", "x", "y"], 3),
        (",,,a\n1,2,3,b\n4,5,6,a\n7,8,9,b\n", [f"Column {i}" for i in range(1, 5)], 4),
    ],
)
def test_titles_and_totals_are_told_from_the_table(text, names, rows):
    frame = read(text.encode()).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_spaces_with_decimal_commas():
    assert read_table(b"x y c\n1,5 2,5 a\n3,5 4,5 b\n")["y"].tolist() == [2.5, 4.5]


def test_values_with_spaces_do_not_make_spaces_the_delimiter():
    frame = read(b"Cities of America\ncity,size\nNew York,very big\nSan Jose,quite big\n").frame
    assert frame["city"].tolist() == ["New York", "San Jose"]


def test_empty_and_repeated_names():
    reading = read(b",a,a,a 2\n7,1,2,x\n5,3,4,y\n")
    assert list(reading.frame) == ["Column 1", "a", "a 3", "a 2"]
    assert "“a 3”" in str(reading.notices[0])


def test_row_names_without_a_header_cell():
    frame = read(b'"x" "class"\n"1" 2.5 "a"\n"2" 3.5 "b"\n"3" 4.5 "a"\n').frame
    assert frame["x"].tolist() == [2.5, 3.5, 4.5]


def test_short_lines_are_named():
    reading = read(b"a,b,c\n5,2,x\n3,4\n5,6,y\n")
    assert reading.frame["c"].isna().tolist() == [False, True, False]
    assert str(reading.notices[0]).endswith("missing: line 3.")


def test_quotes_that_swallow_a_row_are_named():
    assert "lines 2 to 3" in str(read(b'a,b\n"5,x\n6",y\n7,x\n').notices[0])


def test_settings_override_every_guess():
    text = b"a;b\n1;2\n3;4\nTotal;6\n"
    frame = read(text, header=False, skip_rows=1, skip_footer=0, kinds={"Column 1": "categorical"})
    assert frame.frame["Column 1"].tolist() == ["1", "3", "Total"]
    assert list(read_table(text, delimiter=",", skip_footer=0, header=True)) == ["a;b"]


@pytest.mark.parametrize("seed", range(20))
def test_awkward_cells_survive_any_batch_boundary(seed, monkeypatch):
    monkeypatch.setattr(delimited, "BATCH_CHARACTERS", 60)
    rng = random.Random(seed)
    words = [">50K", "<= 30", "a_b", "$x$", "**b**", "![i](/x.png)", "<b>", 'say "hi"', "a\\b"]
    words += ["好", "=1+1", "a,b", "a;b", "two\nlines", "it's", "5%"]
    rows = [rng.sample(words, 4) for _ in range(30)]
    out = io.StringIO()
    delimiter = rng.choice(",;\t")
    csv.writer(out, delimiter=delimiter).writerows(rows)
    frame = read(out.getvalue().encode(), delimiter=delimiter, header=True, skip_rows=0).frame
    expected = [[cell.replace("\n", " ") for cell in row] for row in rows]
    assert [list(frame), *frame.to_numpy().tolist()] == expected


def workbook(merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


class TestWorkbook:
    def test_it_reads_as_its_clean_twin(self):
        clean = read(MELONS.encode()).frame
        rows = [[None, *row] for row in [list(clean), *clean.to_numpy().tolist()]]
        reading = read(workbook(Notes=[["Read me"]], Data=[["Title"], [], *rows]))
        assert_frame_equal(reading.frame, clean)
        assert (reading.settings.sheet, reading.sheets) == ("Data", ("Notes", "Data"))

    def test_a_sheet_can_be_chosen(self):
        data = workbook(One=[["a", "b"], [1, 2]], Two=[["c", "d"], [3, 4]])
        assert list(read_table(data, sheet="Two")) == list(read_table(data, sheet=1)) == ["c", "d"]
        with pytest.raises(DataError, match="One, Two"):
            read_table(data, sheet="Three")

    def test_kinds_of_cell(self):
        day = datetime.datetime(2024, 2, 1, 9, 30)
        rows = [["when", "ok", "x"], [day.date(), True, 1.234], [day, False, "#DIV/0!"]]
        reading = read(workbook(Data=[*rows, [day, True, 0.1 + 0.2]]))
        assert reading.frame["when"].tolist() == [pd.Timestamp("2024-02-01"), day, day]
        assert reading.frame["ok"].tolist() == ["TRUE", "FALSE", "TRUE"]
        assert reading.frame["x"].dropna().tolist() == [1.234, 0.3]
        assert "“#DIV/0!” (line 3)" in str(reading.notices[0])

    def test_the_decimal_mark_applies_only_to_text(self):
        data = workbook(Data=[["x", "y"], [1.234, "1.234"], [2.5, "5"]])
        assert read_table(data, decimal=",").to_numpy().tolist() == [[1.234, 1234], [2.5, 5]]

    def test_merged_cells_fill_their_rows(self):
        rows = [["sky", "play"], ["sunny", "no"], [None, "yes"], ["rain", "no"]]
        frame = read_table(workbook(["A2:A3"], Data=rows))
        assert frame["sky"].tolist() == ["sunny", "sunny", "rain"]

    def test_cut_off(self):
        with pytest.raises(DataError, match="cut off"):
            read_table(workbook(Data=[["a", "b"], [1, 2]])[:-200])

    def test_unpacked_size(self, monkeypatch):
        monkeypatch.setattr("dtree_core.data.reading.workbook.MAX_UNPACKED_MB", 0.01)
        with pytest.raises(DataError, match="unpacks to more"):
            read_table(workbook(Data=[["a", "b"], [1, 2]]))


ARFF = """% A comment
@RELATION 'the weather'
@ATTRIBUTE\t'the sky'\t{sunny, 'part, cloud', 雨, NA}
@attribute flag numeric % a remark
@attribute day date "dd/MM/yyyy"
@attribute note string
@attribute play{TRUE,FALSE}

@data
'part, cloud',1,01/02/2024,'it\\'s 5%',FALSE
雨, 0, ?, "b", TRUE % a remark
NA ? 02/02/2024 c TRUE
{1 1, 2 03/02/2024, 3 d, 4 FALSE}
"""


class TestArff:
    def test_declarations_are_kept(self):
        frame = read_table(ARFF.encode())
        assert frame["the sky"].tolist() == ["part, cloud", "雨", "NA", "sunny"]
        assert list(frame["the sky"].cat.categories) == ["sunny", "part, cloud", "雨", "NA"]
        assert list(frame["play"].cat.categories) == ["TRUE", "FALSE"]
        assert frame["flag"].fillna(9).tolist() == [1, 0, 9, 1]
        assert frame["day"].dt.month.dropna().tolist() == [2, 2, 2]
        assert frame["note"].tolist() == ["it's 5%", "b", "c", "d"]

    @pytest.mark.parametrize(
        ("line", "cause"),
        [
            ("fog,1,?,a,TRUE", "Line 14: “fog” does not match"),
            ("sunny,1", "Line 14 has 2 cells instead of 5"),
            ("{9 a}", "sparse"),
        ],
    )
    def test_bad_rows(self, line, cause):
        with pytest.raises(DataError, match=cause):
            read_table((ARFF + line).encode())


def test_paths_and_open_files(tmp_path):
    path = tmp_path / "表.DATA"
    path.write_text(GOLF)
    for source in (path, str(path), io.BytesIO(GOLF.encode()), io.StringIO(GOLF)):
        assert_frame_equal(read_table(source), load_dataset("golf"))
