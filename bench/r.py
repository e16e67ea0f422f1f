"""Learning from a data frame in R beside the same call in C++, and separation beside dagitty.

All times are processor time on one thread. bench/r.R takes those of R.
"""

import subprocess
from pathlib import Path

from bench.harness import Bench, driver, header, row, sepset

# How R holds the columns, their number, and the rows.
TABLES = [
    ("numbers", 10, 1000),
    ("numbers", 30, 10_000),
    ("numbers", 30, 300_000),
    ("factors", 10, 1000),
    ("factors", 30, 10_000),
    ("factors", 30, 300_000),
    ("text", 30, 300_000),
]
RACE_NODES = [10, 100, 1000]


def in_r(*arguments: object) -> str:
    """What bench/r.R prints."""
    command = ["Rscript", Path(__file__).with_suffix(".R"), *arguments]
    return subprocess.check_output(list(map(str, command)), text=True)


def random_dag(bench: Bench, nodes: int) -> Path:
    """The file of a DAG of average degree 2."""
    path = bench.scratch / f"dag{nodes}.graph"
    sepset("random", "--class", "dag", "--nodes", nodes, "--degree", 2, "--seed", 1001, "-o", path)
    return path


def run(bench: Bench) -> None:
    """Print the tables."""
    if bench.chosen(["learn"]):
        header("columns", "rows", "C++ (ms)", "R (ms)", "added")
        for kind, columns, rows in TABLES:
            options = () if kind == "numbers" else ("--levels", 3)
            table = bench.sample(random_dag(bench, columns), rows, 1001, *options)
            native, own = float(driver("api_calls", table)), float(in_r("learn", table, kind))
            times = (f"{1000 * seconds:,.1f}" for seconds in (native, own))
            row(f"{columns} of {kind}", f"{rows:,}", *times, f"{own / native - 1:.0%}")
    if bench.chosen(["race"]):
        header("nodes", "sepset (µs)", "dagitty (µs)", "times as fast", "differing")
        for nodes in RACE_NODES:
            own, other, differing = map(float, in_r("race", random_dag(bench, nodes)).split())
            times = (f"{1e6 * seconds:,.0f}" for seconds in (own, other))
            row(f"{nodes:,}", *times, f"{other / own:,.0f}", int(differing))
