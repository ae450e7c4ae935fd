from types import SimpleNamespace

import pytest
import streamlit as st

from pages.common import uploader


@pytest.mark.parametrize("many", [False, True])
def test_a_file_that_comes_again_after_it_was_dropped_is_ignored(monkeypatch, many):
    gone, received = SimpleNamespace(file_id="id"), []  # all that Streamlit keeps of it
    monkeypatch.setattr(st, "session_state", {"zone": [gone] if many else gone})
    monkeypatch.setattr(st, "file_uploader", lambda _label, on_change, **_looks: on_change())
    monkeypatch.setattr(uploader, "_reword", lambda *_words: None)
    if many:
        uploader.drop_zone_for_many("Files", "zone", received.append, "", 1)
    else:
        uploader.drop_zone("A file", "zone", received.append)
    assert received == []
