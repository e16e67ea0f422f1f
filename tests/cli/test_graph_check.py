"""`test DATA --graph GRAPH`."""

import pytest

CHAIN = "A -> B -> C -> D -> E"


def simulate(sepset, graph, seed=1, rows=2000):
    sepset("simulate", graph, "--rows", rows, "--seed", seed, "-o", "d.csv")


def test_true_graphs_are_rejected_at_about_the_level(sepset):
    rejections = 0
    for seed in range(100):
        family = ["dag", "amp", "mvr", "mamp", "mag"][seed % 5]
        graph = sepset("random", "--class", family, "--nodes", 7, "--degree", 2, "--seed", seed)
        simulate(sepset, graph.stdout, seed, rows=300)
        done = sepset("test", "d.csv", "--graph", graph.stdout, "--alpha", 0.2, status=None)
        assert done.returncode in (0, 1), done.stderr
        rejections += done.returncode
    assert 6 <= rejections <= 30


@pytest.mark.parametrize(
    ("truth", "wrong"),
    [("A -> B <- C", "A -> B -> C"), ("A -> B -- C", "pdag { A -> B -- C }"), (CHAIN, "A; B")],
)
def test_wrong_graphs_fail(sepset, truth, wrong):
    simulate(sepset, truth)
    sepset("test", "d.csv", "--graph", truth)
    assert "contradict" in sepset("test", "d.csv", "--graph", wrong, status=1).stdout


def test_lists_single_tests_under_holms_correction(sepset):
    simulate(sepset, CHAIN)
    graph = "A -> B -> C; D -> E"
    check = sepset.json("test", "d.csv", "--graph", graph, status=1)
    tests = check["tests"]
    assert check["implied"] == len(tests) == 7
    assert check["rejected"] == sum(test["rejected"] for test in tests)
    assert [test["log_p"] for test in tests] == sorted(test["log_p"] for test in tests)
    for i, test in enumerate(tests):
        question = [test["x"], test["y"], *(["--given", *test["given"]] if test["given"] else [])]
        sepset("separated", graph, *question)
        assert sepset.json("test", "d.csv", *question)["log_p"] == pytest.approx(test["log_p"])
        holm = min(1, max((7 - j) * tests[j]["p"] for j in range(i + 1)))
        assert test["adjusted_p"] == pytest.approx(holm)
        assert test["rejected"] == (holm <= 0.01)
    short = sepset.json("test", "d.csv", "--graph", graph, "--limit", 2, "--threads", 1, status=1)
    assert short == {**check, "tests": tests[:2]}


def test_latent_nodes_and_inducing_paths_imply_nothing(sepset):
    simulate(sepset, CHAIN)
    for graph in ["U [latent]; A <- U -> B", "A -> B -> C; B <-> C"]:
        assert sepset.json("test", "d.csv", "--graph", graph)["implied"] == 0


def test_counts_what_is_not_testable(sepset):
    rows = "A,B,C\n" + "a,a,a\na,a,b\nb,b,a\nb,b,b\n" * 10
    check = sepset.json("test", "-", "--graph", "A -> B -> C", stdin=rows)
    assert (check["implied"], check["untestable"], check["rejected"]) == (1, 1, 0)
    assert check["tests"][0]["adjusted_p"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["A"], "two columns"),
        (["A", "B", "--graph", CHAIN], "either"),
        (["--graph", "A -> Z"], "Z"),
        (["--graph", CHAIN, "--alpha", 0], "alpha"),
    ],
)
def test_errors(sepset, arguments, cause):
    simulate(sepset, CHAIN, rows=50)
    assert cause in sepset.error("test", "d.csv", *arguments)
