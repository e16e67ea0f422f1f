"""The default model on tables that are not linear Gaussian, against the graphs that made them."""

import numpy
import pandas
import pytest

import sepset

ROWS = 2000
TRUE_PAIRS = {frozenset(pair) for pair in ("AC", "BC", "CD", "CE", "EF")}


def table(act=lambda x: x, rows=ROWS, seed=1):
    """From A -> C <- B, C -> D and C -> E -> F. C acts through `act`."""
    random = numpy.random.default_rng(seed)

    def child(*causes):
        total = sum(0.8 * (x - x.mean()) / x.std() for x in causes) + random.normal(size=rows)
        return (total - total.mean()) / total.std()

    a, b = random.normal(size=(2, rows))
    c = child(a, b)
    d, e = child(act(c)), child(act(c))
    return pandas.DataFrame({"A": a, "B": b, "C": c, "D": d, "E": e, "F": child(e)})


def pairs(result):
    return {frozenset((a, b)) for a, _, b in result.graph.edges}


def curved(result):
    return {frozenset((e["from"], e["to"])) for e in result.json["edges"] if e.get("curved")}


def items(frame):
    return frame.apply(lambda x: 1 + numpy.searchsorted([-1.2, -0.3, 0.5, 1.1], x))


def test_a_linear_table_is_taken_as_it_is():
    result = sepset.learn(table())
    assert pairs(result) == TRUE_PAIRS
    assert curved(result) == set()
    assert set(result.json["run"]["modelled"].values()) == {"values"}


def test_u_shapes_are_found_and_named():
    result = sepset.learn(table(numpy.square))
    assert pairs(result) == TRUE_PAIRS
    assert curved(result) - {frozenset("EF")} == {frozenset("CD"), frozenset("CE")}


def test_bent_columns_are_modelled_by_their_ranks():
    result = sepset.learn(numpy.exp(table()))
    assert pairs(result) == TRUE_PAIRS
    assert set(result.json["run"]["modelled"].values()) == {"ranks"}


def test_items_are_readings_of_traits():
    result = sepset.learn(items(table(rows=20_000)))
    assert pairs(result) == TRUE_PAIRS
    assert set(result.json["run"]["modelled"].values()) == {"trait"}


def test_codes_in_a_false_order_are_labels():
    shuffled = items(table()).apply(lambda x: x.map({1: 3, 2: 1, 3: 5, 4: 2, 5: 4}))
    assert sepset.learn(shuffled).json["run"]["model"] == "categorical"


def test_codes_with_many_values_beside_them_are_labels_too():
    frame = items(table(rows=5000)).apply(lambda x: x.map({1: 3, 2: 1, 3: 5, 4: 2, 5: 4}))
    random = numpy.random.default_rng(4)
    frame["district"] = random.permutation(20)[4 * (frame.F - 1) + random.integers(4, size=5000)]
    assert sepset.learn(frame, evidence=True).json["run"]["model"] == "categorical"
    assert sepset.learn(frame, numeric=["district"]).json["run"]["model"] == "additive"


def test_wild_cells_are_named_and_change_no_edge():
    frame = table()
    frame.loc[41, ["A", "B"]] = 500
    frame.loc[99, "C"] = -800
    result = sepset.learn(frame)
    assert pairs(result) == TRUE_PAIRS
    assert result.json["run"]["wild_rows"] == [42, 100]


@pytest.mark.parametrize("amount", [False, True])
def test_far_cells_that_a_rare_cause_explains_are_kept(amount):
    frame = table(rows=1000)
    flag = (frame.index % 50 == 0) * (1 + frame.index / 1000 if amount else 1)
    result = sepset.learn(frame.assign(flag=flag, F=frame.F + 10 * flag))
    assert frozenset(("flag", "F")) in pairs(result)
    assert result.json["run"]["wild_rows"] == []


def test_a_given_column_that_is_nearly_empty_hides_no_curve():
    frame = table(numpy.square, 300)
    frame.loc[6:, "A"] = numpy.nan
    assert sepset.test(frame, "C", "D", given=["A"]).p < 1e-6


@pytest.mark.parametrize("act", [numpy.positive, numpy.square])
def test_values_missing_at_random_make_no_edge(act):
    frame = table(act, rows=4000)
    noise = numpy.random.default_rng(2).normal(size=len(frame))
    frame.loc[frame.D + noise > 0.6, "C"] = numpy.nan
    assert pairs(sepset.learn(frame)) == TRUE_PAIRS


def test_selection_on_a_common_effect_makes_no_edge():
    frame = table(rows=10_000)
    frame.loc[frame.C > 0, "A"] = numpy.nan
    result = sepset.learn(frame)
    assert pairs(result) == TRUE_PAIRS
    assert curved(result) == set()


def test_the_order_of_rows_and_columns_does_not_matter():
    frame = table(numpy.square)
    frame.loc[frame.F > 0.5, "E"] = numpy.nan
    shuffled = frame.sample(frac=1, random_state=0).iloc[:, ::-1]
    assert sepset.learn(shuffled).graph == sepset.learn(frame).graph


@pytest.mark.parametrize(
    "draw",
    [
        lambda random, shape: random.standard_cauchy(shape),
        lambda random, shape: random.lognormal(0, 2, shape),
        lambda random, shape: random.exponential(1, shape) * (random.random(shape) < 0.05),
        lambda random, shape: random.integers(1, 6, shape),
    ],
)
def test_independent_columns_get_hardly_any_edge(draw):
    frame = pandas.DataFrame(draw(numpy.random.default_rng(3), (300, 30))).add_prefix("x")
    assert len(sepset.learn(frame).graph.edges) <= 2


def test_the_default_test_sees_a_u_and_keeps_its_level_beside_one():
    assert sepset.test(table(numpy.square), "C", "D").p < 1e-20
    rejected = [
        sepset.test(table(numpy.square, 500, seed), "D", "E", given=["C"]).p < 0.05
        for seed in range(300)
    ]
    assert 0.02 <= numpy.mean(rejected) <= 0.09


def test_a_true_dag_passes_with_curves_and_holes():
    frame = table(numpy.square, rows=4000)
    frame.loc[frame.D + numpy.random.default_rng(2).normal(size=4000) > 0.6, "C"] = numpy.nan
    assert sepset.test_graph(frame, "A -> C; B -> C; C -> D; C -> E; E -> F")
    assert not sepset.test_graph(frame, "A -> C; B -> C; C -> D; D -> E; E -> F")


def test_the_linear_model_can_be_pinned():
    result = sepset.learn(table(numpy.square), model="linear")
    assert frozenset("DE") in pairs(result)
    assert curved(result) == set()
