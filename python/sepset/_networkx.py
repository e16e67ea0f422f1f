"""Graph JSON to and from NetworkX."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Json, name_list
from ._columns import is_a
from ._errors import Error

if TYPE_CHECKING:
    import networkx

SYMMETRIC = ("--", "<->", "@-@")
EDGE_TYPES = (*SYMMETRIC, "->", "<-", "@->", "<-@", "@--", "--@")
# sepset's GraphML calls the type of an edge `kind`, and `to_networkx` calls it `type`.
TYPE_KEYS = ("kind", "type")
# NetworkX's reader of GraphML keeps the defaults of attributes in these.
DEFAULT_KEYS = ("node_default", "edge_default")
# The spellings of a flag that is not set.
UNSET = ("0", "0.0", "false", "no", "nan", "")


def json_of(graph: networkx.Graph[Any]) -> Json:
    """The JSON of a NetworkX graph."""
    node_default, edge_default = (graph.graph.get(key, {}) for key in DEFAULT_KEYS)
    whole = {key: value for key, value in graph.graph.items() if key not in DEFAULT_KEYS}
    return {
        "kind": whole.pop("kind", None),
        "attributes": _as_text(whole),
        "nodes": name_list(graph.nodes),
        "node_attributes": {
            str(node): _node_attributes(node_default | own) for node, own in graph.nodes(data=True)
        },
        "edges": [
            _edge(a, b, edge_default | own, graph.is_directed())
            for a, b, own in graph.edges(data=True)
        ],
    }


def multigraph_of(json: Json) -> networkx.MultiDiGraph[str]:
    """The NetworkX graph of a graph's JSON."""
    import networkx

    graph: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    graph.graph.update(json.get("attributes", {}))
    if "kind" in json:
        graph.graph["kind"] = json["kind"]
    own = json.get("node_attributes", {})
    graph.add_nodes_from((node, own.get(node, {})) for node in json["nodes"])
    for edge in json["edges"]:
        a, b, mark = edge["from"], edge["to"], edge["type"]
        attributes = edge.get("attributes", {})
        attributes["kind" if "type" in attributes else "type"] = mark
        arcs = [(a, b), (b, a)] if mark in SYMMETRIC else [(a, b)]
        graph.add_edges_from((*arc, mark, attributes) for arc in arcs)
    return graph


def _edge(a: object, b: object, attributes: Json, directed: bool) -> Json:
    keys = [key for key in TYPE_KEYS if str(attributes.get(key)) in EDGE_TYPES]
    marks = {str(attributes.pop(key)) for key in keys}
    if len(marks) > 1:
        raise Error(f"the `kind` and the `type` of the edge from {a} to {b} differ; keep one")
    # A `type` that is no type of edge is refused when the JSON is read.
    mark = marks.pop() if marks else str(attributes.pop("type", "->" if directed else "--"))
    if mark in EDGE_TYPES and mark not in SYMMETRIC and not directed:
        raise Error(f"the edge {a} {mark} {b} has a direction; use a directed graph")
    return {"from": str(a), "to": str(b), "type": mark, "attributes": _as_text(attributes)}


def _node_attributes(attributes: Json) -> Json:
    texts = _as_text(attributes)
    for flag in _core.node_flags:
        if flag in texts and str(texts.pop(flag)).lower() not in UNSET:
            texts[flag] = True
    return texts


def _as_text(attributes: Json) -> Json:
    """True is a flag. False and None are no attribute."""
    plain = {
        str(key): bool(value) if is_a(value, "numpy", "bool_") else value
        for key, value in attributes.items()
    }
    return {
        key: value if value is True else str(value)
        for key, value in plain.items()
        if value is not False and value is not None
    }
