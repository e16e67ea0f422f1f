"""The summary of `learn`, and the sizes that `test --graph` gives."""

import re
from pathlib import Path

import numpy
import pytest

SURVEY = [Path(__file__).resolve().parents[2] / "examples/survey.csv", "--missing", 9]


def write(folder, x, names):
    numpy.savetxt(folder / "t.csv", x, delimiter=",", header=",".join(names), comments="")
    return "t.csv"


def test_the_table_of_edges_agrees_with_the_json(sepset):
    options = ["--exclude", "id", "--class", "dag", "--no-causes", "age", "--bootstrap", 20]
    done = sepset("learn", *SURVEY, *options)
    learned = sepset.json("learn", *SURVEY, *options)["edges"]
    stable = []
    for edge in learned:
        name = f"{edge['from']} {edge['type']} {edge['to']}"
        (line,) = re.findall(rf"^  [+-]0.*%  +{name}.*", done.stderr, re.MULTILINE)
        figures = [edge["correlation"], edge["correlation_lower"], edge["correlation_upper"]]
        assert re.findall(r"[+-]0\.\d\d", line) == [f"{x:+.2f}" for x in figures]
        shares = [edge["support"]]
        if edge["type"] == "->":
            shares.append(edge["type_support"].get("->", 0))
            if edge["from"] != "age" and "assumed" not in edge:
                stable.append(shares[1] >= 0.5)
                assert ("doubtful" in line) == (shares[1] < 0.5)
        assert re.findall(r"\d+%", line) == [f"{x:.0%}" for x in shares]
        assert ("doubtful edge" in line) == (edge["support"] < 0.5)
    assert stable
    assert f"and {sum(stable)} of {len(stable)} learned direction" in done.stderr


def test_arrows_into_age_bring_a_hint_that_works(sepset):
    sepset("simulate", "A -> Age <- B", "--rows", 500, "-o", "d.csv")
    assert "Arrows point into Age." in sepset("learn", "d.csv").stderr
    assert "Arrows point" not in sepset("learn", "d.csv", "--no-causes", "Age").stderr
    sepset("simulate", "A -> Page <- Age", "--rows", 500, "-o", "d.csv")
    assert "Arrows point" not in sepset("learn", "d.csv").stderr


def test_every_column_is_named(sepset, tmp_path):
    names = [*"abcdefghijklmno", *(f"q{i}" for i in range(1, 13) if i != 4)]
    names += ["x08", "x09", "x10", "x11"]
    x = numpy.random.default_rng(1).normal(size=(100, len(names)))
    summary = sepset("learn", write(tmp_path, x, names)).stderr
    assert f"numbers: {', '.join(names[:18])}, q5 to q12, x08 to x11\n" in summary


@pytest.mark.parametrize(
    ("holes", "options"), [(0, []), (0, ["--test", "fisher-z"]), (0.2, ["--test", "fisher-z"])]
)
def test_a_violation_has_its_partial_correlation_and_rows(sepset, tmp_path, holes, options):
    random = numpy.random.default_rng(2)
    x = random.normal(size=(4000, 4)) @ numpy.triu(random.uniform(-1, 1, (4, 4)) + numpy.eye(4) * 2)
    x[random.random(x.shape) < holes] = numpy.nan
    command = ["test", write(tmp_path, x, "ABCD"), "--graph", "A -> B -> C -> D", *options]
    text = sepset(*command, status=1).stdout
    tests = sepset.json(*command, status=1)["tests"]
    assert len(tests) == 3
    for test in tests:
        part = x[:, ["ABCD".index(name) for name in (test["x"], test["y"], *test["given"])]]
        part = part[~numpy.isnan(part).any(axis=1)]
        k = numpy.linalg.inv(numpy.cov(part.T))
        expected = -k[0, 1] / numpy.sqrt(k[0, 0] * k[1, 1])
        assert test["correlation"] == pytest.approx(expected, abs=1e-5)
        assert f"{expected:+.2f} {len(part):9}  {test['x']} and {test['y']}" in text


@pytest.mark.parametrize("options", [[], ["--test", "x2"]])
def test_a_violation_among_labels_has_cramers_v(sepset, options):
    counts = numpy.array([[90, 20, 40], [30, 80, 40], [50, 50, 100]])
    rows = "".join(f"{'abc'[i]},{'xyz'[j]}\n" * n for (i, j), n in numpy.ndenumerate(counts))
    command = ["test", "-", "--graph", "A; B", "--rows", "independent", *options]
    (test,) = sepset.json(*command, stdin="A,B\n" + rows, status=1)["tests"]
    expected = numpy.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    pearson = ((counts - expected) ** 2 / expected).sum()
    assert test["association"] == pytest.approx(numpy.sqrt((pearson - 4) / counts.sum() / 2))
