"""The options of pictures, and the binned summaries behind the report's plots."""

import numpy
import pytest

import sepset


def table(rows, seed=1):
    """Y falls with X, but Z drives both up so much that they rise together."""
    z, x, y, w = numpy.random.default_rng(seed).normal(size=(4, rows))
    x += z + w
    return {"X": x, "Y": y - x + 6 * z, "Z": z, "W": w}


def relation(data, x, y, **options):
    known = sepset.Knowledge(required=[("X", "Y"), ("Z", "Y")])
    result = sepset.learn(data, graph_class="dag", knowledge=known, evidence=True, **options)
    return next((r for r in result.json.get("relations", []) if (r["x"], r["y"]) == (x, y)), None)


def test_every_way_to_draw_takes_the_options(tmp_path):
    result = sepset.learn(table(300))
    options = {"labels": {"X": "Dose"}, "node_groups": {"Causes": ["Z", "W"]}, "width": "5in"}
    path = tmp_path / "g.svg"
    for save in [
        lambda: result.save(path, **options),
        lambda: result.graph.save(path, layout_from="X -> Y", **options),
        lambda: path.write_bytes(result.graph.to_text("svg", **options).encode()),
        lambda: sepset.compare(result.graph, result.graph, output=path, **options),
        lambda: sepset.adjust("Z -> X -> Y; W", "X", "Y", output=path, **options),
    ]:
        save()
        for words in [">Dose<", ">Causes<", 'width="360pt"']:
            assert words in path.read_text(encoding="utf-8")
        path.unlink()
    assert "partial correlation" in result.graph.to_text("svg")
    with pytest.raises(sepset.Error, match="width= takes a length"):
        result.save(path, width=5)
    with pytest.raises(TypeError, match="colour"):
        sepset.compare("A -> B", "A -> B", colour="red")
    with pytest.warns(sepset.SepsetWarning, match="dpi= has no effect"):
        sepset.compare("A -> B", "A -> B", dpi=300)


def test_bins_have_the_means_of_an_analysis_of_covariance():
    data = table(2000)
    found = relation(data, "X", "Y")
    assert found["given"] == ["Z"]
    assert found["rows"] == [200] * 10
    x, y, z = (data[name][numpy.argsort(data["X"])] for name in "XYZ")
    centres = x.reshape(10, 200).mean(axis=1)
    bins = numpy.repeat(numpy.eye(10), 200, axis=0)
    design = numpy.column_stack([bins, x - bins @ centres, z - z.mean()])
    fit, squares, *_ = numpy.linalg.lstsq(design, y, rcond=None)
    errors = numpy.sqrt(squares / 1988 * numpy.diag(numpy.linalg.inv(design.T @ design)))
    assert found["at"] == pytest.approx(centres, rel=1e-3)
    assert found["series"][0]["means"] == pytest.approx(fit[:10], rel=1e-3)
    assert found["series"][0]["se"] == pytest.approx(errors[:10], rel=0.15)
    assert numpy.corrcoef(x, y)[0, 1] > 0 > fit[9] - fit[0]


@pytest.mark.filterwarnings("ignore::sepset.SepsetWarning")
def test_no_bin_or_level_is_small_enough_to_show_a_row():
    assert relation(table(19), "X", "Y") is None
    assert relation(table(29), "X", "Y")["rows"] == [10, 19]
    data = table(200)
    data["X"] = ["rare"] * 9 + ["high" if x > 0 else "low" for x in data["X"][9:]]
    assert relation(data, "X", "Y")["levels"] == ["high", "low"]
    data["X"], data["Y"] = data["Y"], data["X"]
    assert [series["level"] for series in relation(data, "X", "Y")["series"]] == ["high", "low"]


@pytest.mark.filterwarnings("ignore::sepset.SepsetWarning")
def test_weights_count_in_the_means():
    data = table(400)
    data["weight"] = numpy.where(data["X"] > numpy.roll(data["X"], 1), 3.0, 1.0)
    found = relation(data, "X", "Y", weights="weight")
    lowest = numpy.argsort(data["X"])[:40]
    expected = numpy.average(data["X"][lowest], weights=data["weight"][lowest])
    assert found["at"][0] == pytest.approx(expected, rel=1e-3)
    assert "se" not in found["series"][0]
