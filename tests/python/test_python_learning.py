"""Learning, testing and fitting."""

import pickle
import signal
import threading
import warnings

import numpy
import pytest

import sepset

TRUTH = sepset.Graph("A -> C; B -> C; C -> D; D -> E")


def test_options_reach_the_library(frame, tmp_path, command):
    frame.to_csv(tmp_path / "data.csv", index=False)
    words = "--class mag --search stable --alpha 0.05 --max-depth 1 --exclude E --bootstrap 5"
    expected = command("learn", tmp_path / "data.csv", *words.split(), "--seed", 4)
    result = sepset.learn(
        frame,
        graph_class="mag",
        search="stable",
        alpha=0.05,
        max_depth=1,
        exclude="E",
        bootstrap=5,
        seed=4,
    )
    assert {**result.json, "run": None} == {**expected, "run": None}
    assert result.json["run"]["alpha"] == 0.05
    with pytest.raises(TypeError, match="alhpa"):
        sepset.learn(frame, alhpa=0.05)


def test_evidence_and_pickling(frame, tmp_path):
    result = pickle.loads(
        pickle.dumps(sepset.learn(frame, test="fisher-z", evidence=True, bootstrap=4))
    )
    assert sepset.equivalent(result.graph, TRUTH)
    evidence = result.evidence.set_index(["from", "to"])
    assert len(evidence) == 10
    assert evidence.type.notna().sum() == 4
    assert evidence.p["A", "B"] == pytest.approx(sepset.test(frame, "A", "B").p)
    assert result.explain("B", "A") == evidence.explanation["A", "B"]
    result.save(tmp_path / "report.html")
    assert result.explain("C", "D")[-20:] in (tmp_path / "report.html").read_text(encoding="utf-8")
    result.save(tmp_path / "result.json")
    assert sepset.Graph.read(tmp_path / "result.json") == result.graph


def test_knowledge_as_an_object_or_a_file(frame, tmp_path):
    knowledge = sepset.Knowledge(
        tiers=[["E"], sepset.Tier(["A", "B"], no_edges_within=True)], required=[("E", "A")]
    )
    assert pickle.loads(pickle.dumps(knowledge)) == knowledge
    path = tmp_path / "knowledge.txt"
    path.write_text("/knowledge\naddtemporal\n1 E\n2* A B\nforbiddirect\nrequiredirect\nE A\n")
    graph = sepset.learn(frame, knowledge=knowledge).graph
    assert ("E", "->", "A") in graph.edges
    assert graph == sepset.learn(frame, knowledge=path).graph


def test_an_oracle_and_a_function_give_the_essential_graph():
    def separation(x, y, given):
        assert threading.current_thread() is threading.main_thread()
        return float(bool(sepset.separated(TRUTH, x, y, given)))

    expected = sepset.essential(TRUTH, "mamp")
    result = sepset.learn_from_test(TRUTH.nodes, separation)
    assert result.graph == expected == sepset.learn_from_oracle(TRUTH).graph
    assert result.json["run"]["search"] == "stable"


def test_faults_of_a_function_propagate():
    with pytest.raises(ZeroDivisionError):
        sepset.learn_from_test(TRUTH.nodes, lambda x, y, given: 1 / 0)
    with pytest.raises(sepset.Error, match="p-value"):
        sepset.learn_from_test(TRUTH.nodes, lambda x, y, given: float("nan"))


def test_a_warning_can_be_made_an_error(frame):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(sepset.SepsetWarning, match="constant"):
            sepset.learn(frame.assign(same=1.0))


def test_ctrl_c_gives_the_unfinished_graph():
    def interrupted(x, y, given):
        signal.raise_signal(signal.SIGINT)

    with pytest.warns(sepset.SepsetWarning, match="unfinished"):
        result = sepset.learn_from_test(TRUTH.nodes, interrupted)
    assert not result.finished
    assert sepset.check(result.graph)


def test_ctrl_c_reaches_a_long_run_that_has_released_the_gil(frame):
    main = threading.get_ident()
    threading.Timer(0.5, signal.pthread_kill, (main, signal.SIGINT)).start()
    with pytest.warns(sepset.SepsetWarning, match="stopped"):
        result = sepset.learn(frame, bootstrap=1_000_000)
    assert result.json["bootstrap"]["replicates"] < 1_000_000


def test_fits_categories_and_mixed_columns(frame):
    signs = frame > 0
    answer = sepset.fit(signs, "A -> C <- B")
    assert (answer.model, answer.df) == ("categorical", 1)
    shares = [line["probabilities"][1] for line in answer.tables[2]["distributions"]]
    assert shares == pytest.approx(list(signs.groupby(["A", "B"]).C.mean()))
    assert pickle.loads(pickle.dumps(answer)) == answer

    answer = sepset.fit(sepset.Data(frame.assign(A=signs.A)), "A -> C")
    means = list(frame.C.groupby(signs.A).mean())
    (arrow,) = (row for row in answer.estimates if row["kind"] == "coefficient")
    assert (answer.model, arrow["estimate"]) == ("mixed", pytest.approx(means[1] - means[0]))


def test_tests_and_fits(frame):
    slope = numpy.polyfit(frame.D, frame.E, 1)[0]
    estimates = sepset.fit(frame, TRUTH).estimates
    (estimate,) = (row["estimate"] for row in estimates if (row["from"], row["to"]) == ("D", "E"))
    assert estimate == pytest.approx(slope)
    assert sepset.test_graph(frame, TRUTH)
    assert not sepset.test_graph(frame, "A -> C; C -> B")


def test_a_score_of_ones_own_gives_the_essential_graph(frame):
    covariance = frame.cov()

    def bic(child, parents):
        assert threading.current_thread() is threading.main_thread()
        family = [child, *parents]
        variance = 1 / numpy.linalg.inv(covariance.loc[family, family])[0, 0]
        return -len(frame) * numpy.log(variance) - 2 * len(parents) * numpy.log(len(frame))

    result = sepset.learn_from_score(frame.columns, bic, graph_class="dag")
    assert result.graph == sepset.essential(TRUTH, "dag")
    with pytest.raises(ZeroDivisionError):
        sepset.learn_from_score(TRUTH.nodes, lambda child, parents: 1 / 0)
    with pytest.raises(sepset.Error, match="finite"):
        sepset.learn_from_score(TRUTH.nodes, lambda child, parents: float("nan"))


def test_the_model_and_the_stages_can_be_chosen(frame):
    run = sepset.learn(frame, model="linear", skip=["thin", "refine"]).json["run"]
    assert (run["model"], run["skip"]) == ("linear", ["thin", "refine"])
    with pytest.raises(sepset.Error, match="leave model= out"):
        sepset.learn(frame, model="categorical")


def test_true_tiers_seldom_draw_objections_and_reversed_ones_do():
    objected = {1: 0, -1: 0}
    for seed in range(30):
        graph = sepset.random_graph("dag", 10, 3, seed=seed)
        table = sepset.simulate(graph, 2000, seed=seed)
        order = sorted(graph.nodes, key=lambda v, graph=graph: len(graph.ancestors(v)))
        for step in objected:
            known = sepset.Knowledge(tiers=[[v] for v in order[::step]])
            result = sepset.learn(table, graph_class="dag", knowledge=known)
            objected[step] += bool(result.json["objections"])
    assert objected[1] <= 4
    assert objected[-1] >= 26
