"""Counting and drawing the members of a class, from Python, in processor time."""

import itertools
import math
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import cliquepicking
import numpy as np

from bench.harness import ROOT, Bench, header, row

sys.path.append(str(ROOT / "build/python"))

import sepset  # noqa: E402

Pairs = list[tuple[int, int]]
DRAWS = 100
GRAPHS = 10


def overlaps(parts: list[set[int]]) -> Pairs:
    """The pairs of these sets that meet."""
    pairs = itertools.combinations(range(len(parts)), 2)
    return [(a, b) for a, b in pairs if not parts[a].isdisjoint(parts[b])]


def subtrees(nodes: int, size: int, draw: np.random.Generator) -> Pairs:
    """A chordal graph, from subtrees of this mean size in a random tree."""
    tree: list[list[int]] = [[] for _ in range(nodes)]
    for v in range(1, nodes):
        tree[v].append(above := int(draw.integers(v)))
        tree[above].append(v)
    parts = []
    for _ in range(nodes):
        part: set[int] = set()
        border = [int(draw.integers(nodes))]
        for _ in range(draw.integers(1, 2 * size)):
            part.add(v := border.pop(draw.integers(len(border))))
            border += [w for w in tree[v] if w not in part]
        parts.append(part)
    return overlaps(parts)


def intervals(nodes: int, draw: np.random.Generator) -> Pairs:
    """A dense chordal graph, from random intervals."""
    ends = np.sort(draw.permutation(2 * nodes).reshape(nodes, 2))
    return overlaps([set(range(low, high + 1)) for low, high in ends])


def cpdags(draw: np.random.Generator) -> Iterator[tuple[str, Pairs, Pairs]]:
    """Names, undirected edges and arrows."""
    yield "complete less an edge", list(itertools.combinations(range(20), 2))[1:], []
    for nodes in (100, 1000, 4000):
        yield "subtrees", subtrees(nodes, int(math.log2(nodes)), draw), []
    for nodes in (100, 500):
        yield "intervals", intervals(nodes, draw), []
    yield "tree", [(v, int(draw.integers(v))) for v in range(1, 2000)], []
    dag = sepset.random_graph(
        nodes=10_000, graph_class="dag", degree=3, seed=int(draw.integers(99))
    )
    edges = [(int(a[1:]), kind, int(b[1:])) for a, kind, b in sepset.essential(dag).edges]
    lines, arrows = ([(a, b) for a, k, b in edges if k == kind] for kind in ("--", "->"))
    yield "of a random DAG", lines, arrows


def seconds(call: Callable[..., object], make: Callable[[], object]) -> float:
    """The least time of a call, without that of making its input."""
    times: list[float] = []
    while sum(times) < 0.1 and len(times) < 10:
        given, start = make(), time.process_time()
        call(given)
        times.append(time.process_time() - start)
    return min(times)


def our_draws(graph: sepset.Graph) -> list[object]:
    """With the work before the first."""
    return list(sepset.members(graph, sample=DRAWS))


def their_draws(pairs: Pairs) -> list[object]:
    """The same by cliquepicking."""
    sampler = cliquepicking.MecSampler(pairs)
    return [sampler.sample_dag() for _ in range(DRAWS)]


def dags(seed: int) -> None:
    """Beside cliquepicking. The first count of a graph also checks it; no count is kept."""
    header("CPDAG", "nodes", "edges", "count", "again", "peer", f"{DRAWS} draws", "peer")
    for name, lines, arrows in cpdags(np.random.default_rng(seed)):
        text = [f"{a} -- {b}" for a, b in lines] + [f"{a} -> {b}" for a, b in arrows]
        ours = partial(sepset.Graph, "pdag {" + "; ".join(text) + "}")
        theirs = (lines + [(b, a) for a, b in lines] + arrows).copy
        checked = ours()
        if sepset.count_members(checked) != cliquepicking.mec_size(theirs()):
            raise RuntimeError(f"the counts differ: {name}")
        times = [
            seconds(sepset.count_members, ours),
            seconds(sepset.count_members, itertools.repeat(checked).__next__),
            seconds(cliquepicking.mec_size, theirs),
            seconds(our_draws, ours),
            seconds(their_draws, theirs),
        ]
        row(
            name,
            len(checked.nodes),
            len(text),
            *(f"{1000 * t:.{3 if t < 1e-3 else 1}f} ms" for t in times),
        )


def others(seed: int) -> None:
    """How many random graphs of the other classes are counted, and the longest wait."""
    header("class", "nodes", "degree", f"counted of {GRAPHS}", "longest answer or refusal")
    for family, (nodes, degree) in itertools.product(
        ("amp", "mvr", "mamp", "mag"), ((30, 4), (50, 3))
    ):
        counted, longest = 0, 0.0
        for i in range(GRAPHS):
            graph = sepset.random_graph(
                nodes=nodes, graph_class=family, degree=degree, seed=seed + i
            )
            start = time.process_time()
            try:
                counted += sepset.count_members(graph, family, selection=family == "mag") > 0
            except sepset.Error as error:
                if "too hard" not in str(error):
                    raise
            longest = max(longest, time.process_time() - start)
        row(family, nodes, degree, counted, f"{longest:.2f} s")


def run(bench: Bench) -> None:
    """Print the tables."""
    parts = {"dags": dags, "others": others}
    for name in bench.chosen(parts):
        parts[name](bench.first_seed)
