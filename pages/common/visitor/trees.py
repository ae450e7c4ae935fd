"""The visitor's own trees, as pasted or uploaded. A link has only a ticket for them."""

import secrets

from pages.common import visitor
from pages.common.visitor.store import TreeTexts


def put(texts: TreeTexts) -> str:
    owner = visitor.current()
    known = (ticket for ticket, kept in owner.trees.items() if kept == texts)
    owner.keep_trees(ticket := next(known, secrets.token_hex(4)), texts)
    visitor.has_grown()
    return ticket


def get(ticket: str) -> TreeTexts | None:
    return visitor.current().trees.get(ticket)
