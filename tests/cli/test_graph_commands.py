"""check, separated, essential and compare."""

import pytest


def test_check_lists_classes_and_says_why_not(sepset):
    assert sepset.json("check", "A -> B; B -- C")["classes"] == ["amp", "mamp"]
    text = sepset("check", "A -> B -> C -> A").stdout
    assert "classes: none" in text
    assert "not dag: a directed cycle" in text


def test_check_answers_for_one_class(sepset):
    graph = "A -> B; B -- C; C -- A"
    answer = sepset.json("check", graph, "--class", "amp", status=1)
    assert answer["classes"] == []
    assert [edge["from"] for edge in answer["violations"]["amp"]["path"]] == [
        "A",
        "B",
        "C",
    ]
    assert "A -> B -- C -- A" in sepset("check", graph, "--class", "amp", status=1).stdout
    assert sepset("check", "A -> B", "--class", "mag").stdout.startswith("yes")
    assert "unknown class 'lwf'" in sepset.error("check", "A -> B", "--class", "lwf")


def test_check_notes_a_header_that_does_not_fit(sepset):
    assert "does not fit its header" in sepset("check", "amp { A <-> B }").stdout


def test_separated_follows_the_header(sepset):
    text = sepset("separated", "A -> B; B -- C", "A", "C", "--given", "B", status=1).stdout
    assert "open path: A -> B -- C" in text
    assert "AMP chain graph" in text
    assert sepset.json("separated", "pdag { A -> B -- C }", "A", "C", "--given", "B")["separated"]


def test_separated_takes_sets(sepset):
    graph = "{A B} -> M -> {C D}"
    assert sepset.json("separated", graph, "--x", "A", "B", "--y", "C", "D", "--given", "M")[
        "separated"
    ]
    assert sepset.json("separated", graph, "A", "--y", "B", "C", status=1)["path"][-1]["to"] == "C"


def test_selected_nodes_are_always_given(sepset):
    graph = "dag { A -> S <- B; S [selected] }"
    assert sepset.json("separated", graph, "A", "B", status=1)["given"] == ["S"]
    assert "always given" in sepset.error("separated", graph, "A", "S")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["A -> B", "A"], "two nodes"),
        (["A -> B", "A", "B", "--x", "A"], "two nodes"),
        (["A -> Bee", "A", "bee"], "unknown node 'bee' (nearest: 'Bee')"),
        (["A -> B -> C -> A", "A", "B"], "A -> B -> C -> A"),
    ],
)
def test_separated_refuses_bad_questions(sepset, arguments, cause):
    assert cause in sepset.error("separated", *arguments)


def test_essential_prints_the_graph_alone_and_the_key_beside_it(sepset):
    done = sepset("essential", "A -> B; B -- C", "--class", "mamp")
    assert done.stdout == "mamp {\nA -> B\nC -> B\n}\n"
    assert "not causal claims" in done.stderr
    assert "\n  A -> B" in done.stderr
    assert "\n  A -- B" not in done.stderr


def test_essential_refuses_the_wrong_class_and_keeps_the_old_file(sepset, tmp_path):
    (tmp_path / "g.graph").write_text("A -> B <-> C <- D")
    (tmp_path / "out.graph").write_text("old")
    message = sepset.error("essential", "g.graph", "--class", "dag", "-o", "out.graph")
    assert "g.graph" in message
    assert "B <-> C" in message
    assert (tmp_path / "out.graph").read_text() == "old"


@pytest.mark.parametrize("family", ["mamp", "amp", "mvr"])
def test_a_perfect_learner_scores_perfectly(sepset, family):
    truth = "A -> B <-> C <- D; E -> A"
    sepset("essential", truth, "--class", family, "-o", "learned.json")
    answer = sepset.json("compare", truth, "learned.json")
    assert (answer["class"], answer["shd"]) == (family, 0)
    assert [answer[part]["f1"] for part in ("adjacency", "triplex", "arrowhead")] == [
        1,
        1,
        1,
    ]
    assert sepset.json("compare", truth, "learned.json", "--raw")["shd"] > 0


def test_compare_scores_an_illegal_graph_with_null_for_nothing(sepset):
    answer = sepset.json("compare", "A -> B -> C", "mamp { A -> B -> C -> A }")
    assert answer["adjacency"]["precision"] == pytest.approx(2 / 3)
    assert answer["triplex"]["f1"] is None
    assert answer["arrowhead"]["recall"] is None
    assert answer["shd"] == 3


def test_compare_names_what_stops_it(sepset):
    assert "only in the second: C" in sepset.error("compare", "A -> B", "A -> B; C")
    assert "--raw" in sepset.error("compare", "A -> B -> A", "A -> B")
