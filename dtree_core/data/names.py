"""Column names, as people write them."""

import re
from collections.abc import Collection, Hashable

from dtree_core.data.table import require_columns

_UNNAMED = re.compile(r"(Column |Unnamed: )?[\d.]*")  # by the reader, or by pandas


def words(name: str) -> str:
    """
    >>> words("PassengerId"), words("Loan_Status"), words("Churn?")
    ('passenger id', 'loan status', 'churn')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.casefold()))


def is_unnamed(name: str) -> bool:
    return bool(_UNNAMED.fullmatch(name))


def column_named(name: Hashable, columns: Collection[str]) -> str:
    """Case and spacing are forgiven, if only one column fits. 1 stands for "Column 1".

    >>> column_named("loan status", ["Age", "Loan_Status"])
    'Loan_Status'
    """
    text = str(name)
    if text in columns:
        return text
    spellings = {_bare(text), _bare(f"Column {text}")}
    alike = [column for column in columns if _bare(column) in spellings]
    if len(alike) != 1:
        require_columns([text], columns)
    return alike[0]


def _bare(name: str) -> str:
    return re.sub(r"[\s_]", "", name.casefold())
