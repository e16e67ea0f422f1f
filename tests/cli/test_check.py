"""Whether a graph stands for an equivalence class."""

import pytest

KINDS = ("cpdag", "essential", "pag")


@pytest.mark.parametrize(
    ("graph", "kinds"),
    [
        ("A -- B; B -- C", {"cpdag", "essential"}),
        ("A -> B; C -> B; B -> D", {"cpdag", "essential"}),
        ("A -- B; B -- C; C -- D; D -- A", {"essential", "pag"}),
        ("A -> B; B <-> C; D -> C", {"essential"}),
        ("A @-> B; C @-> B", {"pag"}),
        ("A; B", set(KINDS)),
        ("A -> B", set()),
        ("A -> B; B -> C; C -> A", set()),
        ("A -- A; A -> B; A <-> B", set()),
    ],
)
def test_the_plain_answer_agrees_with_each_question(sepset, graph, kinds):
    plain = sepset.json("check", graph)
    assert {kind for kind in KINDS if plain[kind]} == kinds
    for kind in KINDS:
        answer = sepset.json("check", graph, "--class", kind, status=0 if kind in kinds else 1)
        assert list(answer["violations"]) == ([] if kind in kinds else [kind])
        assert answer["classes"] == plain["classes"]


@pytest.mark.parametrize(
    ("family", "kind"),
    [("dag", "cpdag"), ("amp", "essential"), ("mvr", "essential"), ("mag", "pag")],
)
def test_what_essential_writes_is_recognised(sepset, family, kind):
    member = sepset("random", "--class", family, "--nodes", 30, "--degree", 2).stdout
    essential = sepset("essential", "-", "--class", family, stdin=member).stdout
    assert sepset.json("check", "-", stdin=essential)[kind]
    assert not sepset.json("check", "-", stdin=member)[kind]


def test_a_large_graph_is_judged_only_when_asked(sepset):
    chain = ";".join(f"X{i} -- X{i + 1}" for i in range(3000))
    assert sepset.json("check", "-", stdin=chain)["cpdag"] is None
    assert sepset.json("check", "-", "--class", "cpdag", stdin=chain)["member"]
