"""What Python adds to learning from a data frame of a million rows.

The added time is that of two calls: one that takes the frame into the library's table and is then
refused, and a whole call on a few rows, which has the fixed costs and hands back the result.
"""

import contextlib
import sys
import warnings
from collections.abc import Iterator
from typing import Any

from bench.harness import ROOT, Bench, header, least_seconds, row

sys.path.append(str(ROOT / "build/python"))

import sepset  # noqa: E402

NODES = 10
MORE_NODES = 30
FEW_ROWS = 50


def frames(rows: int) -> Iterator[tuple[str, Any]]:
    """Samples of random DAGs, in the types that a frame commonly has."""
    yield "float64", sepset.simulate(sepset.random_graph("dag", MORE_NODES, 2), rows)
    graph = sepset.random_graph("dag", NODES, 2)
    yield "float64", sepset.simulate(graph, rows)
    categories = sepset.simulate(graph, rows, levels=3)
    yield "category", categories
    yield "int64", categories.apply(lambda column: column.cat.codes).astype("int64")
    yield "text", categories.astype("str")


def measure(name: str, frame: Any) -> None:
    """Print one row."""

    def hand_over() -> None:
        with contextlib.suppress(sepset.Error):
            sepset.learn(frame, categorical="no such column")

    few = frame.head(FEW_ROWS)
    added = least_seconds(hand_over) + least_seconds(lambda: sepset.learn(few, time_limit=0))
    library = least_seconds(lambda: sepset.learn(frame)) - added
    row(name, frame.shape[1], f"{library:.3f}", f"{added:.3f}", f"{added / library:.1%}")


def run(bench: Bench) -> None:
    """Print the table."""
    warnings.simplefilter("ignore", sepset.SepsetWarning)
    header("type", "columns", "typing and learning (s)", "added by Python (s)", "share")
    for name, frame in frames(bench.rows[0] if bench.rows else 1_000_000):
        if bench.chosen([name]):
            measure(name, frame)
