import subprocess
import sys
from pathlib import Path

import pytest

import dtree_core as dt
from dtree_core.cli import main
from dtree_core.export.formats import FORMATS

SAVED = str(Path(__file__).with_name("version-1.lesson.json"))


@pytest.fixture
def run(capsysbinary):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        printed = capsysbinary.readouterr()
        return (printed.err if status else printed.out).decode(errors="replace")

    return run


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"png", "pdf"}))
def test_fit_prints_what_python_exports(run, built_in, format):
    printed = run("fit", "golf", "--algorithm", "cart", "--format", format)
    assert printed.strip() == built_in("golf", "cart").export(format).strip()


def test_the_name_of_the_output_chooses_the_format(run, tmp_path):
    run("fit", "golf", "-o", tmp_path / "golf.png")
    assert (tmp_path / "golf.png").read_bytes().startswith(b"\x89PNG")


def test_a_small_table_needs_no_heavy_library():
    heavy = {"numba", "streamlit", "plotly", "sklearn"}
    code = (
        "import sys; from dtree_core.cli import main; main(['fit', 'golf']);"
        f"print({heavy} & sys.modules.keys())"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert printed.endswith("Nodes: 8\nset()\n")


def test_a_lesson_is_saved_and_read(run, tmp_path):
    flags, path = ["--pruning", "reduced_error", "--validation", "0.2"], tmp_path / "a.lesson.json"
    run("fit", "iris", "--algorithm", "cart", *flags, "-o", path)
    assert run("fit", path) == run("fit", "iris", "--algorithm", "cart", *flags)
    assert run("fit", path, "--pruning", "none") == run("fit", "iris", "--algorithm", "cart")
    assert "is an input" in run("fit", path, "-o", path, status=2)


def test_a_lesson_brings_its_forced_splits_and_validation_rows(run):
    assert run("fit", SAVED) == f"{dt.read_lesson(SAVED).fit()}\n"
    assert "You forced 脐部" in run("explain", SAVED)
    assert "脐部" not in run("fit", SAVED, "--ignore", "脐部")


def test_a_damaged_lesson_gives_one_line(run, tmp_path):
    (tmp_path / "a.json").write_text("{")
    assert run("fit", tmp_path / "a.json", status=2).count("\n") == 1


def test_a_refusal_is_one_line_even_for_a_table_with_notices(tmp_path, capsys):
    path = tmp_path / "prices.csv"
    path.write_text("id,size,price\n" + "".join(f"{i},{i % 3},{i}.5\n" for i in range(1, 30)))
    assert main(["fit", str(path), "--algorithm", "c45"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "is a measurement" in line
