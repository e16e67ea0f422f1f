"""Tests and fits of data."""

# ruff: noqa: PT028 (these are tests of independence, not for pytest)

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _core
from ._answers import Answer
from ._arguments import Names
from ._graph import GraphLike, graph_handle
from ._tables import DataLike, DataOptions, data_handle

if TYPE_CHECKING:
    from typing_extensions import Unpack


def test(
    data: DataLike,
    x: str,
    y: str,
    given: Names = (),
    *,
    test: str | None = None,
    threads: int | None = None,
    **reading: Unpack[DataOptions],
) -> Answer:
    """Test two columns for independence. The answer has `statistic`, `df` and `p`."""
    options = {"x": x, "y": y, "given": given, "test": test, "threads": threads}
    return Answer(_core.test(data_handle(data, reading), options))


def test_graph(
    data: DataLike,
    graph: GraphLike,
    *,
    test: str | None = None,
    alpha: float | None = None,
    limit: int | None = None,
    threads: int | None = None,
    **reading: Unpack[DataOptions],
) -> Answer:
    """Test the independences that a graph implies, with Holm's correction.

    The answer is true if none is rejected. Its `tests` are the worst `limit` of them.
    """
    options = {"test": test, "alpha": alpha, "limit": limit, "threads": threads}
    return Answer(_core.test_graph(data_handle(data, reading), graph_handle(graph), options))


def fit(
    data: DataLike,
    graph: GraphLike,
    *,
    seed: int | None = None,
    threads: int | None = None,
    **reading: Unpack[DataOptions],
) -> Answer:
    """Fit a graph to numbers, categories or both by maximum likelihood.

    The answer has `deviance`, `df`, `p` and `bic`; `p` is None where there is no test. If all
    nodes are categories it has `tables` of probabilities, and otherwise `estimates`.
    """
    options = {"seed": seed, "threads": threads}
    return Answer(_core.fit(data_handle(data, reading), graph_handle(graph), options))
