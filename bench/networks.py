"""`--class ug` beside scikit-learn's cross-validated graphical lasso, on Gaussian networks.

Times are processor seconds on one thread: sepset's whole command, and the peer's fit alone.
"""

import itertools
import time
import warnings
from collections.abc import Callable
from statistics import fmean

import numpy
from numpy.random import Generator
from sklearn.covariance import GraphicalLassoCV

from bench.harness import Bench, header, measure, row
from bench.tables import Column, write_table
from bench.trials import seeds, share

Edges = set[tuple[int, int]]
SAMPLES = 5


def scattered(nodes: int, random: Generator, degree: float = 3) -> Edges:
    """Each pair has the same chance."""
    pairs = itertools.combinations(range(nodes), 2)
    return {pair for pair in pairs if random.random() < degree / (nodes - 1)}


def dense(nodes: int, random: Generator) -> Edges:
    """Six edges at a node, as questionnaires have."""
    return scattered(nodes, random, 6)


def hubs(nodes: int, random: Generator) -> Edges:
    """A tree by preferential attachment."""
    ends = [0]
    for v in range(1, nodes):
        ends += [int(random.choice(ends)), v]
    return set(zip(ends[1::2], ends[2::2], strict=True))


def grid(nodes: int, _: Generator) -> Edges:
    """A lattice five nodes wide."""
    return {
        (v, w) for v in range(nodes) for w in (v + 1 if v % 5 < 4 else nodes, v + 5) if w < nodes
    }


CASES: tuple[tuple[Callable[[int, Generator], Edges], int, int], ...] = (
    (scattered, 10, 200),
    (scattered, 20, 100),
    (scattered, 20, 500),
    (scattered, 50, 2000),
    (scattered, 100, 80),
    (scattered, 100, 1000),
    (dense, 20, 300),
    (dense, 20, 2000),
    (hubs, 50, 500),
    (grid, 50, 500),
)


def sample(edges: Edges, nodes: int, rows: int, random: Generator) -> Column:
    """Four in five partial correlations are positive. They differ by a factor of up to three."""
    precision = numpy.zeros((nodes, nodes))
    for a, b in sorted(edges):
        sign = -1 if random.random() < 0.8 else 1
        precision[a, b] = precision[b, a] = sign * random.uniform(1, 3)
    precision -= 1.2 * numpy.linalg.eigvalsh(precision)[0] * numpy.eye(nodes)
    x = random.multivariate_normal(numpy.zeros(nodes), numpy.linalg.inv(precision), rows)
    return numpy.asarray(x / x.std(axis=0))


def f1(found: Edges, truth: Edges) -> float:
    """Of the adjacencies."""
    return 2 * len(found & truth) / (len(found) + len(truth))


def run(bench: Bench) -> None:
    """Print the table."""
    warnings.simplefilter("ignore")
    header("graph", "nodes", "rows", "ug", "graphical lasso", "times as fast")
    for shape, nodes, rows in CASES:
        results = []
        for seed in seeds(bench, SAMPLES):
            random = numpy.random.default_rng(seed)
            truth = shape(nodes, random)
            x = sample(truth, nodes, rows, random)
            table = write_table(
                {f"x{v:03}": x[:, v] for v in range(nodes)}, bench.scratch / "t.csv"
            )
            own = measure("learn", table, "--class", "ug", "--threads", 1)
            found = {(int(e["from"][1:]), int(e["to"][1:])) for e in own.answer["edges"]}
            start = time.process_time()
            precision = GraphicalLassoCV().fit(x).precision_
            seconds = time.process_time() - start
            lasso = {(int(a), int(b)) for a, b in numpy.argwhere(numpy.triu(precision, 1) != 0)}
            results.append((f1(found, truth), f1(lasso, truth), seconds, own.processor))
        ours, theirs, their_time, our_time = map(fmean, zip(*results, strict=True))
        row(shape.__name__, nodes, rows, share(ours), share(theirs), f"{their_time / our_time:.0f}")
