"""The browser's address bar and its history.

Streamlit can only add an entry. To replace one, we mark the link, and a script in the page's head
takes the mark off and replaces the entry instead.
"""

from collections.abc import Mapping
from functools import cache

import streamlit as st

from pages.common import head_start, starlette_internals, streamlit_internals

_MARK = "entry"
# "same-PAGE" makes the current entry that page's. "own-PAGE" adds one, unless it already is:
# Streamlit adds the entry for a new page in its own time, before or after it hears from us.
_SCRIPT = r"""<script>
history.pushState = (state, title, link) => {
  const add = (link) => History.prototype.pushState.call(history, state, title, link);
  const [mark, query, which, page] = /(\?.*?)?[?&]entry=(same|own)-([\w-]*)$/.exec(link) ?? [];
  if (!mark) return add(link);
  const path = `BASE/${page}`;
  const isThere = [location.pathname, `${location.pathname}/`].includes(path);
  if (which === "same" || isThere) history.replaceState(state, title, path + (query ?? ""));
  else add(path + (query ?? ""));
};
</script>"""


def read() -> dict[str, str]:
    return {name: text for name, text in st.query_params.items() if name != _MARK}


def add_entry(values: Mapping[str, str]) -> None:
    st.query_params.from_dict(values)


def replace_entry(path: str, values: Mapping[str, str]) -> None:
    _send_marked(values, f"same-{path}")


def enter_page(path: str, values: Mapping[str, str]) -> None:
    """Fill in the entry of the page that the visitor is switching to."""
    _send_marked(values, f"own-{path}")


def switch_page(page: st.Page, values: Mapping[str, str], replace: bool) -> None:
    mark = f"{'same' if replace else 'own'}-{page.url_path}"
    st.switch_page(page, query_params={**values, _MARK: mark})


def _send_marked(values: Mapping[str, str], mark: str) -> None:
    st.query_params.from_dict({**values, _MARK: mark})
    st.query_params.from_dict(values)  # adds nothing, but Streamlit forgets the mark


def route() -> starlette_internals.Route:
    """Serves every page with the script, which must be there before the first run."""
    return starlette_internals.route_for_pages(_base(), _page_with_script)


def _base() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


@cache
def _page_with_script() -> str:
    script = _SCRIPT.replace("BASE", _base()) + head_start.widget_loader()
    return streamlit_internals.empty_page().replace("</head>", f"{script}</head>")
