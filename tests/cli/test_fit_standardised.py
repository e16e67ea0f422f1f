"""The standardised estimates and the correlations of `fit`, against NumPy."""

import numpy
import pytest


def fit(sepset, columns, graph, *options):
    table = numpy.column_stack(list(columns.values()))
    numpy.savetxt(sepset.folder / "t.csv", table, "%.12g", ",", header=",".join(columns))
    answer = sepset.json("fit", "t.csv", graph, *options)
    return {(e["kind"], e["from"], e["to"]): e for e in answer["estimates"]}


def test_numbers(sepset):
    random = numpy.random.default_rng(1)
    x = random.normal(size=(400, 4)) @ random.normal(size=(4, 4)) * [1, 20, 0.1, 300]
    columns = dict(zip("ABCD", x.T, strict=True))
    z = (x - x.mean(axis=0)) / x.std(axis=0)
    slopes = z[:, 0] @ z[:, 1:] / len(z)
    errors = z[:, 1:] - numpy.outer(z[:, 0], slopes)
    correlations = numpy.corrcoef(errors.T)
    k = numpy.linalg.inv(correlations)
    lines = fit(sepset, columns, "amp { A -> {B C D}; B -- C -- D -- B }")
    arcs = fit(sepset, columns, "mvr { A -> {B C D}; B <-> C <-> D <-> B }")
    for i, a in enumerate("BCD"):
        assert lines["coefficient", "A", a]["standardised"] == pytest.approx(slopes[i], abs=1e-5)
        assert arcs["variance", a, a]["standardised"] == pytest.approx(errors[:, i].var(), abs=1e-5)
        for j, b in enumerate("BCD"[:i]):
            partial = -k[i, j] / numpy.sqrt(k[i, i] * k[j, j])
            found = lines["precision", b, a]["partial_correlation"]
            assert found == pytest.approx(partial, abs=1e-5)
            found = arcs["covariance", b, a]["correlation"]
            assert found == pytest.approx(correlations[i, j], abs=1e-5)


@pytest.mark.parametrize("options", [[], ["--weights", "w"]])
def test_beside_categories_it_is_the_fit_of_scaled_numbers(sepset, options):
    random = numpy.random.default_rng(2)
    x = random.normal(50, 10, 400)
    flag = (x + random.normal(0, 10, 400) > 50).astype(float)
    y = 3 * x + 20 * flag + random.normal(0, 30, 400)
    w = random.uniform(0.5, 2, 400) if options else numpy.ones(400)
    raw = {"x": x, "flag": flag, "y": y, "w": w}
    scaled = raw | {v: raw[v] / numpy.sqrt(numpy.cov(raw[v], aweights=w, ddof=0)) for v in "xy"}
    graph = "x -> flag -> y <- x"
    expected = fit(sepset, scaled, graph, *options)
    found = fit(sepset, raw, graph, *options)
    assert len(found) == 8
    for key, one in found.items():
        value = None if key[0] == "intercept" else pytest.approx(expected[key]["estimate"])
        assert one["standardised"] == value
