"""Files as people bring them: nothing that could be data is dropped, and each choice is told."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from dtree_core import DataError, load_dataset, read_table
from dtree_core.data.read import read
from dtree_core.data.reading import arff, workbook
from dtree_core.data.source import from_path, read_like

FILES = Path(__file__).parent / "layouts"


def cells(source, **settings):
    frame = read(source.encode() if isinstance(source, str) else source, **settings).frame
    return [list(frame), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]


def said(text):
    return " ".join(map(str, read(text.encode()).notices))


@pytest.mark.parametrize(
    ("name", "height", "first", "last"),
    [
        ("last-row-named-sum.csv", 6, "operation", ["sum", 5, 0]),
        ("single-quotes.csv", 8, "size", [8.5, "b", "no"]),
        ("polish-cp1250.csv", 4, "pogoda", ["deszcz", "słaby", "nie"]),
        ("orange.tab", 8, "sky", ["grey", "strong", "no"]),
        ("python-list.txt", 6, "Column 1", ["blue", "small", "no"]),
        ("printed-frame.txt", 6, "sky", ["grey", "strong", "no"]),
    ],
)
def test_ordinary_files(name, height, first, last):
    names, *rows = cells(FILES / name)
    assert (len(rows), names[0], rows[-1]) == (height, first, last)
    with pytest.warns(UserWarning):
        read_table(FILES / name)


def test_first_rows_with_gaps_are_not_titles():
    assert len(read(FILES / "gappy-first-rows.csv").frame) == 5


@pytest.mark.parametrize(
    ("last", "height"),
    [("Total,9,", 3), ("Mean,3,", 3), ("Total,9,\nMean,3,", 3), ("Total,8,", 4), ("sum,9,yes", 4)],
)
def test_only_a_true_total_is_dropped(last, height):
    text = f"who,x,ok\na,2,yes\nb,3,no\nc,4,no\n{last}\n"
    assert len(cells(text)) - 1 == height
    assert last.split(",")[0] in said(text)


@pytest.mark.parametrize(("second", "height"), [("cm,", 3), ("(cm),(y/n)", 3), ("tall,maybe", 4)])
def test_units_are_told_from_a_row_with_a_stray_word(second, height):
    assert len(cells(f"size,ok\n{second}\n2,yes\n3,no\n4,no\n")) - 1 == height


def test_a_first_row_that_could_be_data_is_kept_or_named():
    assert len(cells("a,2,yes\nb,3,no\na,4,no\n")) - 1 == 3
    assert "“x y class”" in said("x,y,class\ny,y,a\nn,y,b\ny,n,a\nn,n,b\n")


def test_apostrophes_are_not_quotes():
    assert cells("when,what\n'90s,rock 'n' roll\n'80s,pop\n")[1] == ["'90s", "rock 'n' roll"]
    assert cells("a,b\n'x, y',2\nz,3\n")[1] == ["x, y", 2]


class TestCases:
    def test_without_a_header_they_lack_the_target_wherever_it_stands(self):
        source = from_path(FILES / "headerless-train.data").with_target("Column 1")
        frame = read_like(source, str(FILES / "headerless-cases.data")).frame
        assert frame.to_dict("list") == {"Column 2": [2, 7], "Column 3": [8, 9]}

    @pytest.mark.parametrize("header", ["", "outlook,temperature,humidity,windy\n"])
    @pytest.mark.parametrize("odd", ["fog,hot,damp,maybe", "Total,140,192,", "fog,,,", "\nfog"])
    def test_none_is_lost(self, header, odd):
        rows = "rain,70,96,false\n" * 2
        for text in (f"{header}{odd}\n{rows}", f"{header}{rows}{odd}\n"):
            assert len(cells(text, like=load_dataset("golf"))) - 1 == 3

    def test_an_empty_column_keeps_its_place(self):
        names, row = cells("rain,,96,false\n", like=load_dataset("golf"))
        assert dict(zip(names, row, strict=True))["humidity"] == 96


class TestArff:
    def test_only_a_bare_question_mark_is_missing(self):
        data = (FILES / "quoted-question-mark.arff").read_bytes() + b"?,low\n?,?\n"
        assert [row[0] for row in cells(data)[1:]] == ["?"] * 4 + ["zinc"] * 4 + [None] * 2

    @pytest.mark.parametrize(
        ("pattern", "cell", "expected"),
        [
            ("yy-MM-dd", "24-01-05", "2024-01-05"),
            ("yyyyMMdd", "20240105", "2024-01-05"),
            ("HH:mm", "09:30", "1900-01-01 09:30"),
            ("\"yyyy-MM-dd'T'HH:mm:ss.SSS\"", "2024-01-05T09:30:01.250", "2024-01-05 09:30:01.25"),
            ("'d MMM yyyy h:mm a'", "'5 Jan 2024 9:30 PM'", "2024-01-05 21:30"),
            ("", "2024-01-05T09:30:00", "2024-01-05 09:30"),
        ],
    )
    def test_date_patterns(self, pattern, cell, expected):
        text = f"@relation r\n@attribute d date {pattern}\n@data\n{cell}\n"
        assert cells(text)[1] == [pd.Timestamp(expected)]

    def test_strings_stay_as_written(self):
        text = "@relation r\n@attribute s string\n@data\n1.10\n1.1\nYes\nyes\nNA\n"
        assert cells(text)[1:] == [["1.10"], ["1.1"], ["Yes"], ["yes"], ["NA"]]

    def test_sparse_rows_past_the_limit_are_never_expanded(self, monkeypatch):
        monkeypatch.delattr(arff, "_sparse_row")
        header = "".join(f"@attribute a{i} numeric\n" for i in range(2000))
        with pytest.raises(DataError, match="cells, which is the limit"):
            cells(f"@relation r\n{header}@data\n" + "{1 1}\n" * 130_000)


class TestOrange:
    @pytest.mark.parametrize(
        "header",
        [
            "play\tcode\tname\tx\nyes no\td\tstring\tc\nclass\t\tmeta\tignore\n",
            "cD#play\tD#code\tmS#name\tiC#x\n",
        ],
    )
    def test_types_and_flags(self, header):
        frame = read(f"{header}yes\t7\tAnn\t1\nno\t9\tBo\t0\n".encode()).frame
        assert list(frame) == ["play", "code", "name", "x"]
        assert (frame.attrs["target"], frame.attrs["ignore"]) == ("play", ["name", "x"])
        assert [column.dtype.kind for _, column in frame.items()] == [*"OOOi"]

    def test_no_flags(self):
        assert cells("a\tb\nd\tc\n\nx\t2\ny\t3\n") == [["a", "b"], ["x", 2], ["y", 3]]

    def test_letters_that_are_data(self):
        assert len(cells("cap\tstem\nc\ts\nm\tw\nc\tw\nm\ts\n")) - 1 == 4


class TestPasted:
    def test_a_whole_function(self):
        code = """from math import log
def createDataSet():
    dataSet = [  # two rows
        (2, -1.5, 'yes'),  # a fish
        [3, None, u"no, not"],
    ]
    labels = ['no surfacing', 'flippers']
    return dataSet, labels
"""
        names = ["no surfacing", "flippers", "class"]
        assert cells(code) == [names, [2, -1.5, "yes"], [3, None, "no, not"]]

    def test_a_list_of_classes_is_not_the_header(self):
        code = "rows = [[2, 3, 'a'], [4, 5, 'b']]\nclasses = ['a', 'b']\nnames = ['p', 'q', 'y']\n"
        assert cells(code)[0] == ["p", "q", "y"]

    def test_a_snippet_with_uneven_indents(self):
        code = "rows = [[2, 'a'],\n     [3, 'b']]\n    labels = ['x']\n    print rows\n"
        assert cells(code) == [["x", "class"], [2, "a"], [3, "b"]]

    def test_a_second_list_is_named(self):
        assert "line 2" in said("a = [[2, 'x'], [3, 'y']]\nb = [[4, 'x']]\n")

    def test_names_and_values_with_spaces(self):
        frame = pd.DataFrame({"wind speed": [-1.5, 10], "a b": ["x y", "p q"]}, index=[7, 120])
        expected = [list(frame), *frame.to_numpy().tolist()]
        assert cells(str(frame)) == cells(str(frame).strip()) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rows = [['a', open('x', 'w')], ['b', 2]]", "never run"),
        ("rows = [['a', 1],\n ['b', ", "Python list"),
        (pd.DataFrame({"a": range(99), "b": "x"}).to_string(max_rows=6), "cut short"),
        (pd.DataFrame([range(30)] * 3).to_string(max_cols=6), "cut short"),
        (pd.DataFrame([range(30)] * 3).to_string(line_width=40), "wrapped"),
        ("Dear Sam,\nThanks for the data, it is great.\nBest wishes,\nAlex\n", "running text"),
        ("Dear Sam\nI hope you are well.\nWe meet on Monday at ten.\nAlex\n", "running text"),
        ("王老师：\n您好，作业已经交了。\n请您查收，谢谢。\n小李\n", "running text"),
    ],
)
def test_what_is_no_whole_table_is_refused(text, cause):
    with pytest.raises(DataError, match=cause):
        cells(text)


def test_a_word_file_is_named():
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    with pytest.raises(DataError, match="Word"):
        read(out.getvalue())


class TestWorkbook:
    def saved(self, rows, merged=None, **extra):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        for place, value in extra.items():
            book.active[place] = value
        if merged:
            book.active.merge_cells(merged)
        book.save(out := io.BytesIO())
        return out.getvalue()

    def test_sixteen_digits_stay_apart(self):
        rows = [["card", "y"], [4000000000000001, "a"], [4000000000000002, "b"]]
        assert cells(self.saved(rows)) == rows

    def test_a_far_space_does_not_fill_the_sheet(self, monkeypatch):
        rows = [["sky", "x", "ok"], ["sun", 2.5, True], [None, 3, False], ["rain", 4, None]]
        expected = cells(self.saved(rows, "A2:A3"))
        monkeypatch.delattr(workbook, "_sheet")
        assert cells(self.saved(rows, "A2:A3", CQ1048576=" ")) == expected
