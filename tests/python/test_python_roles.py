"""Roles of columns in data frames, and lists of frames."""

import numpy
import pandas
import polars
import pyarrow
import pytest

import sepset


@pytest.fixture
def panel():
    draw = numpy.random.default_rng(1)
    months = pandas.date_range("2020-01-31", periods=24, freq="ME").delete(7)
    table = pandas.MultiIndex.from_product([list("pqr"), months], names=["id", "t"])
    table = table.to_frame(index=False)
    table["arm"] = pandas.Categorical(numpy.where(table.id == "p", "ctrl", "drug"))
    table[["x", "y"]] = draw.normal(size=(len(table), 2))
    return table.sample(frac=1, random_state=1).reset_index(drop=True)


@pytest.mark.parametrize("convert", [pandas.DataFrame, polars.from_pandas, pyarrow.table])
def test_frames_have_roles(panel, convert):
    data = sepset.Data(
        convert(panel), group="id", time="t", regime="arm", target={"drug": ["y", "x"], "ctrl": []}
    )
    assert data.columns == ["x", "y"]
    assert repr(data).splitlines()[2:] == [
        "  groups (id): 3 of 23 rows",
        "  time (t): steps of 1 month, with 3 gaps",
        "  regimes (arm): ctrl (23 rows), drug (46 rows; acts on x, y)",
    ]


def test_periods_and_ordered_words_are_times(panel):
    periods = panel.assign(t=panel.t.dt.to_period("M"))
    assert "1 month, with 3 gaps" in repr(sepset.Data(periods, group="id", time="t"))
    visits = pandas.Categorical(["post", "pre", "mid"], ["pre", "mid", "post"], ordered=True)
    assert "no gap" in repr(sepset.Data({"t": visits, "x": [0.1, 0.2, 0.4]}, time="t"))
    with pytest.raises(sepset.Error, match="name their column with group="):
        sepset.Data(panel, time="t")


@pytest.mark.parametrize("convert", [pandas.DataFrame, polars.DataFrame])
def test_many_text_identifiers(convert):
    table = {"id": [f"s{i // 2}" for i in range(140_000)], "x": numpy.arange(140_000) ** 0.5}
    assert "70000 of 2 rows" in repr(sepset.Data(convert(table), group="id"))
    halves = [convert(table)[:70_000], convert(table)[70_000:]]
    assert "70000 of 2 rows" in repr(sepset.Data(halves, group="id"))


def test_identifiers_that_a_double_would_merge_are_refused():
    with pytest.raises(sepset.Error, match="make the column text"):
        sepset.Data({"id": [2**60, 2**60 + 1], "x": [0.5, 0.7]}, group="id")


def test_a_list_is_groups(panel, tmp_path):
    parts = [part[["t", "x", "y"]] for _, part in panel.groupby("id")]
    expected = sepset.test(panel, "x", "y", group="id", time="t").json
    mixed = [parts[0], polars.from_pandas(parts[1]), parts[2][["y", "t", "x"]]]
    assert sepset.test(mixed, "x", "y", time="t").json == expected
    paths = [tmp_path / f"{i}.csv" for i in range(3)]
    for part, path in zip(parts, paths, strict=True):
        part.to_csv(path, index=False)
    assert sepset.test(sepset.Data(paths, time="t"), "x", "y").p == pytest.approx(expected["p"])
    with pytest.raises(sepset.Error, match="only table 1 has y"):
        sepset.learn([parts[0], parts[1][["t", "x"]]])
    with pytest.raises(sepset.Error, match="empty"):
        sepset.learn([])


def test_value_counts_are_understood():
    table = sepset.simulate("A -> B; B -> C", 500, levels=3)
    with pytest.warns(UserWarning, match="table of counts"):
        counted = sepset.test(table.value_counts().reset_index(), "A", "C", given="B")
    assert counted.statistic == pytest.approx(sepset.test(table, "A", "C", given="B").statistic)


def test_compare_on_shared_nodes():
    assert sepset.compare("A -> B; B -> C", "pdag { A -- B }", shared=True).shd == 0
