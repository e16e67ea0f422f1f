"""Columns with a role, tables of counts, several files, and parts of graphs."""

import itertools
import random

import pytest

CELLS = list(itertools.product("ab", "cde", "fg"))
COUNTS = [40, 3, 22, 9, 0, 31, 5, 44, 17, 2, 28, 12]


def write(sepset, name, header, rows):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    (sepset.folder / name).write_text("\n".join(lines) + "\n")
    return name


def numbers(count, seed):
    draw = random.Random(seed)
    xs = [draw.gauss(0, 1) for _ in range(count)]
    return [(round(x, 5), round(x + draw.gauss(0, 1), 5)) for x in xs]


def summary(sepset, *arguments):
    return sepset.json("learn", *arguments)["run"]["data"]


@pytest.mark.parametrize("name", ["Freq", "n", "count"])
def test_a_table_of_counts_is_its_expansion(sepset, name):
    pairs = list(zip(CELLS, COUNTS, strict=True))
    write(sepset, "long.csv", "A,B,C", [cell for cell, k in pairs for _ in range(k)])
    rows = [(f'"{i + 1}"', *cell, k) for i, (cell, k) in enumerate(pairs)]
    write(sepset, "counts.csv", f'"","A","B","C","{name}"', rows)
    expected = sepset.json("test", "long.csv", "A", "C")
    assert sepset.json("test", "counts.csv", "A", "C", "--frequency", name) == expected
    assert sepset.json("test", "counts.csv", "A", "C") == expected
    assert "--frequency" in sepset("learn", "counts.csv").stderr
    assert summary(sepset, "counts.csv")["rows"] == sum(COUNTS)
    assert summary(sepset, "counts.csv", "--numeric", name)["rows"] == len(CELLS)
    assert "--numeric" in sepset.error("test", "counts.csv", "A", name)


def test_doubtful_counts_get_a_message(sepset):
    pairs = list(zip(CELLS, COUNTS, strict=True))
    write(sepset, "shares.csv", "A,B,C,Freq", [(*cell, k / 8) for cell, k in pairs])
    assert "--weights" in sepset.error("learn", "shares.csv")
    write(sepset, "index.csv", "X,A,B,C,Freq", [(i, *c, k) for i, (c, k) in enumerate(pairs)])
    assert "--frequency" in sepset.error("learn", "index.csv")
    assert summary(sepset, "index.csv", "--exclude", "X")["rows"] == sum(COUNTS)
    write(sepset, "margin.csv", "A,B,Freq", [(*cell[:2], k) for cell, k in pairs])
    assert "--frequency" in sepset.error("learn", "margin.csv")
    write(sepset, "visits.csv", "id,visit,count", [(i // 4, i % 4, i % 7) for i in range(120)])
    assert "--numeric" in sepset.error("learn", "visits.csv")
    rows = [(round(x, 1), round(y, 1), i % 50) for i, (x, y) in enumerate(numbers(200, 1))]
    write(sepset, "words.csv", "x,y,Freq", rows)
    assert summary(sepset, "words.csv")["rows"] == 200


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--time r", "row 1, column 'r': 'ctrl' is neither a number nor a date"),
        ("--time t", "row 1 and row 3 have the same time in column 't'; if the table has several"),
        ("--weights w", "row 2, column 'w': the weight -1 is negative"),
        ("--frequency w", "row 2, column 'w': the count -1 is negative"),
        ("--frequency x", "row 1, column 'x': the count 0.5 is not a whole number"),
        ("--frequency big", "more than the limit of 50000000"),
        ("--frequency t --lags 1", "counted rows have no order in time"),
        ("--group nobody", "'nobody'"),
        ("--group t --time t", "column 't' is named by --time, and again by --group"),
        ("--target drug=x", "--target 'drug=x' needs --regime"),
        ("--regime r --target drug=z", "'z' is not a variable"),
        ("--regime r --target drug=r", "'r' is not a variable"),
        ("--regime r --target dug=x", "the regime 'dug' has no rows; the regimes are ctrl, drug"),
        ("--regime r --target drug=x --where r=ctrl", "the regime 'drug' has no rows"),
        ("--regime r --target drug", "--target takes LEVEL=NODE"),
    ],
)
def test_bad_roles_are_named(sepset, options, message):
    rows = [(1, 2, "ctrl", 0.5, 1e9), (2, -1, "drug", 1.5, 1), (1, 1, "ctrl", 0.7, 1)]
    write(sepset, "d.csv", "t,w,r,x,big", rows)
    assert message in sepset.error("learn", "d.csv", *options.split())


def test_a_covariance_matrix_has_no_roles(sepset):
    (sepset.folder / "m.cov.txt").write_text("200\nx y\n1\n.2 1\n")
    assert "has no rows" in sepset.error("learn", "m.cov.txt", "--group", "x")


def test_a_role_is_read_whatever_the_selection(sepset):
    rows = [(i % 2, 1 + i % 3, *pair) for i, pair in enumerate(numbers(300, 1))]
    write(sepset, "d.csv", "r,w,x,y", rows)
    data = summary(sepset, "--weights", "w", "--columns", "x", "y", "--regime", "r", "d.csv")
    assert data["left_out"] == []
    assert data["roles"]["weights"]["effective_rows"] == pytest.approx(600**2 / 1400)
    assert [regime["rows"] for regime in data["roles"]["regime"]["regimes"]] == [150, 150]
    assert "role of --weights" in sepset.error("test", "d.csv", "x", "w", "--weights", "w")


def test_groups_and_times_are_not_limited_like_levels(sepset):
    rows = [
        (f"id{i // 2}", f"2024-01-01 00:{i // 6000:02}:{i % 6000 / 100:05.2f}", *pair)
        for i, pair in enumerate(numbers(140_000, 2))
    ]
    write(sepset, "d.csv", "id,t,x,y", rows)
    data = summary(sepset, "d.csv", "--group", "id", "--time", "t", "--test", "fisher-z")
    group, time = data["roles"]["group"], data["roles"]["time"]
    assert (group["groups"], group["smallest"], group["largest"]) == (70_000, 2, 2)
    assert (time["step"], time["gaps"]) == ("0.01 seconds", 0)


def test_several_files_are_groups(sepset):
    one, other = numbers(60, 3), numbers(40, 4)
    write(sepset, "a.csv", "x,y", one)
    write(sepset, "b.csv", "y,x", [pair[::-1] for pair in other])
    write(sepset, "all.csv", "g,x,y", [(int(i >= 60), *p) for i, p in enumerate(one + other)])
    for command, *rest in [("test", "x", "y"), ("fit", "x -> y"), ("test", "--graph", "x; y")]:
        found = sepset(command, "a.csv", "b.csv", *rest, status=None).stdout
        assert found
        assert found == sepset(command, "all.csv", *rest, "--group", "g", status=None).stdout
    assert summary(sepset, "a.csv", "b.csv")["roles"]["group"]["smallest"] == 40
    assert "only all.csv has g" in sepset.error("learn", "a.csv", "all.csv")
    assert "named twice" in sepset.error("learn", "a.csv", "a.csv")
    assert "overwrite the data" in sepset.error("learn", "a.csv", "b.csv", "-o", "b.csv")
    assert "not expected: z" in sepset.error("test", "a.csv", "x", "y", "z")
    write(sepset, "c.csv", "x,y", [(1.5, 2.5), (0.5, "oops")])
    assert "row 2 of c.csv, column 'y'" in sepset.error("learn", "a.csv", "c.csv")


def test_groups_nest_in_files(sepset):
    for seed, name in enumerate(["a.csv", "b.csv"]):
        write(sepset, name, "id,x,y", [(i % 5, *p) for i, p in enumerate(numbers(50, seed))])
    assert summary(sepset, "a.csv", "b.csv", "--group", "id")["roles"]["group"]["groups"] == 10


def test_convert_takes_a_subgraph_under_the_whole_graph_s_header(sepset):
    part = sepset.json("convert", "A -> B [beta=2]; B -- C; C <-> D", "--nodes", "B", "A")
    assert (part["kind"], part["nodes"]) == ("mamp", ["A", "B"])
    assert [edge["attributes"] for edge in part["edges"]] == [{"beta": "2"}]
    assert "no legal PAG" in sepset("convert", "A @-> B; C @-> B", "--nodes", "A", "B").stderr
    assert "'Z'" in sepset.error("convert", "A -> B", "--nodes", "Z")


@pytest.mark.parametrize("truth", ["A -> B <- C; B -> D", "A -> B; B -> D; U [latent]; U -> C"])
def test_compare_scores_the_shared_nodes(sepset, truth):
    learned = "pdag { A -- B; B -- D; D -- E }"
    assert "--shared" in sepset.error("compare", truth, learned)
    answer = sepset.json("compare", truth, learned, "--shared")
    assert (answer["shd"], answer["adjacency"]["true_positives"]) == (0, 2)
    assert answer["left_out"]["learned"] == ["E"]
    assert sepset.json("compare", truth, learned, "--shared", "--raw")["shd"] == 2
    assert "share no node" in sepset.error("compare", truth, "X -> Y", "--shared")


@pytest.mark.parametrize("kind", ["numbers", "categories", "mixed"])
def test_a_table_split_into_two_files_loses_nothing(sepset, kind):
    source = random.Random(2)
    lines = []
    for _ in range(2000):
        a = source.gauss(0, 1)
        b = 0.2 * a + source.gauss(0, 1)
        lines.append(f"{a > 0 if kind == 'categories' else a},{b if kind == 'numbers' else b > 0}")
    for name, part in (("all.csv", lines), ("1.csv", lines[:1000]), ("2.csv", lines[1000:])):
        (sepset.folder / name).write_text("\n".join(["a,b", *part]))

    def figures(*files):
        fit = sepset.json("fit", *files, "a -> b")
        errors = [estimate["se"] for estimate in fit.get("estimates", [])]
        return [fit["rows"], sepset.json("test", *files, "a", "b")["log_p"], *errors]

    assert figures("1.csv", "2.csv") == pytest.approx(figures("all.csv"), rel=0.05)


@pytest.mark.parametrize("is_sorted", [False, True])
def test_a_label_with_very_many_values_is_held_fixed(sepset, is_sorted):
    draw = random.Random(3)
    levels = [draw.gauss(0, 1) for _ in range(120)]
    schools = draw.choices(range(120), k=2000)
    rows = [
        (f"s{i}", levels[i] + draw.gauss(0, 1), levels[i] + draw.gauss(0, 1))
        for i in (sorted(schools) if is_sorted else schools)
    ]
    table = write(sepset, "d.csv", "school,x,y", rows)
    assert sepset.json("learn", table)["edges"] == []
    assert sepset.json("test", table, "x", "y", "--given", "school")["p"] > 0.01
    graph = "school -> x; school -> y"
    assert "groups" not in sepset.json("fit", table, graph)
    assert "adjusted for {school}" in sepset("effect", table, f"{graph}; x -> y", "x", "y").stdout


def test_a_question_that_some_skipped_is_not_set_against_the_reason(sepset):
    rows = [("yes", x, y) if y > 0 else ("no", "", y) for x, y in numbers(1000, 4)]
    table = write(sepset, "d.csv", "smokes,packs,age", rows)
    answer = sepset("test", table, "packs", "smokes", "--given", "age", status=None)
    assert "not testable" in answer.stdout


def test_nested_labels_have_a_size(sepset):
    draw = random.Random(5)
    rows = [(f"t{(i := draw.randrange(12))}", f"r{i // 4}", x) for x, _ in numbers(600, 5)]
    (edge,) = sepset.json("learn", write(sepset, "d.csv", "town,region,x", rows))["edges"]
    assert edge["association"] == pytest.approx(1, abs=0.02)
