"""Timing, and printing the results."""

import time
from collections.abc import Callable
from statistics import median


def seconds(
    work: Callable[[], object], clock: Callable[[], float] = time.perf_counter, runs: int = 5
) -> float:
    """The median of a few runs, or of fewer when they are long."""
    times: list[float] = []
    while len(times) < runs and sum(times) < 6:
        start = clock()
        work()
        times.append(clock() - start)
    return median(times)


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    texts = [f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells]
    print(f"| {' | '.join(texts)} |", flush=True)
