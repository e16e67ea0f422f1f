"""Adjustment from Python: checking a set beside ciflypy, and listing sets beside dagitty.

All times are processor time. Each tool has its graph loaded.
"""

import random
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ciflypy

from bench.harness import ROOT, Bench, header, row

sys.path.append(str(ROOT / "build/python"))

import sepset  # noqa: E402

QUERIES = 20
MOST_SETS = 1000
PEER_SECONDS = 60
BATCH_SECONDS = 0.02

EDGES = "EDGES --> <--, <->, ---\n"
RULES = {
    "ancestors": "SETS Y, X\nSTART <-- AT Y\nOUTPUT ...\n... | <--, --- | next not in X",
    "descendants": "SETS X\nSTART --> AT X\nOUTPUT ...\n... | -->, --- | true",
    "back doors": "SETS X, F, Z\nSTART <-- AT X\nOUTPUT ...\n"
    "-->, <-> | <--, <-> | current in Z\n"
    "... | --> | current not in Z and (current not in X or next not in F)\n"
    "... | ... | current not in Z",
}

Query = tuple[str, str, list[str]]


def seconds_of(call: Callable[[], object]) -> float:
    """The least of three batches, after one call that fills the caches."""
    timer = timeit.Timer(call, timer=time.process_time)
    calls = 1
    while timer.timeit(calls) < BATCH_SECONDS:
        calls *= 2
    return min(timer.repeat(3, calls)) / calls


class Cifly:
    """The criterion as three searches, which stops at the first condition that fails."""

    def __init__(self, graph: sepset.Graph) -> None:
        self.number = {name: i for i, name in enumerate(graph.nodes)}
        self.tables = {
            name: ciflypy.Ruletable(EDGES + text, table_as_string=True)
            for name, text in RULES.items()
        }
        edges: dict[str, list[tuple[int, int]]] = {"-->": [], "<->": [], "---": []}
        self.children: list[set[int]] = [set() for _ in self.number]
        self.neighbours: list[set[int]] = [set() for _ in self.number]
        for start, kind, end in graph.edges:
            a, b = self.number[start], self.number[end]
            edges[{"->": "-->", "--": "---"}.get(kind, kind)].append((a, b))
            if kind == "->":
                self.children[a].add(b)
            elif kind == "--":
                self.neighbours[a].add(b)
                self.neighbours[b].add(a)
        self.graph = ciflypy.Graph(edges, self.tables["ancestors"])

    def is_valid(self, x: int, y: int, given: list[int]) -> bool:
        """Whether the set is valid."""
        before = ciflypy.reach(self.graph, {"Y": [y], "X": [x]}, self.tables["ancestors"])
        if self.neighbours[x] and not self.neighbours[x].isdisjoint(before):
            return False
        firsts = list(self.children[x].intersection(before))
        after = ciflypy.reach(self.graph, {"X": firsts}, self.tables["descendants"])
        if not set(after).isdisjoint(given):
            return False
        sets = {"X": [x], "F": firsts, "Z": given}
        return y not in ciflypy.reach(self.graph, sets, self.tables["back doors"])


def questions(graph: sepset.Graph, count: int) -> list[Query]:
    """An exposure, one of its effects, and in turn its parents or three random nodes."""
    draw, nodes = random.Random(1001), graph.nodes
    found: list[Query] = []
    while len(found) < count:
        x = draw.choice(nodes)
        if not (effects := graph.descendants(x)):
            continue
        y = draw.choice(effects)
        given = draw.sample(nodes, 3) if len(found) % 2 else graph.parents(x)
        found.append((x, y, sorted(set(given) - {x, y})))
    return found


def race_checks(graph: sepset.Graph) -> list[object]:
    """The cells of a row."""
    peer, queries = Cifly(graph), questions(graph, QUERIES)
    number = peer.number
    numbered = [(number[x], number[y], [number[v] for v in given]) for x, y, given in queries]

    def ours() -> list[bool]:
        return [bool(sepset.adjust(graph, x, y, given)) for x, y, given in queries]

    def theirs() -> list[bool]:
        return [peer.is_valid(*query) for query in numbered]

    differing = sum(a != b for a, b in zip(ours(), theirs(), strict=True))
    own, other = seconds_of(ours) / QUERIES, seconds_of(theirs) / QUERIES
    times = [f"{1e6 * own:,.1f}", f"{1e6 * other:,.1f}", f"{other / own:.1f}"]
    return [sum(ours()), *times, differing]


def minimal_sets(graph: sepset.Graph, x: str, y: str) -> list[list[str]]:
    """The first sets, as lists of names."""
    return list(sepset.adjust(graph, x, y, limit=MOST_SETS).sets)


def race_lists(graph: sepset.Graph, x: str, y: str, path: Path) -> list[object]:
    """The cells of a row."""
    sets = minimal_sets(graph, x, y)
    own = seconds_of(partial(minimal_sets, graph, x, y))
    graph.save(path)
    script = Path(__file__).with_suffix(".R")
    command = ["Rscript", str(script), str(path), x, y, str(MOST_SETS)]
    try:
        lines = subprocess.check_output(command, text=True, timeout=PEER_SECONDS).splitlines()
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return [len(sets), f"{1000 * own:,.3f}", f"no answer in {PEER_SECONDS} s", "", ""]
    other, found = float(lines[0]), [sorted(line.split()) for line in lines[1:]]
    # Two lists that are cut short need not start alike.
    agree = (
        sorted(found) == sorted(map(sorted, sets))
        if len(sets) < MOST_SETS
        else len(found) == MOST_SETS and all(sepset.adjust(graph, x, y, z) for z in found)
    )
    times = [f"{1000 * own:,.3f}", f"{1000 * other:,.0f}", f"{other / own:,.0f}"]
    return [len(sets), *times, "yes" if agree else "no"]


def run(bench: Bench) -> None:
    """Print the tables."""
    if bench.chosen(["check"]):
        header("graph", "nodes", "valid", "sepset, µs", "ciflypy, µs", "times as fast", "differing")
        for family in ("dag", "admg", "cpdag"):
            for nodes in (10, 1000, 100_000):
                graph = sepset.random_graph(family.removeprefix("cp"), nodes, 4, seed=1001)
                if family == "cpdag":
                    graph = sepset.essential(graph)
                row(family, f"{nodes:,}", *race_checks(graph))
    if bench.chosen(["list"]):
        header("nodes", "sets", "sepset, ms", "dagitty, ms", "times as fast", "same sets")
        for nodes in (20, 100, 1000, 10_000, 100_000):
            graph = sepset.random_graph("dag", nodes, 4, seed=1001)
            pairs = [query[:2] for query in questions(graph, QUERIES)]
            x, y = max(pairs, key=lambda pair: len(minimal_sets(graph, *pair)))
            row(f"{nodes:,}", *race_lists(graph, x, y, bench.scratch / "g.graph"))
