"""Separation queries on a loaded graph, beside ciflypy's search of a preprocessed graph."""

import json
import random
import time
from pathlib import Path

import ciflypy

from bench.harness import Bench, Json, driver, header, row, sepset

NODES = 100_000
QUERIES = 20
REPEATS = 3
WALKS = {
    "dag": "EDGES --> <--\n{}\n--> | <-- | current in Z\n... | ... | current not in Z",
    "admg": "EDGES --> <--, <->\n{}\n-->, <-> | <--, <-> | current in Z\n"
    "... | ... | current not in Z",
}

Answers = list[tuple[bool, float, float]]


def ours(graph: Path, queries: list[list[int]]) -> Answers:
    """Each verdict, with the seconds of the query and of a search that never stops early."""
    path = graph.with_suffix(".queries")
    path.write_text("".join(" ".join(map(str, query)) + "\n" for query in queries))
    lines = driver("separation_queries", graph, path).splitlines()
    return [(a == "1", float(b), float(c)) for a, b, c in map(str.split, lines)]


def theirs(graph: Json, family: str, queries: list[list[int]]) -> tuple[list[bool], float]:
    """The verdicts, and the least total time of the calls to reach."""
    text = WALKS[family].format("SETS X, Z\nSTART <-- AT X\nOUTPUT ...\n")
    table = ciflypy.Ruletable(text, table_as_string=True)
    number = {name: i for i, name in enumerate(graph["nodes"])}
    edges: dict[str, list[tuple[int, int]]] = {}
    for edge in graph["edges"]:
        kind = "-->" if edge["type"] == "->" else edge["type"]
        edges.setdefault(kind, []).append((number[edge["from"]], number[edge["to"]]))
    loaded = ciflypy.Graph(edges, table)
    sets = [ciflypy.Sets({"X": [x], "Z": given}, table) for x, _, *given in queries]
    totals = []
    for _ in range(REPEATS):
        verdicts, total = [], 0.0
        for query, prepared in zip(queries, sets, strict=True):
            start = time.process_time()
            reached = ciflypy.reach(loaded, prepared, table)
            total += time.process_time() - start
            verdicts.append(query[1] not in reached)
        totals.append(total)
    return verdicts, min(totals)


def run(bench: Bench) -> None:
    """Print the table."""
    header("class", "given", "separated", "sepset", "sepset, whole search", "ciflypy", "differing")
    for family in bench.chosen(WALKS):
        path = bench.scratch / f"{family}.json"
        sepset("random", "--class", family, "--nodes", NODES, "--degree", 4, "-o", path)
        graph = json.loads(path.read_text())
        for size in (10, 10_000):
            draw = random.Random(size)
            queries = [draw.sample(range(NODES), size + 2) for _ in range(QUERIES)]
            runs = [ours(path, queries) for _ in range(REPEATS)]
            verdicts, seconds = theirs(graph, family, queries)
            totals = [min(sum(answer[i] for answer in run) for run in runs) for i in (1, 2)]
            times = [f"{1000 * total / QUERIES:.3f} ms" for total in (*totals, seconds)]
            differing = sum(a[0] != b for a, b in zip(runs[0], verdicts, strict=True))
            row(family, size, f"{sum(verdicts)} of {QUERIES}", *times, differing)
