"""`adjust` and `adjustment_sets`."""

import itertools
import pickle

import numpy
import pytest

import sepset

GRAPH = "X -> M -> Y; X <- A -> B -> Y; C -> Y"


def test_the_answer_is_the_command_s(command):
    assert sepset.adjust(GRAPH, "X", "Y").json == command("adjust", GRAPH, "X", "Y")
    optimal = sepset.adjust(GRAPH, "X", "Y", kind="optimal")
    assert (optimal.sets, optimal.proven_optimal) == ([["B", "C"]], True)
    assert sepset.adjust(GRAPH, "X", "Y", exclude="A", include=numpy.array(["C"])).sets == [
        ["B", "C"]
    ]
    assert pickle.loads(pickle.dumps(optimal)) == optimal


@pytest.mark.parametrize("empty", [[], (), set(), numpy.array([], str)])
def test_an_empty_set_is_checked(empty):
    answer = sepset.adjust(GRAPH, "X", "Y", given=empty)
    assert not answer
    assert answer.valid is False


def test_flags_put_the_question():
    graph = sepset.Graph(GRAPH).with_flag("exposure", "X").with_flag("outcome", "Y")
    assert sepset.adjust(graph, given="A")
    assert sepset.adjust(graph, given=["A", "M"], direct=True)
    assert sepset.adjust(graph, given=["A", "M"]).node == "M"


def test_sets_are_found_as_they_are_asked_for():
    graph = "X -> Y; " + "; ".join(f"X <- A{i} -> B{i} -> Y" for i in range(60))
    sets = list(itertools.islice(sepset.adjustment_sets(graph, "X", "Y"), 50))
    assert len(set(map(tuple, sets))) == 50
    assert all(sepset.adjust(graph, "X", "Y", given) for given in sets)
    assert "a higher limit=" in sepset.adjust(graph, "X", "Y", limit=2).text


def test_output_draws_the_set(tmp_path):
    sepset.adjust(GRAPH, "X", "Y", output=tmp_path / "p.dot")
    assert "closed by adjusting" in (tmp_path / "p.dot").read_text()
