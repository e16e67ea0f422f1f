"""Input past a limit of docs/limits.md is refused in 4 GiB, with a message that names the limit."""

import gzip
import itertools
import random
import shutil
from resource import RLIMIT_AS, RLIMIT_STACK

import pytest

CAP = {RLIMIT_AS: 4 << 30}


def names(count, between=" ", prefix="v"):
    return between.join(f"{prefix}{i}" for i in range(count))


def refusal(sepset, command):
    done = sepset(*command.split(), status=2, limits=CAP)
    assert done.stdout == ""
    return done.stderr


@pytest.mark.parametrize(
    "filling", [b"\0", b"\n", b",", b"yes,no\n"], ids=["zeros", "lines", "commas", "rows"]
)
def test_gzip_bomb(sepset, filling):
    member = gzip.compress(filling * (4_000_000 // len(filling)))
    (sepset.folder / "t.csv.gz").write_bytes(gzip.compress(b"a,b\n") + member * 2000)
    assert "limit for such data is 256 MB" in refusal(sepset, "learn t.csv.gz")


def test_file_size(sepset):
    with open(sepset.folder / "t.csv", "wb") as sparse:
        sparse.truncate(4_000_000_001)
    assert "limit of 4 GB" in refusal(sepset, "learn t.csv")
    (sepset.folder / "t.csv").unlink()


def graphml_with_defaults():
    keys = "".join(f'<key id="{i}" attr.name="{i}"><default>1</default></key>' for i in range(50))
    keys = keys.replace(">1<", f">{'1' * 10_000}<")
    nodes = "".join(f'<node id="{i}"/>' for i in range(100_000))
    return f"<graphml>{keys}<graph>{nodes}</graph></graphml>"


def network(levels, parents):
    variable = f"{{ type discrete [{levels}] {{ {names(levels)} }}; }}"
    blocks = [f"variable v{i} {variable} probability (v{i}) {{}}" for i in range(parents)]
    return "\n".join([*blocks, f"variable y {variable} probability (y | {names(parents)}) {{}}"])


def numbers_and_many_levels():
    rows = [f"{row}.5" + f",w{row % 51}" * 601 for row in range(102)]
    return "\n".join([names(602, ","), *rows])


def groups(size):
    return f"{{{names(size)}}} -> {{{names(size, prefix='w')}}}"


def rows_with(role, values, rows=400, letters=False):
    """b follows a, and the column `role` has the values in turn."""
    draw = random.Random(1)
    lines = [f"a,b,{role}"]
    for value in itertools.islice(itertools.cycle(values), rows):
        a = draw.gauss(0, 1)
        cells = [a, a + draw.gauss(0, 1)]
        lines.append(",".join(map(str, [*("ny"[x > 0] if letters else x for x in cells), value])))
    return "\n".join(lines)


def series(columns, rows):
    draw = random.Random(1)
    lines = (",".join(f"{draw.random():.6f}" for _ in range(columns)) for _ in range(rows))
    return "\n".join([names(columns, ","), *lines])


# The command, the text of the file `in`, and the limit as the message has it.
CASES = {
    "columns": ("learn in", lambda: names(100_001, ",") + "\n" + "1," * 100_000 + "1", "100000"),
    "commas": ("learn in", lambda: "a,b\n1" + "," * 10_000_000, "limit of 100000"),
    "covariance": ("learn in", lambda: "/covariance\n9\n" + names(100_001), "limit of 100000"),
    "variables": ("learn in", lambda: names(30_001, ",") + ("\n" + "a," * 30_001) * 2, "of 30000"),
    "indicators": ("learn in", numbers_and_many_levels, "limit is 30000"),
    "levels": ("learn in --categorical a", lambda: "a\n" + names(65_001, "\n"), "limit of 65000"),
    "name": ("learn in", lambda: "a" * 10_001 + ",b\n1,2\n", "limit of 10000"),
    "knowledge": (
        "learn --oracle nodes.graph --knowledge in",
        lambda: "forbiddirect\n* *\n",
        "limit of 5000000",
    ),
    "weights": ("learn in --weights w", lambda: rows_with("w", [1e-150, 1e150]), "ratio is 1e+50"),
    "counts": ("learn in --frequency n", lambda: rows_with("n", [1, 1e18]), "limit of 50000000"),
    "counted cells": (
        "learn in --frequency v0",
        lambda: names(100, ",") + "\n" + "5000001," + "1," * 98 + "1",
        "limit of 5000000 ",
    ),
    "lagged columns": ("learn in --lags 1000", lambda: series(30, 1100), "are 30000 columns"),
    "lagged cells": ("learn in --lags 1000", lambda: series(2, 250_000), "500000000 cells"),
    "groups": ("check in", lambda: groups(100_000), "limit of 2000000"),
    "attributes": ("check in", lambda: f"{groups(1000)} [{names(1000)}]", "limit of 4000000"),
    "long attribute": ("check in", lambda: f"{groups(300)} [a={'1' * 10**6}]", "limit of 4000000"),
    "defaults": ("check in", graphml_with_defaults, "limit of 4000000"),
    "nested groups": ("check in", lambda: "{" * 10**6, "limit of 100"),
    "nested JSON": ("check in", lambda: '{"edges":' + "[" * 10**6, "limit of 100"),
    "matrix in": ("check in --from ggm", lambda: "0\n" * 10**6, "limit of 5000"),
    "matrix out": ("convert in --to ggm", lambda: names(5001, ";"), "limit of 5000"),
    "network levels": ("check in --from bif", lambda: network(10_001, 0), "to 10000"),
    "network table": ("check in --from bif", lambda: network(2, 70), "past 50000000"),
    "random table": ("simulate in --rows 1 --levels 2", lambda: groups(70), "past 50000000"),
    "Gaussian lines": ("simulate in --rows 1", lambda: names(10_001, " -- "), "at most 10000"),
}


@pytest.mark.parametrize("case", CASES)
def test_input(sepset, case):
    command, text, limit = CASES[case]
    (sepset.folder / "in").write_text(text())
    (sepset.folder / "nodes.graph").write_text(names(3000, ";"))
    assert limit in refusal(sepset, command)


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("random --class dag --nodes 10000001 --degree 1", "to 10000000"),
        ("random --class dag --nodes 1000000 --degree 101", "limit is 50000000"),
        ("simulate a->b --rows 1000000001", "to 1000000000"),
        ("simulate a->b --rows 1 --levels 10001", "to 10000"),
        ("learn t.csv --lags 1001", "to 1000"),
        ("learn --oracle a->b --bootstrap 1000001", "to 1000000"),
    ],
)
def test_option(sepset, command, limit):
    assert limit in refusal(sepset, command)


@pytest.mark.parametrize(
    ("command", "nodes", "limit"),
    [
        ("test t.csv --graph g.graph", 2001, "to 2000 nodes"),
        ("fit t.csv g.graph", 5001, "to 5000 nodes"),
        ("convert g.graph -o g.svg", 2001, "at most 2000"),
        ("learn t.csv -o r.html", 2001, "at most 2000"),
    ],
)
def test_nodes_of_a_command(sepset, command, nodes, limit):
    if "-o" in command and not shutil.which("dot"):
        pytest.skip("needs Graphviz")
    (sepset.folder / "g.graph").write_text(names(nodes, " -> "))
    sepset("simulate", "g.graph", "--rows", 5, "-o", "t.csv")
    assert limit in refusal(sepset, command)


def figures(sepset, table, *options):
    """Of a test, a fit and an effect."""
    (sepset.folder / "t.csv").write_text(table)
    test = sepset.json("test", "t.csv", "a", "b", *options, limits=CAP)
    fit = sepset.json("fit", "t.csv", "dag { a; b }", *options, limits=CAP)
    study = sepset.json("effect", "t.csv", "dag { a -> b }", "a", "b", *options, limits=CAP)
    return [test["log_p"], fit["deviance"], *(study["effects"][0][k] for k in ("estimate", "se"))]


@pytest.mark.parametrize("letters", [False, True], ids=["numbers", "categories"])
def test_only_the_ratios_of_weights_matter(sepset, letters):
    def weighted(*weights):
        return figures(sepset, rows_with("w", weights, letters=letters), "--weights", "w")

    for unit in (2.0**-1070, 2.0**1022):
        assert weighted(unit, 2 * unit, 3 * unit) == pytest.approx(weighted(1, 2, 3))
    # Rows at the far end of the limit count for nothing.
    assert weighted(1, 2, 1e-49)[:3] == pytest.approx(weighted(1, 2, 0)[:3], rel=0.02)


@pytest.mark.parametrize("letters", [False, True], ids=["numbers", "categories"])
def test_groups_of_one_row_are_independent_rows(sepset, letters):
    table = rows_with("g", range(100_000), 100_000, letters)
    # Numbers in groups get another test, whose p-value differs so far out in the tail.
    plain, grouped = (figures(sepset, table, option, "g") for option in ("--exclude", "--group"))
    assert grouped[0] < -10_000
    assert grouped[1:] == pytest.approx(plain[1:], rel=0.02)


@pytest.mark.parametrize(
    ("nodes", "limit"), [(15, "terms, and the limit is 5000000"), (500, "limit is 1000000")]
)
def test_district(sepset, nodes, limit):
    (sepset.folder / "t.csv").write_text(
        "\n".join([names(nodes, ","), *(",".join(word * nodes) for word in "ny")])
    )
    (sepset.folder / "g.graph").write_text(names(nodes, " <-> "))
    assert limit in refusal(sepset, "fit t.csv g.graph")


def test_a_formula_past_its_limit_leaves_the_verdict(sepset):
    ladder = ";".join(f"v{i} -> v{i + 1}; v{i} <-> v{i + 2}" for i in range(20_000))
    answer = sepset("identify", "-", "v0", "v20000", stdin=f"dag {{ {ladder} }}", limits=CAP)
    assert "the limits are 5000 names" in answer.stdout


# A chain of 50,000 nodes on a stack of 256 KiB has less room a node than a million on 8 MiB.
CHAIN = 50_000
SMALL_STACK = {**CAP, RLIMIT_STACK: 256 << 10}


@pytest.mark.parametrize(
    "form", ["text", "json", "dagitty", "tetrad", "graphml", "bnlearn-model", "bnlearn-arcs"]
)
def test_a_long_chain_is_written_and_read(sepset, form):
    chain = f"dag {{ {names(CHAIN, ' -> ')} }}"
    written = sepset("convert", "-", "--to", form, stdin=chain, limits=SMALL_STACK).stdout
    back = sepset("convert", "-", "--from", form, stdin=written, limits=SMALL_STACK).stdout
    assert set(back.splitlines()[1:-1]) == {f"v{i} -> v{i + 1}" for i in range(CHAIN - 1)}


@pytest.mark.parametrize("edge", ["->", "--", "<->"])
def test_a_long_chain_is_written_as_dot(sepset, edge):
    places = "".join(f'v{i} [pos="{i},0"]\n' for i in range(CHAIN))
    chain = f"mamp {{ {places} {names(CHAIN, f' {edge} ')} }}"
    dot = sepset("convert", "-", "--to", "dot", stdin=chain, limits=SMALL_STACK).stdout
    assert dot.count("dir=both") == CHAIN - 1


def test_a_long_chain_is_read_as_a_network(sepset):
    blocks = "".join(
        f"variable v{i} {{ type discrete [1] {{ y }}; }}"
        f"probability (v{i} {f'| v{i - 1}' if i else ''}) {{ default 1; }}"
        for i in range(CHAIN)
    )
    table = sepset("simulate", "-", "--from", "bif", "--rows", 1, stdin=blocks, limits=SMALL_STACK)
    assert table.stdout.splitlines()[1] == ",".join("y" * CHAIN)
