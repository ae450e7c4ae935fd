"""The text of a dict, as JSON or as Python prints it. It is parsed, and never run."""

import ast
import json
import warnings
from collections import Counter
from contextlib import suppress
from typing import Any

from dtree_core.analysis.importing.records import too_large
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _

MAX_PYTHON_LEVELS = 99  # Python's parser takes 200 brackets, and a level has two
_NAMES = {"true": True, "false": False, "null": None, "nan": float("nan")}
_NAMES |= {"True_": True, "False_": False}
_PLAIN_MARKS = str.maketrans("‘’“”：，\xa0\u3000", "''\"\":,  ")
_WRAPPERS = ("str", "bool", "int", "uint", "float", "frozenset", "Timestamp")


class Pairs(dict):
    """A dict that remembers the keys that were written twice, of which it keeps only the last."""

    def __init__(self, pairs: list[tuple[Any, Any]]) -> None:
        super().__init__(pairs)
        counts = Counter(key for key, _item in pairs) if len(self) < len(pairs) else Counter()
        self.repeated = [key for key, count in counts.items() if count > 1]


def read_literal(text: str, start: int = 0) -> Any:
    """From the brace at `start` to the last one: `tree = ` or a code fence does no harm.

    >>> read_literal("{'a': {np.int64(0): 'no', 1: None}}")
    {'a': {0: 'no', 1: None}}
    """
    try:
        return _parsed(text, start, text.rfind("}") + 1)
    except DataError as error:
        # It may have been through a word processor, or have more output after it.
        for each in dict.fromkeys([text, text.translate(_PLAIN_MARKS)]):
            with suppress(DataError):
                return _parsed(each, start, _end_of_dict(each, start))
        raise error from None


def _end_of_dict(text: str, start: int) -> int:
    """Only at the end of a line, so that a brace too many cannot cut a tree short."""
    end, depth = start, 0
    for line in text[start:].splitlines(keepends=True):
        if (depth := depth + line.count("{") - line.count("}")) <= 0:
            goes_on = text[end + len(line) :].lstrip().startswith(tuple(",}'\""))
            return len(text) if goes_on else end + line.rfind("}") + 1
        end += len(line)
    return end


def _parsed(text: str, start: int, end: int) -> Any:
    body = text[start:end] or text[start:]
    try:
        with suppress(ValueError):
            return json.loads(body, object_pairs_hook=Pairs)
        with warnings.catch_warnings(action="ignore"):
            return _value(ast.parse("\n" * text.count("\n", 0, start) + body, mode="eval").body)
    except (RecursionError, MemoryError):
        raise too_large() from None
    except SyntaxError as error:
        if "too many nested" in error.msg:
            problem = _("The text of a Python dict can have at most {levels} levels.")
            raise DataError(problem.format(levels=MAX_PYTHON_LEVELS)) from None
        raise _broken(error.lineno or 1, error.offset or 1) from None
    except ValueError as error:
        raise error if isinstance(error, DataError) else _broken(1, 1) from None


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Dict(keys, values) if not any(k is None or isinstance(k, ast.Dict) for k in keys):
            with suppress(TypeError):
                return Pairs([(_value(k), _value(v)) for k, v in zip(keys, values, strict=True)])
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return tuple(map(_value, items))
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            return -number
        case ast.Name(name) | ast.Attribute(ast.Name("np" | "numpy"), name) if name in _NAMES:
            return _NAMES[name]
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("np" | "numpy"), name), [inner], []):
            if name.rstrip("_0123456789") in _WRAPPERS:
                return _value(inner)
    assert node is not None
    raise _broken(node.lineno, node.col_offset + 1)


def _broken(line: int, character: int) -> DataError:
    problem = _(
        "The tree cannot be read at line {line}, character {character}. Check its brackets, "
        "quotes and commas: it may hold only plain values."
    )
    return DataError(problem.format(line=line, character=character))
