"""Random graphs and simulated data."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, overload

from . import _core
from ._arguments import Names, Path
from ._graph import Graph, GraphLike, graph_bytes, graph_handle, graph_of

if TYPE_CHECKING:
    import pandas


def random_graph(graph_class: str, nodes: int, degree: float, *, seed: int | None = None) -> Graph:
    """Draw a graph of a class, with `degree` edges at a node on average."""
    options = {"graph_class": graph_class, "nodes": nodes, "degree": degree, "seed": seed}
    return graph_of(_core.random_graph(options))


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
    """Draw rows from a BIF network's file, or from a graph.

    A graph gives Gaussian data, or with `levels` categories. Its parameters are random, except for
    weights such as `A -> B [beta=0.5]`. The rows go to the file `output`, or else into a pandas
    data frame.
    """
    source = graph_handle(model) if isinstance(model, Graph) else graph_bytes(model)
    options = {"rows": rows, "hide": hide, "levels": levels, "seed": seed}
    if output is not None:
        _core.simulate(source, options, os.fsencode(output))
        return None
    import pandas

    return pandas.DataFrame(
        {
            name: cells if labels is None else pandas.Categorical.from_codes(cells, labels)
            for name, cells, labels in _core.simulate(source, options, None)
        }
    )
