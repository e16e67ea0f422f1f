"""The fit command."""

import json
import math
import random
import statistics
from pathlib import Path

import pytest

GGM = json.loads(Path(__file__).with_name("ggm_fits.json").read_text(encoding="utf-8"))["fits"]


def write(sepset, columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    (sepset.folder / "d.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


def estimates(answer):
    return {(entry["kind"], entry["from"], entry["to"]): entry for entry in answer["estimates"]}


@pytest.fixture
def columns(sepset):
    draw = random.Random(1)
    a = [draw.gauss(5, 3) for _ in range(80)]
    b = [20 * x + draw.gauss(0, 40) for x in a]
    table = {"A": a, "B": b, "C": [x / 100 + draw.gauss(0, 1) for x in b]}
    table |= {"word": ["x", "y"] * 40, "grade": [1, 2, 3, 4] * 20, "flat": [1.5] * 80}
    table["sum"] = [x + y for x, y in zip(a, b, strict=True)]
    write(sepset, table)
    return table


@pytest.mark.parametrize("case", GGM, ids=lambda case: case["graph"])
def test_agrees_with_ggm(sepset, case):
    nodes = "ABCDEF"[: len(case["variances"])]
    entries = iter(case["covariance"])
    lines = [str(case["rows"]), "\t".join(nodes)]
    lines += ["\t".join(str(next(entries)) for _ in range(i + 1)) for i in range(len(nodes))]
    (sepset.folder / "s.cov.txt").write_text("\n".join(lines) + "\n")
    answer = sepset.json("fit", "s.cov.txt", f"mag {{ {case['graph']} }}")
    assert answer["converged"]
    assert (answer["deviance"], answer["df"]) == pytest.approx((case["deviance"], case["df"]))
    kinds = {"->": "coefficient", "<->": "covariance", "--": "precision"}
    keys = [(kinds[edge], a, b) for a, edge, b in map(str.split, case["graph"].split(";"))]
    keys += [("variance", node, node) for node in nodes]
    found = [estimates(answer)[key]["estimate"] for key in keys]
    assert found == pytest.approx(case["edges"] + case["variances"], rel=1e-5, abs=1e-5)


def test_one_arrow_is_a_regression(sepset, columns):
    a, b, n = columns["A"], columns["B"], 80
    slope = statistics.linear_regression(a, b).slope
    spread = statistics.pvariance(a)
    noise = statistics.pvariance(b) - slope**2 * spread
    answer = sepset.json("fit", "d.csv", "A -> B")
    arrow = estimates(answer)["coefficient", "A", "B"]
    assert (arrow["estimate"], arrow["se"]) == pytest.approx((slope, math.sqrt(noise / spread / n)))
    loss = n * (2 + 2 * math.log(2 * math.pi) + math.log(spread * noise))
    assert answer["bic"] == pytest.approx(loss + 5 * math.log(n))
    assert (answer["deviance"], answer["df"], answer["p"]) == (0, 0, None)
    assert answer["ignored_columns"] == ["C", "flat", "grade", "sum", "word"]


@pytest.mark.usefixtures("columns")
@pytest.mark.parametrize(
    "graph",
    [
        "A -- B -- C",
        "pdag { A -- B -- C }",
        "A @-@ B @-@ C",
        "dag { A <-> B; A -> B; C <- A; C -> B }",
        "dag { L [latent]; L -> A; L -> B; B -> C }",
    ],
)
def test_member_has_the_same_fit(sepset, graph):
    answer = sepset.json("fit", "d.csv", graph)
    (sepset.folder / "member.json").write_text(json.dumps(answer["member"]))
    all_estimates = sepset.json("fit", "d.csv", "member.json")["estimates"]
    assert all(entry in all_estimates for entry in answer["estimates"])
    assert (all_estimates == answer["estimates"]) == (not answer["withheld"])
    dag = "A -> B -> C" if answer["df"] else "A -> B -> C <- A"
    assert answer["bic"] == pytest.approx(sepset.json("fit", "d.csv", dag)["bic"])


def test_withholds_a_confounded_coefficient(sepset):
    draw = random.Random(2)
    u, age = ([draw.gauss(0, 1) for _ in range(4000)] for _ in range(2))
    bmi = [0.7 * a + c + draw.gauss(0, 1) for a, c in zip(age, u, strict=True)]
    glucose = [0.5 * b + c + draw.gauss(0, 1) for b, c in zip(bmi, u, strict=True)]
    write(sepset, {"Age": age, "BMI": bmi, "Glucose": glucose})
    graph = "dag { U [latent]; Age -> BMI -> Glucose; U -> BMI; U -> Glucose }"

    answer = sepset.json("fit", "d.csv", graph)
    found = {key: entry["estimate"] for key, entry in estimates(answer).items()}
    truth = {("coefficient", "Age", "BMI"): 0.7, ("variance", "Age", "Age"): 1}
    assert found == pytest.approx(truth, abs=0.08)
    assert [(entry["kind"], entry["from"], entry["to"]) for entry in answer["withheld"]] == [
        ("coefficient", "BMI", "Glucose"),
        ("variance", "BMI", "BMI"),
        ("variance", "Glucose", "Glucose"),
    ]
    text = sepset("fit", "d.csv", graph).stdout
    assert "coefficient of BMI -> Glucose: it is confounded by Glucose <- U -> BMI" in text
    assert "deviance" in text
    assert "Age -> Glucose" not in text


@pytest.mark.usefixtures("columns")
@pytest.mark.parametrize(
    ("graph", "kept"),
    [
        ("dag { S [selected]; A -> B -> C; B -> S }", ["coefficient B C", "variance C C"]),
        ("pdag { L [latent]; L; A -- B; C }", ["variance C C"]),
        ("pag { L [latent]; L; A @-@ B; C }", ["variance C C"]),
        ("amp { L [latent]; L -> C; A -- B }", ["precision A A", "precision A B"]),
        ("mag { L [latent]; A -- L; A -- B; C }", ["variance A A", "variance B B"]),
    ],
)
def test_keeps_only_what_was_drawn(sepset, graph, kept):
    answer = sepset.json("fit", "d.csv", graph)
    assert [" ".join(key) for key in estimates(answer)][:2] == kept
    assert answer["withheld"]


def test_uses_the_complete_rows(sepset, columns):
    write(sepset, {name: values[2:] for name, values in columns.items()})
    complete = sepset.json("fit", "d.csv", "A -> B -> C")
    columns["A"][0] = columns["C"][1] = columns["sum"][5] = "NA"
    write(sepset, columns)
    answer = sepset.json("fit", "d.csv", "A -> B -> C")
    assert (answer["rows"], answer["incomplete_rows"]) == (78, 2)
    assert answer["bic"] == pytest.approx(complete["bic"])
    assert "left out: 2 rows" in sepset("fit", "d.csv", "A -> B -> C").stdout


@pytest.mark.usefixtures("columns")
@pytest.mark.parametrize(
    ("graph", "words"),
    [
        ("A -> word <-> grade <- B", ["needs a DAG", "grade, word", "--numeric"]),
        ("word -> flat", ["constant", "flat"]),
        ("A -> flat", ["constant", "flat"]),
        ("A -> sum <- B; C", ["singular", "'sum' is a linear function of A, B;"]),
        ("A -> Y; Z", ["d.csv", "'Y'", "'Z'"]),
    ],
)
def test_refusals(sepset, graph, words):
    message = sepset.error("fit", "d.csv", graph)
    assert all(word in message for word in words), message


def test_needs_more_rows_than_nodes(sepset, columns):
    write(sepset, {name: columns[name][:3] for name in "ABC"})
    assert "at least 4 complete rows" in sepset.error("fit", "d.csv", "A -> B -> C")


@pytest.mark.usefixtures("columns")
def test_whole_numbers_on_request(sepset):
    assert sepset.json("fit", "d.csv", "A -> grade; B", "--numeric", "grade")["df"] == 2


@pytest.mark.parametrize("rows", [100, 5000])
def test_warns_where_the_chi_squared_law_fails(sepset, rows):
    sepset("random", "--class", "dag", "--nodes", 40, "--degree", 2, "-o", "g.graph")
    sepset("simulate", "g.graph", "--rows", rows, "-o", "g.csv")
    assert ("p is too small" in sepset("fit", "g.csv", "g.graph").stderr) == (rows == 100)


def test_finds_the_higher_of_two_maxima(sepset):
    """Seemingly unrelated regressions, against a grid over the two coefficients."""
    a, b = [-8.5, 4.5, 2.5, -1.5, 2.5, -7.5], [-8.5, 0.5, -3.5, 6.5, -5.5, -1.5]
    c, d = [-5.5, 2.5, 0.5, -5.5, 3.5, -7.5], [6.5, 3.5, -1.5, 9.5, -8.5, 6.5]
    write(sepset, {"A": a, "B": b, "C": c, "D": d})

    def determinant(slopes):
        first = [y - slopes[0] * x for x, y in zip(a, b, strict=True)]
        second = [y - slopes[1] * x for x, y in zip(d, c, strict=True)]
        cov = statistics.covariance
        return cov(first, first) * cov(second, second) - cov(first, second) ** 2

    grid = [i / 25 for i in range(-75, 76)]
    best = min(((x, y) for x in grid for y in grid), key=determinant)
    found = estimates(sepset.json("fit", "d.csv", "A -> B <-> C <- D"))
    slopes = [found["coefficient", x, y]["estimate"] for x, y in ("AB", "DC")]
    assert determinant(slopes) <= determinant(best)
    assert slopes == pytest.approx(best, abs=0.1)
