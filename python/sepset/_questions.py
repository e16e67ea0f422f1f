"""Questions about graphs. Each takes a `Graph`, its statements or its file."""

from collections.abc import Iterator
from decimal import Decimal

from ._answers import Answer, Statement, statement_from
from ._commands import Names, Path, ask, options, run, stream
from ._graph import Graph, GraphLike, graph_argument, graph_from


def _about(graph: GraphLike, **keywords: object) -> dict[str, object]:
    return {"GRAPH": graph_argument(graph), **options(**keywords)}


def _yes_or_no(command: str, arguments: dict[str, object]) -> Answer:
    json, words = ask(command, arguments)
    return Answer(json, words, json[command])


def check(graph: GraphLike, graph_class: str | None = None) -> Answer:
    """List the `classes` of a graph, and the `violations` that keep it from the others.

    The answer is true if it is of `graph_class`, or without one, of any class.
    """
    json, words = ask("check", _about(graph, graph_class=graph_class))
    return Answer(json, words, json.get("member", bool(json["classes"])))


def separated(graph: GraphLike, x: Names, y: Names, given: Names = ()) -> Answer:
    """Whether `given` separates two nodes or sets. A false answer has an open `path`."""
    return _yes_or_no("separated", _about(graph, x=x, y=y, given=given))


def separator(
    graph: GraphLike, x: str, y: str, *, include: Names = (), exclude: Names = ()
) -> Answer:
    """Find a minimal separating set, `given`. The answer is false if there is none."""
    json, words = ask(
        "separator", _about(graph, include=include, exclude=exclude) | {"X": x, "Y": y}
    )
    return Answer(json, words, json["given"] is not None)


def independences(
    graph: GraphLike, *, all: bool = False, from_sets: bool = False
) -> Iterator[Statement]:
    """Iterate over one separation for each pair that has any, or with `all` over every one.

    `from_sets` reads them from the largest sets that are not parametrizing.
    """
    arguments = _about(graph, all=all, from_sets=from_sets)
    return map(statement_from, stream("independences", arguments, "statements"))


def essential(graph: GraphLike, graph_class: str | None = None) -> Graph:
    """The essential graph within a class; for "mag", the PAG."""
    return graph_from(ask("essential", _about(graph, graph_class=graph_class))[0])


def members(
    graph: GraphLike,
    graph_class: str | None = None,
    *,
    limit: int | None = None,
    selection: bool = False,
) -> Iterator[Graph]:
    """Iterate over the graphs of a class that have the same separations, up to `limit` of them.

    For "mag", `selection` allows `--` edges.
    """
    arguments = _about(graph, graph_class=graph_class, limit=limit, selection=selection)
    # Each member is as large as the graph.
    return map(graph_from, stream("members", arguments, "members", first_batch=1))


def count_members(
    graph: GraphLike, graph_class: str | None = None, *, selection: bool = False
) -> int:
    """The number of `members`, without listing them."""
    arguments = _about(graph, graph_class=graph_class, selection=selection, count=True)
    # A decimal is not held to Python's limit on the digits of an integer in text.
    return int(Decimal(run("members", arguments).content.decode()))


def equivalent(g: GraphLike, h: GraphLike, *, method: str | None = None) -> Answer:
    """Whether two graphs have the same separations. A false answer has a `witness`."""
    arguments = {"G": graph_argument(g), "H": graph_argument(h), **options(method=method)}
    return _yes_or_no("equivalent", arguments)


def implies(g: GraphLike, h: GraphLike) -> Answer:
    """Whether every separation of `h` holds in `g`. A false answer has a `witness`."""
    return _yes_or_no("implies", {"G": graph_argument(g), "H": graph_argument(h)})


def project(graph: GraphLike, to: str, *, hide: Names = (), select: Names = ()) -> Graph:
    """The latent projection (`to="admg"`) or the MAG (`to="mag"`) over the observed nodes."""
    return graph_from(ask("project", _about(graph, to=to, hide=hide, select=select))[0])


def heads(
    graph: GraphLike, *, max_size: int | None = None
) -> Iterator[tuple[list[str], list[str]]]:
    """Iterate over the heads, each with its tail."""
    found = stream("heads", _about(graph, max_size=max_size), "heads")
    return ((entry["head"], entry["tail"]) for entry in found)


def sets(
    graph: GraphLike, *, max_size: int | None = None, reduced: bool = False
) -> Iterator[list[str]]:
    """Iterate over the parametrizing sets, or only the `reduced` ones."""
    return stream("sets", _about(graph, max_size=max_size, reduced=reduced), "sets")


def imset(graph: GraphLike) -> Answer:
    """The `characteristic` and `standard` imsets, and whether the latter `defines_model`."""
    return Answer(*ask("imset", _about(graph)))


def compare(
    truth: GraphLike,
    learned: GraphLike,
    graph_class: str | None = None,
    *,
    raw: bool = False,
    output: Path | None = None,
    layout_from: GraphLike | None = None,
) -> Answer:
    """Score a learned graph: `adjacency`, `triplex`, `arrowhead` and `shd`.

    Unless `raw`, the truth is first reduced to its essential graph. `output` names a picture of
    the differences.
    """
    arguments = {"TRUE": graph_argument(truth), "LEARNED": graph_argument(learned)}
    scoring = arguments | options(graph_class=graph_class, raw=raw)
    if output is not None or layout_from is not None:
        run("compare", scoring | options(output=output, layout_from=graph_argument(layout_from)))
    return Answer(*ask("compare", scoring))
