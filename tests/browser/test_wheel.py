"""The built wheel holds the whole app, and runs away from the checkout with no `dot` on PATH."""

import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.server import serving
from dtree_core.base.locations import APP_FOLDER

LAUNCH = """
import importlib.metadata, os, sys, dtree_core
assert dtree_core.__file__.startswith(os.environ["PYTHONPATH"])
(command,) = importlib.metadata.distribution("dtree-explorer").entry_points.select(name="dtree")
sys.exit(command.load()())
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    built, folder = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("site-packages")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={built}"]
    subprocess.run(build, cwd=APP_FOLDER, check=True)
    zipfile.ZipFile(next(built.glob("*.whl"))).extractall(folder)
    return folder


@pytest.fixture
def server(browser, installed):
    environment = {"PYTHONPATH": str(installed), "PATH": ""}
    with serving(["-c", LAUNCH, "--no-browser", "--port"], environment) as server:
        yield f"http://{server.address}"


def test_it_adds_one_top_level_name(installed):
    names = [path.name for path in installed.iterdir() if path.suffix != ".dist-info"]
    assert names == ["dtree_core"]


def test_it_holds_the_compiled_kernels(installed):
    assert list(installed.glob("dtree_core/_compiled/*/grow-*"))


def test_dtree_opens_the_app_with_datasets_translations_and_viewer(visit):
    page = visit("/?dataset=watermelon_2&lang=zh")
    expect(page.locator("#n0")).to_contain_text("纹理")
    expect(page.get_by_text("“纹理”的信息增益最大（0.381）")).to_be_visible()
