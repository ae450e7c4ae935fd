"""Numbers, dates and categories: the right value, and a notice wherever there was a choice."""

import pandas as pd
import pytest

from dtree_core import DataError, language, load_dataset, read_table
from dtree_core.data.read import read


def column(*cells, delimiter="\t", **settings):
    """The cells read as column x: its values with None for missing, its dtype's kind, notices."""
    text = "".join(f'"{cell}"{delimiter}c\n' for cell in ("x", *cells)).replace("c\n", "y\n", 1)
    reading = read(text.encode(), header=True, **settings)
    values = reading.frame["x"]
    found = [None if pd.isna(value) else value for value in values.astype(object)]
    return found, values.dtype.kind, " ".join(map(str, reading.notices))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "2,000,000", "7"], [1234.5, 2e6, 7]),
        (["1.234,5", "2.000.000", "7"], [1234.5, 2e6, 7]),
        (["1\u00a0234,5", "0,125"], [1234.5, 0.125]),
        (["1'234.5", "+2", "-.5", "1E3"], [1234.5, 2, -0.5, 1000]),
        (["１２．５", "−3", "(4)"], [12.5, -3, -4]),
        (["$1,200.50", "-$3", "$4"], [1200.5, -3, 4]),
        (["7%", "12.5 %", "0"], [0.07, 0.125, 0]),
        (["2", "", "?", "NA", "N/A", "3"], [2, None, None, None, None, 3]),
        (["0.1", "0.30000000000000004"], [0.1, 0.30000000000000004]),
    ],
)
def test_numbers(cells, numbers):
    assert column(*cells)[:2] == (numbers, "f")


@pytest.mark.parametrize(
    ("cell", "delimiter", "number", "told"),
    [
        ("1.234", ",", 1.234, False),
        ("1,234", ",", 1234, True),
        ("1,234", ";", 1.234, True),
        ("1.234", ";", 1.234, True),
        ("1,234", "\t", 1234, True),
        ("1,2", ",", 1.2, True),
    ],
)
def test_a_number_that_reads_two_ways_is_named(cell, delimiter, number, told):
    values, _, notices = column(cell, "5", delimiter=delimiter)
    assert values == [number, 5]
    assert (f"“{cell}” is read as {number}" in notices) == told


def test_another_column_or_the_user_settles_the_decimal_mark():
    assert read_table(b"a;b\n52.000;0,5\n900;1,5\n")["a"].tolist() == [52000, 900]
    assert column("52.000", "900", decimal=",") == ([52000, 900], "i", "")
    assert column("0.5", "2", decimal=",") == ([0.5, 2], "f", "")


def test_a_list_of_answers_does_not_quietly_turn_points_into_thousands():
    notices = read(b'answers,x\n"1,2",1.234\n3,2.345\n').notices
    assert [notice.fields["cell"] for notice in notices] == ["“1,2”", "“1.234”"]


@pytest.mark.parametrize("word", ["absent", "None", "inf", "1e999", "-", "12kg", "#VALUE!"])
def test_a_stray_word_is_named_and_missing(word):
    values, kind, notices = column("2.5", word, "3", "4")
    assert (values, kind) == ([2.5, None, 3, 4], "f")
    assert f"“{word}” (line 3)" in notices


def test_read_table_warns_of_doubts():
    with pytest.warns(UserWarning, match="“oops” \\(line 3\\)"):
        read_table(b"x,y\n2,a\noops,b\n3,a\n4,b\n")


def test_a_scale_with_a_word_stays_categorical_and_says_so():
    values, _, notices = column(*["2", "3", "4", "5more"] * 3)
    assert values[:4] == ["2", "3", "4", "5more"]
    assert "“5more” (line 5)" in notices


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "Some", "Full"],
        ["true", "false"],
        ["0-10", "10-30", ">60"],
        ["$", "$$", "$$$"],
        ["(1)", "(2)"],
        ["1.2.10", "1.3.11"],
        ["01234", "90210"],
        ["110101199003070011", "110101199003070012"],
        ["AA", "Aa", "aa"],
        ["AaBb", "AABB", "aabb"],
        ["A", "a", "B"],
        ["Na", "K"],
    ],
)
def test_text_stays_as_written(cells):
    assert column(*cells)[:2] == (cells, "O")


def test_only_zero_and_one_is_categorical():
    values = read_table(b"x,y\n1,a\n0.0,b\n,a\n")["x"]
    assert values.cat.categories.tolist() == [1, 0]
    assert values.cat.categories.dtype.kind == "i"


def test_small_numbers_in_a_hand_sized_table_are_codes():
    assert column(*"0012211")[:2] == ([0, 0, 1, 2, 2, 1, 1], "O")
    assert "read as codes" in column(*"0012211")[2]
    assert column(*"0012211" * 5)[1:] == column(*"1234")[1:] == column(*"0055")[1:] == ("i", "")
    beside_a_measurement = b"children,age,y\n" + b"0,31,a\n1,45,b\n2,52,a\n" * 2
    assert read_table(beside_a_measurement)["children"].dtype.kind == "i"


@pytest.mark.parametrize("word", ["NA", "n/a", "-"])
def test_a_word_for_missing_among_categories_is_named(word):
    values, _, notices = column("EU", word, "APAC", "?")
    assert values == ["EU", None, "APAC", None]
    assert notices == f"In “x”, these cells are read as missing: “{word}” (line 3)."


@pytest.mark.parametrize("cells", [["+", "-"], ["-", "+", "++"], ["x", "-"]])
def test_a_dash_that_means_no_is_a_value(cells):
    assert column(*cells) == (cells, "O", "")


def test_padded_amounts_are_numbers_but_codes_are_not():
    values, _, notices = column("00000", "00040", "00200")
    assert values == [0, 40, 200]
    assert "leading zeros" in notices
    for codes in (["02134", "02139", "01003"], ["008", "009", "010"], ["00501", "10001", "90210"]):
        values, _, notices = column(*codes)
        assert values == codes
        assert "look like codes" in notices


def test_spellings_are_merged_with_a_notice():
    values, _, notices = column("yes ", "Yes", "YES", "Yes", "No", "no", "Ｎｏ", "No.")
    assert values == ["Yes"] * 4 + ["No"] * 4
    assert "“yes” / “Yes” / “YES”" in notices
    assert column("Y", "y", "N")[0] == ["Y", "Y", "N"]
    assert column("caf\u00e9", "cafe\u0301") == (["café", "café"], "O", "")


def test_merging_and_missing_words_can_be_set():
    assert column("Yes", "YES", merge_spellings=False)[0] == ["Yes", "YES"]
    assert column("AA", "aa", merge_spellings=True)[0] == ["AA", "AA"]
    assert column("NA", "EU", "-", missing=["-"])[0] == ["NA", "EU", None]


def test_kinds_can_be_set():
    assert column("3", "2", kinds={"x": "categorical"})[:2] == ([3, 2], "O")
    assert column("1,2", "3", kinds={"x": "categorical"})[:2] == (["1,2", "3"], "O")
    assert column("0", "1", kinds={"x": "numeric"})[:2] == ([0, 1], "i")
    assert column("007", "010", kinds={"x": "numeric"})[:2] == ([7, 10], "i")


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2024-02-01"],
        ["2024/1/31", "2024/2/1 0:00"],
        ["2024年1月31日", "2024年2月1日"],
        ["31/01/2024", "01/02/2024"],
        ["1/31/24", "2/1/24 12:00 AM"],
        ["31.01.2024", "01.02.2024"],
        ["31 Jan 2024", "February 1, 2024"],
        ["31-Jan-24", "01-Feb-24"],
        ["2024-01-31T00:00:00Z", "2024-02"],
    ],
)
def test_dates(cells):
    is_short = "2024" not in cells[0]
    said = "In “x”, years of two digits are read as 1930 to 2029." if is_short else ""
    assert column(*cells) == ([pd.Timestamp(2024, 1, 31), pd.Timestamp(2024, 2, 1)], "M", said)


def test_an_ambiguous_date_is_never_guessed():
    with pytest.raises(DataError, match="“01/02/2024” could have the day or the month first"):
        column("01/01/2024", "01/02/2024")
    assert column("01/02/2024", day_first=True)[0] == [pd.Timestamp(2024, 2, 1)]
    assert column("01/02/2024", day_first=False)[0] == [pd.Timestamp(2024, 1, 2)]
    assert read_table(b"a,b\n01/02/2024,31/01/2024\n")["a"][0] == pd.Timestamp(2024, 2, 1)


def test_an_impossible_date_is_named():
    values, _, notices = column(
        "31/01/2024", "30/01/2024", "31/02/2024", "01/30/2024", "15/01/2024"
    )
    assert values[2:4] == [None, None]
    assert "“31/02/2024” (line 4), “01/30/2024” (line 5)" in notices


def test_notices_are_translated_when_shown():
    notice = read(b"x,y\n2,a\noops,b\n3,a\n4,b\n").notices[0]
    with language("zh"):
        assert "第 3 行" in str(notice)
    assert "line 3" in str(notice)


class TestLike:
    def test_names_kinds_and_spellings_follow_the_training_table(self):
        golf = load_dataset("golf")
        text = b"Windy;OUTLOOK;humidity;class\nTRUE;Sunny;1;\nfalse;fog;0;\n"
        frame = read(text, like=golf).frame
        assert frame["windy"].tolist() == ["true", "false"]
        assert frame["outlook"].tolist() == ["sunny", "fog"]
        assert list(frame["outlook"].cat.categories) == ["sunny", "overcast", "rain", "fog"]
        assert frame["humidity"].dtype.kind == "i"
        assert frame["class"].isna().all()

    def test_the_cells_are_also_kept_as_written(self):
        written = read(b"OUTLOOK,humidity\nSunny,070\nfog,n/a\n", like=load_dataset("golf")).written
        assert written.to_dict("list") == {"OUTLOOK": ["Sunny", "fog"], "humidity": ["070", "n/a"]}

    def test_one_case_without_a_header(self):
        frame = read(b"rain,70,96,false", like=load_dataset("golf")).frame
        assert frame.iloc[0].to_dict() == load_dataset("golf").iloc[3, :4].to_dict()

    @pytest.mark.parametrize(
        ("training", "cells", "expected"),
        [
            (pd.Categorical([0, 1]), "1.0 0 2", [1, 0, 2]),
            (pd.Categorical([0, 1]), "1 maybe", [1, "maybe"]),
            (pd.Categorical(["2", "5more"]), "2 2", ["2", "2"]),
            (pd.Categorical(["NA", "EU"]), "NA EU", ["NA", "EU"]),
            (pd.Categorical(["AA", "Aa"]), "aa Aa", ["aa", "Aa"]),
            ([True, False], "TRUE false", [True, False]),
            (["01", "02"], "02 01", ["02", "01"]),
        ],
    )
    def test_categories_keep_their_type(self, training, cells, expected):
        text = "\n".join(["x", *cells.split()]).encode()
        assert read(text, like=pd.DataFrame({"x": training})).frame["x"].tolist() == expected

    def test_the_training_file_settles_what_a_short_file_cannot(self):
        training = read_table(b"day;x\n31/01/2024;0,5\n")
        frame = read(b"day;x\n01/02/2024;1.234\n", like=training).frame
        assert frame.iloc[0].tolist() == [pd.Timestamp(2024, 2, 1), 1234]


@pytest.mark.parametrize("form", ["31/01/{}", "31-Jan-{}", "Jan 31, {} 0:00"])
def test_a_year_of_two_digits_gets_its_century_with_a_notice(form):
    dates, _kind, said = column(form.format(29), form.format(45), form.format(2045))
    assert [date.year for date in dates] == [2029, 1945, 2045] and "1930 to 2029" in said
    assert "1930" not in column(form.format(2029), form.format(1945))[2]


def test_minutes_without_a_leading_zero():
    dates = column("2014/5/2 21:5:37", "2014/9/4 20:2")[0]
    assert list(map(str, dates)) == ["2014-05-02 21:05:37", "2014-09-04 20:02:00"]


def test_codes_that_are_mostly_digits_lose_no_value():
    tickets = [f"PC {i}" if i % 5 == 0 else str(1000 + i) for i in range(200)]
    assert column(*tickets)[0] == tickets
