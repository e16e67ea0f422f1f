"""Series, groups and weights, from the table to the graph."""

import numpy
import pandas
import pytest

ROWS = 1000
TRUTH = {("a", "c"), ("b", "c"), ("c", "d"), ("e", "f")}


def table(errors):
    """a -> c <- b, c -> d, e -> f, and two columns apart."""
    frame = pandas.DataFrame({name: errors() for name in "abcdefgh"})
    frame["c"] += 0.7 * frame["a"] - 0.7 * frame["b"]
    frame["d"] += 0.7 * frame["c"]
    frame["f"] += 0.7 * frame["e"]
    return frame


def learned(sepset, frame, *options):
    frame.to_csv(sepset.folder / "d.csv", index=False)
    return sepset.json("learn", "d.csv", *options)


def pairs(result):
    return {tuple(sorted((edge["from"], edge["to"]))) for edge in result["edges"]}


@pytest.fixture
def random():
    return numpy.random.default_rng(5)


@pytest.fixture
def walks(random):
    return table(lambda: random.normal(size=ROWS).cumsum())


@pytest.fixture
def subjects(random):
    frame = table(lambda: random.normal(size=ROWS))
    frame += 2 * random.normal(size=(ROWS // 20, 8)).repeat(20, axis=0)
    return frame.assign(id=[f"s{row // 20}" for row in range(ROWS)])


def test_a_series_needs_no_option(sepset, walks):
    result = learned(sepset, walks, "--bootstrap", 3)
    assert pairs(result) == TRUTH
    assert result["bootstrap"]["drawn_from"] == "blocks"
    assert "allow for that" in sepset("test", "d.csv", "g", "h").stderr
    assert sepset.json("test", "d.csv", "g", "h")["p"] > 0.01
    assert len(pairs(learned(sepset, walks, "--rows", "independent", "--class", "dag"))) > 10


def test_time_puts_a_shuffled_series_in_order(sepset, walks):
    shuffled = walks.assign(day=range(ROWS)).sample(frac=0.9, random_state=1)
    assert pairs(learned(sepset, shuffled, "--time", "day")) == TRUTH


def test_groups_remove_what_subjects_share(sepset, subjects):
    shuffled = subjects.sample(frac=1, random_state=1)
    result = learned(sepset, shuffled, "--group", "id", "--bootstrap", 3)
    assert pairs(result) == TRUTH
    assert result["bootstrap"]["drawn_from"] == "groups"
    assert pairs(learned(sepset, shuffled, "--exclude", "id", "--class", "dag")) != TRUTH


def test_a_sorted_column_of_subjects_is_taken_as_groups(sepset, random):
    frame = table(lambda: random.normal(size=ROWS))
    frame += 2 * random.normal(size=(ROWS // 10, 8)).repeat(10, axis=0)
    result = learned(sepset, frame.assign(id=[f"s{row // 10}" for row in range(ROWS)]))
    assert pairs(result) == TRUTH
    assert "id" not in result["nodes"]


def test_a_subjects_treatment_keeps_its_edge(sepset, subjects, random):
    subjects["dose"] = random.normal(size=ROWS // 20).repeat(20)
    subjects["luck"] = random.normal(size=ROWS // 20).repeat(20)
    subjects["g"] += 3 * subjects["dose"]
    assert pairs(learned(sepset, subjects, "--group", "id")) == TRUTH | {("dose", "g")}


def test_sorting_by_a_lost_common_effect_changes_nothing(sepset, random):
    frame = table(lambda: random.normal(size=ROWS))
    ordered = frame.iloc[(frame["a"] + frame["e"] + frame["g"]).argsort()]
    assert learned(sepset, ordered)["edges"] == learned(sepset, frame)["edges"]
    assert pairs(learned(sepset, ordered)) == TRUTH


def test_sorting_by_a_cause_with_many_labels_changes_nothing(sepset, random):
    frame = table(lambda: random.normal(size=ROWS))
    region = random.integers(30, size=ROWS)
    a, e = 1.5 * random.normal(size=(2, 30))[:, region]
    for name, shift in {"a": a, "c": 0.7 * a, "d": 0.49 * a, "e": e, "f": 0.7 * e}.items():
        frame[name] += shift
    frame["region"] = [f"r{k}" for k in region]
    result = learned(sepset, frame.sort_values("region"))
    assert pairs(result) == TRUTH | {("a", "region"), ("e", "region")}
    assert result["edges"] == learned(sepset, frame)["edges"]


def test_a_key_that_breaks_ties_makes_no_series(sepset, random):
    frame = numpy.exp(table(lambda: random.normal(size=2 * ROWS)) / 1.5).round(1)
    for keys in ["g", "c"], ["h", "f", "c"]:
        result = learned(sepset, frame.sort_values(keys))
        assert not any("neighbouring" in line for line in result["run"]["data"]["warnings"])


def test_running_totals_are_series(sepset, random):
    totals = (table(lambda: random.normal(size=ROWS)) + 10).cumsum()
    assert pairs(learned(sepset, totals)) == TRUTH


def test_weights_undo_selection(sepset, random):
    frame = table(lambda: random.normal(size=10 * ROWS))
    chance = numpy.where(frame["g"] + frame["h"] > 1, 1, 0.1)
    sample = frame.assign(w=1 / chance)[random.random(len(frame)) < chance]
    assert pairs(learned(sepset, sample, "--exclude", "w")) == TRUTH | {("g", "h")}
    assert pairs(learned(sepset, sample, "--weights", "w")) == TRUTH
    assert "--weights" in sepset.error(
        "test", "d.csv", "g", "h", "--weights", "w", "--test", "fisher-z"
    )
