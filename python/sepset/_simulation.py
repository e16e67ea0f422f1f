"""Random graphs and simulated data."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, overload

from ._commands import Names, Path, ask, options, run
from ._graph import Graph, GraphLike, graph_argument, graph_from

if TYPE_CHECKING:
    import pandas


def random_graph(graph_class: str, nodes: int, degree: float, *, seed: int | None = None) -> Graph:
    """Draw a graph of a class, with `degree` edges at a node on average."""
    shape = options(graph_class=graph_class, nodes=nodes, degree=degree, seed=seed)
    return graph_from(ask("random", shape)[0])


@overload
def simulate(
    model: GraphLike,
    rows: int,
    *,
    hide: Names = (),
    levels: int | None = None,
    seed: int | None = None,
) -> pandas.DataFrame: ...


@overload
def simulate(
    model: GraphLike,
    rows: int,
    *,
    hide: Names = (),
    levels: int | None = None,
    seed: int | None = None,
    output: Path,
) -> None: ...


def simulate(
    model: GraphLike,
    rows: int,
    *,
    hide: Names = (),
    levels: int | None = None,
    seed: int | None = None,
    output: Path | None = None,
) -> pandas.DataFrame | None:
    """Draw rows from a BIF network's file, or from a graph with random parameters.

    A graph gives Gaussian data, or with `levels` categories. The rows go to the file `output`, or
    else into a pandas data frame.
    """
    table = options(rows=rows, hide=hide, levels=levels, seed=seed, output=output)
    content = run("simulate", {"MODEL": graph_argument(model), **table}).content
    if output is not None:
        return None
    import pandas

    return pandas.read_csv(io.BytesIO(content), na_filter=False)
