import pytest

from dtree_core.base.locations import APP_FOLDER
from dtree_core.cli.serve import FILE_VARIABLE


@pytest.fixture
def open_page(monkeypatch, tmp_path):
    """`open_page("prune", dataset="labor")` runs a page without a browser and returns its AppTest.

    The keywords are the link's parameters. A widget tied to the URL has the key "NAME-LANGUAGE",
    such as "dataset-en". Afterwards, check `not app.exception` after each `.run()` of your own.
    `table` is CSV text, opened as by `dtree FILE`. `app` is a visitor who has been here before.
    """
    from streamlit.runtime.pages_manager import PagesManager
    from streamlit.testing.v1 import AppTest
    from streamlit.util import calc_hash

    # As under `st.App`: otherwise a script in pages/ would run without app.py around it.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)

    def open_page(page="explore", *, table=None, app=None, **parameters):
        if table:
            path = tmp_path / f"{calc_hash(table)}.csv"
            path.write_text(table, "utf-8")
            monkeypatch.setenv(FILE_VARIABLE, str(path))
        app = app or AppTest.from_file(APP_FOLDER / "app.py", default_timeout=120)
        app.query_params = {name: str(value) for name, value in parameters.items()}
        app._page_hash = calc_hash(page)  # noqa: SLF001 (`switch_page` needs an earlier run)
        app.run()
        assert not app.exception, app.exception[0].stack_trace
        return app

    return open_page
