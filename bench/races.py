"""The learners beside their peers, on the same files in the same run."""

import time
from pathlib import Path
from statistics import fmean, geometric_mean

import flopsearch
import numpy
import pandas
from threadpoolctl import threadpool_limits

from bench.bnlearn import bnlearn
from bench.experiment import NETWORKS
from bench.harness import Bench, Json, header, least_seconds, measure, measure_with_memory, row
from bench.trials import (
    DEFAULT,
    LIMIT,
    Learner,
    Trial,
    f1s,
    kept_run,
    random_models,
    score,
    trial,
)

PC_ROWS = {"alarm": 50_000, "insurance": 50_000, "barley": 50_000}
PC_STABLE = ("--class", "dag", "--search", "stable", "--threads", 1)
REPEATS = 5
FLOP_GRAPHS = ((30, 3, 8), (50, 4, 6), (50, 8, 3), (100, 4, 4), (200, 3, 2), (200, 10, 1))
LARGE_LIMIT = 3600  # seconds for tabu


def quickest(method: str, table: Path) -> tuple[float, Json | None]:
    """bnlearn's least seconds from file to graph, and its graph. A run that is stopped counts as
    the limit, and a long one is not repeated."""
    times: list[float] = []
    while len(times) < REPEATS and sum(times) < LIMIT / 10:
        peer = bnlearn(method, table, LIMIT)
        times.append(peer.reading + peer.learning if peer else LIMIT)
    return min(times), peer.graph if peer else None


def adjacencies(graph: Json) -> set[frozenset[str]]:
    """The adjacent pairs."""
    return {frozenset((edge["from"], edge["to"])) for edge in graph["edges"]}


def pc(bench: Bench) -> None:
    """PC-stable with the test mi at 0.05, beside bnlearn"""
    header("network", "rows", "sepset", "bnlearn", "ratio", "differing adjacencies")
    ratios = []
    for name, rows in PC_ROWS.items():
        table = bench.sample(bench.network(name), rows)
        ours = measure("learn", table, *PC_STABLE, "--test", "mi", "--alpha", 0.05, repeats=REPEATS)
        theirs, graph = quickest("pc.stable", table)
        ratios.append(theirs / ours.processor)
        differing = (
            len(adjacencies(ours.answer) ^ adjacencies(graph)) if graph else "bnlearn was stopped"
        )
        row(
            name, rows, f"{ours.processor:.3f} s", f"{theirs:.2f} s", f"{ratios[-1]:.0f}", differing
        )
    row("geometric mean", "", "", "", f"{geometric_mean(ratios):.0f}", "")


def correlation(bench: Bench) -> None:
    """Gaussian PC-stable at 0.01 on 1000 variables and 2000 rows, beside read_csv and corrcoef"""
    model, seed = random_models(bench, "dag", 1000, 2, 1)[0]
    table = bench.sample(model, 2000, seed)
    ours = measure("learn", table, *PC_STABLE, "--alpha", 0.01, repeats=REPEATS).wall
    with threadpool_limits(1):
        theirs = least_seconds(lambda: numpy.corrcoef(pandas.read_csv(table), rowvar=False))
    header("sepset", "pandas and numpy", "ratio of times")
    row(f"{ours:.3f} s", f"{theirs:.3f} s", f"{ours / theirs:.2f}")


def seven(bench: Bench) -> None:
    """The default on seven networks at 5000 rows, beside tabu with BIC"""
    race_tabu({name: bench.sample(bench.network(name), 5000) for name in NETWORKS})


def categories(bench: Bench) -> None:
    """The default on random networks of degree 3 at 5000 rows, beside tabu with BIC"""
    tables = {}
    for nodes in (15, 30, 60, 120):
        model, seed = random_models(bench, "dag", nodes, 3, 1)[0]
        for levels in (2, 3, 4):
            name = f"{nodes} nodes, {levels} levels"
            tables[name] = bench.sample(model, 5000, seed, "--levels", levels)
    race_tabu(tables)


def race_tabu(tables: dict[str, Path]) -> None:
    """Print the processor times on each table, and on all."""
    header("network", "sepset", "tabu", "ratio of times")
    times = {}
    for name, table in tables.items():
        ours = measure("learn", table, "--threads", 1, repeats=REPEATS).processor
        times[name] = ours, quickest("tabu-bic", table)[0]
    times["total"] = sum(pair[0] for pair in times.values()), sum(t[1] for t in times.values())
    for name, (ours, theirs) in times.items():
        row(name, f"{ours:.3f} s", f"{theirs:.3f} s", f"{ours / theirs:.2f}")


def flop_trial(bench: Bench, truth: Path, table: Path, restarts: int) -> Trial:
    """FLOP with the usual penalty of 2. Its time leaves out the reading."""
    frame = pandas.read_csv(table)
    values = numpy.ascontiguousarray(frame)
    start = time.process_time()
    marks = flopsearch.flop(values, 2.0, restarts=restarts)
    seconds = time.process_time() - start
    names = list(frame.columns)
    edges = [
        {"from": names[a], "to": names[b], "type": "->" if marks[a, b] == 1 else "--"}
        for a, b in zip(*numpy.nonzero(marks), strict=True)
        if marks[a, b] == 1 or a < b
    ]
    return score(bench, truth, {"kind": "pdag", "nodes": names, "edges": edges}, seconds)


def flop(bench: Bench) -> None:
    """Gaussian DAGs and 1000 rows, beside flopsearch with ten restarts"""
    learners = (DEFAULT, Learner("--class dag", ("--class", "dag")))
    names = [title for each in learners for title in (each.name, "ratio of times")]
    header("variables", "degree", "flopsearch, F1", "seconds", *names)
    ratios: dict[Learner, list[float]] = {each: [] for each in learners}
    for nodes, degree, count in FLOP_GRAPHS:
        models = random_models(bench, "dag", nodes, degree, count)
        cases = [(model, bench.sample(model, 1000, seed)) for model, seed in models]
        theirs = [flop_trial(bench, *case, 10) for case in cases]
        seconds = fmean(each.seconds for each in theirs)
        cells = []
        for learner in learners:
            ours = [each for case in cases if (each := trial(bench, learner, *case))]
            ratios[learner].append(fmean(each.seconds for each in ours) / seconds)
            cells += [f1s(ours), f"{ratios[learner][-1]:.2f}"]
        row(nodes, degree, f1s(theirs), f"{seconds:.2f}", *cells)
    means = [cell for each in learners for cell in ("", f"{geometric_mean(ratios[each]):.2f}")]
    row("geometric mean", "", "", "", *means)


def large(bench: Bench) -> None:
    """The default on large networks at 5000 rows and every core, beside tabu with BIC"""
    header("network", "variables", "sepset, F1", "time", "memory", "tabu, F1", "time")
    for name in ("pigs", "link", "munin"):
        truth = bench.network(name)
        table = bench.sample(truth, 5000)
        ours, megabytes = measure_with_memory("learn", table)
        cells = [f1s([score(bench, truth, ours.answer, ours.wall)]), f"{ours.wall:.1f} s"]
        cells.append(f"{megabytes:.0f} MB")
        if peer := kept_run(bench, "tabu-bic", table, LARGE_LIMIT):
            theirs = score(bench, truth, peer.graph, peer.reading + peer.learning)
            cells += [f1s([theirs]), f"{theirs.seconds:.0f} s"]
        else:
            cells += ["stopped", f"{LARGE_LIMIT} s"]
        row(name, len(ours.answer["nodes"]), *cells)
