"""learn, and what the other commands make of its results."""

import random

import pytest


def write_table(sepset, name, columns):
    rows = zip(*columns.values(), strict=True)
    lines = [",".join(columns), *(",".join(map(str, row)) for row in rows)]
    (sepset.folder / name).write_text("\n".join(lines))


def pairs(graph):
    return {frozenset((edge["from"], edge["to"])) for edge in graph["edges"]}


@pytest.fixture
def chain():
    draw = random.Random(1)
    a = [draw.gauss(0, 1) for _ in range(1000)]
    b = [x + draw.gauss(0, 1) for x in a]
    return {"A": a, "B": b, "C": [x + draw.gauss(0, 1) for x in b]}


@pytest.mark.parametrize("search", ["order", "stable"])
@pytest.mark.parametrize("family", ["mamp", "mvr", "mag", "dag"])
def test_a_copied_column_brings_no_false_independence(sepset, chain, family, search):
    write_table(sepset, "t.csv", {**chain, "B2": chain["B"]})
    done = sepset("learn", "t.csv", "--class", family, "--search", search, "-o", "g.graph")
    assert "duplicate columns" in done.stderr
    sepset("test", "t.csv", "--graph", "g.graph", "--alpha", 1e-6)


def test_independent_categories_seldom_get_an_edge(sepset):
    draw = random.Random(2)
    edges = 0
    for _ in range(40):
        write_table(sepset, "t.csv", {name: draw.choices("abc", k=500) for name in "XY"})
        edges += len(sepset.json("learn", "t.csv")["edges"])
    assert edges <= 2


@pytest.mark.parametrize("family", ["mamp", "dag", "mag"])
def test_a_result_with_knowledge_serves_the_other_commands(sepset, chain, family):
    write_table(sepset, "t.csv", chain)
    (sepset.folder / "k.txt").write_text("addtemporal\n1 C\n2 B\n3 A\n")
    sepset("learn", "t.csv", "--class", family, "--knowledge", "k.txt", "-o", "g.graph")
    member = sepset.json("fit", "t.csv", "g.graph")["member"]
    assert [(e["from"], e["type"], e["to"]) for e in member["edges"]] == [
        ("B", "->", "A"),
        ("C", "->", "B"),
    ]
    assert sepset.json("compare", "A -> B -> C", "g.graph")["shd"] == 0
    assert "assumed marks" in sepset("members", "g.graph").stderr
    if family == "mag":
        sepset("check", "g.graph", "--class", "pag")


def test_a_time_limit_gives_a_graph_marked_unfinished(sepset, chain):
    write_table(sepset, "t.csv", chain)
    assert "unfinished" in sepset("learn", "t.csv", "--time-limit", 0).stdout
    assert pairs(sepset.json("learn", "t.csv")) == {frozenset("AB"), frozenset("BC")}


def test_output_never_destroys_what_it_should_not(sepset, chain):
    write_table(sepset, "t.csv", chain)
    before = (sepset.folder / "t.csv").read_text()
    assert "overwrite the data" in sepset.error("test", "t.csv", "A", "B", "-o", "t.csv")
    sepset("members", "A -> B <-> C <- D", "--class", "dag", "-o", "t.csv", status=1)
    assert (sepset.folder / "t.csv").read_text() == before
    assert "cannot write .svg" in sepset.error("members", "A -> B", "-o", "m.svg")


def test_few_rows_get_a_warning(sepset, chain):
    write_table(sepset, "t.csv", {name: values[:5] for name, values in chain.items()})
    assert "5 rows are few" in sepset("learn", "t.csv").stderr
