"""heads, sets, imset and independences --from-sets."""

import pytest

DIAMOND = "A <-> B; A -> C; B <-> C; B -> D; C -> D"


def cycle(nodes):
    return "; ".join(f"V{v} <-> V{(v + 1) % nodes}" for v in range(nodes))


def joined(sets):
    return sorted("".join(nodes) for nodes in sets)


def test_heads_and_tails(sepset):
    heads = sepset.json("heads", DIAMOND)["heads"]
    tails = {"".join(entry["head"]): "".join(entry["tail"]) for entry in heads}
    assert tails == {"A": "", "B": "", "AB": "", "C": "A", "BC": "A", "D": "BC"}
    assert sepset.json("heads", DIAMOND, "--max-size", 1)["count"] == 4


def test_equivalent_graphs_have_the_same_sets(sepset):
    sets = joined(sepset.json("sets", DIAMOND)["sets"])
    assert sets == joined(sepset.json("sets", DIAMOND.replace("<->", "->"))["sets"])
    assert len(sets) == 11
    assert not any("A" in nodes and "D" in nodes for nodes in sets)


def test_cliques_of_lines_are_sets(sepset):
    triangle = "mag { A -- B; B -- C; A -- C }"
    assert "ABC" in joined(sepset.json("sets", triangle)["sets"])
    assert joined(sepset.json("sets", triangle, "--reduced")["sets"]) == ["AB", "AC", "BC"]


def test_small_sets_of_a_graph_with_too_many(sepset):
    star = "; ".join(f"C <-> L{leaf}" for leaf in range(100))
    assert sepset.json("sets", star, "--max-size", 3)["count"] == 101 + 100 + 4950


def test_reduced_sets_of_an_admg_are_those_of_its_mag(sepset):
    verma = "A -> B; B -> C; C -> D; B <-> D"
    assert ["A", "D"] in sepset.json("sets", verma, "--reduced")["sets"]


@pytest.mark.parametrize("command", ["heads", "sets", "imset"])
def test_chain_graphs_need_an_equivalent_mag(sepset, command):
    assert "equivalent MAG" in sepset.json(command, "A -> B; B -- C")["reading"]
    assert "mag" in sepset.error(command, "A -> D; B -- D; B -- E; C -- D; D -- E").lower()


@pytest.mark.parametrize(
    ("nodes", "verdicts"),
    [(3, [True] * 3), (4, [True] * 3), (5, [True, True, False]), (6, [False] * 3)],
)
def test_imsets_of_bidirected_cycles(sepset, nodes, verdicts):
    answer = sepset.json("imset", cycle(nodes))
    assert [answer[key] for key in ("combinatorial", "structural", "defines_model")] == verdicts


def test_standard_imset_of_one_independence(sepset):
    standard = sepset.json("imset", "A -> B; B -> C")["standard"]
    values = {"".join(entry["set"]): entry["value"] for entry in standard}
    assert values == {"B": 1, "AB": -1, "BC": -1, "ABC": 1}


def test_independences_from_sets(sepset):
    statements = sepset.json("independences", DIAMOND, "--from-sets")["statements"]
    assert statements == [{"x": "A", "y": "D", "given": ["B", "C"]}]


def test_limits(sepset):
    assert "at most 8" in sepset.error("imset", cycle(9))
    assert "at most 20" in sepset.error("independences", cycle(21), "--from-sets")
    assert "--max-size" in sepset.error("sets", DIAMOND, "--max-size", 0)
