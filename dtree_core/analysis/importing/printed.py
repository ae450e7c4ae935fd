"""Reading a printed tree: scikit-learn's `export_text`, Weka's J48 and Id3, and our own text."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dtree_core.analysis.importing.branches import OPPOSITE
from dtree_core.analysis.importing.records import (
    Comparison,
    WrittenNode,
    WrittenTree,
    require_within_limits,
)
from dtree_core.base.errors import DataError
from dtree_core.base.i18n import _

WEKA_DECIMALS = 6
_SIGN = re.compile(r" (<=|>=|!=|<|>|=|not in(?= \{)|in(?= \{)) ")
_BRANCH = re.compile(_SIGN.pattern + ".*: ")
_BARS = re.compile(r"[|\s]*")
_DEEP = re.compile(r"\[(\d{2,5})\] ")  # our own text numbers the levels that it does not indent
_WEKA_TITLE = re.compile(r"^\s*(J48 (un)?pruned tree|Id3)[ \t\r]*$(\s*---+)?", re.MULTILINE)
_COUNTS = re.compile(r" \(([\d.,]{1,20})(?:/[\d.,]{1,20})?\)$")
_SCIKIT_LEAF = re.compile(r"(?:weights: \[([^\]]*)\] )?class: (.*)|value: \[([^,]*)\]")


class _Line(NamedTuple):
    number: int
    depth: int
    words: str
    below: list["_Line"]


def read_export_text(text: str) -> WrittenTree:
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        if drawn := re.match(r"([|\s]*)\|-+ (.*)", line.rstrip()):
            lines.append(_Line(number, drawn[1].count("|"), drawn[2], []))
        elif line.lstrip().startswith("|"):
            raise _unreadable(_Line(number, 0, line, []))
    tree = WrittenTree(WrittenNode(), "export_text", algorithm="cart", decimals=0)
    pending = [(tree.root, _nested(lines))]
    while pending:
        node, lines = pending.pop()
        if lines[0].words.startswith("truncated branch"):
            problem = _("Line {line} leaves a branch out. Give export_text a larger max_depth.")
            raise DataError(problem.format(line=lines[0].number))
        if len(lines) == 1 and (leaf := _SCIKIT_LEAF.fullmatch(lines[0].words)):
            tree.is_regression = leaf[2] is None
            node.prediction = leaf[3] if tree.is_regression else leaf[2]
            if leaf[1]:
                node.weight = sum(_number(part, lines[0]) for part in leaf[1].split(","))
            continue
        for branch, child in _branch_out(node, lines):
            if not branch.below or len(lines) != 2:
                raise _unreadable(branch)
            pending.append((child, branch.below))
        decimals = len(node.branches[0][0].operand.partition(".")[2])
        tree.decimals = max(tree.decimals or 0, decimals)
    return tree


def read_indented(text: str) -> WrittenTree:
    """Weka's whole output will do: the tree is found under its title."""
    title = _WEKA_TITLE.search(text)
    lines = _nested(list(_indented_lines(text, title.end() if title else 0)))
    root = WrittenNode()
    pending = [(root, lines)]
    if lines[0].words.startswith(":"):
        _fill_leaf(root, lines[0].words[1:], pending.pop()[1][0])
    while pending:
        node, lines = pending.pop()
        ends = {}
        for at, line in enumerate(lines):
            if not line.below:
                words, colon, ends[line.number] = line.words.rpartition(": ")
                if not colon:
                    raise _unreadable(line)
                lines[at] = line._replace(words=words)
        for line, child in _branch_out(node, lines):
            if line.below:
                pending.append((child, line.below))
            else:
                _fill_leaf(child, ends[line.number], line)
    if all(node.weight is None for node in root.walk()):
        return WrittenTree(root, "weka_id3", is_regression=False, algorithm="id3")
    if not title and not re.search(r"\(\d+\.0[/)]", text):  # Weka writes 4.0 where we write 4
        return WrittenTree(root, "text")
    options: dict[str, Any] = {"pruning": "none"} if title and title[2] else {}
    if any(label.sign == "!=" for node in root.walk() for label, _child in node.branches):
        options["categorical_split"] = "one_vs_rest"
    tree = WrittenTree(root, "j48", is_regression=False, algorithm="c45", options=options)
    tree.decimals = WEKA_DECIMALS
    return tree


def looks_indented(text: str) -> bool:
    """Anything but a lone word, which is the class of a tree of one leaf."""
    return "\n" in text.strip() or text.strip()[:1] in ("", ":") or bool(_BRANCH.search(text[:999]))


def _indented_lines(text: str, start: int) -> Iterator[_Line]:
    has_begun = after_blank = False
    for number, line in enumerate(text[start:].splitlines(), 1 + text.count("\n", 0, start)):
        if not line.strip() or line.lstrip().startswith("```"):
            after_blank = True
            continue
        words = _BARS.sub("", line, 1).rstrip()
        depth = line.count("|", 0, len(line.rstrip()) - len(words))
        if has_begun and after_blank and not depth and not _SIGN.search(words):
            return  # the sizes, and whatever else follows the tree
        if depth and (deep := _DEEP.match(words)):
            depth, words = int(deep[1]), words[deep.end() :]
        has_begun, after_blank = True, False
        yield _Line(number, depth, words, [])


def _nested(lines: list[_Line]) -> list[_Line]:
    """The outermost lines, each with those beneath it."""
    if not lines:
        raise DataError(_("There is no tree in this text."))
    levels: list[list[_Line]] = [[]]
    for count, line in enumerate(lines):
        require_within_limits(line.depth, count // 2)
        if line.depth >= len(levels):
            raise _unreadable(line)
        levels[line.depth].append(line)
        levels[line.depth + 1 :] = [line.below]
    return levels[0]


def _branch_out(node: WrittenNode, lines: list[_Line]) -> list[tuple[_Line, WrittenNode]]:
    """A name or a value may have a sign in it, so the lines must agree on where the name ends."""
    stray = lines[0]
    for first in _SIGN.finditer(lines[0].words[:1000]):
        name = lines[0].words[: first.start()]
        labels: list[Comparison] = []
        for stray in lines:
            sign = _SIGN.match(stray.words, len(name)) if stray.words.startswith(name) else None
            if not sign or (sign[1] == first[1] != "=" and labels):
                break
            if sign[1] not in (first[1], OPPOSITE[first[1]]):
                break
            labels.append(Comparison(sign[1], stray.words[sign.end() :].strip()))
        else:
            node.feature, node.branches = name, [(label, WrittenNode()) for label in labels]
            return [(line, child) for line, (_x, child) in zip(lines, node.branches, strict=True)]
    raise _unreadable(stray)


def _fill_leaf(node: WrittenNode, words: str, line: _Line) -> None:
    if counts := _COUNTS.search(words):
        words, node.weight = words[: counts.start()], _number(counts[1].replace(",", ""), line)
    node.prediction = None if words.strip() == "null" and not counts else words.strip()


def _number(text: str, line: _Line) -> float:
    try:
        return float(text)
    except ValueError:
        raise _unreadable(line) from None


def _unreadable(line: _Line) -> DataError:
    problem = _(
        "Line {line} of the tree cannot be read: “{text}”. Give the whole of a nested dict, of "
        "scikit-learn's export_text, or of Weka's J48 or Id3 tree."
    )
    return DataError(problem.format(line=line.number, text=line.words[:60]))
