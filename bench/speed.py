"""Every figure of the learners' speed, one table for each part."""

from bench import races, scaling
from bench.harness import Bench

PARTS = (
    *(races.pc, races.correlation, races.seven, races.categories, races.flop, races.large),
    *(scaling.chains, scaling.curves, scaling.dense),
    *(scaling.wide, scaling.rows, scaling.threads, scaling.kernel),
)


def run(bench: Bench) -> None:
    """Print the tables."""
    for part in PARTS:
        if bench.chosen([part.__name__]):
            print(f"\n### {part.__doc__}", flush=True)
            part(bench)
