"""Tables as other tools save them are read as they are meant, or the message names the cause."""

import random

import pytest


@pytest.fixture
def read(sepset):
    """The summary of a table that is given as text."""

    def summary(text, *options):
        return sepset.json("learn", "-", *options, stdin=text)["run"]["data"]

    return summary


def table(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def noise(rows, seed):
    draw = random.Random(seed)
    return [round(draw.gauss(0, 1), 4) for _ in range(rows)]


def warning(summary, phrase):
    return "".join(text for text in summary["warnings"] if phrase in text)


def per_column(summary, key):
    return [column[key] for column in summary["columns"]]


@pytest.mark.parametrize("rows", [40, 400])
@pytest.mark.parametrize("marker", ["0", "none"])
def test_a_marker_for_one_column(read, rows, marker):
    text = table(x=[*noise(rows, 1), marker], y=[*noise(rows, 2), 0])
    summary = read(text, "--missing", f"x={marker}")
    assert per_column(summary, "missing") == [1, 0]
    assert summary["warnings"] == []


def test_a_marker_that_matches_nothing_is_named(read):
    text = table(x=noise(40, 1), y=["a", "b", ">=5", "b"] * 10, z=noise(40, 2))
    summary = read(text, "--missing", ">=5", "x=77", "X=0", "unknown")
    assert per_column(summary, "missing") == [0, 10, 0]
    assert "--missing X=0, unknown, x=77;" in warning(summary, "no cell")
    assert read(text, "--missing", ">=5", "y=c", "--exclude", "y")["warnings"] == []


def test_values_that_stand_apart_are_named(read):
    text = table(
        x=[-999] * 5 + noise(95, 1),
        scale=[1, 2, 3, 4, 5] * 19 + [9] * 5,
        floor=[max(0, value) for value in noise(100, 2)],
        dose=[0, 10, 20, 100] * 25,
    )
    assert ": x=-999 (5 rows), scale=9 (5 rows);" in warning(read(text), "stand apart")
    assert warning(read(text, "--missing", "x=-999", "scale=9"), "stand apart") == ""


def test_merged_spellings_are_named(read):
    text = table(x=[*range(99), "250.0", "250.00"] * 4, y=noise(404, 1))
    assert "x (250.0 = 250.00)" in warning(read(text, "--categorical", "x"), "spellings")


@pytest.mark.parametrize("word", [".a", "#NULL!", "#DIV/0!", "#NAME?", "Err:502"])
def test_likely_markers_are_named(sepset, read, word):
    assert word in warning(read(table(x=["a", "b", word] * 9, y=noise(27, 1))), "often mark")
    numbers = table(x=[*noise(26, 2), word], y=noise(27, 1))
    assert f"often mark a missing value ({word})" in sepset.error("learn", "-", stdin=numbers)


def test_letter_case_in_any_script(read):
    text = table(x=["Été", "été", "ДА", "да"] * 10, y=noise(40, 1))
    assert per_column(read(text, "--merge-case"), "levels") == [2, 0]


def test_the_escaped_quotes_of_r(read):
    heights = [r'"5\""', r'"say \"hi\" now"', r'"\"a\", b"'] * 9
    rows = "".join(f'"{i}" {x} {heights[i]}\n' for i, x in enumerate(noise(27, 1)))
    assert per_column(read('"x" "h"\n' + rows), "levels") == [0, 3]
    paths = table(x=noise(20, 1), folder=['"C:\\"', '"D:\\"'] * 10)
    assert per_column(read(paths), "levels") == [0, 2]


@pytest.mark.parametrize("delimiter", ",\t ")
@pytest.mark.parametrize("title", ["", "# made by me\n"])
def test_the_header_of_savetxt(read, delimiter, title):
    text = table(a=noise(20, 1), b=noise(20, 2), c=noise(20, 3)).replace(",", delimiter)
    assert per_column(read(f"{title}# {text}"), "name") == ["a", "b", "c"]


@pytest.mark.parametrize("name", ["#", "# of visits"])
def test_a_name_may_start_with_a_hash(read, name):
    assert per_column(read(table(**{name: noise(20, 1), "b": noise(20, 2)})), "name") == [name, "b"]


@pytest.mark.parametrize("options", [[], ["--columns", "a", "b"]])
def test_a_correlation_matrix_is_not_rows(sepset, options):
    text = ",a,b,c\na,1.0,0.5,0.2\nb,0.5,1.0,0.3\nc,0.2,0.3,1.0\n"
    message = sepset.error("learn", "-", *options, stdin=text)
    assert "correlation matrix" in message
    assert "--sample-size" in message
    assert (
        sepset.json("learn", "-", "--sample-size", 90, *options, stdin=text)["run"]["data"]["rows"]
        == 90
    )


@pytest.mark.parametrize(
    "text",
    [
        "// my matrix\n200\nx\ty\n1.0\n// a remark\n0.3\t1.0\n",
        "200\nx\ty\n1.0\n0.3\t1.0\naddtemporal\n1 x\n2 y\n",
    ],
)
def test_comments_and_knowledge_around_a_covariance_matrix(read, text):
    summary = read(text)
    assert (summary["covariance"], summary["rows"]) == (True, 200)


def test_copied_rows_count_once(sepset):
    draw = random.Random(1)
    columns = {f"v{i}": [draw.randrange(5) for _ in range(1000)] for i in range(12)}
    text = table(**{name: cells + cells[:100] for name, cells in columns.items()})
    result = sepset.json("learn", "-", stdin=text)
    summary = result["run"]["data"]
    assert (summary["rows"], summary["repeated_rows"]) == (1000, 100)
    assert "--rows independent" in warning(summary, "100 of 1100 rows")
    assert len(result["edges"]) <= 1
    assert (
        sepset.json("learn", "-", "--rows", "independent", stdin=text)["run"]["data"]["rows"]
        == 1100
    )


def test_the_summary_says_the_kind_of_each_column(sepset, read):
    text = table(
        x=noise(30, 1),
        dose=["0-9g/day", "10-19", "20+"] * 10,
        pain=["low", "high"] * 15,
        site=["s0", "s1", "s2", "s3", "s4"] * 6,
    )
    ordinal = ["--ordinal", "pain=low,high"]
    assert per_column(read(text, *ordinal), "kind") == ["number", "numbered", "ordered", "label"]
    done = sepset("learn", "-", *ordinal, stdin=text)
    assert "numbered categories (text; 3 levels): dose" in done.stdout + done.stderr
    assert "ordered categories (as asked; 2 levels): pain" in done.stdout + done.stderr
    assert "pain=low,mid,high" in sepset.error("learn", "-", "--ordinal", "pain", stdin=text)
