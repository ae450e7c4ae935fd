"""The sheets and their key compile, with every character in a font and nothing off the page."""

import os
import re
import shutil
import subprocess

import pytest

import dtree_core as dt


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_sheets_compile(language, tmp_path):
    if not shutil.which("xelatex"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("XeLaTeX is not installed")
    with dt.language(language):
        kinds = [
            dt.worksheet(1, 5, "c45", numeric=True, missing=True),
            dt.worksheet(2, 5, "cart"),
            dt.worksheet(1, 5, task="regression", numeric=True),
        ]
        sources = [each.questions("latex") for each in kinds]
        sources += [each.key("latex", working=True) for each in kinds]
    # As one document, since TeX takes longer to start than to set them.
    preambles, bodies = zip(*(source.split(r"\begin{document}") for source in sources), strict=True)
    (preamble,) = set(preambles)
    body = "".join(bodies).replace(r"\end{document}", "")
    (tmp_path / "all.tex").write_text(
        rf"{preamble}\begin{{document}}{body}\end{{document}}", "utf-8"
    )
    command = ["xelatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace", check=False)
    assert run.returncode == 0, run.stdout[-2000:]
    log = (tmp_path / "all.log").read_text("utf-8", "replace")
    assert not re.findall("Missing character.*", log)
    assert all(float(points) < 20 for points in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log))
    assert (tmp_path / "all.pdf").stat().st_size > 10_000
