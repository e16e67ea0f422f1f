"""Each Python function beside its C++ call, and separation queries beside pyAgrum and NetworkX.

All times are processor time, and the least of several batches.
"""

import random
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import networkx
import pyagrum

from bench.functions import SMALL_NODES, data_calls, graph_calls, oracle_calls, seconds_per_call
from bench.harness import ROOT, Bench, driver, header, row

sys.path.append(str(ROOT / "build/python"))

import sepset  # noqa: E402

NODES = 100
ROWS = 10_000
# The nodes of a DAG, its average degree, and the number of queries.
RACES = [(10, 2, 200), (1000, 2, 200), (1000, 3, 200), (1000, 4, 200), (100_000, 2, 5)]
GIVEN = 3


def microseconds(seconds: float) -> str:
    """A cell of a table."""
    return f"{1e6 * seconds:,.{1 if seconds < 1e-4 else 0}f}"


def functions(scratch: Path) -> None:
    """Print the table of all functions."""
    graph, small = (sepset.random_graph("dag", nodes, 2) for nodes in (NODES, SMALL_NODES))
    files = [scratch / name for name in ("calls.graph", "small.graph", "calls.csv")]
    graph.save(files[0])
    small.save(files[1])
    sepset.simulate(graph, ROWS, output=files[2])
    native = dict(line.split() for line in driver("api_calls", *files).splitlines())
    calls = graph_calls(graph, small) | data_calls(files[2], sepset.Data(files[2]), graph, ROWS)
    calls |= oracle_calls(small)
    public = {name for name in sepset.__all__ if name.islower()}
    if untimed := sorted(public - set(calls)):
        raise SystemExit(f"add these functions to the benchmark: {', '.join(untimed)}")
    header("function", "C++ (µs)", "Python (µs)")
    for name, call in calls.items():
        row(f"`{name}`", microseconds(float(native[name])), microseconds(seconds_per_call(call)))


def race(nodes: int, degree: int, count: int) -> None:
    """Print one row. Each library has its graph, and its own form of the queries, beforehand."""
    graph = sepset.random_graph("dag", nodes, degree)
    names = graph.nodes
    number = {name: i for i, name in enumerate(names)}
    draw = random.Random(nodes)
    samples = [draw.sample(range(nodes), 2 + GIVEN) for _ in range(count)]
    numbered = [(x, y, set(given)) for x, y, *given in samples]
    named = [(names[x], names[y], {names[v] for v in given}) for x, y, given in numbered]
    agrum = pyagrum.DAG()
    agrum.addNodes(nodes)
    for a, _, b in graph.edges:
        agrum.addArc(number[a], number[b])
    digraph = networkx.DiGraph(graph.to_networkx())
    runs: list[Callable[[], list[bool]]] = [
        lambda: [bool(sepset.separated(graph, *query)) for query in named],
        lambda: [agrum.dSeparation(*query) for query in numbered],
        lambda: [networkx.is_d_separator(digraph, *query) for query in named],
    ]
    differing = sum(len(set(each)) > 1 for each in zip(*(run() for run in runs), strict=True))
    times = [microseconds(seconds_per_call(run) / count) for run in runs]
    row(f"{nodes:,}", degree, *times, f"{differing} of {count}")


def run(bench: Bench) -> None:
    """Print the tables."""
    warnings.simplefilter("ignore", sepset.SepsetWarning)
    if bench.chosen(["functions"]):
        functions(bench.scratch)
    if bench.chosen(["race"]):
        header("nodes", "degree", "sepset (µs)", "pyAgrum (µs)", "NetworkX (µs)", "differing")
        for shape in RACES:
            race(*shape)
