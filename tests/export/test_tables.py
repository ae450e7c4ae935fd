"""Tables and predictions go out as they came in, and come back as they went out."""

import csv
import io
import random
import re
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

import dtree_core as dt
from dtree_core.analysis.prediction.predictions import predictions_csv, predictions_xlsx
from dtree_core.data.editing import as_text
from dtree_core.data.read import read
from dtree_core.export import tables
from dtree_core.export.tables import table_csv, table_xlsx

SIGNS = b"test,phone,result\n+ve,+44 20 7946 0001,ill\n-ve,+44 20 7946 0002,well\n"
WORDS = [
    *["+ve", "-ve", "+44 20 7946 0001", "+442079460001", "=1+1", "@home", "{=A1}", "-", "+", "="],
    *["'tis", "'+ve", "''=1", "'", "'a'", "'-1.5", "5'", 'a "b"', "a,b", "a;b", "a\tb", "a\nb"],
    *["NA", "?", "N/A", "nan", "007", "1.10", "1.1", "1e5", "5%", "12345678901234567890"],
    *["2024-01-05", "01/09/2023", "TRUE", "Yes", "YES", "好瓜", "słońce", "a  b", "a\x01b"],
    *["_x0041_", "<r>a</r>", "<b>&amp;", "http://example.org", "red", "blue", "Total"],
]
both_formats = pytest.mark.parametrize("write", [table_csv, table_xlsx])


def random_table(seed):
    chance = random.Random(seed)
    rows = chance.randint(3, 12)
    pools = {
        "words": lambda: chance.sample(WORDS, chance.randint(1, 4)),
        "whole": lambda: [chance.randint(-999, 10**9) for _ in range(9)],
        "amount": lambda: [round(chance.gauss(0, 99), 6) for _ in range(9)],
        "day": lambda: [datetime(chance.randint(1850, 2050), 3, day) for day in range(1, 9)],
    }
    columns = {}
    for position, kind in enumerate(chance.choices([*pools], [5, 1, 1, 1], k=chance.randint(1, 5))):
        pool = pools[kind]()
        cells = [chance.choice(pool) for _ in range(rows)]
        if chance.random() < 0.3:
            cells[chance.randrange(rows)] = None
        name = f"{chance.choice(['', '', '=', '+'])}{kind} {'abcde'[position]}"
        columns[name] = pd.Series(cells, dtype="category" if kind == "words" else None)
    return pd.DataFrame(columns).assign(result=pd.Categorical(chance.choices("pq", k=rows)))


def cells_of(workbook):
    sheet = openpyxl.load_workbook(io.BytesIO(workbook)).active
    assert all(cell.data_type != "f" for row in sheet for cell in row)
    return [list(row) for row in sheet.values]


@both_formats
def test_any_table_comes_back_unchanged(write):
    for seed in range(120):
        frame = random_table(seed)
        back = read(write(frame)).frame
        assert as_text(back).to_dict("list") == as_text(frame).to_dict("list"), seed


def test_no_cell_of_a_csv_file_can_run():
    for seed in range(40):
        for row in csv.reader(io.StringIO(table_csv(random_table(seed)).decode("utf-8-sig"))):
            assert not any(re.match(r"[=@]|[-+].*[^\d.]", cell) for cell in row), seed


def test_ordinary_text_is_left_bare():
    assert b"'" not in table_csv(dt.load_dataset("credit-g"))


@both_formats
def test_signs_come_back(write):
    pd.testing.assert_frame_equal(read(write(read(SIGNS).frame)).frame, read(SIGNS).frame)


def test_apostrophes_of_other_files_stay_or_are_named():
    kept = read(b"era,sign,y\n'80s,'+ve,a\n'90s,-ve,b\n")
    assert kept.frame.iloc[0].tolist() == ["'80s", "'+ve", "a"]
    changed = read(b"size,sign,y\nbig,'+ve,a\nsmall,'-ve,b\n")
    assert changed.frame["sign"].tolist() == ["+ve", "-ve"]
    assert any("“sign”" in str(notice) for notice in changed.notices)


def test_a_workbook_has_text_numbers_and_dates():
    row = ["=1+1", "007", 0.1 + 0.2, 7, datetime(2024, 1, 5, 9, 30), True]
    beyond = [2**60, datetime(1850, 1, 1), pd.Timestamp("2024-01-05", tz="Asia/Shanghai")]
    assert cells_of(table_xlsx(pd.DataFrame([row + beyond])))[1] == [
        *row,
        *[str(2**60), "1850-01-01 00:00:00", "2024-01-05 00:00:00+08:00"],
    ]


def test_a_workbook_that_was_edited_is_read_like_any_other():
    book = openpyxl.load_workbook(io.BytesIO(table_xlsx(read(SIGNS).frame)))
    book.active["A2"] = "?"
    book.save(edited := io.BytesIO())
    assert read(edited.getvalue()).frame["test"].isna().tolist() == [True, False]


def test_what_a_sheet_cannot_hold_is_refused_and_csv_holds_it():
    long = pd.DataFrame({"text": ["a" * 40_000, "b"], "y": ["p", "q"]})
    for table in (long, pd.DataFrame({"x": range(tables.SHEET_ROWS + 1)})):
        with pytest.raises(dt.DataError, match="Save this as CSV"):
            table_xlsx(table)
    assert read(table_csv(long)).frame["text"].tolist() == long["text"].tolist()


def test_predictions_keep_the_cells_of_the_cases():
    frame = pd.DataFrame({"x": [1.5, 2.5], "y": ["+ve", "=b"]})
    model = dt.fit(frame, algorithm="id3")
    cases = "x,code,version,phone,age,day\n1.50,007,1.10,+44 1,30,25/10/2022\n?,8,1.1,=1+1,,\n"
    reading = read(cases.encode(), like=frame)
    assert [row[:8] for row in cells_of(predictions_xlsx(model, reading))[1:]] == [
        [1.5, "007", "1.10", "+44 1", 30, datetime(2022, 10, 25), "+ve", 1],
        ["?", "8", "1.1", "=1+1", None, None, "+ve", 0.5],
    ]
    back = read(predictions_csv(model, reading).encode(), like=frame).written
    pd.testing.assert_frame_equal(back.iloc[:, :6], reading.written)
    assert back["Predicted y"].tolist() == ["+ve", "+ve"]
