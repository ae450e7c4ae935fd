"""Tables copied from Python: a list of rows, or a printed DataFrame. None means: neither."""

import ast
import re
import warnings

from dtree_core.base.errors import DataError
from dtree_core.base.i18n import N_, _
from dtree_core.data.notices import quoted, some
from dtree_core.data.reading.grid import CellGrid, batched, grid_of
from dtree_core.data.reading.settings import Report

_BARE_ROWS = r"""\s*(\[\s*['"\d.-].*,.*\]|\(\s*['"].*,.*\))\s*,?\s*(#.*)?\n"""
_LIST_OF_ROWS = r"(?m:^[ \t]*(\w[\w. ]*=\s*|return\s*)?([\w.]+\(\s*)*)[\[(](\s|#.*)*+[\[(].*,"
_WORDS = {"None": "", "null": "", "nan": "", "true": "TRUE", "false": "FALSE"}
_AROUND_A_PRINT = re.compile(r">>> .*|(In |Out)\[\d+\]:.*|\[\d+ rows x \d+ columns\]")


def read_pasted(lines: list[str], report: Report) -> CellGrid | None:
    text = "".join(lines) if "[" in "".join(lines[:200]) else ""
    if re.match(_LIST_OF_ROWS, text) or re.search(f"(?=.*(=|return)){_LIST_OF_ROWS}", text[:9999]):
        rows = _python_list(text, report)
    elif re.match(_BARE_ROWS, "".join(lines[:3])):
        rows = _python_list("[" + re.sub(r"(?m)([\])]) *$", r"\1,", "".join(lines)) + "\n]", report)
    else:
        rows = _printed_frame(lines, report)
    return grid_of(batched(rows)) if rows else None


def _python_list(text: str, report: Report) -> list[tuple[int, list[str]]]:
    """The code is parsed and never run. The longest list of rows is the table."""
    # A snippet's indents are often uneven, and older tutorials are in Python 2.
    flat = re.sub(r"(?m)^[ \t]*((def|print) .*)?", "", text)
    for code in (text, flat):
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(code)
            break
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = getattr(error, "lineno", 1)
    else:
        message = _("This looks like a Python list, but line {line} cannot be read. Is it cut off?")
        raise DataError(message.format(line=line))
    lists = [node for node in ast.walk(tree) if isinstance(node, ast.expr) and _items(node)]
    tables = [node for node in lists if all(map(_items, _items(node)))]
    if not tables:
        return []
    table = max(tables, key=lambda node: len(_items(node)))
    rows = [(row.lineno, list(map(_cell, _items(row)))) for row in _items(table)]
    used, width = {*ast.walk(table)}, len(rows[0][1])
    others = [n for n in lists if n not in used and isinstance(_items(n)[0], ast.Constant)]
    values = {cell for _line, row in rows[1:] for cell in row}
    for node in sorted(others, key=lambda other: abs(other.lineno - rows[-1][0])):
        items = _items(node)
        names = [x.value for x in items if isinstance(x, ast.Constant) and isinstance(x.value, str)]
        fits = width - len(names) in (0, 1) and len({*names} - values) == len(items)
        if fits and report.settings.header is None:
            names = [*names, "class"][:width]  # tutorials name only the features
            report.tell(N_("The columns are named {names}."), names=some(map(quoted, names)))
            report.decide(header=True)
            rows.insert(0, (rows[0][0], names))
            others.remove(node)
            break
    if others:
        message = N_("Only the longest list of rows was read, and not the list on line {line}.")
        report.tell(message, line=some(sorted({node.lineno for node in others})))
    return rows


def _items(node: ast.AST) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.List | ast.Tuple) else []


def _cell(node: ast.expr) -> str:
    if isinstance(node, ast.Constant) and node.value is not None:
        return str(node.value)
    code = ast.unparse(node)
    if (word := code.rpartition(".")[2]) in _WORDS or re.fullmatch(r"[-+][\d.e+-]+", code):
        return _WORDS.get(word, code)
    message = _("Line {line}: {value} is code, not a plain value. Code is never run.")
    raise DataError(message.format(line=node.lineno, value=quoted(code)))


def _printed_frame(lines: list[str], report: Report) -> list[tuple[int, list[str]]]:
    """pandas puts a row's number at the left, and ends each name where its values end."""
    if not any(re.match(r"\d+  ", line) for line in lines[:9]):
        return []
    numbered = {n: line.rstrip() for n, line in enumerate(lines, 1)}
    numbered = {n: x for n, x in numbered.items() if x and not _AROUND_A_PRINT.fullmatch(x)}
    header, *body = numbered.values()
    if header.endswith("  \\") or " ... " in header or any(re.fullmatch("[. ]+", x) for x in body):
        message = _("This printed DataFrame is cut short or wrapped. Print df.to_csv() instead.")
        raise DataError(message)
    if len({*map(len, body)}) != 1 or not all(re.match(r"\d+ [ -][^\t]*$", x) for x in body):
        return []
    indented, header = header[0] == " ", header.strip().rjust(len(body[0]))
    start = max(line.index(" ") for line in body)
    ends = [word.end() for word in re.finditer(r"\S+", header)]
    ends = [i for i in ends if all(re.fullmatch(r"\S( [ -])?", x[i - 1 : i + 2]) for x in body)]
    spans = list(zip([start, *ends], ends, strict=False))
    rows = [[line[a:b].strip() for a, b in spans] for line in (header, *body)]
    # A copy may have lost its indent. Otherwise there is a name above the first column too.
    named = not indented and len(re.split("  +", header.strip())) != len(ends)
    if named or header[:start].strip() or any("  " in cell for row in rows for cell in row):
        return []
    report.tell(N_("This is a printed DataFrame, so the row numbers at its left were dropped."))
    if cut := [quoted(cell) for row in rows for cell in row if cell.endswith("...")]:
        report.tell(N_("Printing may have cut these cells short: {cells}."), cells=some(cut))
    report.suggest(header=True)
    rows = [["" if cell in ("<NA>", "NaT") else cell for cell in row] for row in rows]
    return list(zip(numbered, rows, strict=True))
