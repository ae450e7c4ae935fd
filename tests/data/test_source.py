"""Built-in datasets, identifiers, and the command line's way to a table."""

import argparse

import pytest

from dtree_core import DataError, load_dataset
from dtree_core.cli.arguments import add_source_arguments
from dtree_core.cli.source import second_table, source_from
from dtree_core.data.catalogue import DATASETS, FOLDER
from dtree_core.data.source import from_bytes, from_dataset, from_path


def test_every_file_is_in_the_catalogue():
    assert {path.stem for path in FOLDER.glob("*.csv")} == set(DATASETS)


@pytest.mark.parametrize("name", DATASETS)
def test_an_uploaded_copy_of_a_dataset_loses_the_same_id_column(name):
    built_in, uploaded = from_dataset(name), from_path(FOLDER / f"{name}.csv")
    assert uploaded.ignore == built_in.ignore
    assert uploaded.frame.isna().sum().equals(built_in.frame.isna().sum())
    assert not uploaded.reading_notices


def test_datasets_keep_their_books_values():
    assert list(load_dataset("restaurant")["Pat"].cat.categories) == ["Some", "Full", "None"]
    assert list(load_dataset("golf")["windy"].cat.categories) == ["false", "true"]
    assert list(load_dataset("fish")["flippers"].cat.categories) == [1, 0]
    assert list(load_dataset("vote")["Class"].cat.categories) == ["democrat", "republican"]
    assert load_dataset("watermelon_2")["编号"].dtype == "category"
    assert len(from_dataset("watermelon_2_train").validation) == 7


def test_each_load_is_a_fresh_frame():
    frame = load_dataset("golf")
    frame.loc[0, "humidity"] = 1
    assert load_dataset("golf").loc[0, "humidity"] == 85


def table(**columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return from_bytes("\n".join(",".join(map(str, row)) for row in rows).encode(), "table.csv")


def test_identifiers():
    source = table(
        row=range(1, 7),
        who="abcdef",
        age=[31, 25, 47, 52, 38, 29],
        userId=[9, 4, 7, 2, 8, 3],
        y="ababab",
    )
    assert source.ignore == ("row", "who", "userId")
    assert "“row”, “who”, “userId”" in str(source.notices[0])
    assert source.with_ignore([]).notices == ()
    assert source.with_target("who").ignore == ("row", "userId")


def test_the_only_feature_is_never_an_identifier():
    assert table(x=range(1, 7), y="aaabbb").ignore == ()
    assert table(id=range(1, 7), x=range(1, 7), y="aaabbb").ignore == ("id",)


def test_fifty_thousand_names():
    rows = range(50_000)
    source = table(who=[f"P {i}" for i in rows], x=[i % 7 for i in rows], y=[i % 2 for i in rows])
    assert source.ignore == ("who",)


def test_rows_without_a_class_are_counted_but_kept():
    source = table(x=[5, 3, 9], y=["a", "", "?"])
    assert len(source.frame) == 3
    assert str(source.notices[0]).endswith("“y”: 2.")


def test_keys_are_equal_only_for_equal_contents():
    source = table(x=[5, 3], z="pq", y="ab")
    assert source.key == table(x=[5, 3], z="pq", y="ab").key
    others = [
        table(x=[5, 4], z="pq", y="ab"),
        table(x=[5, 3], z="pr", y="ab"),
        table(w=[5, 3], z="pq", y="ab"),
        source.with_target("z"),
        source.with_ignore(["z"]),
    ]
    assert len({source.key, *(other.key for other in others)}) == 6


def parsed(*words):
    parser = argparse.ArgumentParser()
    add_source_arguments(parser)
    return parser.parse_args(list(map(str, words)))


def test_flags_settle_what_messages_ask(tmp_path):
    path = tmp_path / "days.csv"
    path.write_text("id,day,size,y\n1,01/02/2024,3,a\n2,03/02/2024,4,b\n")
    with pytest.raises(DataError, match="--day-first or --month-first"):
        source_from(parsed(path))
    source = source_from(args := parsed(path, "--month-first", "--categorical", "size"))
    assert source.frame["day"].dt.month.tolist() == [1, 3]
    assert source.frame["size"].dtype == "category"
    assert "“id”. (--keep-identifiers)" in args.notices[1]
    args = parsed(path, "--day-first", "--keep-identifiers", "--target", "size", "--ignore", "y")
    assert source_from(args).features == ["id", "day"]


def test_a_second_table_is_read_like_the_first():
    args = parsed("watermelon_2_train")
    source = source_from(args)
    assert (
        second_table("watermelon_2_validation", source, args)["色泽"].dtype
        == source.frame["色泽"].dtype
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["tennis"], "play_tennis"), (["golf", "--target", "Play"], "The columns are: outlook")],
)
def test_unknown_names(words, cause):
    with pytest.raises(DataError, match=cause):
        source_from(parsed(*words))


def test_a_target_of_one_class_is_pointed_out():
    source = table(wind="abb", seen=["ok"] * 3, play="pqq")
    assert not source.notices
    assert "Every row has the same value in “seen”." in str(source.with_target("seen").notices[0])


def test_a_stray_word_that_recurs_is_quoted_once():
    text = "doors,class\n" + "2,a\n3,b\n5more,a\n" * 6 + "many,b\n"
    (notice,) = from_bytes(text.encode(), "car.csv").notices
    assert str(notice).endswith("“5more” (line 4), “many” (line 20) and 5 more.")


@pytest.mark.parametrize("form", ["{} kg", "1.{}万", "{}:30"])
def test_amounts_with_units_do_not_become_categories_unannounced(form):
    text = "size,class\n" + "".join(f"{form.format(i % 12)},{'ab'[i % 2]}\n" for i in range(24))
    (notice,) = from_bytes(text.encode(), "sizes.csv").notices
    assert f"such as “{form.format(0)}” are not plain numbers" in str(notice)
