import csv
import gzip
import io
import statistics

import pytest

NETWORK = """
variable wet {{ type discrete [2] {{ {levels} }}; }}
variable rain {{ type discrete [2] {{ yes, no }}; }}
probability (rain) {{ table 0.2, 0.8; }}
probability (wet | rain) {{ (yes) 1, 0; (no) 0, 1; }}
"""


def columns(text):
    header, *rows = csv.reader(io.StringIO(text))
    return dict(zip(header, zip(*rows, strict=True), strict=True))


@pytest.mark.parametrize("family", ["dag", "amp", "mvr", "mamp", "mag", "ancestral", "admg"])
def test_a_random_graph_can_be_simulated(sepset, family):
    graph = sepset("random", "--class", family, "--nodes", 40, "--degree", 3).stdout
    assert len(columns(sepset("simulate", "-", "--rows", 2, stdin=graph).stdout)) == 40


def test_random_graphs_follow_the_seed(sepset):
    command = ["random", "--class", "mamp", "--nodes", 20, "--degree", 3]
    assert len(sepset.json(*command)["edges"]) == 30
    assert sepset.json(*command) == sepset.json(*command) != sepset.json(*command, "--seed", 2)


def test_an_impossible_degree_is_refused(sepset):
    assert "from 0 to 3" in sepset.error("random", "--class", "dag", "--nodes", 4, "--degree", 4)


def test_gaussian_columns_follow_the_graph(sepset):
    table = columns(sepset("simulate", "A -> B; B -- C", "--rows", 5000).stdout)
    a, b, c = ([float(cell) for cell in table[name]] for name in "ABC")
    assert abs(statistics.correlation(a, c)) < 0.05
    assert min(abs(statistics.correlation(b, other)) for other in (a, c)) > 0.2


def test_hiding_leaves_the_other_columns_as_they_were(sepset):
    whole = columns(sepset("simulate", "U -> A; U -> B", "--rows", 5).stdout)
    part = sepset("simulate", "U [latent]; U -> B; U -> A", "--rows", 5, "--hide", "A").stdout
    assert columns(part) == {"B": whole["B"]}


def test_a_network_keeps_its_order_and_frequencies(sepset, tmp_path):
    (tmp_path / "a.bif").write_text("\ufeff" + NETWORK.format(levels="NA, dry"), encoding="utf-8")
    done = sepset("simulate", "a.bif", "--rows", 10000, "-o", "a.tsv.gz")
    assert "--no-default-missing" in done.stderr
    header, *rows = gzip.decompress((tmp_path / "a.tsv.gz").read_bytes()).decode().splitlines()
    assert header == "wet\train"
    assert set(rows) == {"NA\tyes", "dry\tno"}
    assert rows.count("NA\tyes") == pytest.approx(2000, abs=150)


def test_formulas_stay_text(sepset):
    network = NETWORK.format(levels='"=SUM(1,2)", -5')
    done = sepset("simulate", "-", "--from", "bif", "--rows", 100, stdin=network)
    assert set(columns(done.stdout)["wet"]) == {"'=SUM(1,2)", "-5"}
    assert "apostrophe" in done.stderr
    header = columns(sepset("simulate", '"@a" -> "\'@a"', "--rows", 1).stdout)
    assert set(header) == {"'@a", "''@a"}


def test_a_weight_is_the_coefficient_and_changes_no_other_draw(sepset):
    plain, zero, weighted = (
        columns(sepset("simulate", f"A -> B {weight}; C -> D", "--rows", 50).stdout)
        for weight in ("", "[beta=0]", "[beta=-2.5]")
    )
    assert [plain[name] for name in "ACD"] == [weighted[name] for name in "ACD"]
    for a, error, b in zip(zero["A"], zero["B"], weighted["B"], strict=True):
        assert float(b) == pytest.approx(float(error) - 2.5 * float(a), abs=1e-14)


@pytest.mark.parametrize("graph", ["A -> B -> C", "A -> B -- C", "A -- B <-> C"])
def test_levels_give_categories(sepset, graph):
    draw = ("simulate", graph, "--rows", 5000, "--levels", 3)
    table = columns(sepset(*draw).stdout)
    assert {name: set(cells) for name, cells in table.items()} == {
        name: {"s0", "s1", "s2"} for name in "ABC"
    }
    assert columns(sepset(*draw, "--hide", "B").stdout) == {name: table[name] for name in "AC"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["A <-> B", "--levels", 2, "--hide", "A", "B"], "no column"),
        (["A -- B -- C; P -> B <- Q", "--levels", 2], "use 3 levels or more"),
        (["A -- B -- C -- D -- A", "--levels", 400], "-- edges around 'A' take the model past"),
        (["A -> B <-> C", "--levels", 6000], "edges of 'B' take the model past 50000000"),
        (["A -> B", "--hide", "C"], "unknown node 'C'"),
        (["A -> B", "--hide", "A", "B"], "no column"),
        (["A -> B; B -> C; C -> A"], "cycle"),
        (["bad.bif"], "bad.bif: line 2"),
    ],
)
def test_bad_input_leaves_the_output_alone(sepset, tmp_path, arguments, message):
    (tmp_path / "bad.bif").write_text(NETWORK.format(levels="same, same"))
    (tmp_path / "old.csv").write_text("old")
    assert message in sepset.error("simulate", *arguments, "--rows", 3, "-o", "old.csv")
    assert (tmp_path / "old.csv").read_text() == "old"
