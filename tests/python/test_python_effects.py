"""Effects against computations by the textbook's matrices, and their coverage."""

import sys
from pathlib import Path

import numpy as np
import pytest

import sepset

sys.path.append(str(Path(__file__).resolve().parents[2]))

from bench.coverage import STUDIES, measure

BACK = "z -> x; z -> y; x -> y"


def line_table(rows=120):
    random = np.random.default_rng(3)
    z, a, b = random.normal(size=(3, rows))
    return {"z": z, "x": 10 * (z + a), "y": 5 * (z + a) + z + b}


def design(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def bell_mccaffrey(matrix, y, groups):
    """The last coefficient, with its CR2 error and degrees of freedom."""
    loadings = np.linalg.pinv(matrix)[-1]
    rest = np.eye(len(y)) - matrix @ np.linalg.pinv(matrix)
    sums = []
    for group in np.unique(groups):
        rows = groups == group
        values, vectors = np.linalg.eigh(rest[np.ix_(rows, rows)])
        roots = np.where(values > 1e-9, abs(values), np.inf) ** -0.5
        sums.append(rest[:, rows] @ (vectors * roots) @ vectors.T @ loadings[rows])
    sums = np.array(sums)
    spectrum = np.linalg.eigvalsh(sums @ sums.T)
    return loadings @ y, np.linalg.norm(sums @ y), spectrum.sum() ** 2 / (spectrum**2).sum()


def figures(table, graph=BACK, **options):
    (found,) = sepset.effect(table, graph, "x", "y", **options).effects
    return found["estimate"], found["se"], found["df"]


def test_rows_get_hc2_errors():
    table = line_table()
    expected = bell_mccaffrey(design(table["z"], table["x"]), table["y"], np.arange(120))
    assert figures(table) == pytest.approx(expected)


def test_groups_get_fixed_effects_and_cr2_errors():
    table = line_table()
    groups = np.sort(np.random.default_rng(1).integers(0, 12, 120))
    matrix = np.column_stack([np.eye(12)[groups], table["z"], table["x"]])
    expected = bell_mccaffrey(matrix, table["y"], groups)
    assert figures(table | {"g": groups}, group="g") == pytest.approx(expected, rel=1e-4)


def test_weights_give_weighted_least_squares():
    table = line_table()
    weights = np.random.default_rng(1).uniform(1, 3, 120)
    roots = np.sqrt(weights)
    matrix = design(table["z"], table["x"]) * roots[:, None]
    expected = bell_mccaffrey(matrix, table["y"] * roots, np.arange(120))
    assert figures(table | {"w": weights}, weights="w")[:2] == pytest.approx(expected[:2])


def test_one_instrument_gives_two_stage_least_squares():
    table = STUDIES["instrument"].draw(np.random.default_rng(1), 2000)
    i, x, y = (table[name] - table[name].mean() for name in "ixy")
    slope = i @ y / (i @ x)
    error = np.linalg.norm(i * (y - slope * x)) / (i @ x)
    estimate, se, _ = figures(table, STUDIES["instrument"].graph)
    assert estimate == pytest.approx(slope)
    assert se == pytest.approx(error, rel=0.005)


def test_risks_are_standardized_and_have_the_jackknifes_error():
    random = np.random.default_rng(1)
    z = random.random(800) < 0.4
    x = random.random(800) < 0.3 + 0.4 * z
    y = random.random(800) < 0.2 + 0.3 * z + (0.1 + 0.2 * z) * x

    def contrasts(kept):
        low, high = (
            sum(y[kept & (x == a) & (z == b)].mean() * (z[kept] == b).mean() for b in (0, 1))
            for a in (0, 1)
        )
        return high - low, np.log(high / low)

    rows = np.arange(800)
    jackknife = np.std([contrasts(rows != r) for r in rows], axis=0) * np.sqrt(799)
    (found,) = sepset.effect({"z": z, "x": x, "y": y}, BACK, "x", "y").effects
    ratio = found["ratio"]
    assert (found["estimate"], np.log(ratio["estimate"])) == pytest.approx(
        contrasts(rows >= 0), rel=1e-5
    )
    assert (found["se"], ratio["se"]) == pytest.approx(tuple(jackknife), rel=0.01)


def test_the_bootstrap_takes_knowledge_as_learn_does():
    table = sepset.simulate("x -> y [beta=1]", 200)

    def lower(**options):
        answer = sepset.effect(table, "x -> y", "x", "y", bootstrap=20, **options)
        return answer.effects[0]["bootstrap"]["lower"]

    known = sepset.Knowledge(required=[("x", "y")])
    assert lower(knowledge=known) == lower(no_causes="x") > 0.5
    assert lower(knowledge=sepset.Knowledge(tiers=[["y"], ["x"]])) <= 0
    with pytest.raises(sepset.Error, match="does not combine"):
        lower(knowledge=known, forbid="arrows.csv")
    with pytest.warns(sepset.SepsetWarning, match="knowledge.* has no effect without"):
        sepset.effect(table, "x -> y", "x", "y", knowledge=known)


def test_an_empty_set_is_checked_too():
    answer = sepset.effect(line_table(), BACK, "x", "y", given=[])
    assert not answer
    assert "x <- z -> y" in answer.text


@pytest.mark.filterwarnings("ignore::sepset.SepsetWarning")
@pytest.mark.parametrize("name", ["event", "front door, binary", "6 groups, two arms", "weights"])
def test_coverage(name):
    assert 0.92 <= measure(STUDIES[name], range(1, 301))[0] <= 0.98
