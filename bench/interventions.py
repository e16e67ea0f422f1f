"""Small experiments on random linear Gaussian DAGs, beside the package gies."""

import time
from collections import defaultdict
from statistics import fmean

import gies
import numpy
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from bench.harness import Bench, header, measure, row
from bench.trials import seeds

Matrix = NDArray[numpy.float64]

# Nodes, regimes with one target each, rows of each regime, and the mean and deviation of a target.
SETTINGS = {
    "tiny": (10, 5, 20, (2, 0.2)),
    "small": (10, 3, 100, (2, 0.2)),
    "centred": (10, 3, 100, (0, 1)),
    "wider": (20, 10, 50, (2, 1)),
    "many": (20, 20, 10, (2, 1)),
}
DEGREE = 2.5


def random_weights(nodes: int, random: numpy.random.Generator) -> tuple[Matrix, list[int]]:
    """The slopes of a DAG, by parent and child, and an order of its nodes."""
    edges = numpy.triu(random.random((nodes, nodes)) < DEGREE / (nodes - 1), 1)
    slopes = edges * random.uniform(0.3, 1, edges.shape) * random.choice([-1, 1], edges.shape)
    place = random.permutation(nodes)
    return slopes[numpy.ix_(place, place)], numpy.argsort(place).tolist()


def draw(name: str, seed: int) -> tuple[Matrix, list[list[int]], list[Matrix]]:
    """The true DAG, and the targets and the rows of each regime. The first has no target."""
    nodes, regimes, rows, (mean, deviation) = SETTINGS[name]
    random = numpy.random.default_rng(seed)
    slopes, order = random_weights(nodes, random)
    noise = random.uniform(0.7, 1.3, nodes)
    family = [[], *([int(v)] for v in random.choice(nodes, regimes, replace=False))]
    tables = []
    for targets in family:
        table = random.normal(size=(rows, nodes))
        for v in order:
            own = table[:, v]
            table[:, v] = (
                mean + deviation * own if v in targets else table @ slopes[:, v] + noise[v] * own
            )
        tables.append(table)
    return (slopes != 0).astype(float), family, tables


def by_sepset(
    bench: Bench, tables: list[Matrix], family: list[list[int]], *options: str
) -> tuple[Matrix, float]:
    """A graph as gies writes it, with -1 both ways for `<->`, and the processor seconds."""
    nodes = tables[0].shape[1]
    path = bench.scratch / "experiment.csv"
    cells = numpy.vstack([numpy.insert(table, 0, i, axis=1) for i, table in enumerate(tables)])
    names = ",".join(["regime", *(f"X{v}" for v in range(nodes))])
    numpy.savetxt(path, cells, "%.8g", ",", header=names, comments="")
    targets = [f"{i}=X{v}" for i, own in enumerate(family) for v in own]
    declared = ["--target", *targets] if targets else []
    cost = measure("learn", path, "--threads", 1, "--regime", "regime", *declared, *options)
    graph = numpy.zeros((nodes, nodes))
    for edge in cost.answer["edges"]:
        a, b = int(edge["from"][1:]), int(edge["to"][1:])
        graph[a, b], graph[b, a] = {"->": (1, 0), "--": (1, 1), "<->": (-1, -1)}[edge["type"]]
    return graph, cost.processor


def by_gies(tables: list[Matrix], family: list[list[int]]) -> tuple[Matrix, float]:
    """With its defaults."""
    with threadpool_limits(1):
        start = time.process_time()
        return gies.fit_bic(tables, family)[0], time.process_time() - start


def f1(true: NDArray[numpy.bool_], found: NDArray[numpy.bool_]) -> float:
    """Of two sets, each as a mask."""
    total = true.sum() + found.sum()
    return float(2 * (true & found).sum() / total) if total else 1.0


def scores(truth: Matrix, graph: Matrix) -> tuple[float, float, float]:
    """The pairs whose edge differs, and the F1 of adjacencies and of arrows."""
    differs = truth != graph
    return (
        float((differs | differs.T).sum() / 2),
        f1((truth != 0) | (truth.T != 0), (graph != 0) | (graph.T != 0)),
        f1((truth == 1) & (truth.T == 0), (graph == 1) & (graph.T == 0)),
    )


def run(bench: Bench) -> None:
    """Print the table. The truth is the interventional essential graph, as gies computes it."""
    header("part", "learner", "wrong pairs", "adjacency F1", "arrow F1", "seconds")
    for name in bench.chosen(SETTINGS):
        results = defaultdict(list)
        for seed in seeds(bench, 20):
            dag, family, tables = draw(name, seed)
            truth = gies.utils.replace_unprotected(dag, family)
            for learner, (graph, seconds) in {
                "default": by_sepset(bench, tables, family),
                "--class dag": by_sepset(bench, tables, family, "--class", "dag"),
                "no --target": by_sepset(bench, tables, []),
                "gies": by_gies(tables, family),
            }.items():
                results[learner].append((*scores(truth, graph), seconds))
        for learner, trials in results.items():
            row(name, learner, *(f"{fmean(column):.2f}" for column in zip(*trials, strict=True)))
