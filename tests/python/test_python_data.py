"""Loaded data answer as their source does, and simulated data are exact."""

import itertools
import warnings

import numpy
import pandas
import pytest

import sepset

TRUTH = sepset.Graph("A -> C; B -> C; C -> D; D -> E")


def test_tests_equal_those_on_the_frame(frame):
    table = frame.assign(A=frame.A > 0, B=numpy.digitize(frame.B, [-1, 1]), F=frame.index % 3)
    table = table.assign(G=frame.C + frame.E > 0, H=numpy.where(frame.D > 0, "up", "down"))
    table.loc[::30, "D"] = None
    data = sepset.Data(table)
    assert (data.columns, data.rows) == (list(table.columns), len(table))
    kinds = set()
    for x, y, z in itertools.combinations(table.columns, 3):
        loaded, direct = (sepset.test(source, x, y, z) for source in (data, table))
        assert (loaded.test, loaded.df, loaded.rows) == (direct.test, direct.df, direct.rows)
        assert loaded.statistic == pytest.approx(direct.statistic)
        kinds.add(loaded.test)
    assert kinds == {"additive", "g2-corrected"}


@pytest.mark.parametrize("in_file", [False, True])
def test_a_fit_and_a_named_test_see_the_original_cells(frame, tmp_path, in_file):
    table = frame.assign(E=numpy.exp(2 * frame.E))
    table.to_csv(tmp_path / "data.csv", index=False)
    data = sepset.Data(tmp_path / "data.csv" if in_file else table)
    expected = table.copy()
    (tmp_path / "data.csv").unlink()
    table.iloc[:, :] = 0.0
    assert sepset.test(data, "D", "E").test == "additive"
    assert sepset.fit(data, TRUTH).deviance == pytest.approx(sepset.fit(expected, TRUTH).deviance)
    loaded, direct = (sepset.test(each, "D", "E", test="fisher-z") for each in (data, expected))
    assert loaded.statistic == pytest.approx(direct.statistic)
    assert sepset.learn(data).graph == sepset.learn(expected).graph
    assert sepset.test_graph(data, "A -> C; B -> C; C -> D")


@pytest.mark.parametrize(
    ("x", "y", "kind"), [("C", "E", "fisher-z"), ("B", "C", "fisher-z"), ("A", "B", "x2")]
)
@pytest.mark.filterwarnings("ignore:few whole values are taken as numbers")
def test_a_named_test_is_not_hindered_by_other_columns(frame, x, y, kind):
    table = frame.assign(
        A=numpy.where(frame.A > 0, "high", "low"),
        B=numpy.digitize(frame.B, [-1, 1]),
        E=numpy.exp(2 * frame.E),
    )
    loaded, direct = (sepset.test(each, x, y, test=kind) for each in (sepset.Data(table), table))
    assert loaded.statistic == pytest.approx(direct.statistic)


def test_loaded_data_warn_once_and_take_no_more_options(frame):
    with pytest.warns(sepset.SepsetWarning, match="constant"):
        data = sepset.Data(frame.assign(same=1.0))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert "constant" in sepset.learn(data).json["run"]["warnings"][0]
    with pytest.raises(sepset.Error, match="give exclude= to sepset.Data"):
        sepset.learn(data, exclude="A")
    with pytest.raises(sepset.Error, match="unknown column 'Z'"):
        sepset.test(data, "A", "Z")


@pytest.mark.parametrize("levels", [None, 3])
def test_a_simulated_frame_equals_the_file(levels, tmp_path):
    options = {"rows": 200, "hide": "C", "levels": levels, "seed": 3}
    sepset.simulate(TRUTH, output=tmp_path / "rows.csv", **options)
    written = pandas.read_csv(tmp_path / "rows.csv", dtype=object).map(str if levels else float)
    assert sepset.simulate(TRUTH, **options).to_dict("list") == written.to_dict("list")


def test_simulation_has_double_precision_and_the_given_weights():
    table = sepset.simulate("A -> B [beta=3]; B -> C [beta=-2]; D <-> E [beta=-0.8]", 100_000)
    assert (table["A"] != table["A"].astype("float32")).all()
    assert numpy.polyfit(table.A, table.B, 1)[0] == pytest.approx(3, abs=0.02)
    assert numpy.polyfit(table.B, table.C, 1)[0] == pytest.approx(-2, abs=0.02)
    assert numpy.cov(table.D, table.E) == pytest.approx(
        numpy.array([[1, -0.8], [-0.8, 1]]), abs=0.03
    )
    crowded = sepset.simulate("A <-> B [beta=0.9]; B <-> C [beta=2]", 100_000).cov()
    assert crowded["B"].tolist() == pytest.approx([0.9, 3.15, 2], abs=0.06)


def test_weights_that_are_not_read_are_named():
    with pytest.warns(sepset.SepsetWarning, match="random parameters: A -- B"):
        sepset.simulate("A -- B [beta=0.5]", 5)
    with pytest.warns(sepset.SepsetWarning, match="random parameters: A -> B"):
        sepset.simulate("A -> B [beta=0.5]", 5, levels=2)
    with pytest.raises(sepset.Error, match="A -> B must be a finite number, not 'high'"):
        sepset.simulate("A -> B [beta=high]", 5)
    with pytest.raises(sepset.Error, match="too large"):
        sepset.simulate('A -> B [beta="1e200"]; B -> C [beta="1e200"]', 5)
