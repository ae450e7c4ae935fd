"""In every form, each row and value of a generated table comes back, or a notice says why not."""

import csv
import io
import random

import openpyxl
import pandas as pd
import pytest

from dtree_core.data.read import read

WORDS = ["red", "dark blue", "sum", "Total", "mean", "晴", "słońce", ">50K", "a,b", "x;y", "it's"]
WORDS += ["d", "c", "class", "#3", "Note: late"]


def table(rng):
    makers = [
        lambda: lambda: rng.randint(2, 500),
        lambda: lambda: rng.randint(-400, 400) / 4,
        lambda: lambda pool=rng.sample(WORDS, 3): rng.choice(pool),  # noqa: B008
    ]
    columns = [rng.choice(makers)() for _ in range(rng.randint(1, 4))] + [makers[2]()]
    gaps = rng.choice([0, 0.3])
    rows = [[make() for make in columns] for _ in range(rng.randint(6, 15))]
    for row in rng.sample(rows, len(rows) - 3):
        spared = rng.randrange(len(row))
        row[:] = [None if i != spared and rng.random() < gaps else x for i, x in enumerate(row)]
    return rng.sample(["age", "wind speed", "颜色", "size", "kind", "y"], len(columns)), rows


def delimited(**dialect):
    def write(names, rows):
        csv.writer(out := io.StringIO(), **dialect).writerows([names, *rows])
        return out.getvalue()

    return write


def workbook(names, rows):
    book = openpyxl.Workbook()
    for row in (names, *rows):
        book.active.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def texts(rows):
    return [any(isinstance(cell, str) for cell in column) for column in zip(*rows, strict=True)]


def arff(names, rows):
    kinds = ["string" if text else "numeric" for text in texts(rows)]
    lines = [f"@attribute '{name}' {kind}" for name, kind in zip(names, kinds, strict=True)]
    data = [",".join("?" if cell is None else repr(cell) for cell in row) for row in rows]
    return "\n".join(["@relation r", *lines, "@data", *data])


def orange(names, rows):
    types, flags = ["d" if text else "c" for text in texts(rows)], [""] * (len(names) - 1)
    return delimited(delimiter="\t")(names, [types, [*flags, "class"], *rows])


def printed(names, rows):
    return pd.DataFrame(rows, columns=names).fillna(float("nan")).to_string()


FORMS = {
    "commas": delimited(),
    "semicolons": delimited(delimiter=";"),
    "tabs": delimited(delimiter="\t"),
    "bars": delimited(delimiter="|"),
    "spaces": delimited(delimiter=" ", quoting=csv.QUOTE_ALL),
    "single quotes": delimited(quotechar="'", quoting=csv.QUOTE_ALL),
    "title": lambda *table: "Survey\n\n" + delimited()(*table),
    "utf-16": lambda *table: delimited()(*table).encode("utf-16"),
    "workbook": workbook,
    "arff": arff,
    "orange": orange,
    "python": lambda names, rows: f"labels = {names}\nrows = {rows}".replace("], [", "],\n["),
    "printed": printed,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_row_and_value_comes_back(form):
    rng = random.Random(form)
    for _ in range(25):
        names, rows = table(rng)
        data = FORMS[form](names, rows)
        reading = read(data.encode() if isinstance(data, str) else data)
        frame, said = reading.frame, " ".join(map(str, reading.notices))
        found = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
        assert (list(frame), found) == (names, rows[: len(found)]), data
        for lost in rows[len(found) :]:
            assert all(str(cell) in said for cell in lost if cell is not None), data
