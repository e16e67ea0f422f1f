"""Graphs, and the questions about them."""

import itertools
import math
import pickle

import networkx
import pytest

import sepset
from sepset import Graph


def test_a_false_answer_carries_a_witness_that_can_be_checked():
    assert sepset.equivalent(Graph("A -> B"), Graph("A <-> B"))
    chain, collider = Graph("A -> B; B -> C"), Graph("A -> B; C -> B")
    answer = sepset.equivalent(chain, collider)
    assert not answer
    assert str(answer).startswith("no: ")
    assert bool(sepset.separated(chain, *answer.witness)) != bool(
        sepset.separated(collider, *answer.witness)
    )
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert sepset.implies("A -> B; C", chain)
    assert sepset.implies(chain, "A -> B; C").witness is not None


def test_ways_to_make_a_graph_agree(tmp_path):
    graph = Graph('mag { "a b" -> é; é <-> C; D }')
    assert graph.nodes == ["C", "D", "a b", "é"]
    assert Graph(graph.edges, nodes=["D"], kind="mag") == graph
    assert Graph(str(graph)) == graph == pickle.loads(pickle.dumps(graph))
    assert Graph("A").nodes == ["A"]
    for name in ("g.graph", "g.json", "g.graphml"):
        graph.save(tmp_path / name)
        assert Graph.read(tmp_path / name) == graph


def test_errors_are_those_of_the_command_line():
    with pytest.raises(ValueError, match="unknown node"):
        sepset.separated("A -> B", "A", "Z")
    with pytest.raises(sepset.Error, match="choose one of"):
        sepset.members("A -> B", "tree")
    with pytest.warns(sepset.SepsetWarning, match="no effect") as caught:
        sepset.members("A -> B", "dag", selection=True)
    assert caught[0].filename == __file__


def test_separations_agree_with_networkx():
    graph = sepset.random_graph("dag", 6, 2.5, seed=3)
    peer = networkx.DiGraph(graph.to_networkx())
    for x, y, z in itertools.permutations(graph.nodes, 3):
        assert bool(sepset.separated(graph, x, y, z)) == networkx.is_d_separator(peer, x, y, z)
    for x, y, given in sepset.independences(graph):
        assert networkx.is_d_separator(peer, x, y, set(given))
        assert networkx.is_minimal_d_separator(peer, x, y, set(sepset.separator(graph, x, y).given))


def complete(size):
    return Graph((f"X{a}", "->", f"X{b}") for a, b in itertools.combinations(range(size), 2))


def test_long_lists_are_lazy_and_whole():
    assert len(set(sepset.members(complete(7)))) == math.factorial(7)
    assert len(list(itertools.islice(sepset.members(complete(14)), 3))) == 3
    assert len(list(sepset.members(complete(14), limit=2))) == 2
    assert sepset.count_members(complete(25)) == math.factorial(25)


def test_members_are_drawn_by_the_seed():
    drawn = list(sepset.members(complete(30), sample=5, seed=1))
    assert len(set(drawn)) == 5
    assert all(sepset.equivalent(graph, complete(30)) for graph in drawn)
    assert drawn == list(sepset.members(complete(30), sample=5, seed=1))
    assert drawn != list(sepset.members(complete(30), sample=5, seed=2))


def test_the_other_questions():
    assert sepset.essential("A -> B; B -> C").edges == [("A", "--", "B"), ("B", "--", "C")]
    assert sepset.project("H -> A; H -> B", "admg", hide="H").edges == [("A", "<->", "B")]
    assert sepset.check("A -> B", "dag")
    assert not sepset.check("A <-> B", "dag")
    assert not sepset.separator("A -> B", "A", "B")
    assert list(sepset.heads("A -> B")) == [(["A"], []), (["B"], ["A"])]
    assert sorted(sepset.sets("A -> B")) == [["A"], ["A", "B"], ["B"]]
    assert sepset.imset("A -> B; B -> C").defines_model
    assert sepset.compare("A -> B; C -> B", "A -> B; C").shd == 1


def test_networkx_both_ways():
    graph = Graph("dag { A [exposure]; A -> B [beta=2]; A <-> B; C }")
    assert Graph.from_networkx(graph.to_networkx()).to_json() == graph.to_json()
    assert Graph.from_networkx(networkx.path_graph(2)).edges == [("0", "--", "1")]


def test_matrices_follow_the_named_convention():
    graph = Graph("A -> B")
    assert graph.to_matrix("bnlearn-amat").tolist() == [[0, 1], [0, 0]]
    assert graph.to_matrix("causal-learn").tolist() == [[0, -1], [1, 0]]
    assert Graph.from_matrix([[0, 0], [1, 0]], "pcalg-cpdag", ["A", "B"]).edges == graph.edges
    with pytest.raises(sepset.Error, match="whole numbers"):
        Graph.from_matrix([[0, 0.5], [0, 0]], "bnlearn-amat")


def test_a_graph_draws_itself_or_says_how(monkeypatch, tmp_path):
    assert "<svg" in Graph("A -> B")._repr_mimebundle_()["image/svg+xml"]
    monkeypatch.setenv("PATH", str(tmp_path))
    (text,) = Graph("A -> B")._repr_mimebundle_().values()
    assert "A -> B" in text
    assert "graphviz" in text.splitlines()[-1].lower()
