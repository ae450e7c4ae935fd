"""Every message in the source has a translation with the same fields, in every language."""

import string
import tomllib
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from dtree_core.base.i18n import LANGUAGES

ROOT = Path(__file__).parent.parent


def source_messages():
    for path in [ROOT / "app.py", *ROOT.glob("dtree_core/**/*.py"), *ROOT.glob("pages/**/*.py")]:
        for _line, message, *_ in extract_from_file("python", path):
            yield message if isinstance(message, str) else message[0]
    for dataset in tomllib.loads((ROOT / "datasets/catalogue.toml").read_text("utf-8")).values():
        yield from (dataset["title"], dataset["lesson"])


def translations(code):
    """By English singular: the English (its plural, if it has one) and the translation."""
    with (ROOT / f"dtree_core/locales/{code}.po").open("rb") as source:
        messages = [m for m in read_po(source, locale=code, abort_invalid=True) if m.id]
    plurals = {m.id[0]: (m.id[1], m.string[0]) for m in messages if m.pluralizable}
    return plurals | {m.id: (m.id, m.string) for m in messages if not m.pluralizable}


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", set(LANGUAGES) - {"en"})
class TestCatalogue:
    def test_nothing_is_missing(self, code):
        translated = {key for key, (_, text) in translations(code).items() if text}
        assert sorted(set(source_messages()) - translated) == []

    def test_nothing_is_left_over(self, code):
        assert sorted(set(translations(code)) - set(source_messages())) == []

    def test_fields_agree(self, code):
        pairs = translations(code).values()
        assert [english for english, text in pairs if fields(english) != fields(text)] == []
