"""How often an adjacency or an arrowhead of the learned graph is true, by its bootstrap support.

An arrowhead is true if the essential graph of the truth has it. Its support is the share of all
replicates that have it, as in the summary of `learn`.
"""

import json
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

from bench.harness import Bench, Json, header, row, sepset
from bench.kinds import Case, cases
from bench.trials import random_models

REPLICATES = 20
SAMPLES = 12
BOUNDS = (0.5, 0.7, 0.9)
Marks = dict[tuple[str, str], float]


def simulated(bench: Bench, family: str, rows: int, *options: object) -> list[Case]:
    """Tables from graphs of 20 nodes and degree 3."""
    models = random_models(bench, family, 20, 3, SAMPLES)
    return [(model, bench.sample(model, rows, seed, *options)) for model, seed in models]


def kinds(bench: Bench) -> Iterator[tuple[str, list[Case]]]:
    """The tables of each kind."""
    yield "Gaussian DAG, 100 rows", simulated(bench, "dag", 100)
    yield "Gaussian chain graph, 300 rows", simulated(bench, "mamp", 300)
    yield "categories, 500 rows", simulated(bench, "dag", 500, "--levels", 3)
    yield "five-point items, 1000 rows", cases(bench, "likert", SAMPLES // 2)
    yield "numbers and words, 2000 rows", cases(bench, "with-labels", SAMPLES // 2)


def adjacencies(graph: Json) -> Marks:
    """The support of each adjacent pair."""
    ends = ((edge["from"], edge["to"], edge.get("support", 1)) for edge in graph["edges"])
    return {(min(a, b), max(a, b)): support for a, b, support in ends}


def arrowheads(graph: Json) -> Marks:
    """The support of each arrowhead, by the far end of its edge and its own."""
    marks = {}
    for edge in graph["edges"]:
        types = edge.get("type_support", {})
        if edge["type"].endswith(">"):
            marks[edge["from"], edge["to"]] = sum(s for t, s in types.items() if t.endswith(">"))
        if edge["type"].startswith("<"):
            marks[edge["to"], edge["from"]] = sum(s for t, s in types.items() if t.startswith("<"))
    return marks


def graphs(truth: Path, table: Path) -> tuple[Json, Json]:
    """The true essential graph and the learned one."""
    return (
        json.loads(sepset("essential", truth, "--class", "mamp", "--json")),
        json.loads(sepset("learn", table, "--bootstrap", REPLICATES, "--json")),
    )


def run(bench: Bench) -> None:
    """Print the table."""
    header("table", "true", "below 50%", "50% to 69%", "70% to 89%", "90% or more")
    for name, tables in kinds(bench):
        pairs = [graphs(*case) for case in tables]
        for marks_of in (adjacencies, arrowheads):
            verdicts: list[list[bool]] = [[] for _ in range(len(BOUNDS) + 1)]
            for truth, learned in pairs:
                true = marks_of(truth)
                for mark, support in marks_of(learned).items():
                    verdicts[bisect_right(BOUNDS, support + 1e-9)].append(mark in true)
            row(name, marks_of.__name__, *(f"{sum(each)} of {len(each)}" for each in verdicts))
