"""A file is in the format that its name says, and replaces another only when it is whole."""

import os
import subprocess
import sys

import pytest

import dtree_core as dt
from dtree_core.base.files import write_files
from dtree_core.cli import main

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and devices")
DTREE = f"{sys.executable} -c 'import sys, dtree_core.cli as c; sys.exit(c.main())'"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.chdir(tmp_path)


def shell(line):
    return subprocess.run(line, shell=True, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("explain golf -o x.html", b"<!DOCTYPE html>"),
        ("explain golf --all -o x.tex", b"% Compile"),
        ("evaluate golf --training -o x.JSON", b"{"),
        ("compare golf --folds 0 -o x.htm", b"<!DOCTYPE html>"),
        ("predict golf --row 1 -o x.json", b"{"),
        ("predict golf golf -o x.xlsx", b"PK"),
        ("predict golf golf -o x.csv", b"\xef\xbb\xbfoutlook,"),
        ("fit golf --format rules -o x.txt", b"IF"),
        ("fit golf --format png -o depth-0.5", b"\x89PNG"),
        ("fit golf -o x.lesson.json", b'{\n"dtree_lesson"'),
    ],
)
def test_the_ending_names_the_format(line, start, tmp_path):
    assert main(line.split()) == 0
    assert (tmp_path / line.split()[-1]).read_bytes().startswith(start)


@pytest.mark.parametrize(
    "line",
    [
        "fit golf -o t.xlsx",
        "fit golf -o t.pptx",
        "fit golf --format svg -o t.png",
        "fit golf --format json -o t.lesson.json",
        "predict golf --row 1 -o path.png",
        "predict golf --row 1 -o path.csv",
        "predict golf golf -o t.html",
        "predict golf golf --format csv -o t.xlsx",
        "explain golf -o t.pdf",
        "evaluate golf --format text -o t.html",
        "compare golf -o t.docx",
        "worksheet -o t.pdf",
    ],
)
def test_any_other_ending_is_refused(line, tmp_path, capsys):
    assert main(line.split()) == 2
    assert line.rpartition(".")[2] in capsys.readouterr().err
    assert not [*tmp_path.iterdir()]


def test_python_refuses_the_same(built_in, tmp_path):
    model = built_in("golf", "c45")
    for save, arguments in [
        (model.save, ["t.xlsx"]),
        (model.save, ["t.png", "svg"]),
        (model.save, ["t.lesson.json"]),
        (dt.Lesson.of(model).save, ["t.png"]),
    ]:
        with pytest.raises(dt.DataError, match="name"):
            save(*arguments)
    assert not [*tmp_path.iterdir()]


@posix
def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    (tmp_path / "old.json").write_text("old")
    done = shell(f"ulimit -f 8; {DTREE} explain golf --all -o old.json")
    assert (done.returncode, "cannot be written" in done.stderr) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.json": "old"}


def test_files_that_belong_together_change_together(tmp_path):
    (tmp_path / "questions").write_text("old")
    with pytest.raises(dt.DataError):
        write_files({tmp_path / "questions": "new", tmp_path / "nowhere" / "key": "new"})
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"questions": "old"}


@posix
def test_standard_input_is_not_written_over(tmp_path):
    (tmp_path / "in.csv").write_text(table := "x,y\na,p\nb,q\n")
    assert "is an input" in shell(f"{DTREE} predict - golf -o in.csv < in.csv").stderr
    assert (tmp_path / "in.csv").read_text() == table


@posix
def test_links_permissions_and_devices_stay(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_files({link: "new"})
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
    shell(f"{DTREE} fit golf -o /dev/stdout >> real")
    assert real.read_text().startswith("newoutlook = ")
