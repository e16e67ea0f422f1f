"""Graphs: their relatives and edits, and their exchange with files, matrices and NetworkX."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Json, Names, Path, name_list, require_known
from ._errors import Error, warn
from ._matrices import square_matrix
from ._networkx import json_of, multigraph_of
from ._pictures import PictureOptions, picture_words

if TYPE_CHECKING:
    import networkx
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

Edge = tuple[str, str, str]
Edges = str | Iterable[Edge]
"""Edges as (from, type, to), or statements such as "A -> B; B -- C"."""


class Graph:
    """A graph with its header and attributes. It cannot be changed: edits return a new graph.

    Make one from statements, `Graph("A -> B; B -- C")`, or from edges, `Graph([("A", "->", "B")])`.
    `nodes` adds nodes without edges, and `kind` sets the header, such as "pdag" or "mag".
    """

    _handle: _core.Graph

    def __init__(self, edges: Edges = (), *, nodes: Names = (), kind: str | None = None) -> None:
        if isinstance(edges, str):
            # The line end marks the text as statements, so that no file is looked for.
            handle = _core.read_graph((edges + "\n").encode(), {})
        else:
            handle = _core.Graph().with_edges(_edge_words(edges))
        if more := name_list(nodes):
            handle = handle.with_nodes(more)
        self._handle = handle if kind is None else handle.with_kind(kind)

    @staticmethod
    def read(path: Path, format: str | None = None, *, encoding: str | None = None) -> Graph:
        """Read a file. Without `format`, its content or its extension decides."""
        return graph_of(
            _core.read_graph(os.fsencode(path), {"format": format, "encoding": encoding})
        )

    @staticmethod
    def from_matrix(
        matrix: ArrayLike, convention: str, names: Sequence[str] | None = None
    ) -> Graph:
        """Read an adjacency matrix in a convention such as "bnlearn-amat" or "causal-learn".

        A data frame brings its own names, and its rows are matched to its columns by label.
        """
        found, entries = square_matrix(matrix, names)
        if not (abs(entries) < 2**31).all() or (entries % 1).any():
            raise Error("an adjacency matrix holds whole numbers, and this one has others")
        return graph_of(_core.from_matrix(found, entries.astype("intc").ravel(), convention))

    @staticmethod
    def from_networkx(graph: networkx.Graph[Any]) -> Graph:
        """Read a NetworkX graph.

        The attribute `type` or `kind` gives the type of an edge. Without one it is `->` if the
        graph is directed, and else `--`. Other attributes become text.
        """
        return graph_from_json(json_of(graph))

    @property
    def nodes(self) -> list[str]:
        """The names, sorted."""
        return self._handle.nodes()

    @property
    def edges(self) -> list[Edge]:
        """Each edge as (from, type, to), such as ("A", "->", "B")."""
        return self._handle.edges()

    @property
    def kind(self) -> str | None:
        """The header, which says how to read the edges."""
        return self._handle.kind()

    def flagged(self, flag: str) -> list[str]:
        """The nodes that are "latent", "selected", "exposure", "outcome" or "adjusted"."""
        return self._handle.flagged(flag)

    def parents(self, nodes: Names) -> list[str]:
        """The nodes with a `->` edge into a node, or into any of several. All lists are sorted."""
        return self._handle.parents(name_list(nodes))

    def children(self, nodes: Names) -> list[str]:
        """The nodes that a `->` edge leads to."""
        return self._handle.children(name_list(nodes))

    def spouses(self, nodes: Names) -> list[str]:
        """The nodes that are joined by `<->`."""
        return self._handle.spouses(name_list(nodes))

    def neighbours(self, nodes: Names) -> list[str]:
        """The nodes that are joined by `--`."""
        return self._handle.neighbours(name_list(nodes))

    def adjacents(self, nodes: Names) -> list[str]:
        """The nodes that are joined by an edge of any type."""
        return self._handle.adjacents(name_list(nodes))

    def ancestors(self, nodes: Names) -> list[str]:
        """The starts of paths of one or more `->` edges, so a node is not its own ancestor."""
        return self._handle.ancestors(name_list(nodes))

    def descendants(self, nodes: Names) -> list[str]:
        """The ends of paths of one or more `->` edges, so a node is not its own descendant."""
        return self._handle.descendants(name_list(nodes))

    def subgraph(self, nodes: Names) -> Graph:
        """These nodes and the edges among them. To keep the separations, use `project`."""
        return graph_of(self._handle.subgraph(name_list(nodes)))

    def with_nodes(self, nodes: Names) -> Graph:
        """The graph with these nodes added."""
        return graph_of(self._handle.with_nodes(name_list(nodes)))

    def without_nodes(self, nodes: Names) -> Graph:
        """The graph without these nodes and their edges."""
        return graph_of(self._handle.without_nodes(name_list(nodes)))

    def with_edges(self, edges: Edges) -> Graph:
        """The graph with these edges beside its own, and with their nodes if those are new."""
        return graph_of(self._handle.with_edges(_edge_words(edges)))

    def without_edges(self, edges: Edges) -> Graph:
        """The graph without these edges, each of which it must have."""
        return graph_of(self._handle.without_edges(_edge_words(edges)))

    def with_kind(self, kind: str | None) -> Graph:
        """The same edges under another header, or under none."""
        return graph_of(self._handle.with_kind(kind))

    def with_flag(self, flag: str, nodes: Names) -> Graph:
        """The graph in which exactly these nodes have a flag, such as "latent"."""
        return graph_of(self._handle.with_flag(flag, name_list(nodes)))

    def to_json(self) -> str:
        """The graph with all its attributes, as JSON."""
        return json.dumps(self._handle.json())

    def to_text(self, format: str | None = None, **picture: Unpack[PictureOptions]) -> str:
        """The graph in a format of text, such as "dagitty", "tetrad", "dot" or "svg"."""
        return _core.format_graph(self._handle, format, picture_words(picture)).decode()

    def save(
        self,
        path: Path,
        format: str | None = None,
        *,
        layout_from: GraphLike | None = None,
        **picture: Unpack[PictureOptions],
    ) -> None:
        """Write a file or a picture, in the format of its extension unless one is named.

        `layout_from` puts each node where the picture of that graph has it. The other options
        are those of a picture, such as `labels`, `node_groups`, `width` and `dpi`.
        """
        layout = layout_handle(layout_from)
        _core.save_graph(self._handle, os.fsencode(path), format, layout, picture_words(picture))

    def to_matrix(self, convention: str) -> NDArray[Any]:
        """The adjacency matrix in the named convention, in the order of `nodes`."""
        import numpy

        size = len(self.nodes)
        entries = numpy.frombuffer(_core.to_matrix(self._handle, convention), numpy.intc)
        return entries.astype(int).reshape(size, size)

    def to_networkx(self) -> networkx.MultiDiGraph[str]:
        """A `MultiDiGraph` whose arcs have a `type`. A symmetric edge is an arc each way."""
        return multigraph_of(self._handle.json())

    def __eq__(self, other: object) -> bool:
        """Whether nodes, edges, header and flags are the same. Other attributes do not count."""
        return isinstance(other, Graph) and self._handle.equals(other._handle)

    def __hash__(self) -> int:
        return self._handle.hash()

    def __getstate__(self) -> dict[str, Json]:
        return {"_json": self._handle.json()}

    def __setstate__(self, state: dict[str, Json]) -> None:
        self._handle = graph_from_json(state["_json"])._handle

    def __str__(self) -> str:
        return self._handle.text().rstrip("\n")

    def __repr__(self) -> str:
        return f"Graph({str(self)!r})"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        try:
            return {"image/svg+xml": self.to_text("svg"), "text/plain": str(self)}
        except Error as error:
            return {"text/plain": f"{self}\n{error}"}


GraphLike = Graph | Path
"""A graph, its statements, or its file."""


def graph_handle(graph: GraphLike) -> _core.Graph:
    """A graph as the extension takes it."""
    if isinstance(graph, Graph):
        return graph._handle
    return _core.read_graph(graph_bytes(graph), {})


def layout_handle(graph: GraphLike | None) -> _core.Graph | None:
    """The same for the graph of `layout_from`."""
    return None if graph is None else graph_handle(graph)


def save_picture(
    answer: _core.Answer,
    output: Path | None,
    layout_from: GraphLike | None,
    picture: PictureOptions,
) -> None:
    """Draw an answer, or without an `output` warn of the options that were meant for that."""
    if output is not None:
        layout = layout_handle(layout_from)
        _core.save_answer(answer, os.fsencode(output), layout, picture_words(picture))
    elif picture or layout_from is not None:
        require_known(picture, PictureOptions.__annotations__)
        for option, value in {"layout_from": layout_from, **picture}.items():
            if value is not None:
                warn(f"{option}= has no effect without output=")


def graph_bytes(graph: Path) -> bytes:
    """Statements or a path, as the extension takes them."""
    if isinstance(graph, str):
        return graph.encode(errors="surrogateescape")
    if isinstance(graph, os.PathLike):
        return os.fsencode(graph)
    raise TypeError(f"expected a Graph, its statements or a path, not {type(graph).__name__}")


def graph_of(handle: _core.Graph) -> Graph:
    """A graph that the extension made."""
    graph = Graph.__new__(Graph)
    graph._handle = handle
    return graph


def graph_from_json(entries: Json) -> Graph:
    """The graph in an object that has the keys of graph JSON."""
    return graph_of(_core.parse_json(json.dumps(entries)))


def _edge_words(edges: Edges) -> list[str]:
    if isinstance(edges, str):
        written = Graph(edges)._handle.json()
        ends = {edge[end] for edge in written["edges"] for end in ("from", "to")}
        has_attributes = any("attributes" in edge for edge in written["edges"])
        if has_attributes or set(written) != {"nodes", "edges"} or set(written["nodes"]) != ends:
            raise Error("give only edges here, without a header, attributes or lone nodes")
        edges = [(edge["from"], edge["type"], edge["to"]) for edge in written["edges"]]
    words = []
    for edge in edges:
        parts = name_list(edge)
        if len(parts) != 3:
            raise Error(f"give a list of edges such as [('A', '->', 'B')]; {edge!r} is no edge")
        words += parts
    return words
