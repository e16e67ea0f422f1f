"""A graph's relatives, its edits, its equality, and its way through NetworkX."""

import networkx
import pytest

import sepset
from sepset import Graph


def test_relatives_by_edge_type():
    graph = Graph("A -> B; B -> C; B -- D; B <-> E; F @-> B")
    assert (graph.parents("B"), graph.children("B")) == (["A"], ["C"])
    assert (graph.neighbours("B"), graph.spouses("B")) == (["D"], ["E"])
    assert graph.adjacents("B") == ["A", "C", "D", "E", "F"]
    assert graph.parents(["B", "C"]) == graph.ancestors("C") == ["A", "B"]
    with pytest.raises(sepset.Error, match="unknown node 'BC'"):
        graph.parents("BC")


def test_ancestors_and_descendants_agree_with_networkx():
    graph = sepset.random_graph("dag", 40, 3)
    peer = graph.to_networkx()
    for node in graph.nodes:
        assert graph.ancestors(node) == sorted(networkx.ancestors(peer, node))
        assert graph.descendants(node) == sorted(networkx.descendants(peer, node))


def test_edits_keep_the_rest_and_leave_the_original():
    text = "dag { A [exposure]; A -> B [beta=2]; B -> C }"
    graph = Graph(text)
    edits = {
        "A [exposure]; A -> B [beta=2]": [graph.subgraph(["B", "A"]), graph.without_nodes("C")],
        "A [exposure]; A -> B [beta=2]; C": [
            graph.without_edges("B -> C"),
            graph.without_edges([("C", "<-", "B")]),
        ],
        "A [exposure]; A -> B [beta=2]; B -> C; Aa": [graph.with_nodes("Aa")],
        "A [exposure]; A -> B [beta=2]; B -> C; D <-> A": [graph.with_edges("A <-> D")],
        "C [exposure]; A -> B [beta=2]; B -> C": [graph.with_flag("exposure", "C")],
    }
    for expected, results in edits.items():
        assert {result.to_json() for result in results} == {Graph(f"dag {{{expected}}}").to_json()}
    assert graph.with_kind(None).kind is None
    assert graph.to_json() == Graph(text).to_json()


def test_an_edited_graph_is_checked_anew():
    graph = Graph("dag { A -> B; B -> C }")
    assert sepset.separated(graph, "A", "C", "B")
    assert not sepset.separated(graph.with_edges("A -> C"), "A", "C", "B")
    with pytest.raises(sepset.Error, match="cycle"):
        sepset.separated(graph.with_edges("C -> A"), "A", "C", "B")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda graph: graph.without_edges("B -> A"), "no edge B -> A"),
        (lambda graph: graph.without_nodes("Z"), "unknown node"),
        (lambda graph: graph.with_edges([("A", "=>", "B")]), "unknown type"),
        (lambda graph: graph.with_edges(("A", "->", "B")), "is no edge"),
        (lambda graph: graph.with_edges("A -> C [beta=1]"), "only edges"),
        (lambda graph: graph.with_flag("hidden", "A"), "unknown flag"),
    ],
)
def test_bad_edits_are_refused(edit, message):
    with pytest.raises(sepset.Error, match=message):
        edit(Graph("A -> B"))


@pytest.mark.parametrize("flag", ["latent", "selected", "exposure", "outcome", "adjusted"])
def test_flags_count_for_equality(flag):
    plain, flagged = Graph("A -> B"), Graph(f"A [{flag}]; A -> B")
    assert flagged.flagged(flag) == ["A"]
    assert len({plain, flagged, plain.with_flag(flag, "A"), Graph('A [pos="1,2"]; A -> B')}) == 2


@pytest.mark.parametrize(
    "text",
    [
        "dag { U [latent]; U -> A; A -> B [beta=2]; A <-> B; C }",
        "mamp { A -> B; B -- C; D <-> E }",
        "pag { A @-> B; C @-> B; D @-@ E }",
    ],
)
def test_graphml_through_networkx_both_ways(text, tmp_path):
    graph, path = Graph(text), tmp_path / "g.graphml"
    graph.save(path)
    assert Graph.from_networkx(networkx.read_graphml(path)).to_json() == graph.to_json()
    networkx.write_graphml(graph.to_networkx(), path)
    assert Graph.read(path) == graph


def test_networkx_attributes_mean_what_they_say():
    peer = networkx.DiGraph([("A", "B", {"kind": "<->", "type": "social"})])
    networkx.set_node_attributes(peer, {"A": 0.0, "B": 1}, "latent")
    graph = Graph.from_networkx(peer)
    assert graph.to_json() == Graph("B [latent]; A <-> B [type=social]").to_json()
    assert Graph.from_networkx(graph.to_networkx()).to_json() == graph.to_json()
    peer.edges["A", "B"]["type"] = "->"
    with pytest.raises(sepset.Error, match="differ"):
        Graph.from_networkx(peer)
