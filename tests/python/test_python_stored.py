"""Pickles that earlier releases wrote open whole, and work."""

import json
import pickle
from pathlib import Path

import pytest

import sepset

STORED = Path(__file__).resolve().parents[1] / "stored"


@pytest.fixture(params=sorted(STORED.glob("*/pickles")), ids=lambda path: path.parent.name)
def folder(request):
    return request.param


@pytest.fixture
def shown(folder):
    """What the objects showed in the release that wrote them."""
    return json.loads(folder.with_suffix(".json").read_text(encoding="utf-8"))


def load(folder, name):
    return pickle.loads((folder / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("name", ["learned", "attributes", "flags", "without-header"])
def test_graph(folder, shown, name):
    graph, expected = load(folder, f"graph-{name}"), shown[f"graph-{name}"]
    assert json.loads(graph.to_json()) == expected
    assert (graph.nodes, graph.kind) == (expected["nodes"], expected.get("kind"))
    assert graph in {sepset.Graph(str(graph))}
    assert pickle.loads(pickle.dumps(graph)) == graph
    x, _, y = graph.edges[0]
    assert not sepset.separated(graph, x, y)


@pytest.mark.parametrize("name", ["result", "result-with-graph"])
def test_result(folder, shown, name, tmp_path):
    result, expected = load(folder, name), shown["result"]
    assert (result.json, result.summary) == (expected["json"], expected["summary"])
    assert result.finished
    assert json.loads(result.graph.to_json()) == expected["graph"]
    assert result.explain("A", "B") == expected["explanation"]
    supports = [edge["support"] for edge in expected["json"]["edges"]]
    assert result.evidence.support[: len(supports)].tolist() == supports
    result.save(tmp_path / "result.json")
    assert json.loads((tmp_path / "result.json").read_text(encoding="utf-8")) == expected["json"]
    result.save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(f'"{key}":' in page for key in expected["json"]["edges"][0])


@pytest.mark.parametrize("name", ["separated", "equivalent", "fit"])
def test_answer(folder, shown, name):
    answer, expected = load(folder, f"answer-{name}"), shown[f"answer-{name}"]
    assert (answer.json, str(answer)) == (expected["json"], expected["text"])
    assert all(answer[key] == value for key, value in expected["json"].items())
    if name == "fit":
        assert answer.deviance == expected["json"]["deviance"]
    else:
        assert bool(answer) is expected["verdict"]
    if name == "equivalent":
        assert answer.witness[:2] == ("A", "C")


def test_knowledge(folder):
    knowledge = load(folder, "knowledge")
    assert knowledge == sepset.Knowledge(
        tiers=[["A"], sepset.Tier(["B", "D"], no_edges_within=True), ["C", "E"]],
        forbidden=[("E", "C")],
        required=[("A", "B")],
        adjacent=[("C", "D")],
        apart=[("A", "E")],
    )
    truth = "A -> B -> C <- D; C -> E"
    result = sepset.learn_from_oracle(truth, graph_class="dag", knowledge=knowledge)
    assert result.graph.edges == sepset.Graph(truth).edges


def test_tier_and_statement(folder):
    assert load(folder, "tier") == sepset.Tier(["A", "B"], causes_only_next=True)
    statement = load(folder, "statement")
    assert (statement.x, statement.y, statement.given) == ("A", "C", ("B",))


def test_covariance(folder):
    covariance = load(folder, "covariance")
    assert (covariance.rows, list(covariance.names)) == (500, ["A", "B", "C"])
    assert sepset.learn(covariance).graph.edges == [("A", "--", "B"), ("B", "--", "C")]
