"""Each Python and R function at an ordinary size, and at ten times the rows, columns and so on.

A time is the least of several batches, in processor time on one thread. A graph keeps the check of
its legality from the first call; growth.py times whole commands, on more kinds of graph.
"""

import math
import pickle
import signal
import sys
import time
import timeit
import warnings
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import pandas

from bench.growth import MOST_SECONDS, draw
from bench.harness import ROOT, Bench, header, row
from bench.r import in_r

sys.path.append(str(ROOT / "build/python"))

import sepset  # noqa: E402

BATCH_SECONDS = 0.02
BATCHES = 7
MOST_ITEMS = 100
SMALL_NODES = 5
# Nodes and degree of a DAG. The first line is the ordinary size.
GRAPHS = {"300 nodes of degree 3": (300, 3), "nodes": (3000, 3), "density": (300, 30)}
# Columns, degree, rows and levels.
NUMBERS = {
    "30 numbers of degree 2, 2000 rows": (30, 2, 2000, 0),
    "rows": (30, 2, 20_000, 0),
    "columns": (300, 2, 2000, 0),
    "density": (30, 20, 2000, 0),
}
CATEGORIES = {
    "30 binary categories of degree 1, 2000 rows": (30, 1, 2000, 2),
    "rows": (30, 1, 20_000, 2),
    "columns": (300, 1, 2000, 2),
    "density": (30, 10, 2000, 2),
    "levels": (30, 1, 2000, 20),
}

Call = Callable[[], object]
Times = dict[str, float]  # infinite past the limit, and NaN for a refusal


def seconds_per_call(call: Call, most_seconds: float = 0) -> float:
    """The least of several batches, after one call that fills the caches and may be stopped."""
    timer = timeit.Timer(call, timer=time.process_time)
    signal.setitimer(signal.ITIMER_PROF, most_seconds)
    try:
        first = timer.timeit(1)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    if most_seconds and first > BATCHES * BATCH_SECONDS:
        return first
    calls = 1
    while timer.timeit(calls) < BATCH_SECONDS:
        calls *= 2
    return min(timer.repeat(BATCHES, calls)) / calls


def graph_calls(
    graph: sepset.Graph, small: sepset.Graph, most: int | None = None
) -> dict[str, Call]:
    """The calls on a DAG, as in api_calls.cpp and r.R. Lists end after `most` items."""
    a, b, c, *_ = names = graph.nodes
    x, _, y = graph.edges[0]
    text, degree = str(graph), 2 * len(graph.edges) / len(names)

    def start(items: Iterable[object]) -> list[object]:
        return list(islice(items, most))

    return {
        "Graph": lambda: sepset.Graph(text),
        "Graph.parents": lambda: graph.parents(b),
        "Graph.ancestors": lambda: graph.ancestors(b),
        "Graph.subgraph": lambda: graph.subgraph(names[: len(names) // 2]),
        "Graph.with_edges": lambda: graph.with_edges([(a, "->", "new")]),
        "check": lambda: bool(sepset.check(graph)),
        "separated": lambda: bool(sepset.separated(graph, a, b, c)),
        "separator": lambda: bool(sepset.separator(graph, a, b)),
        "essential": lambda: sepset.essential(graph),
        "project": lambda: sepset.project(graph, "admg", hide=a),
        "equivalent": lambda: bool(sepset.equivalent(graph, graph)),
        "implies": lambda: bool(sepset.implies(graph, graph)),
        "compare": lambda: sepset.compare(graph, graph, threads=1).shd,
        "aid": lambda: sepset.aid(graph, graph, "ancestor", threads=1),
        "count_members": lambda: sepset.count_members(graph),
        "members": lambda: list(sepset.members(graph, limit=MOST_ITEMS)),
        "independences": lambda: start(sepset.independences(graph)),
        "heads": lambda: start(sepset.heads(graph)),
        "sets": lambda: start(sepset.sets(graph)),
        "imset": lambda: sepset.imset(small).defines_model,
        "adjust": lambda: bool(sepset.adjust(graph, x, y, kind="optimal")),
        "adjustment_sets": lambda: list(sepset.adjustment_sets(graph, x, y, limit=MOST_ITEMS)),
        "identify": lambda: bool(sepset.identify(graph, x, y)),
        "random_graph": lambda: sepset.random_graph("dag", len(names), degree),
    }


def exchange_calls(graph: sepset.Graph) -> dict[str, Call]:
    """The calls that hand a graph to Python and back."""
    edges, network = graph.edges, graph.to_networkx()
    matrix = graph.to_matrix("bnlearn-amat")
    return {
        "Graph of edges": lambda: sepset.Graph(edges).edges,
        "Graph.to_text": graph.to_text,
        "Graph.to_json": graph.to_json,
        "Graph.to_matrix": lambda: graph.to_matrix("bnlearn-amat"),
        "Graph.from_matrix": lambda: sepset.Graph.from_matrix(matrix, "bnlearn-amat"),
        "Graph.to_networkx": graph.to_networkx,
        "Graph.from_networkx": lambda: sepset.Graph.from_networkx(network),
        "pickle": lambda: pickle.loads(pickle.dumps(graph)),
    }


def data_calls(
    source: Any, data: Any, graph: sepset.Graph, rows: int, levels: int | None = None
) -> dict[str, Call]:
    """The calls on a sample of a DAG. `Data` loads `source`, and the others take `data`."""
    a, b, c, *_ = graph.nodes
    x, _, y = graph.edges[0]
    return {
        "simulate": lambda: sepset.simulate(graph, rows, levels=levels),
        "Data": lambda: sepset.Data(source, threads=1),
        "test": lambda: sepset.test(data, a, b, c, threads=1).p,
        "test_graph": lambda: bool(sepset.test_graph(data, graph, threads=1)),
        "fit": lambda: sepset.fit(data, graph, threads=1).p,
        "effect": lambda: bool(sepset.effect(data, graph, x, y, threads=1)),
        "learn": lambda: sepset.learn(data, threads=1).graph,
    }


def oracle_calls(graph: sepset.Graph) -> dict[str, Call]:
    """The calls that learn without data. The functions find no dependence."""
    return {
        "learn_from_oracle": lambda: sepset.learn_from_oracle(graph, threads=1).graph,
        "learn_from_test": lambda: sepset.learn_from_test(graph.nodes, lambda *_: 1, threads=1),
        "learn_from_score": lambda: sepset.learn_from_score(
            graph.nodes, lambda _, parents: -len(parents), threads=1
        ),
    }


def stop(*_: object) -> None:
    """End a call that is past the limit."""
    raise TimeoutError


def python_times(graph_file: Path, table: Path | None, levels: int) -> Times:
    """Of the functions on graphs, or else of those that learn or take a data frame."""
    graph = sepset.Graph.read(graph_file)
    if table is None:
        small = sepset.random_graph("dag", SMALL_NODES, 2)
        calls = graph_calls(graph, small, MOST_ITEMS) | exchange_calls(graph)
    else:
        frame = pandas.read_csv(table, dtype="category" if levels else None)
        calls = data_calls(frame, frame, graph, len(frame), levels or None)
        calls["learn with evidence"] = lambda: (
            sepset.learn(frame, threads=1, evidence=True).evidence
        )
        calls |= {} if levels else oracle_calls(graph)
    signal.signal(signal.SIGPROF, stop)
    times = {}
    for name, call in calls.items():
        try:
            times[name] = seconds_per_call(call, MOST_SECONDS)
        except TimeoutError:
            times[name] = math.inf
        except sepset.Error:
            times[name] = math.nan
    return times


def r_times(graph_file: Path, table: Path | None, levels: int) -> Times:
    """The same in R."""
    inputs = () if table is None else (table, levels)
    lines = in_r("functions", MOST_SECONDS, MOST_ITEMS, graph_file, *inputs).splitlines()
    return {name: float(seconds) for name, seconds in (line.split("\t") for line in lines)}


def cell(seconds: float, ordinary: float | None) -> str:
    """Milliseconds at the ordinary size, and else the ratio to that."""
    if not math.isfinite(seconds):
        return "refused" if math.isnan(seconds) else f"over {MOST_SECONDS} s"
    return f"{1000 * seconds:.3g}" if ordinary is None else f"{seconds / ordinary:.1f}"


def show(language: str, times: dict[str, Times]) -> None:
    """Print one table."""
    (size, ordinary), *larger = times.items()
    header(language, f"ms, {size}", *(f"ratio at ten times the {what}" for what, _ in larger))
    for name, seconds in ordinary.items():
        row(f"`{name}`", cell(seconds, None), *(cell(own[name], seconds) for _, own in larger))


def run(bench: Bench) -> None:
    """Print the tables. `--only` takes languages, kinds of input, or both."""
    warnings.simplefilter("ignore", sepset.SepsetWarning)
    languages = {"python": python_times, "r": r_times}
    graphs = {name: (*size, 0, 0) for name, size in GRAPHS.items()}
    kinds = {"graphs": graphs, "numbers": NUMBERS, "categories": CATEGORIES}
    for kind in bench.chosen(kinds) or kinds:
        inputs = {}
        for name, (nodes, degree, rows, levels) in kinds[kind].items():
            graph = draw(bench, "dag", nodes, degree, bench.first_seed)
            options = ("--levels", levels) if levels else ()
            table = bench.sample(graph, rows, bench.first_seed, *options) if rows else None
            inputs[name] = (graph, table, levels)
        for language in bench.chosen(languages) or languages:
            show(language, {name: languages[language](*own) for name, own in inputs.items()})
