"""Redirected output on Windows has an old code page, which lacks most of our symbols."""

import codecs
import io
import sys
import unicodedata

_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "·": "*", "×": "*", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "→": "->"}
    | {"∈": "in", "∉": "not in", "Σ": "sum", "α": "alpha", "Δ": "delta", "√": "sqrt", "²": "^2"}
    | {"ȳ": "mean(y)", "ŷ": "predicted(y)", "±": "+/-", "›": ">", "“": '"', "”": '"', "’": "'"}
)


def _spelt_out(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = unicodedata.normalize("NFKC", error.object[error.start : error.end].translate(_PLAIN))
    return plain.encode("ascii", "backslashreplace"), error.end


def spell_out_symbols() -> None:
    """Where `print` would fail on a character, have it write `<=` for `≤`, or else an escape."""
    codecs.register_error("dtree", _spelt_out)
    stream = sys.stdout
    if isinstance(stream, io.TextIOWrapper) and not stream.encoding.lower().startswith("utf"):
        stream.reconfigure(errors="dtree")
