"""identify and the adjustment identification distances."""

import pytest

import sepset


def test_identify_takes_names_sets_and_flags():
    answer = sepset.identify("X <- Z -> Y <- X", "X", "Y")
    assert answer
    assert answer.formula == "P(Y | do(X)) = sum_{Z} P(Y | X, Z) P(Z)"
    assert answer == sepset.identify("X <- Z -> Y <- X; X [exposure]; Y [outcome]")
    assert sepset.identify("A -> L -> B -> Y; L <-> Y", ["A", "B"], "Y").method == "ID algorithm"
    assert not sepset.identify("X -> Y; X <-> Y", "X", "Y")


def test_one_distance_is_that_of_compare():
    graphs = "A -> B -> C -> D; A -> D", "pdag { A -- B -- C; D }"
    scores = sepset.compare(*graphs, raw=True).aid
    assert scores == {kind: sepset.aid(*graphs, kind) for kind in scores}
    assert scores["parent"] > 0
    with pytest.raises(sepset.Error, match="learned graph is neither"):
        sepset.aid("A -> B", "A <-> B", "parent")
