"""The fit command on categories, and on numbers and categories together."""

import itertools
import json
import math
import random
import statistics
from collections import Counter

import pytest


def write(sepset, columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    (sepset.folder / "d.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


def estimates(answer):
    keys = ("kind", "from", "from_level", "to", "to_level")
    return {" ".join(filter(None, map(one.get, keys))): one for one in answer["estimates"]}


def n_log_n(*columns):
    return sum(n * math.log(n) for n in Counter(zip(*columns, strict=True)).values())


@pytest.fixture
def words(sepset):
    draw = random.Random(1)
    table = {"A": draw.choices("xy", k=900)}
    for before, name in itertools.pairwise("ABCD"):
        table[name] = [x if draw.random() < 0.3 else draw.choice("xyz") for x in table[before]]
    write(sepset, table)
    return table


@pytest.fixture
def mixed(sepset):
    draw = random.Random(2)
    age = [draw.gauss(50, 10) for _ in range(600)]
    group = draw.choices("abc", k=600)
    dose = [x / 10 + 2 * (g == "b") + draw.gauss(0, 1) for x, g in zip(age, group, strict=True)]
    ill = ["yes" if draw.random() < 1 / (1 + math.exp(6 - x)) else "no" for x in dose]
    table = {"age": age, "group": group, "dose": dose, "ill": ill}
    table["old"] = ["yes" if x > 55 else "no" for x in age]
    table["seen"] = ["no" if g == "c" else draw.choice(["no", "yes"]) for g in group]
    table["months"] = [12 * x for x in age]
    write(sepset, table)
    return table


def test_a_marginal_independence(sepset, words):
    a, b, c = (words[name] for name in "ABC")
    answer = sepset.json("fit", "d.csv", "A <-> B <-> C")
    g2 = 2 * (n_log_n(a, c) - n_log_n(a) - n_log_n(c) + 900 * math.log(900))
    assert (answer["model"], answer["df"], answer["parameters"]) == ("categorical", 2, 15)
    assert (answer["deviance"], answer["p"]) == pytest.approx((g2, math.exp(-g2 / 2)))
    assert answer["bic"] == pytest.approx(-2 * answer["log_likelihood"] + 15 * math.log(900))
    assert answer["ignored_columns"] == ["D"]
    joint = next(table for table in answer["tables"] if table["head"] == ["A", "B"])
    counts = Counter(zip(a, b, c, strict=True))
    expected = [
        sum(
            a.count(x) * c.count(z) * counts[x, y, z] / sum(counts[x, v, z] for v in "xyz")
            for z in "xyz"
        )
        / 900**2
        for x, y in joint["outcomes"]
    ]
    assert joint["distributions"][0]["probabilities"] == pytest.approx(expected)


@pytest.mark.usefixtures("words")
@pytest.mark.parametrize(
    ("graph", "same"),
    [
        ("A -- B -- C", "A -> B -> C"),
        ("A @-@ B @-@ C", "A -> B -> C"),
        ("A -> B -- C", "A -> B <- C"),
        ("A -> B -- C <- D", "A <-> B <-> C <-> D"),
        ("dag { L [latent]; A -> B <- L -> C <- D }", "A -> B <-> C <- D"),
        ("A -> B -> C -> D; B <-> D", "A -> B -> C -> D; B -> D; A -> D"),
    ],
)
def test_goes_through_an_equivalent_graph(sepset, graph, same):
    answer = sepset.json("fit", "d.csv", graph)
    (sepset.folder / "member.json").write_text(json.dumps(answer["member"]))
    assert sepset.json("fit", "d.csv", "member.json")["tables"] == answer["tables"]
    assert answer["bic"] == pytest.approx(sepset.json("fit", "d.csv", same)["bic"])


@pytest.mark.usefixtures("words")
@pytest.mark.parametrize("header", ["amp", "mag"])
def test_points_elsewhere_for_a_cycle_of_lines(sepset, header):
    assert "test --graph" in sepset.error("fit", "d.csv", header + " { A -- B -- C -- D -- A }")


def test_empty_cells_and_missing_values(sepset):
    rows = ["xxx", "xyx", "xyy", "yxy", "yxy"] * 2 + [("z", "NA", "x")]
    write(sepset, dict(zip("ABC", zip(*rows, strict=True), strict=True)))
    answer = sepset.json("fit", "d.csv", "A -> C <- B")
    assert (answer["rows"], answer["incomplete_rows"], answer["levels"]["A"]) == (10, 1, ["x", "y"])
    assert answer["tables"][2]["distributions"] == [
        {"given": ["x", "x"], "rows": 2, "probabilities": [1, 0]},
        {"given": ["x", "y"], "rows": 4, "probabilities": [0.5, 0.5]},
        {"given": ["y", "x"], "rows": 4, "probabilities": [0, 1]},
    ]
    done = sepset("fit", "d.csv", "A -> C <- B")
    assert "no estimate, for 1 other combination" in done.stdout
    assert "p is inexact" in done.stderr


def test_limits_and_sparse_tables(sepset):
    draw = random.Random(3)
    names = [f"V{i}" for i in range(70)]
    write(sepset, {name: draw.choices("xyz", k=200) for name in names})
    answer = sepset.json("fit", "d.csv", " -> ".join(names))
    assert (answer["p"], answer["df"]) == (None, pytest.approx(3.0**70))
    assert "more cells than there are rows" in answer["no_test"]
    star = "; ".join(f"{name} -> V0" for name in names[1:13])
    assert "1594323 cells, and the limit is 1000000" in sepset.error("fit", "d.csv", star)
    assert "9765625 terms" in sepset.error("fit", "d.csv", " <-> ".join(names[:10]))
    star = "; ".join(f"{name} <-> V0" for name in names[1:8])
    assert "4388 parameters, and the limit is 4000" in sepset.error("fit", "d.csv", star)


def test_a_category_on_a_category_has_log_odds(sepset, mixed):
    found = estimates(sepset.json("fit", "d.csv", "ill -> group; age"))
    n = Counter(zip(mixed["ill"], mixed["group"], strict=True))
    for level in "bc":
        cells = [n["yes", level], n["no", "a"], n["yes", "a"], n["no", level]]
        entry = found[f"coefficient ill yes group {level}"]
        assert entry["estimate"] == pytest.approx(
            math.log(cells[0] * cells[1] / cells[2] / cells[3])
        )
        assert entry["se"] == pytest.approx(math.sqrt(sum(1 / x for x in cells)))
        entry = found[f"intercept group group {level}"]
        assert entry["estimate"] == pytest.approx(math.log(cells[3] / cells[1]))
        assert entry["se"] == pytest.approx(math.sqrt(1 / cells[3] + 1 / cells[1]))


def test_a_number_on_a_category_is_an_analysis_of_variance(sepset, mixed):
    pairs = list(zip(mixed["dose"], mixed["group"], strict=True))
    parts = {level: [x for x, g in pairs if g == level] for level in "abc"}
    within = sum(len(part) * statistics.pvariance(part) for part in parts.values()) / 600
    answer = sepset.json("fit", "d.csv", "group -> dose")
    entry = estimates(answer)["coefficient group b dose"]
    assert entry["estimate"] == pytest.approx(
        statistics.mean(parts["b"]) - statistics.mean(parts["a"])
    )
    assert entry["se"] ** 2 == pytest.approx(within / len(parts["a"]) + within / len(parts["b"]))
    likelihood = n_log_n(mixed["group"]) - 600 * math.log(600)
    likelihood -= 300 * (1 + math.log(2 * math.pi * within))
    assert (answer["log_likelihood"], answer["parameters"]) == (pytest.approx(likelihood), 6)
    assert (answer["model"], answer["df"], answer["p"]) == ("mixed", 0, None)


def test_logistic_estimates_solve_the_score_equations(sepset, mixed):
    answer = sepset.json("fit", "d.csv", "age -> dose <- group; dose -> ill")
    found = estimates(answer)
    a, b = (found[key]["estimate"] for key in ("intercept ill ill yes", "coefficient dose ill yes"))
    pairs = list(zip(mixed["dose"], mixed["ill"], strict=True))
    for power in (0, 1):
        score = sum(x**power * ((y == "yes") - 1 / (1 + math.exp(-a - b * x))) for x, y in pairs)
        assert score == pytest.approx(0, abs=1e-6)
    assert answer["df"] == 5
    assert answer["p"] > 0.01
    assert sepset.json("fit", "d.csv", "age -> dose <- group; ill")["p"] < 1e-10
    order = itertools.combinations(answer["order"], 2)
    complete = sepset.json("fit", "d.csv", "; ".join(map(" -> ".join, order)))
    gain = complete["log_likelihood"] - answer["log_likelihood"]
    assert answer["deviance"] == pytest.approx(2 * gain)


def test_separation(sepset, mixed):
    answer = sepset.json("fit", "d.csv", "age -> old")
    loss = 300 * (1 + math.log(2 * math.pi * statistics.pvariance(mixed["age"])))
    assert answer["converged"]
    assert answer["log_likelihood"] == pytest.approx(-loss)
    entry = estimates(answer)["coefficient age old yes"]
    assert (entry["status"], entry["estimate"], entry["se"]) == ("separated", None, None)

    graph = "group -> seen <- age"
    found = estimates(sepset.json("fit", "d.csv", graph))
    lost = [key for key, entry in found.items() if entry["status"] != "estimated"]
    assert lost == ["coefficient group c seen yes"]
    done = sepset("fit", "d.csv", graph)
    assert "none: separated" in done.stdout
    assert "separation" in done.stderr


@pytest.mark.parametrize("unit", ["e300", "e-320"])
def test_refuses_a_variance_out_of_range(sepset, tmp_path, unit):
    cells = zip((1, 2, 4, 0, 3), "abaab", strict=True)
    (tmp_path / "d.csv").write_text("x,y\n" + "".join(f"{x}{unit},{y}\n" for x, y in cells))
    assert "variance of 'x'" in sepset.error("fit", "d.csv", "x -> y", "--numeric", "x")


@pytest.mark.usefixtures("mixed")
def test_collinear_columns(sepset):
    answer = sepset.json("fit", "d.csv", "age -> ill <- months")
    assert estimates(answer)["coefficient months ill yes"]["status"] == "collinear"
    assert (answer["parameters"], answer["deviance"], answer["p"]) == (6, None, None)
    assert "linear function of age" in sepset.error("fit", "d.csv", "age -> months; ill")


@pytest.mark.usefixtures("mixed")
def test_withholds_a_confounded_equation(sepset):
    answer = sepset.json("fit", "d.csv", "dag { U [latent]; age -> dose -> ill; dose <- U -> ill }")
    assert {entry["to"] for entry in answer["estimates"]} == {"age"}
    assert [entry["to"] for entry in answer["withheld"]] == ["dose", "ill"]
