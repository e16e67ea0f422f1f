"""Questions about graphs. Each takes a `Graph`, its statements or its file."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from . import _core
from ._answers import Answer, Statement
from ._arguments import Names, Path
from ._graph import Graph, GraphLike, graph_handle, graph_of, save_picture
from ._pictures import PictureOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def check(graph: GraphLike, graph_class: str | None = None) -> Answer:
    """List the `classes` of a graph, and the `violations` that keep it from the others.

    The answer is true if it is of `graph_class`, or without one, of any class. `graph_class` may
    also be "cpdag", "essential" or "pag"; without one, the answer has those three as attributes.
    """
    return Answer(_core.check(graph_handle(graph), {"graph_class": graph_class}))


def separated(graph: GraphLike, x: Names, y: Names, given: Names = ()) -> Answer:
    """Whether `given` separates two nodes or sets. A false answer has an open `path`."""
    return Answer(_core.separated(graph_handle(graph), x, y, given))


def separator(
    graph: GraphLike, x: str, y: str, *, include: Names = (), exclude: Names = ()
) -> Answer:
    """Find a minimal separating set, `given`. The answer is false if there is none."""
    options = {"x": x, "y": y, "include": include, "exclude": exclude}
    return Answer(_core.separator(graph_handle(graph), options))


def independences(
    graph: GraphLike, *, all: bool = False, from_sets: bool = False
) -> Iterator[Statement]:
    """Iterate over one separation for each pair that has any, or with `all` over every one.

    `from_sets` reads them from the largest sets that are not parametrizing.
    """
    found = _core.independences(graph_handle(graph), {"all": all, "from_sets": from_sets})
    return map(Statement._make, found)


def essential(graph: GraphLike, graph_class: str | None = None) -> Graph:
    """The essential graph within a class; for "mag", the PAG."""
    return graph_of(_core.essential(graph_handle(graph), {"graph_class": graph_class}))


def members(
    graph: GraphLike,
    graph_class: str | None = None,
    *,
    limit: int | None = None,
    selection: bool = False,
    sample: int | None = None,
    seed: int | None = None,
) -> Iterator[Graph]:
    """Iterate over the graphs of a class that have the same separations, up to `limit` of them.

    For "mag", `selection` allows `--` edges. `sample` gives so many independent draws instead, in
    which each graph has the same chance.
    """
    options = {"graph_class": graph_class, "limit": limit, "selection": selection}
    options |= {"sample": sample, "seed": seed}
    return map(graph_of, _core.members(graph_handle(graph), options))


def count_members(
    graph: GraphLike, graph_class: str | None = None, *, selection: bool = False
) -> int:
    """The number of `members`, without listing them."""
    options = {"graph_class": graph_class, "selection": selection}
    # A decimal is not held to Python's limit on the digits of an integer in text.
    return int(Decimal(_core.count_members(graph_handle(graph), options)))


def equivalent(g: GraphLike, h: GraphLike, *, method: str | None = None) -> Answer:
    """Whether two graphs have the same separations. A false answer has a `witness`."""
    return Answer(_core.equivalent(graph_handle(g), graph_handle(h), {"method": method}))


def implies(g: GraphLike, h: GraphLike) -> Answer:
    """Whether every separation of `h` holds in `g`. A false answer has a `witness`."""
    return Answer(_core.implies(graph_handle(g), graph_handle(h), {}))


def project(graph: GraphLike, to: str, *, hide: Names = (), select: Names = ()) -> Graph:
    """The latent projection (`to="admg"`) or the MAG (`to="mag"`) over the observed nodes."""
    return graph_of(_core.project(graph_handle(graph), {"to": to, "hide": hide, "select": select}))


def heads(
    graph: GraphLike, *, max_size: int | None = None
) -> Iterator[tuple[list[str], list[str]]]:
    """Iterate over the heads, each with its tail."""
    return _core.heads(graph_handle(graph), {"max_size": max_size})


def sets(
    graph: GraphLike, *, max_size: int | None = None, reduced: bool = False
) -> Iterator[list[str]]:
    """Iterate over the parametrizing sets, or only the `reduced` ones."""
    return _core.sets(graph_handle(graph), {"max_size": max_size, "reduced": reduced})


def imset(graph: GraphLike) -> Answer:
    """The `characteristic` and `standard` imsets, and whether the latter `defines_model`."""
    return Answer(_core.imset(graph_handle(graph), {}))


def compare(
    truth: GraphLike,
    learned: GraphLike,
    graph_class: str | None = None,
    *,
    raw: bool = False,
    shared: bool = False,
    aid: Names | None = None,
    threads: int | None = None,
    output: Path | None = None,
    layout_from: GraphLike | None = None,
    **picture: Unpack[PictureOptions],
) -> Answer:
    """Score a learned graph: `adjacency`, `triplex`, `arrowhead` and `shd`.

    Unless `raw`, the truth is first reduced to its essential graph. `output` names a picture of
    the differences. `shared` scores only the nodes that both graphs have.

    Two DAGs or CPDAGs also get `aid`, the adjustment identification distances "parent",
    "ancestor" and "optimal". Those that would take long are None, unless `aid` names them.
    """
    options = {
        "graph_class": graph_class,
        "raw": raw,
        "shared": shared,
        "aid": aid,
        "threads": threads,
    }
    answer = _core.compare(graph_handle(truth), graph_handle(learned), options)
    save_picture(answer, output, layout_from, picture)
    return Answer(answer)
