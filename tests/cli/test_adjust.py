"""The command `adjust`. The library's tests hold the criterion against brute force."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
STUDY = ROOT / "examples/exercise.graph"
TRIANGLE = "A -> X; A -> Y; X -> Y"


def ladder(paths):
    """A graph with 2 ** paths minimal sets."""
    return "X -> Y; " + "; ".join(f"X <- A{i} -> B{i} -> Y" for i in range(paths))


def test_known_answers(sepset):
    lines = (ROOT / "tests/cases/adjustment.jsonl").read_text().splitlines()
    for case in map(json.loads, lines[::12]):
        question = ["adjust", case["graph"], case["x"], case["y"]]
        status = 0 if case["minimal"] else 1
        assert sorted(sepset.json(*question, status=status)["sets"]) == sorted(case["minimal"])
        assert sepset.json(*question, "--kind", "all", status=status)["count"] == case["valid"]


def test_flags_put_the_question_and_constrain_the_sets(sepset):
    graph = f"dag {{ X [exposure]; Y [outcome]; A0 [latent]; A1 [adjusted]; {ladder(2)} }}"
    assert sepset.json("adjust", graph)["sets"] == [["A1", "B0"]]
    assert sepset.json("adjust", graph, "--exclude", "A1")["sets"] == [["B0", "B1"]]
    assert sepset.json("adjust", graph, "--given", "B0")["given"] == ["A1", "B0"]
    assert sepset.json("adjust", graph, "--given", "A0", status=1)["reason"] == "A0 is latent"
    assert sepset.json("adjust", graph, "--exclude", "B0", status=1)["sets"] == []
    assert sepset.json("adjust", graph, "--x", "A1", "B1", "--kind", "optimal")["sets"] == [["B0"]]


def test_a_failed_check_names_the_path_or_the_node(sepset):
    empty = sepset.json("adjust", TRIANGLE, "X", "Y", "--given", status=1)
    assert not empty["valid"]
    assert [edge["type"] for edge in empty["path"]] == ["<-", "->"]
    assert sepset.json("adjust", STUDY, "--given", "weight", status=1)["node"] == "weight"


def test_a_long_list_is_written_as_it_is_found(sepset):
    answer = sepset.json("adjust", ladder(8), "X", "Y")
    assert len(set(map(tuple, answer["sets"]))) == answer["count"] == 256
    done = sepset("adjust", ladder(60), "X", "Y", "--limit", 500)
    assert len(done.stdout.splitlines()) == 500
    assert "assumes:" in done.stderr
    assert sepset.json("adjust", ladder(60), "X", "Y", "--limit", 3)["more"]


@pytest.mark.parametrize("family", ["mamp", "mvr", "amp", "dag"])
def test_the_advice_on_a_learned_graph_leads_to_a_set(sepset, family):
    learn = ["learn", "--oracle", TRIANGLE, "--class", family, "-o", "g.graph"]
    sepset(*learn)
    assert "`learn`" in sepset.json("adjust", "g.graph", "X", "Y", status=1)["advice"]
    (sepset.folder / "arrows.csv").write_text("from,to\nA,X\nX,Y\n")
    sepset(*learn, "--require", "arrows.csv")
    assert sepset.json("adjust", "g.graph", "X", "Y")["sets"] == [["A"]]


def test_an_order_in_time_does_not_rule_out_a_hidden_cause(sepset):
    (sepset.folder / "tiers.txt").write_text("addtemporal\n1 A\n2 X\n3 Y\n")
    for truth, status in [(TRIANGLE, 1), ("A -> X -> Y", 0)]:
        sepset("learn", "--oracle", truth, "--knowledge", "tiers.txt", "-o", "g.graph")
        sepset("adjust", "g.graph", "X", "Y", status=status)


def test_a_learned_time_series_allows_for_the_steps_before_its_lags(sepset):
    learn = ["learn", ROOT / "examples/pond.csv", "--time", "day", "--lags", 2, "-o", "g.graph"]
    sepset(*learn)
    assert sepset.json("adjust", "g.graph", "level:2", "oxygen")["sets"] == [["algae:1"]]
    sepset(*learn, "--class", "mag")
    sepset("adjust", "g.graph", "level:2", "oxygen", status=1)
    assert "algae:1" in sepset.json("adjust", "g.graph", "algae", "oxygen")["sets"][0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["A -> B"], "name the exposure"),
        (["A -> B", "A", "A"], "both an exposure and an outcome"),
        (["A -> B", "A", "B", "--x", "A"], "name each side once"),
        (["A -> B", "A", "B", "--given", "A"], "cannot be adjusted for"),
        (["A [latent]; A -> B", "A", "B"], "must be measured"),
        (["S [selected]; A -> B -> S", "A", "B"], "selection"),
        (["mag { A -- B -> C }", "B", "C"], "selection"),
        (["pag { A @-@ B }", "A", "B", "--direct"], "not covered"),
        (["pdag { A -- B; C <-> D }", "A", "B"], "not covered"),
        (['mamp { A -> B [known=yes, learned="--"] }', "A", "B"], "must list edge types"),
    ],
)
def test_what_has_no_answer_is_an_error(sepset, arguments, words):
    assert words in sepset.error("adjust", *arguments)


def drawn_edges(path):
    """The line style and the thickness of each edge of a .dot file."""
    text = path.read_text()
    names = dict(re.findall(r'(n\d+) \[label="(\w+)"', text))
    edges = re.findall(r"(n\d+) -> (n\d+) .*style=(\w+), penwidth=([\d.]+)", text)
    return {names[a] + names[b]: (line, float(width) > 1) for a, b, line, width in edges}


def test_a_picture_tells_the_paths_apart_without_colour(sepset):
    graph = f"{TRIANGLE}; X <- B -> Y; C -> B; Y -> D"
    sepset("adjust", graph, "X", "Y", "--given", "A", "-o", "p.dot", status=1)
    closed, biasing, other = ("dotted", True), ("dashed", True), ("solid", False)
    expected = {"AX": closed, "AY": closed, "BX": biasing, "BY": biasing, "CB": other, "YD": other}
    assert drawn_edges(sepset.folder / "p.dot") == {**expected, "XY": ("solid", True)}
    sepset("convert", f"X [exposure]; Y [outcome]; A [adjusted]; {graph}", "-o", "q.dot")
    assert drawn_edges(sepset.folder / "q.dot") == drawn_edges(sepset.folder / "p.dot")
    for row in ["the exposure", "the outcome", "adjusted for", "not valid"]:
        assert row in (sepset.folder / "q.dot").read_text()


def test_flags_on_a_graph_without_an_answer_are_still_drawn(sepset):
    sepset("convert", "dag { X [exposure]; Y [outcome]; X -> Y -> Z -> X }", "-o", "p.dot")
    assert "the exposure" in (sepset.folder / "p.dot").read_text()
