"""Tables in memory mean what the same file means."""

import numpy
import pandas
import polars
import pyarrow
import pyarrow.csv
import pytest

import sepset

pytestmark = pytest.mark.filterwarnings("ignore::sepset.SepsetWarning")

READERS = {
    "path": lambda path: path,
    "pandas": pandas.read_csv,
    "nullable": lambda path: pandas.read_csv(path, dtype_backend="numpy_nullable"),
    "pandas-arrow": lambda path: pandas.read_csv(path, dtype_backend="pyarrow"),
    "text": lambda path: pandas.read_csv(path, dtype=object),
    "dates": lambda path: pandas.read_csv(path, parse_dates=["day"]),
    "polars": lambda path: polars.read_csv(path, try_parse_dates=True),
    "arrow": pyarrow.csv.read_csv,
    "lists": lambda path: pandas.read_csv(path).to_dict("list"),
}


def columns(result):
    return result.json["run"]["data"]["columns"]


@pytest.mark.parametrize("reader", READERS)
def test_same_as_the_file(reader, frame, tmp_path, command):
    table = frame.assign(
        A=frame.A > 0,
        B=numpy.where(frame.B > 0, "high", "low"),
        D=numpy.digitize(frame.D, [-1, 0, 1]),
        count=(frame.E * 100).astype(int),
        id=[f"unit{row}" for row in frame.index],
        day=pandas.date_range("2000-01-01", periods=len(frame)),
    ).drop(columns="E")
    table.loc[::50, "B"] = None
    table.loc[::70, "C"] = None
    path = tmp_path / "data.csv"
    table.to_csv(path, index=False)
    expected = command("learn", path)
    result = sepset.learn(READERS[reader](path))
    assert result.json["edges"] == expected["edges"] != []
    assert columns(result) == expected["run"]["data"]["columns"]
    assert result.json["run"]["warnings"] == expected["run"]["warnings"]


@pytest.mark.parametrize("convert", [pandas.DataFrame, polars.from_pandas, pyarrow.table])
def test_categories_and_nulls_keep_their_meaning(convert):
    labels = pandas.Categorical([*map(str, range(12)), "NA", None] * 20)
    table = convert(pandas.DataFrame({"x": labels, "y": ["a", "b", "c", "d"] * 70}))
    x = columns(sepset.learn(table))[0]
    assert (x["levels"], x["missing"]) == (13, 20)


def test_slices_and_chunks_of_text():
    words = ["", None, "é", " a", "a", "a word of more than sixteen bytes"] * 5
    text = pyarrow.array(["cut off", *words, "cut off"]).slice(1, len(words))
    table = {
        "x": text,
        "y": pyarrow.chunked_array([text[:7], text[7:]]),
        "z": pyarrow.array([""] * len(words)),
    }
    x, y, z = columns(sepset.learn(table))
    assert (x["levels"], x["missing"]) == (y["levels"], y["missing"]) == (3, 10)
    assert z["missing"] == len(words)


def test_arrays_and_covariances(frame):
    expected = sepset.learn(frame).graph
    rows = numpy.ascontiguousarray(frame)
    assert sepset.learn(rows[::-1], names=frame.columns).graph == expected
    assert sepset.learn(rows.astype(">f4"), names=frame.columns).graph == expected
    assert sepset.learn(frame.to_records(index=False)).graph == expected
    assert sepset.learn(sepset.Covariance(frame.cov()[::-1], len(frame))).graph == expected
    masked = sepset.learn(numpy.ma.masked_greater(rows, 2))
    assert masked.graph.nodes == ["X0", "X1", "X2", "X3", "X4"]
    assert [column["missing"] for column in columns(masked)] == (rows > 2).sum(axis=0).tolist()


def test_more_distinct_texts_than_levels():
    values = numpy.random.default_rng(1).normal(size=(70_000, 2))
    table = pandas.DataFrame({"x": values[:, 0], "y": values.sum(axis=1)})
    text = table.astype(str).assign(id=[f"unit{row}" for row in table.index])
    assert sepset.learn(text).graph == sepset.learn(table).graph
    assert sepset.learn(text.astype(object)).graph == sepset.learn(table).graph


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"a": [1.5, 2.5, 3.5], "b": [1.5]}, "column 'b' has 1 row"),
        ({"a": [1.5, numpy.inf, 2.5]}, "'a'"),
        (pandas.DataFrame({"a": [[1], [2]]}), "column 'a' holds neither"),
        (pandas.DataFrame([[1, 2]], columns=["a", "a"]), "'a'"),
        (pandas.DataFrame(), "no rows"),
        (numpy.zeros(3), "rows and columns"),
        (sepset.Covariance([[1, 2], [2, 1]], 100), "definite"),
    ],
)
def test_bad_data_are_named(data, message):
    with pytest.raises(sepset.Error, match=message):
        sepset.learn(data)
