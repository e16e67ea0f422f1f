"""The effect command on tables whose equations are known."""

import math
import random

import pytest

BACK = "z -> x; z -> y; x -> y"


def write(sepset, rows):
    lines = [rows[0], *(row.values() for row in rows)]
    (sepset.folder / "d.csv").write_text("".join(",".join(map(str, v)) + "\n" for v in lines))


def table(sepset, row, count=1500):
    """Writes row(normal) so many times; `normal` draws a standard normal number."""
    draw = random.Random(1)
    rows = [row(lambda: draw.gauss(0, 1)) for _ in range(count)]
    write(sepset, rows)
    return rows


def confounded(normal):
    z = normal()
    x = z * z + z + normal()
    return {"z": z, "x": x, "y": 0.5 * x + z * z + normal()}


def only(sepset, graph, *words):
    (found,) = sepset.json("effect", "d.csv", graph, *(words or "xy"))["effects"]
    return found


def is_near(found, truth, se=0.1):
    return abs(found["estimate"] - truth) < 3 * found["se"] < 3 * se


def test_curved_confounding_with_holes_and_flags(sepset):
    rows = table(sepset, confounded)
    for row in rows[::10]:
        row["z"] = ""
    write(sepset, rows)
    found = only(sepset, BACK)
    assert is_near(found, 0.5)
    assert (found["method"], found["set"], found["rows"]) == ("adjustment", ["z"], 1350)
    text = sepset("effect", "d.csv", BACK + "; x [exposure]; y [outcome]").stdout
    assert "without 150 that lack a value" in text
    assert "assumes: The arrows are all the direct causes" in text


def test_levels_are_compared_with_a_reference_for_each_event(sepset):
    def row(normal):
        x = "abc"[min(int(2 * abs(normal())), 2)]
        score = normal() + (x == "c")
        return {"x": x, "y": "low" if score < 0 else "mid" if score < 1 else "top"}

    rows = table(sepset, row)

    def risk(level):
        own = [one["y"] == "top" for one in rows if one["x"] == level]
        return sum(own) / len(own)

    assert len(sepset.json("effect", "d.csv", "x -> y", "x", "y")["effects"]) == 6
    words = ["effect", "d.csv", "x -> y", "x", "y", "--event", "top", "--reference"]
    effects = sepset.json(*words, "c")["effects"]
    assert [one["level"] for one in effects] == ["a", "b"]
    for one in effects:
        assert one["estimate"] == pytest.approx(risk(one["level"]) - risk("c"))
        assert one["ratio"]["estimate"] == pytest.approx(risk(one["level"]) / risk("c"))
    assert "it has a, b" in sepset.error(*words, "d")


def test_hidden_causes_take_a_front_door_or_an_instrument_or_give_no_number(sepset):
    def row(normal):
        i, u = normal(), normal()
        x = i + u + normal()
        m = x + normal()
        return {"i": i, "x": x, "m": m, "y": 0.5 * m + 2 * u + normal()}

    table(sepset, row)
    for graph, method in [("x -> m -> y", "front door"), ("i -> x -> y", "instrument")]:
        found = only(sepset, f"dag {{ {graph}; x <- u -> y }}")
        assert found["method"] == method
        assert is_near(found, 0.5)
        assert found["assumes"]
    for graph in ["dag { x -> y; x <-> y }", "mag { x -> y }", "x -> y; x <- u -> y"]:
        answer = sepset.json("effect", "d.csv", graph, "x", "y", status=1)
        assert (answer["identified"], answer["effects"]) == (False, [])
    only_formula = "x -> m -> i -> y; x <-> i; m <-> y"
    assert "has a formula" in sepset("effect", "d.csv", only_formula, "x", "y", status=1).stdout


def test_a_class_gives_each_effect_with_its_condition(sepset):
    def row(normal):
        z = normal()
        x = z + normal()
        return {"z": z, "x": x, "y": 0.5 * x + z + normal()}

    table(sepset, row)
    answer = sepset.json("effect", "d.csv", "pdag { x -- y -- z -- x }", "x", "y")
    assert not answer["unique"]
    effects = {one["condition"]: one for one in answer["effects"]}
    assert len(effects) == 3
    assert is_near(effects["x -> y and x <- z"], 0.5)
    assert sorted(round(one["estimate"], 1) for one in effects.values()) == [0, 0.5, 1]


def test_a_rule_that_treats_above_a_threshold_does_not_bias(sepset):
    def row(normal):
        z = normal()
        x = 5 * (z > 0.45) + normal()
        return {"z": z, "x": x, "y": 0.5 * x + 5 * (z > 0.45) + normal()}

    table(sepset, row, 900)
    assert is_near(only(sepset, BACK), 0.5)


def test_the_bootstrap_widens_intervals_whatever_the_threads(sepset):
    table(sepset, confounded, 200)
    words = ["x", "y", "--bootstrap", 20, "--class", "dag", "--threads"]
    found = only(sepset, BACK, *words, 1)
    assert found == only(sepset, BACK, *words, 2)
    assert (
        found["bootstrap"]["lower"]
        <= found["lower"]
        < found["upper"]
        <= found["bootstrap"]["upper"]
    )


def test_the_bootstrap_heeds_no_causes(sepset):
    table(sepset, lambda normal: {"x": (x := normal()), "y": x + normal()}, 200)
    words = ["x", "y", "--bootstrap", 20, "--class", "dag", "--no-causes"]
    assert only(sepset, "x -> y", *words, "x*")["bootstrap"]["lower"] > 0.5
    assert only(sepset, "x -> y", *words, "y")["bootstrap"]["lower"] <= 0
    assert "'w'" in sepset.error("effect", "d.csv", "x -> y", *words, "w")


def test_the_bootstrap_takes_knowledge_of_columns_outside_the_graph(sepset):
    table(sepset, lambda normal: {"x": (x := normal()), "y": x + normal(), "z": normal()}, 200)
    words = ["x", "y", "--bootstrap", 10, "--class", "dag", "--no-causes", "x"]
    assert only(sepset, "x -> y", *words, "z") == only(sepset, "x -> y", *words)


@pytest.mark.parametrize("key", "xmy")
def test_sorting_by_a_node_changes_nothing(sepset, key):
    def row(normal):
        x = round(8 * normal())
        m = round(x + 4 * normal())
        return {
            "x": x,
            "m": m,
            "y": round(m + 4 * normal()),
            "a": m * m + normal(),
            "b": math.sin(m) + normal() / 9,
            "c": math.cos(m) + normal() / 9,
        }

    rows = table(sepset, row)
    plain = only(sepset, "x -> m -> y")
    write(sepset, sorted(rows, key=lambda one: one[key]))
    found = only(sepset, "x -> m -> y")
    assert (found["estimate"], found["se"]) == pytest.approx((plain["estimate"], plain["se"]))


def series(sepset, subjects, steps, season=0):
    """x:1 changes y by 0.4, and x:2 by 0.4 * (0.7 + 0.5)."""
    draw, rows = random.Random(1), []
    for subject in range(subjects):
        x = y = 0
        for t in range(steps):
            x, y = 0.7 * x + draw.gauss(0, 1), 0.4 * x + 0.5 * y + draw.gauss(0, 1)
            clock = season * (math.sin(t / 2) + t / 500)
            rows.append({"id": subject, "t": t, "x": x + clock, "y": y + clock})
    write(sepset, rows)


@pytest.mark.parametrize("season", [0, 2])
def test_a_learned_series_gives_its_lagged_effects(sepset, season):
    series(sepset, 1, 1500, season)
    reading = ["--time", "t", "--lags", 2, "--exclude", "id"]
    sepset("learn", "d.csv", *reading, "-o", "g.graph")
    assert is_near(only(sepset, "g.graph", "x:1", "y", *reading), 0.4)
    assert is_near(only(sepset, "g.graph", "x:2", "y", *reading), 0.48)
    assert "give --lags 2" in sepset.error("effect", "d.csv", "g.graph", "x", "y")


def test_a_drawn_series_is_read_as_one_or_refused(sepset):
    series(sepset, 1, 1500)
    graph = '"x:1" -> x; "x:1" -> y; "y:1" -> y'
    found = only(sepset, graph, "x:1", "y", "--time", "t", "--lags", 1)
    assert found["set"] == ["y:1"]
    assert is_near(found, 0.4)
    for command in ("adjust", "identify"):
        assert "no time series" in sepset.error(command, '"x:1" -> x -> y', "x", "y")
    assert sepset.json("adjust", graph, "x:1", "y")["sets"] == [["y:1"]]
    assert sepset.json("adjust", f"dag {{ lags=0; {graph} }}", "x:1", "y")["sets"] == [[]]
    series(sepset, 100, 6)
    panel = ["--group", "id", "--time", "t", "--lags", 1]
    assert "bias a comparison" in sepset.error("effect", "d.csv", graph, "x:1", "y", *panel)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "name X and Y"),
        (["x"], "name both"),
        (["x", "x"], "both the exposure and the outcome"),
        (["x", "w"], "'w'"),
        (["x", "absent"], "'absent'"),
        (["x", "y", "--given", "x"], "neither the exposure"),
        (["x", "y", "--event", "1"], "holds numbers"),
        (["x", "y", "--transform", "ranks"], "units of the table"),
    ],
)
def test_bad_questions(sepset, words, message):
    table(sepset, confounded, 50)
    assert message in sepset.error("effect", "d.csv", BACK + "; y -> absent", *words)
