"""The private parts of Streamlit, Starlette and Numba: where they are used, and that they work."""

import asyncio
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from starlette.requests import Request
from streamlit.testing.v1 import AppTest

from dtree_core.base.locations import APP_FOLDER, PACKAGE
from dtree_core.engine import compiler
from pages.common import starlette_internals, streamlit_internals

FOLDERS = "dtree_core", "pages", "tests", "benchmarks", "docs"
IMPORT = r"^\s*(from|import) "
STREAMLIT = r"streamlit(\.(?!testing|delta_generator)| import)|\bst\.(_|runtime|web)"
# The tests open deep links, and the classroom benchmark speaks the browser's protocol.
HOMES = {
    IMPORT + STREAMLIT: {"streamlit_internals.py", "conftest.py", "classroom.py"},
    IMPORT + "starlette": {"starlette_internals.py"},
    IMPORT + "numba": {"compiler.py"},
}


@pytest.mark.parametrize("use", HOMES, ids=["streamlit", "starlette", "numba"])
def test_each_library_has_one_home(use):
    paths = [path for folder in FOLDERS for path in (APP_FOLDER / folder).rglob("*.py")]
    paths.append(APP_FOLDER / "app.py")
    users = [path.name for path in paths if re.search(use, path.read_text("utf-8"), re.MULTILINE)]
    assert sorted(name for name in users if name != "test_internals.py") == sorted(HOMES[use])


def test_streamlit_tells_a_visit_from_other_work():
    def script():
        import streamlit as st

        from pages.common.streamlit_internals import in_session, is_running, went_back

        st.text((is_running(), in_session(), went_back()))

    assert not streamlit_internals.in_session()
    assert AppTest.from_function(script, default_timeout=60).run().text[0].value == (
        "(True, True, False)"
    )


def test_starlette_keeps_a_large_upload_in_memory():
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=x")]}

    async def receive():
        return {"type": "http.request", "body": head + b"a" * 2**21 + b"\r\n--x--\r\n"}

    async def name_on_disk():
        async with Request(scope, receive).form() as form:
            return form["file"].file.name

    starlette_internals.keep_uploads_in_memory()
    assert asyncio.run(name_on_disk()) is None


@compiler.kernel
def counts_no_references(size):
    return np.zeros(size)


@compiler.allocating_kernel
def counts_references(size):
    return np.zeros(size)


def test_numba_counts_references_only_where_asked():
    with compiler.always():
        assert len(compiler.fastest(counts_references, 0)(3)) == 3
        with pytest.raises(Exception, match="array passed into the function"):
            compiler.fastest(counts_no_references, 0)(3)


def test_numba_keeps_compiled_code_until_any_kernel_is_edited(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    engine = shutil.copytree(PACKAGE, tmp_path / "dtree_core", ignore=ignore) / "engine"
    script = """
from dtree_core.engine import compiler, probe
with compiler.always():
    answer = compiler.fastest(compiler.kernel(probe.answer), 0)
    print(answer(), len(answer.stats.cache_hits))
"""

    def answer_and_hits(answer):
        (engine / "probe.py").write_text(f"def answer(): return {answer}")
        settings = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
        return subprocess.check_output([sys.executable, "-Bc", script], text=True, **settings)

    assert [answer_and_hits(n).strip() for n in (1, 1, 2)] == ["1 0", "1 1", "2 0"]
