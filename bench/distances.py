"""The adjustment identification distances from Python, beside gadjid, on one thread each."""

import os
import sys
import time
from collections.abc import Callable
from functools import partial

import gadjid
import numpy as np
from scipy import sparse

from bench.harness import ROOT, Bench, header, row

sys.path.append(str(ROOT / "build/python"))

import sepset  # noqa: E402

PEER = {"parent": gadjid.parent_aid, "ancestor": gadjid.ancestor_aid, "optimal": gadjid.oset_aid}
PAIRS = 4000
ALL = list(PEER)
# Nodes, mean degree, and the distances to time: gadjid would take long for the others.
SIZES = [
    (10, 3, ALL),
    (100, 4, ALL),
    (100, 30, ALL),
    (300, 90, ALL[:2]),
    (1000, 2, ALL),
    (1000, 20, ALL[:2]),
    (5000, 4, ALL[:2]),
    (20_000, 1, ALL),
    (100_000, 1, ["ancestor"]),
]


def random_dag(nodes: int, degree: float, draw: np.random.Generator) -> sepset.Graph:
    """A DAG with about this mean degree."""
    order = draw.permutation(nodes)
    pairs = np.unique(np.sort(draw.integers(nodes, size=(int(nodes * degree / 2), 2))), axis=0)
    arrows = [f"{order[a]} -> {order[b]}" for a, b in pairs if a != b]
    return sepset.Graph("dag {" + "; ".join([*map(str, range(nodes)), *arrows]) + "}")


def thinned(dag: sepset.Graph, draw: np.random.Generator) -> sepset.Graph:
    """The DAG less a fifth of its edges."""
    return dag.without_edges([edge for edge in dag.edges if draw.random() < 0.2])


def matrix(graph: sepset.Graph) -> sparse.csr_matrix:
    """As gadjid takes it: 1 for an arrow from row to column, and 2 for a line."""
    cells = np.array(
        [(int(a), int(b), 1 if kind == "->" else 2) for a, kind, b in graph.edges], dtype=int
    ).reshape(-1, 3)
    shape = (len(graph.nodes),) * 2
    return sparse.csr_matrix((cells[:, 2].astype(np.int8), (cells[:, 0], cells[:, 1])), shape)


def theirs(kind: str, truth: sparse.csr_matrix, learned: sparse.csr_matrix) -> int:
    """The number of mistakes by gadjid."""
    return int(PEER[kind](truth, learned, edge_direction="from row to column")[1])


def ours(kind: str, truth: sepset.Graph, learned: sepset.Graph) -> int:
    """The same by sepset."""
    return sepset.aid(truth, learned, kind, threads=1)


def timed(call: Callable[[], int]) -> tuple[int, float]:
    """The answer, and the processor seconds of a call, over a fifth of a second at least."""
    start, calls = time.process_time(), 0
    while True:
        answer, calls = call(), calls + 1
        if (spent := time.process_time() - start) > 0.2:
            return answer, spent / calls


def agreement(seed: int) -> None:
    """Count the distances that differ, among DAGs and CPDAGs, near and far."""
    draw = np.random.default_rng(seed)
    differing = 0
    for i in range(PAIRS):
        nodes = int(draw.integers(2, 150 if i % 40 == 0 else 20))
        truth = random_dag(nodes, draw.uniform(0.5, 6), draw)
        learned = thinned(truth, draw) if i % 3 else random_dag(nodes, draw.uniform(0.5, 6), draw)
        pair = [sepset.essential(g, "dag") if draw.random() < 0.5 else g for g in (truth, learned)]
        matrices = [matrix(graph) for graph in pair]
        differing += sum(ours(kind, *pair) != theirs(kind, *matrices) for kind in PEER)
    header("pairs of graphs", "distances that differ")
    row(PAIRS, differing)


def speed(seed: int) -> None:
    """Time each distance between two independent random graphs."""
    header("nodes", "degree", "graphs", "distance", "sepset", "gadjid", "ratio", "equal")
    draw = np.random.default_rng(seed)
    for nodes, degree, kinds in SIZES:
        dags = [random_dag(nodes, degree, draw) for _ in range(2)]
        for name, pair in ("DAGs", dags), ("CPDAGs", [sepset.essential(g, "dag") for g in dags]):
            matrices = [matrix(graph) for graph in pair]
            for kind in kinds:
                answer, seconds = timed(partial(ours, kind, *pair))
                expected, peer_seconds = timed(partial(theirs, kind, *matrices))
                times = [f"{1000 * s:.3f} ms" for s in (seconds, peer_seconds)]
                ratio = f"{peer_seconds / seconds:.1f}"
                row(nodes, degree, name, kind, *times, ratio, answer == expected)


def run(bench: Bench) -> None:
    """Print the tables."""
    os.environ["RAYON_NUM_THREADS"] = "1"
    parts = {"agreement": agreement, "speed": speed}
    for name in bench.chosen(parts):
        parts[name](bench.first_seed)
