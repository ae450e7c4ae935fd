"""Graphviz itself, which the pygraphviz wheel brings.

A graph is plain data and not DOT, which pygraphviz would parse from a temporary file: users' text
must stay off the disk. This file also runs as a script, so it imports nothing of the package.
"""

import json
import subprocess
import sys
import threading
from dataclasses import dataclass, field

Attributes = dict[str, str]

_graphviz_lock = threading.Lock()  # Graphviz keeps global state
_processes = threading.Semaphore(2)  # a poster takes a few hundred megabytes


@dataclass
class Graph:
    attributes: Attributes
    node_attributes: Attributes
    edge_attributes: Attributes
    nodes: list[tuple[str, Attributes]] = field(default_factory=list)
    edges: list[tuple[str, str, Attributes]] = field(default_factory=list)


def draw(graph: Graph, format: str) -> bytes:
    """Every other thread waits meanwhile, as pygraphviz keeps Python's global lock."""
    import pygraphviz

    with _graphviz_lock:
        drawn = pygraphviz.AGraph(name="tree", directed=True, strict=False)
        try:
            drawn.graph_attr.update(graph.attributes)
            drawn.node_attr.update(graph.node_attributes)
            drawn.edge_attr.update(graph.edge_attributes)
            for name, attributes in graph.nodes:
                drawn.add_node(name, **attributes)
            for tail, head, attributes in graph.edges:
                drawn.add_edge(tail, head, **attributes)
            return drawn.draw(format=format, prog="dot")
        finally:
            drawn.close()


def draw_apart(graph: Graph, format: str) -> bytes:
    """In a process of its own, so that nobody else waits."""
    command = [sys.executable, "-P", __file__, format]
    with _processes:
        done = subprocess.run(command, input=json.dumps(vars(graph)).encode(), capture_output=True)
    if done.returncode:
        raise ChildProcessError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return done.stdout


if __name__ == "__main__":
    sys.stdout.buffer.write(draw(Graph(**json.load(sys.stdin.buffer)), sys.argv[1]))
