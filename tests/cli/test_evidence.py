"""learn --bootstrap, --evidence and --explain."""

import shlex

import pytest


@pytest.fixture
def data(sepset):
    sepset("simulate", "A -> C; B -> C; C -> D; E", "--rows", 500, "-o", "it's.csv")
    return "it's.csv"


def test_a_plain_run_weighs_nothing(sepset, data):
    learned = sepset.json("learn", data)
    assert "pairs" not in learned
    assert all(set(edge) == {"from", "to", "type", "correlation"} for edge in learned["edges"])


def test_support_is_the_same_on_any_threads_and_leaves_the_graph_legal(sepset, data):
    command = ["learn", data, "--search", "stable", "--alpha", 0.2, "--bootstrap", 30]
    one, three = (sepset.json(*command, "--threads", n) for n in (1, 3))
    assert {**one, "run": None} == {**three, "run": None}
    assert one["pairs"]
    for entry in one["edges"] + one["pairs"]:
        assert sum(entry["type_support"].values()) == pytest.approx(entry["support"])
    sepset("equivalent", sepset(*command).stdout, sepset(*command[:-2]).stdout)


@pytest.mark.parametrize("search", ["order", "stable", "paper"])
def test_each_p_value_is_that_of_the_test_command(sepset, data, search):
    learned = sepset.json("learn", data, "--search", search, "--evidence")
    assert len(learned["edges"]) + len(learned["pairs"]) == 10
    tests = [(pair["x"], pair["y"], pair) for pair in learned["pairs"]]
    if search != "order":
        tests += [(edge["from"], edge["to"], edge["strength"]) for edge in learned["edges"]]
    for x, y, entry in tests:
        alone = sepset.json("test", data, x, y, "--given", *entry["given"])
        assert entry["log_p"] == pytest.approx(alone["log_p"])


def test_explanations(sepset, data):
    def explain(*arguments):
        return sepset("learn", data, "--class", "dag", "--explain", *arguments).stdout

    assert "appears between A and B when C is held fixed" in explain("C", "A")
    assert "independent with C held fixed" in explain("A", "D")
    assert "penalty dropped the edge" in explain("C", "D", "--penalty", 1000)
    (sepset.folder / "k.txt").write_text("/knowledge\nforbiddirect\nC D\nD C\n")
    assert "knowledge forbids" in explain("C", "D", "--knowledge", "k.txt")


def test_the_run_records_its_command_and_warnings(sepset, data):
    arguments = ["learn", data, "--hide", "a b", "--json"]
    run = sepset.json(*arguments[:-1])["run"]
    assert shlex.split(run["command"]) == ["sepset", *arguments]
    assert run["warnings"] == ["--hide has no effect without --oracle"]


def test_a_covariance_file_is_resampled_as_gaussian(sepset):
    (sepset.folder / "s.cov.txt").write_text("200\nA B C\n1\n0.6 1\n0.36 0.6 1\n")
    done = sepset("learn", "s.cov.txt", "--bootstrap", 5)
    assert "Gaussian samples" in done.stderr
    assert done.stdout.count('support="1"') == 2


def test_errors(sepset, data):
    assert "no rows to resample" in sepset.error("learn", "--oracle", "A -> B", "--bootstrap", 5)
    assert "two nodes" in sepset.error("learn", data, "--explain", "A")
    assert "two different" in sepset.error("learn", data, "--explain", "A", "A")
    assert "'Z'" in sepset.error("learn", data, "--explain", "A", "Z")


def test_a_report_holds_all_the_evidence(sepset, data):
    learned = sepset.json("learn", data, "-o", "report.html")
    assert len(learned["edges"]) + len(learned["pairs"]) == 10
    assert "A and D have no edge" in (sepset.folder / "report.html").read_text()
