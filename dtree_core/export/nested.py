"""A tree as a nested dict or as JSON. Neither is built by recursion: trees can be too deep."""

import json
from typing import Any

from dtree_core.engine.codes import Kind
from dtree_core.text import escape
from dtree_core.tree.nodes import Node, Tree

JSON_FORMAT = 1


def to_dict(tree: Tree) -> Any:
    """The form of Machine Learning in Action: {feature: {branch: subtree, class or mean}}."""
    top: dict[Any, Any] = {}
    pending: list[tuple[Node, dict[Any, Any], Any]] = [(tree.root, top, None)]
    while pending:
        node, holder, key = pending.pop()
        if (test := node.test) is None:
            holder[key] = node.value if tree.is_regression else tree.target.values[node.label_index]
            continue
        keys = test.column.values
        if test.kind != Kind.MULTIWAY:
            keys = test.comparison(0), test.comparison(1)
        branches = dict.fromkeys(keys)
        holder[key] = {test.feature: branches}
        pending += [(child, branches, key) for child, key in zip(node.children, keys, strict=True)]
    return top[None]


def dict_text(tree: Tree) -> str:
    """What `repr(to_dict(tree))` would give, were it not recursive."""
    parts: list[str] = []
    pending: list[tuple[str, Any]] = [("", to_dict(tree))]
    while pending:
        before, item = pending.pop()
        if not isinstance(item, dict):
            parts.append(before if item is None else before + escape.python(item))
            continue
        parts.append(before + "{")
        entries = [
            (f"{', ' if at else ''}{escape.python(key)}: ", below)
            for at, (key, below) in enumerate(item.items())
        ]
        pending += [("}", None), *reversed(entries)]
    return "".join(parts)


def to_json(tree: Tree) -> str:
    def opened(fields: dict[str, Any]) -> str:
        return json.dumps(fields, ensure_ascii=False).removesuffix("}")

    head: dict[str, Any] = {"format": JSON_FORMAT, "target": tree.target.name}
    head |= {} if tree.is_regression else {"classes": tree.classes}
    if tree.cutoff:
        head |= {"positive": tree.classes[tree.cutoff.positive], "cutoff": tree.cutoff.probability}
    parts: list[str] = []
    pending: list[Node | str] = ["}", tree.root, opened(head) + ', "tree": ']
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            parts.append(node)
            continue
        fields = tree.contents.to_dict(node.id) | _imported(node)
        if (test := node.test) is None:
            parts.append(opened(fields) + "}")
            continue
        parts.append(opened(fields | test.to_dict()) + ', "children": {')
        pending.append("}}")
        for at, child in reversed(list(enumerate(node.children))):
            name = json.dumps(test.branches[at], ensure_ascii=False)
            pending += [child, f"{', ' if at else ''}{name}: "]
    return "".join(parts)


def _imported(node: Node) -> dict[str, Any]:
    """What an imported node does that its rows would not tell."""
    if node.given is None:
        return {}
    if node.test:
        unseen = {"unseen_is_other": True} if node.test.column.is_open else {}
        return {"missing": [child.share for child in node.children], **unseen}
    if node.tree.is_regression:
        return {"prediction": node.value}
    return {"probabilities": dict(zip(node.tree.classes, node.probabilities.tolist(), strict=True))}
