"""Weights and groups in fits with categories, against textbook matrices and on true graphs."""

import numpy as np
import pytest

import sepset

CHAIN = "a -> b -> c"


def chain(seed, numeric, groups=40, size=15):
    """Each variable's errors are shared in part by a group. The graph CHAIN is true."""
    random = np.random.default_rng(seed)
    g = np.repeat(np.arange(groups), size)
    errors = random.normal(size=(3, len(g))) + 1.2 * random.normal(size=(3, groups))[:, g]
    a = errors[0] > 0
    b = a + errors[1] > 0.5
    c = b + errors[2]
    return {"g": g, "a": a, "b": b, "c": c if numeric else c > 0.5}


def slope(answer, parent, child):
    (one,) = (e for e in answer.estimates if (e["from"], e["to"]) == (parent, child))
    return one["estimate"], one["se"]


def test_tables_are_weighted_shares():
    table = chain(1, False)
    del table["g"]
    w = 1 + 3.0 * table["b"] + np.arange(600) % 2
    answer = sepset.fit(table | {"w": w}, CHAIN, weights="w", rows="independent")
    (of_b,) = (one for one in answer.tables if one["head"] == ["b"])
    shares = [np.average(table["b"], weights=w * (table["a"] == a)) for a in (0, 1)]
    assert [row["probabilities"][1] for row in of_b["distributions"]] == pytest.approx(shares)
    assert answer.effective_rows == pytest.approx(w.sum() ** 2 / (w**2).sum())


def test_regressions_have_the_sandwich_of_their_groups():
    table = chain(2, True)
    w = np.random.default_rng(0).uniform(1, 5, 600)
    answer = sepset.fit(table | {"w": 7 * w}, CHAIN, weights="w", group="g")
    assert answer.groups == 40
    for parent, child in ["ab", "bc"]:
        x = np.column_stack([np.ones(600), table[parent]])
        beta = np.zeros(2)
        for _ in range(20):
            mean = x @ beta if child == "c" else 1 / (1 + np.exp(-x @ beta))
            bread = np.linalg.inv(x.T * (w if child == "c" else w * mean * (1 - mean)) @ x)
            scores = x * (w * (table[child] - mean))[:, None]
            beta = beta + bread @ scores.sum(axis=0)
        shifts = scores.reshape(40, 15, 2).sum(axis=1) @ bread
        expected = beta[1], np.linalg.norm(shifts[:, 1]) * np.sqrt(40 / 39)
        assert slope(answer, parent, child) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("numeric", [False, True])
def test_a_true_graph_is_rejected_at_its_level_in_groups(numeric):
    answers = [sepset.fit(chain(seed, numeric), CHAIN, group="g") for seed in range(200)]
    assert 0.015 <= np.mean([one.p < 0.05 for one in answers]) <= 0.09
    assert np.mean([one.design_effect for one in answers]) > 2
    assert sepset.fit(chain(1, numeric, groups=300), "a -> b; c", group="g").p < 1e-4


@pytest.mark.parametrize("numeric", [False, True])
def test_weights_undo_a_sample_that_favours_agreement(numeric):
    def p(seed, weighted):
        table = chain(seed, numeric, groups=1500, size=1)
        del table["g"]
        chance = np.where(table["a"] == (table["c"] > 0.5), 0.8, 0.25)
        kept = np.random.default_rng(seed + 1000).random(1500) < chance
        table = {name: values[kept] for name, values in (table | {"w": 1 / chance}).items()}
        return sepset.fit(table, CHAIN, weights="w" if weighted else None).p

    assert p(0, False) < 1e-6
    assert 0.01 <= np.mean([p(seed, True) < 0.05 for seed in range(200)]) <= 0.09


def test_a_district_allows_for_groups_and_few_get_a_warning():
    table = chain(3, False, groups=6, size=100)
    with pytest.warns(sepset.SepsetWarning, match="rest on 6 groups"):
        dag, district = (
            sepset.fit(table, graph, group="g") for graph in ("a -> b <- c", "a <-> b <-> c")
        )
    assert (district.p, district.bic) == pytest.approx((dag.p, dag.bic), rel=1e-4)


def test_two_groups_that_differ_give_no_smaller_errors_than_rows_do():
    for seed in range(10):
        table = chain(seed, True, groups=2, size=400)
        table["c"] = table["c"] + 9 * table["g"]
        with pytest.warns(sepset.SepsetWarning, match="rest on 2 groups"):
            grouped = sepset.fit(table, "a -> b; c", group="g")
        plain = sepset.fit({name: table[name] for name in "abc"}, "a -> b; c", rows="independent")
        assert slope(grouped, "a", "b")[1] >= slope(plain, "a", "b")[1]
