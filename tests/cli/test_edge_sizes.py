"""Undirected networks, the sizes of edges, and the options that go with them."""

import csv

import numpy
import pytest


def write(folder, x, names=None):
    with open(folder / "t.csv", "w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(names or "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(x[0])])
        writer.writerows(x)
    return "t.csv"


def partial_correlation(x, a, b, given):
    precision = numpy.linalg.inv(numpy.cov(x[:, [a, b, *given]].T))
    return -precision[0, 1] / numpy.sqrt(precision[0, 0] * precision[1, 1])


def ring(rows=1500, nodes=6):
    precision = numpy.eye(nodes)
    for v in range(nodes):
        w = (v + 1) % nodes
        precision[v, w] = precision[w, v] = 0.35 if v == 0 else -0.35
    random = numpy.random.default_rng(1)
    return random.multivariate_normal(numpy.zeros(nodes), numpy.linalg.inv(precision), rows)


def collider(rows=1500):
    x = numpy.random.default_rng(2).normal(size=(rows, 4))
    x[:, 2] += 0.8 * x[:, 0] - 0.5 * x[:, 1]
    x[:, 3] += 0.7 * x[:, 2]
    return x


def edges(answer):
    return {(e["from"], e["type"], e["to"]): e for e in answer["edges"]}


def test_a_network_is_a_ring_that_no_dag_can_be(sepset, tmp_path):
    x = ring()
    found = edges(sepset.json("learn", write(tmp_path, x), "--class", "ug"))
    assert set(found) == {(a, "--", b) for a, b in ("AB", "BC", "CD", "DE", "EF", "AF")}
    for (a, _, b), edge in found.items():
        ends = ["ABCDEF".index(a), "ABCDEF".index(b)]
        expected = partial_correlation(x, *ends, sorted(set(range(6)) - set(ends)))
        assert edge["correlation"] == pytest.approx(expected, abs=0.002)


def test_a_network_marries_parents(sepset, tmp_path):
    found = edges(sepset.json("learn", write(tmp_path, collider()), "--class", "ug"))
    assert set(found) == {(a, "--", b) for a, b in ("AB", "AC", "BC", "CD")}


@pytest.mark.parametrize("draw", ["normal", "exponential", "poisson"])
def test_noise_gives_an_empty_network(sepset, tmp_path, draw):
    total = 0
    for seed in range(3):
        x = getattr(numpy.random.default_rng(seed), draw)(size=(300, 15))
        total += len(sepset.json("learn", write(tmp_path, x), "--class", "ug")["edges"])
    assert total <= 1


def test_a_network_takes_no_directions(sepset, tmp_path):
    table = write(tmp_path, collider())
    assert "no directions" in sepset.error("learn", table, "--class", "ug", "--no-causes", "A")


def test_an_arrow_is_sized_given_the_other_parents(sepset, tmp_path):
    x = collider()
    found = edges(sepset.json("learn", write(tmp_path, x), "--class", "dag", "--bootstrap", 40))
    for key, a, b, given in (("AC", 0, 2, [1]), ("BC", 1, 2, [0]), ("CD", 2, 3, [])):
        edge, expected = found[key[0], "->", key[1]], partial_correlation(x, a, b, given)
        assert edge["correlation"] == pytest.approx(expected, abs=0.002)
        assert edge["correlation_lower"] < expected < edge["correlation_upper"]
        width = 2 * 1.96 * (1 - expected**2) / numpy.sqrt(len(x))
        assert edge["correlation_upper"] - edge["correlation_lower"] == pytest.approx(width, 0.4)


def test_categories_get_a_strength_without_a_sign(sepset, tmp_path):
    random = numpy.random.default_rng(3)
    a = random.integers(3, size=3000)
    b = numpy.where(random.random(3000) < 0.8, a, random.integers(3, size=3000))
    c = numpy.where(random.random(3000) < 0.3, b, random.integers(3, size=3000))
    words = numpy.array(["red", "green", "blue"])[numpy.column_stack([a, b, c])]
    found = sepset.json("learn", write(tmp_path, words))["edges"]
    strong, weak = sorted(found, key=lambda edge: sorted([edge["from"], edge["to"]]))
    assert "correlation" not in strong
    assert 1 > strong["association"] > 0.6 > 0.5 > weak["association"] > 0.15


def test_variables_without_causes_get_no_arrowhead(sepset, tmp_path):
    table = write(tmp_path, collider(), ["a", "b", "age_now", "d"])
    assert ("a", "->", "age_now") in edges(sepset.json("learn", table))
    found = edges(sepset.json("learn", table, "--no-causes", "age*"))
    assert {key for key in found if "age_now" in key} == {("age_now", "->", v) for v in "abd"}


def test_wildcards_choose_columns(sepset, tmp_path):
    table = write(tmp_path, collider(), ["q1", "q2", "q3", "other"])
    assert sepset.json("learn", table, "--exclude", "o*")["nodes"] == ["q1", "q2", "q3"]
    assert "z*" in sepset.error("learn", table, "--exclude", "z*")


def test_the_edge_table_has_the_edges_and_keeps_names_as_text(sepset, tmp_path):
    table = write(tmp_path, collider(), ["=1+1", 'say "b", then', "C", "D"])
    answer = sepset.json("learn", table, "--edge-table", "edges.csv")
    with open(tmp_path / "edges.csv", newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["from"] for row in rows} == {"'=1+1", 'say "b", then', "C"}
    assert [float(row["correlation"]) for row in rows] == pytest.approx(
        [edge["correlation"] for edge in answer["edges"]], abs=1e-4
    )


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_a_sign_follows_the_order_of_two_levels_whichever_is_commoner(sepset, tmp_path, share):
    random = numpy.random.default_rng(3)
    treated = random.permutation(600) < 600 * share
    outcome = treated + random.normal(size=600)
    rows = list(
        zip(numpy.where(treated, "yes", "no"), outcome, random.normal(size=600), strict=True)
    )
    (edge,) = sepset.json("learn", write(tmp_path, rows), "--bootstrap", 20)["edges"]
    expected = numpy.corrcoef(treated, outcome)[0, 1]
    assert edge["correlation"] == pytest.approx(expected, abs=0.03)
    assert expected - 0.15 < edge["correlation_lower"] < edge["correlation_upper"] < expected + 0.15


def test_a_network_gives_no_effects(sepset, tmp_path):
    table = write(tmp_path, collider())
    sepset("learn", table, "--class", "ug", "-o", "network.graph")
    for command in (["adjust"], ["identify"], ["effect", table]):
        assert "says nothing of causes" in sepset.error(*command, "network.graph", "A", "B")


def test_an_end_that_the_other_parents_determine_has_no_size(sepset, tmp_path):
    x = collider()
    x[:, 3] = x[:, 0]
    (tmp_path / "arrows.csv").write_text("from,to\nA,C\nD,C\n")
    found = edges(sepset.json("learn", write(tmp_path, x), "--require", "arrows.csv"))
    assert found["A", "->", "C"].get("correlation") is None
    assert found["B", "->", "C"]["correlation"] == pytest.approx(-0.45, abs=0.05)
