"""Tests and fits of data."""

# ruff: noqa: PT028 (these are tests of independence, not for pytest)

from __future__ import annotations

from typing import TYPE_CHECKING

from ._answers import Answer
from ._commands import Names, Request, ask, options
from ._graph import GraphLike, graph_argument
from ._tables import Data, DataOptions, data_arguments

if TYPE_CHECKING:
    from typing_extensions import Unpack


def test(
    data: Data,
    x: str,
    y: str,
    given: Names = (),
    *,
    test: str | None = None,
    threads: int | None = None,
    **reading: Unpack[DataOptions],
) -> Answer:
    """Test two columns for independence. The answer has `statistic`, `df` and `p`."""
    own = {"X": x, "Y": y, **options(given=given, test=test, threads=threads)}
    return _ask_of_data("test", data, reading, own)


def test_graph(
    data: Data,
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
    own = options(graph=graph_argument(graph), test=test, alpha=alpha, limit=limit, threads=threads)
    answer = _ask_of_data("test", data, reading, own)
    return Answer(answer.json, answer.text, answer.rejected == 0)


def fit(
    data: Data,
    graph: GraphLike,
    *,
    seed: int | None = None,
    threads: int | None = None,
    **reading: Unpack[DataOptions],
) -> Answer:
    """Fit a graph by Gaussian maximum likelihood.

    The answer has `deviance`, `df`, `p`, `bic` and `estimates`.
    """
    own = {"GRAPH": graph_argument(graph), **options(seed=seed, threads=threads)}
    return _ask_of_data("fit", data, reading, own)


def _ask_of_data(command: str, data: Data, reading: DataOptions, own: dict[str, object]) -> Answer:
    request = Request()
    return Answer(*ask(command, data_arguments(data, reading, request) | own, request))
