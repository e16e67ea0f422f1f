"""PC-stable with the test mi at 0.05, from file to graph on one thread, beside bnlearn."""

from statistics import geometric_mean

from bench.bnlearn import bnlearn
from bench.harness import Bench, adjacencies, header, row, timed

ROWS = {"alarm": 50_000, "insurance": 50_000, "barley": 50_000, "andes": 5000}
LIMIT = 300.0
OPTIONS = ("--class", "dag", "--search", "stable", "--test", "mi", "--alpha", 0.05)


def run(bench: Bench) -> None:
    """Print the table."""
    header("network", "rows", "sepset", "bnlearn", "ratio", "differing adjacencies")
    ratios = []
    for name in bench.chosen(ROWS):
        table = bench.sample(bench.network(name), ROWS[name])
        seconds, graph = timed("learn", table, *OPTIONS, "--threads", 1, repeats=3)
        peer = bnlearn("pc.stable", table, LIMIT)
        theirs = peer.reading + peer.learning if peer else LIMIT
        differing = len(adjacencies(graph) ^ adjacencies(peer.graph)) if peer else "stopped"
        ratios.append(theirs / seconds)
        row(name, ROWS[name], f"{seconds:.3f} s", f"{theirs:.2f} s", f"{ratios[-1]:.0f}", differing)
    row("geometric mean", "", "", "", f"{geometric_mean(ratios):.0f}", "")
