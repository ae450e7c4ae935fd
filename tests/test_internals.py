"""The private parts of Streamlit, Starlette and Numba: where they are used, and that they work."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from starlette.requests import Request
from streamlit.testing.v1 import AppTest

import dtree_core as dt
from dtree_core.base.locations import APP_FOLDER, PACKAGE
from dtree_core.base.waiting import checking_in_with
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
    with ThreadPoolExecutor() as pool:  # the browser tests may have a loop running in this thread
        assert pool.submit(asyncio.run, name_on_disk()).result() is None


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


@pytest.fixture
def run_probe(tmp_path):
    """Runs a kernel in a copy of the package. Gives its answer, and whether it was only loaded."""
    ignore = shutil.ignore_patterns("__pycache__")
    engine = shutil.copytree(PACKAGE, tmp_path / "dtree_core", ignore=ignore) / "engine"
    script = """
from dtree_core.engine import compiler, probe
with compiler.always():
    answer = compiler.fastest(compiler.kernel(probe.answer), 0)
    print(answer(), len(answer.stats.cache_hits))
"""

    def run_probe(answer, cache=tmp_path / "cache"):
        (engine / "probe.py").write_text(f"def answer(): return {answer}")
        env = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(cache)}
        command = [sys.executable, "-Bc", script]
        return subprocess.check_output(command, text=True, cwd=tmp_path, env=env).strip()

    return run_probe


def test_compiled_code_is_kept_until_any_kernel_is_edited(run_probe):
    assert [run_probe(answer) for answer in (1, 1, 2)] == ["1 0", "1 1", "2 0"]


def test_a_damaged_cache_is_compiled_again(run_probe, tmp_path):
    run_probe(1)
    (file,) = tmp_path.glob("cache/*/*")
    damaged = bytearray(file.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    file.write_bytes(damaged)
    assert [run_probe(1), run_probe(1)] == ["1 0", "1 1"]


def test_shipped_code_needs_no_cache_that_can_be_written(run_probe, tmp_path):
    (tmp_path / "file").touch()
    assert run_probe(1, cache=tmp_path / "file" / "cache") == "1 0"
    run_probe(1, cache=tmp_path / "dtree_core" / "_compiled")
    assert run_probe(1, cache=tmp_path / "file" / "cache") == "1 1"


def test_the_build_can_compile_with_the_libraries_that_it_installs():
    script = """
import sys, hatch_build
sys.modules.update(dict.fromkeys(hatch_build.SPARED))
from dtree_core.warm_up import compile_kernels
compile_kernels()
"""
    subprocess.run([sys.executable, "-c", script], cwd=APP_FOLDER, check=True)


def test_small_calls_add_up_to_loading_the_compiled_code():
    script = """
import sys, dtree_core as dt
frame = dt.load_dataset("iris")
for _ in range(200):
    dt.fit(frame)
sys.exit("numba" not in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_work_stops_when_its_listener_says_so():
    def leave():
        raise InterruptedError

    with checking_in_with(leave), pytest.raises(InterruptedError):
        dt.fit(dt.load_dataset("iris"))
    assert dt.fit(dt.load_dataset("iris")).tree.n_leaves == 5


@pytest.mark.parametrize("code_page", ["cp1252", "cp936"])
def test_printing_survives_an_old_code_page(code_page):
    script = """
import dtree_core as dt
model = dt.fit(dt.load_dataset("watermelon_3"))
print(model.explain([]), "a − b ≠ c", sep="\\n")
"""
    env = os.environ | {"PYTHONIOENCODING": code_page}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env).decode(code_page)
    assert printed.splitlines()[-1] == {"cp1252": "a - b != c", "cp936": "a - b ≠ c"}[code_page]
    assert ("纹理" if code_page == "cp936" else r"\u7eb9\u7406") in printed


def test_the_app_remembers_a_refusal_and_stops_abandoned_work():
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        import dtree_core as dt
        from dtree_core.data.source import from_dataset
        from pages.common.cache import cached

        source, calls = from_dataset("fish"), st.session_state.setdefault("calls", [])

        def refuse():
            calls.append("refuse")
            raise dt.DataError("Too large.")

        def leave():
            get_script_run_ctx().script_requests.request_stop()
            dt.fit(source.frame)
            calls.append("fitted")

        for _ in range(2):
            try:
                cached(source, "refusal", refuse)
            except dt.DataError as error:
                calls.append(str(error))
        cached(source, "abandoned", leave)

    calls = AppTest.from_function(script, default_timeout=60).run().session_state["calls"]
    assert calls == ["refuse", "Too large.", "Too large."]
