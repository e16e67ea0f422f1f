"""Graphs, and their exchange with files, matrices and NetworkX."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _core
from ._commands import Json, Path, name_list, options, run
from ._errors import Error

if TYPE_CHECKING:
    import networkx
    from numpy.typing import ArrayLike, NDArray

Edge = tuple[str, str, str]

GRAPH_KEYS = ("kind", "attributes", "nodes", "node_attributes")
EDGE_KEYS = ("from", "to", "type", "attributes")
SYMMETRIC = ("--", "<->", "@-@")


class Graph:
    """A graph with its header and attributes. It cannot be changed.

    Make one from statements, `Graph("A -> B; B -- C")`, or from edges, `Graph([("A", "->", "B")])`.
    `nodes` adds nodes without edges, and `kind` sets the header, such as "pdag" or "mag".
    """

    def __init__(
        self,
        edges: str | Iterable[Edge] = (),
        *,
        nodes: Iterable[str] = (),
        kind: str | None = None,
    ) -> None:
        if isinstance(edges, str):
            # The line end marks the text as statements, so that no file is looked for.
            self._json = _read((edges + "\n").encode())
        else:
            listed = [{"from": str(a), "to": str(b), "type": mark} for a, mark, b in edges]
            self._json = _checked({"edges": listed})
        if (more := name_list(nodes)) or kind is not None:
            header = {} if kind is None else {"kind": kind}
            self._json = _checked({**self._json, **header, "nodes": list({*self.nodes, *more})})

    @staticmethod
    def read(path: Path, format: str | None = None) -> Graph:
        """Read a file. Without `format`, its content or its extension decides."""
        return graph_from(_read(os.fsencode(path), format))

    @staticmethod
    def from_matrix(
        matrix: ArrayLike, convention: str, names: Sequence[str] | None = None
    ) -> Graph:
        """Read an adjacency matrix in a convention such as "bnlearn-amat" or "causal-learn".

        A data frame brings its own names.
        """
        from ._tables import square_matrix

        found, entries = square_matrix(matrix, names)
        if not (abs(entries) < 2**31).all() or (entries % 1).any():
            raise Error("an adjacency matrix holds whole numbers, and this one has others")
        codes = entries.astype("intc").ravel()
        return graph_from(json.loads(_core.from_matrix(found, codes, convention)))

    @staticmethod
    def from_networkx(graph: networkx.Graph[Any]) -> Graph:
        """Read a NetworkX graph.

        An edge without the attribute `type` is `->` if the graph is directed, and else `--`. Other
        attributes become text.
        """
        edges = []
        for a, b, attributes in graph.edges(data=True):
            mark = attributes.get("type", "->" if graph.is_directed() else "--")
            if mark not in SYMMETRIC and not graph.is_directed():
                raise Error(f"the edge {a} {mark} {b} has a direction; use a directed graph")
            rest = _as_text(attributes, "type")
            edges.append({"from": str(a), "to": str(b), "type": mark, "attributes": rest})
        whole = {
            "nodes": name_list(graph.nodes),
            "edges": edges,
            "attributes": _as_text(graph.graph, "kind"),
            "node_attributes": {str(v): _as_text(own) for v, own in graph.nodes(data=True) if own},
        }
        header = {"kind": graph.graph["kind"]} if "kind" in graph.graph else {}
        return graph_from(_checked(whole | header))

    @property
    def nodes(self) -> list[str]:
        """The names, sorted."""
        return list(self._json["nodes"])

    @property
    def edges(self) -> list[Edge]:
        """Each edge as (from, type, to), such as ("A", "->", "B")."""
        return [(edge["from"], edge["type"], edge["to"]) for edge in self._json["edges"]]

    @property
    def kind(self) -> str | None:
        """The header, which says how to read the edges."""
        return self._json.get("kind")

    def to_json(self) -> str:
        """The graph with all its attributes, as JSON."""
        return json.dumps(self._json)

    def to_text(self, format: str | None = None) -> str:
        """The graph in a format of text, such as "dagitty", "tetrad", "dot" or "svg"."""
        return run("convert", {"GRAPH": self.to_json(), "--to": format}).content.decode()

    def save(
        self, path: Path, format: str | None = None, *, layout_from: GraphLike | None = None
    ) -> None:
        """Write a file or a picture, in the format of its extension unless one is named.

        `layout_from` puts each node where the picture of that graph has it.
        """
        chosen = options(output=path, to=format, layout_from=graph_argument(layout_from))
        run("convert", {"GRAPH": self.to_json(), **chosen})

    def to_matrix(self, convention: str) -> NDArray[Any]:
        """The adjacency matrix in the named convention, in the order of `nodes`."""
        import numpy

        size = len(self.nodes)
        return numpy.array(_core.to_matrix(self.to_json(), convention), int).reshape(size, size)

    def to_networkx(self) -> networkx.MultiDiGraph[str]:
        """A `MultiDiGraph` whose arcs have a `type`. A symmetric edge is an arc each way."""
        import networkx

        graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
        graph.graph.update(self._json.get("attributes", {}))
        if self.kind is not None:
            graph.graph["kind"] = self.kind
        own = self._json.get("node_attributes", {})
        graph.add_nodes_from((node, own.get(node, {})) for node in self.nodes)
        for edge in self._json["edges"]:
            a, b, mark = edge["from"], edge["to"], edge["type"]
            attributes = {**edge.get("attributes", {}), "type": mark}
            arcs = [(a, b), (b, a)] if mark in SYMMETRIC else [(a, b)]
            graph.add_edges_from((*arc, mark, attributes) for arc in arcs)
        return graph

    def __eq__(self, other: object) -> bool:
        """Whether nodes, edges and header are the same. Attributes do not count."""
        return isinstance(other, Graph) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return _core.graph_text(self.to_json()).rstrip("\n")

    def __repr__(self) -> str:
        return f"Graph({str(self)!r})"

    def _identity(self) -> tuple[object, ...]:
        return self.kind, tuple(self.nodes), tuple(self.edges)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        try:
            return {"image/svg+xml": self.to_text("svg"), "text/plain": str(self)}
        except Error as error:
            return {"text/plain": f"{self}\n{error}"}


GraphLike = Graph | Path
"""A graph, its statements, or its file."""


def graph_argument(graph: GraphLike | None) -> Path | None:
    """A graph as a command takes it."""
    if isinstance(graph, Graph):
        return graph.to_json()
    if graph is None or isinstance(graph, str | os.PathLike):
        return graph
    raise TypeError(f"expected a Graph, its statements or a path, not {type(graph).__name__}")


def graph_from(answer: Json) -> Graph:
    """The graph in JSON that the library wrote."""
    graph = Graph.__new__(Graph)
    graph._json = {key: answer[key] for key in GRAPH_KEYS if key in answer}
    graph._json["edges"] = [
        {key: edge[key] for key in EDGE_KEYS if key in edge} for edge in answer["edges"]
    ]
    return graph


def _read(argument: bytes, format: str | None = None) -> Json:
    return dict(json.loads(_core.read_graph(argument, format)))


def _checked(graph: Json) -> Json:
    return _read(json.dumps(graph).encode(), "json")


def _as_text(attributes: Json, without: str | None = None) -> Json:
    return {
        str(key): value if value is True else str(value)
        for key, value in attributes.items()
        if key != without and value is not False
    }
