"""Tables in memory mean what the same file means."""

import subprocess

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


FRAMES = [pandas.DataFrame, polars.from_pandas, pyarrow.table]


@pytest.mark.parametrize("convert", FRAMES)
def test_declared_labels_stay_as_they_are(convert):
    codes = pandas.Categorical(["250.0", "250.00", "1.1"] * 20)
    days = pandas.Categorical(["2024-01-01", "2024-02-01"] * 30)
    found = columns(sepset.learn(convert(pandas.DataFrame({"x": codes, "day": days}))))
    assert [(column["levels"], column["kind"]) for column in found] == [(3, "label"), (2, "label")]


def test_ordered_categories_are_ordered():
    order = ["low", "mid", "high"]
    ordered = pandas.Series(pandas.Categorical(order * 20, order, ordered=True))
    table = {
        "pandas": ordered,
        "arrow": pyarrow.array(ordered),
        "enum": polars.Series(order * 20, dtype=polars.Enum(order)),
        "plain": polars.Series(order * 20, dtype=polars.Categorical),
    }
    assert [column["kind"] for column in columns(sepset.learn(table))] == [
        *["ordered"] * 3,
        "label",
    ]


@pytest.mark.parametrize("convert", FRAMES)
def test_dates_keep_their_days(convert):
    days = pandas.to_datetime(["2024-01-31 00:00", "2024-02-01 09:30", None] * 20)
    table = convert(pandas.DataFrame({"day": days, "x": numpy.sin(numpy.arange(60))}))
    assert sepset.learn(table).graph.nodes == ["x"]
    assert columns(sepset.learn(table, numeric="day"))[0]["reason"] == "days"
    assert columns(sepset.learn(table, categorical="day"))[0]["levels"] == 2
    assert columns(sepset.learn(table, numeric="day", missing="2024-01-31"))[0]["missing"] == 40
    assert sepset.learn(table, where="day=2024-02-01 09:30").json["run"]["data"]["rows"] == 20


def test_series_are_aligned_or_refused(frame):
    shuffled = {"A": frame.A, "C": frame.C.sample(frac=1, random_state=1)}
    assert len(sepset.learn(shuffled).json["edges"]) == 1
    with pytest.raises(sepset.Error, match="different indexes"):
        sepset.learn({"A": frame.A[1:], "C": frame.C[:-1]})


def test_an_index_in_arrow_is_no_variable(frame):
    table = pyarrow.table(frame.sample(frac=1, random_state=1))
    assert "__index_level_0__" in table.column_names
    assert sepset.learn(table).graph == sepset.learn(frame).graph


def test_a_frame_of_correlations_is_not_rows(frame):
    with pytest.raises(sepset.Error, match="correlation matrix"):
        sepset.learn(frame.corr()[::-1])
    result = sepset.learn(frame.corr()[::-1], sample_size=len(frame))
    assert result.graph == sepset.learn(frame).graph


def test_every_kind_of_null_is_missing():
    words = ["a", "b", None] * 10
    table = {
        "object": numpy.array(["a", "b", pandas.NA] * 10, dtype=object),
        "masked": pyarrow.array(words).dictionary_encode(),
        "encoded": pyarrow.array(words).dictionary_encode(null_encoding="encode"),
        "chunks": pyarrow.chunked_array(
            [pyarrow.array(part).dictionary_encode() for part in (words[:4], words[4:])]
        ),
        "views": pyarrow.array(["a", "more than twelve bytes", None] * 10, pyarrow.string_view()),
        "flags": pyarrow.array([None, *[True, False, None] * 10]).slice(1),
        "whole": polars.Series([0, 1, None] * 10),
    }
    for column in columns(sepset.learn(table)):
        assert (column["levels"], column["missing"]) == (2, 10), column["name"]


@pytest.mark.parametrize(
    "kind", [pyarrow.float16(), pyarrow.decimal128(9, 2), pyarrow.decimal256(50, 3)]
)
def test_arrow_numbers_keep_their_values(kind):
    x = pyarrow.array([7.0, *[-1.25, 0.5, 300.75, None] * 10]).cast(kind)
    table = pyarrow.table({"x": x, "y": numpy.sin(numpy.arange(41))}).slice(1)
    for value in (-1.25, 300.75):
        assert sepset.learn(table, where=f"x={value}").json["run"]["data"]["rows"] == 10
    assert columns(sepset.learn(table))[0]["missing"] == 10


def test_polars_needs_no_pyarrow(python):
    code = (
        "import sys; sys.modules['pyarrow'] = None; import polars, sepset; "
        "print(sepset.learn(polars.DataFrame({'x': ['a', 'b'] * 9})).graph.nodes)"
    )
    assert subprocess.check_output([*python, "-c", code], text=True) == "['x']\n"


@pytest.mark.parametrize("cells", [[[1], [2]], [object(), object()]])
def test_other_polars_columns_are_named(cells):
    with pytest.raises(sepset.Error, match="column 'a' holds neither"):
        sepset.learn(polars.DataFrame({"a": cells}))
