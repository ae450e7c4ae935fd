"""The first screen needs work from the server and the browser. Each begins before it is asked."""

import json
import threading
from functools import cache
from importlib import import_module

from pages.common import streamlit_internals

_MODULES = "dtree_core.lesson", "dtree_core.data.source"  # and so pandas, which takes longest
_WIDGETS = "Html", "ButtonGroup", "Selectbox", "PageLink", "Checkbox", "BidiComponent"


@cache
def importing() -> threading.Thread:
    """Join it before importing the same modules: two threads could each get half of one."""
    thread = threading.Thread(target=lambda: [*map(import_module, _MODULES)], name="import")
    thread.start()
    return thread


def widget_loader() -> str:
    """Streamlit would fetch a widget's script only when the server has sent that widget."""
    scripts = json.dumps([streamlit_internals.script_of(widget) for widget in _WIDGETS])
    return f'<script type="module">for (const script of {scripts}) import(script);</script>'
