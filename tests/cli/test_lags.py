"""Time series with --lags, from processes whose equations the tests know."""

import itertools
import math
import random
import statistics
from xml.etree import ElementTree

import pytest

CLASSES = ["dag", "amp", "mvr", "mamp", "mag"]
ADJACENT = {"A:1 A", "A:1 B", "A:2 B", "B:1 B", "B C", "C:2 D", "D:1 D"}


def write(sepset, rows, name="table.csv"):
    lines = [list(rows[0]), *(row.values() for row in rows)]
    (sepset.folder / name).write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    return name


def process(count, seed=1, shape=lambda x: x):
    noise = random.Random(seed)
    rows = [dict.fromkeys("ABCD", 0.0)] * 2
    for _ in range(count + 20):
        one, two = rows[-1], rows[-2]
        now = {name: noise.gauss(0, 1) for name in "ABCD"}
        now["A"] += 0.6 * one["A"]
        now["B"] += 0.5 * one["B"] + 0.6 * one["A"] + 0.4 * two["A"]
        now["C"] += 0.6 * now["B"]
        now["D"] += 0.4 * one["D"] + 0.5 * shape(two["C"])
        rows.append(now)
    return rows[22:]


def distinct(result):
    """The types of the edges that end in the present."""
    return {f"{e['from']} {e['to']}": e["type"] for e in result["edges"] if ":" not in e["to"]}


def between_variables(result):
    return {pair for pair in distinct(result) if pair.split()[0].split(":")[0] != pair.split()[1]}


@pytest.mark.parametrize("search", ["order", "stable"])
@pytest.mark.parametrize("family", CLASSES)
def test_every_class_finds_the_process_and_accepts_its_own_result(sepset, family, search):
    table = write(sepset, process(1500))
    options = ["--lags", 2, "--class", family, "--search", search]
    result = sepset.json("learn", table, *options, "-o", "result.graph")
    lagged = "@->" if family == "mag" else "->"
    assert distinct(result) == dict.fromkeys(ADJACENT, lagged) | {"B C": "->"}
    pairs = {(e["from"], e["to"]) for e in result["edges"]}
    assert {("A:2", "B:1"), ("B:1", "C:1"), ("B:2", "C:2")} <= pairs
    assert not result.get("missing_edges")
    sepset("check", "result.graph")
    sepset("test", table, "--graph", "result.graph", "--lags", 2)
    fit = sepset.json("fit", table, "result.graph", "--lags", 2)
    assert fit["df"] == 6 + 4 * 8 - len(ADJACENT)
    assert fit["p"] > 0.01
    slopes = {f"{e['from']} {e['to']}" for e in fit["estimates"] if e["kind"] == "coefficient"}
    assert slopes == ADJACENT


def test_fit_is_the_regression_on_rows_that_follow_in_their_own_group(sepset):
    noise = random.Random(2)
    rows = [
        {"site": site, "day": day, "X": noise.gauss(0, 1)}
        for site in "pq"
        for day in range(60)
        if day not in (10, 30, 31)
    ]
    known = {(row["site"], row["day"]): row["X"] for row in rows}
    pairs = [(known[s, d - 1], x) for (s, d), x in known.items() if (s, d - 1) in known]
    noise.shuffle(rows)
    options = ["--lags", 1, "--time", "day", "--group", "site"]
    fit = sepset.json("fit", write(sepset, rows), '"X:1" -> X', *options)
    slope, _ = statistics.linear_regression(*zip(*pairs, strict=True))
    assert fit["rows"] == len(pairs)
    assert fit["estimates"][0]["estimate"] == pytest.approx(slope)


def test_the_likelihood_is_that_of_the_present_given_the_past(sepset):
    rows = process(100)
    pairs = [(one["A"], now["A"]) for one, now in itertools.pairwise(rows)]
    slope, intercept = statistics.linear_regression(*zip(*pairs, strict=True))
    variance = statistics.fmean((y - intercept - slope * x) ** 2 for x, y in pairs)
    fit = sepset.json("fit", write(sepset, rows), '"A:1" -> A', "--lags", 1)
    assert [e["estimate"] for e in fit["estimates"]] == pytest.approx([slope, variance])
    expected = -len(pairs) / 2 * (1 + math.log(2 * math.pi * variance))
    assert fit["log_likelihood"] == pytest.approx(expected)


def test_a_test_equals_that_on_columns_shifted_by_hand(sepset):
    rows = process(200)
    shifted = [
        {"A": now["A"], "a": one["A"], "b": two["B"]}
        for two, one, now in zip(rows, rows[1:], rows[2:], strict=False)
    ]
    write(sepset, shifted, "shifted.csv")
    plain = ["--test", "fisher-z", "--rows", "independent"]
    by_hand = sepset.json("test", "shifted.csv", "A", "b", "--given", "a", *plain, status=None)
    question = ["A", "B:2", "--given", "A:1", "--lags", 2]
    answer = sepset.json("test", write(sepset, rows), *question, *plain, status=None)
    assert answer["p"] == pytest.approx(by_hand["p"])


def test_a_missing_lagged_edge_is_a_violation(sepset):
    graph = '"A:1" -> A; "B:1" -> B'
    sepset("test", write(sepset, process(500)), "--graph", graph, "--lags", 1, status=1)
    backwards = sepset.error("test", "table.csv", "--graph", 'A -> "B:1"', "--lags", 1)
    assert "A -> B:1" in backwards


def test_a_curve_without_any_correlation(sepset):
    table = write(sepset, process(1500, shape=lambda x: 2 * abs(x)))
    result = sepset.json("learn", table, "--lags", 2)
    assert set(distinct(result)) == ADJACENT
    assert ("C:2", "D") in [(e["from"], e["to"]) for e in result["edges"] if e.get("curved")]


def test_categories(sepset):
    noise = random.Random(3)

    def copy(value):
        return value if noise.random() < 0.5 else noise.choice("xyz")

    rows = [dict.fromkeys("ABC", "x")]
    for _ in range(4000):
        b = copy(rows[-1]["A"])
        rows.append({"A": copy(rows[-1]["A"]), "B": b, "C": copy(b)})
    result = sepset.json("learn", write(sepset, rows), "--lags", 1, "-o", "result.graph")
    assert distinct(result) == {"A:1 A": "->", "A:1 B": "->", "B C": "->"}
    fit = sepset.json("fit", "table.csv", "result.graph", "--lags", 1)
    assert fit["df"] == 27 * 26 - 3 * 6
    assert fit["p"] > 0.01


@pytest.mark.parametrize(
    ("memory", "clock", "taken_out"),
    [
        (0, lambda t, i: 0, []),
        (0.98, lambda t, i: 0, []),
        (0.5, lambda t, i: (i + 2) * t / 200, ["a trend"]),
        (0.5, lambda t, i: 3 * math.sin(t * math.pi / 6 + i), ["a cycle of 12.0 steps"]),
    ],
)
def test_unrelated_series_get_no_edges(sepset, memory, clock, taken_out):
    noise = random.Random(4)
    state, rows = [0.0] * 6, []
    for t in range(600):
        state = [memory * x + noise.gauss(0, 1) for x in state]
        rows.append({f"X{i}": x + clock(t, i) for i, x in enumerate(state)})
    result = sepset.json("learn", write(sepset, rows), "--lags", 2)
    assert between_variables(result) == set()
    assert result["run"]["trends"] == taken_out


def test_a_season_that_comes_only_twice_is_taken_out(sepset):
    noise = random.Random(5)
    rows = [
        {f"X{i}": noise.gauss(0, 1) + 2 * math.sin(t * math.tau / 365 + i) for i in range(6)}
        for t in range(900)
    ]
    result = sepset.json("learn", write(sepset, rows), "--lags", 1)
    assert between_variables(result) == set()
    assert result["run"]["trends"]


@pytest.mark.parametrize("holes", [0, 0.02])
def test_a_memory_longer_than_the_lags_makes_no_edges(sepset, holes):
    noise = random.Random(6)
    steps, state, rows = [0.0] * 6, [0.0] * 6, []
    for _ in range(800):
        shocks = [noise.gauss(0, 1) for _ in steps]
        shocks[1] += 0.7 * shocks[0]
        steps = [0.7 * step + shock for step, shock in zip(steps, shocks, strict=True)]
        state = [0.9 * x + step for x, step in zip(state, steps, strict=True)]
        rows.append({f"X{i}": x if noise.random() >= holes else "" for i, x in enumerate(state)})
    found = between_variables(sepset.json("learn", write(sepset, rows), "--lags", 1))
    assert {frozenset(pair.replace(":1", "").split()) for pair in found} == {
        frozenset(["X0", "X1"])
    }


@pytest.mark.parametrize("spread", [0, 2])
def test_short_series_of_many_subjects(sepset, spread):
    noise = random.Random(5)
    rows = []
    for subject in range(1000):
        dose = noise.gauss(0, 1)
        levels = [noise.gauss(0, spread) for _ in range(3)]
        x = y = z = 0.0
        for t in range(-10, 6):
            x, y = 0.5 * x + noise.gauss(0, 1), 0.3 * y + 0.5 * x + noise.gauss(0, 1)
            z = dose + noise.gauss(0, 1)
            now = {name: v + u for name, v, u in zip("XYZ", (x, y, z), levels, strict=True)}
            rows += [{"subject": subject, "dose": dose, **now}] if t >= 0 else []
    options = ["--lags", 1, "--group", "subject"]
    result = sepset.json("learn", write(sepset, rows), *options)
    assert "dose:1" not in result["nodes"]
    assert set(distinct(result)) == {"X:1 X", "Y:1 Y", "X:1 Y", "dose Z"}
    fit = sepset.json("fit", "table.csv", '"X:1" -> X', *options)
    slopes = {(e["from"], e["to"]): e["estimate"] for e in fit["estimates"]}
    assert slopes["X:1", "X"] == pytest.approx(0.5, abs=0.06)


def test_knowledge_orders_the_present_and_holds_at_every_step(sepset):
    noise = random.Random(6)
    rows = [{"X": (x := noise.gauss(0, 1)), "Y": x + noise.gauss(0, 1)} for _ in range(300)]
    table = write(sepset, rows)
    options = ["--lags", 2, "--class", "dag"]
    assert distinct(sepset.json("learn", table, *options)) == {"X Y": "--"}
    known = "addtemporal\n1 Y*\n2 X*\nrequiredirect\nX:2 Y:1\n"
    result = sepset.json("learn", table, *options, "--knowledge", "-", stdin=known)
    assert distinct(result) == {"Y X": "->", "X:1 Y": "->"}
    assert result["untiered"] == []
    backwards = "requiredirect\nY X:1\n"
    assert "Y -> X:1" in sepset.error("learn", table, *options, "--knowledge", "-", stdin=backwards)


def test_evidence_and_support_name_each_edge_once(sepset):
    table = write(sepset, process(800))
    result = sepset.json("learn", table, "--lags", 2, "--evidence", "--bootstrap", 5)
    explained = {f"{e['from']} {e['to']}": e for e in result["edges"] if "explanation" in e}
    assert set(explained) == ADJACENT
    assert min(edge["support"] for edge in explained.values()) > 0.5
    assert explained["A:1 B"]["oriented_by"] == "the order of time"
    assert "A:1" in explained["B C"]["oriented_by"]
    assert len(result["pairs"]) == 6 + 4 * 8 - len(ADJACENT)
    done = sepset("learn", table, "--lags", 2, "--explain", "A:2", "B:1")
    assert "The graph has A:1 -> B" in done.stdout + done.stderr
    assert "Learned 7 edges" in done.stdout + done.stderr


@pytest.mark.parametrize("suffix", ["graph", "json", "graphml", "dagitty"])
def test_a_saved_result_is_drawn_with_one_node_for_each_variable(sepset, suffix):
    table = write(sepset, process(1500))
    sepset("learn", table, "--lags", 2, "--class", "dag", "-o", f"result.{suffix}")
    root = ElementTree.fromstring(sepset("convert", f"result.{suffix}", "--to", "svg").stdout)
    nodes = [node.find("{*}text").text for node in root.findall(".//{*}g[@class='node']")]
    labels = [edge.findtext("{*}text", "") for edge in root.findall(".//{*}g[@class='edge']")]
    assert sorted(nodes) == list("ABCD")
    assert sorted(label.strip() for label in labels) == ["", "1", "1", "1", "1, 2", "2"]


@pytest.mark.parametrize(
    "form",
    ["text", "json", "dagitty", "tetrad", "graphml", "bnlearn-model", "bnlearn-arcs"]
    + ["pcalg-cpdag", "bnlearn-amat", "amp-amat", "causal-learn", "ggm"],
)
def test_names_of_lags_survive_a_format_or_are_refused(sepset, form):
    graph = 'dag { "X:1" -> X; "Y:1" -> X }'
    done = sepset("convert", graph, "--to", form, status=None)
    if done.returncode != 0:
        assert "':' in the name 'X:1'" in done.stderr
        return
    back = sepset.json("convert", "-", "--from", form, stdin=done.stdout)
    assert distinct(back) == {"X:1 X": "->", "Y:1 X": "->"}


def test_errors_name_their_cause(sepset):
    rows = process(50)
    table = write(sepset, rows)
    assert "--lags 2 or more" in sepset.error("test", table, "A", "B:2", "--lags", 1)
    assert "leaves 2 of 50 rows" in sepset.error("learn", table, "--lags", 48)
    taken = write(sepset, [row | {"A:1": row["B"] ** 3} for row in rows], "taken.csv")
    assert "the name 'A:1'" in sepset.error("learn", taken, "--lags", 1)
    assert "the name 'A:1'" in sepset.error("test", taken, "B", "A:1", "--lags", 1)
    wide = write(sepset, [{f"X{i}": row["A"] ** 2 + i for i in range(40)} for row in rows])
    assert "30000 columns" in sepset.error("learn", wide, "--lags", 1000)
