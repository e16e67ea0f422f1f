"""The edges that the default finds among independent categories, and in their replicates."""

import itertools
from pathlib import Path
from statistics import fmean

import numpy

from bench.harness import Bench, header, measure, row

LEVELS = (2, 3, 5, 7, 12, 30)
ROWS = (100, 1000, 10_000)
COLUMNS = (10, 30, 100)
REPLICATES = 2


def write_noise(path: Path, shape: tuple[int, int, int], uneven: bool, repeats: bool) -> None:
    """Uneven levels have Zipf's law. With repeats, a tenth of the rows copy others."""
    levels, rows, columns = shape
    random = numpy.random.default_rng([*shape, uneven, repeats])
    weights = 1 / numpy.arange(1, levels + 1) ** (1.5 if uneven else 0)
    codes = random.choice(levels, (rows, columns), p=weights / weights.sum())
    if repeats:
        codes[: rows // 10] = codes[random.integers(rows // 10, rows, rows // 10)]
        random.shuffle(codes)
    words = numpy.array([f"s{level}" for level in range(levels)])[codes]
    lines = [[f"X{i}" for i in range(columns)], *words.tolist()]
    path.write_text("".join(",".join(line) + "\n" for line in lines))


def edges_found(path: Path) -> tuple[float, float]:
    """In the table, and on average in a replicate."""
    answer = measure("learn", path, "--bootstrap", REPLICATES, "--threads", 1).answer
    return len(answer["edges"]), sum(pair["support"] for pair in answer["edges"] + answer["pairs"])


def run(bench: Bench) -> None:
    """Print the mean edges of a table and of a replicate, by each property of the grid."""
    path = bench.scratch / "noise.csv"
    found: dict[str, list[tuple[float, float]]] = {}
    for shape in itertools.product(LEVELS, bench.rows or ROWS, COLUMNS):
        for uneven, repeats in itertools.product((False, True), repeat=2):
            write_noise(path, shape, uneven, repeats)
            edges = edges_found(path)
            for group in (
                "all",
                f"levels: {shape[0]:2}",
                f"rows: {shape[1]:5}",
                f"columns: {shape[2]:3}",
                "uneven" if uneven else "even",
                "with repeats" if repeats else "without repeats",
            ):
                found.setdefault(group, []).append(edges)
    header("tables", "count", "mean edges", "most", "mean edges of a replicate")
    for group, results in sorted(found.items()):
        own, replicates = zip(*results, strict=True)
        row(group, len(own), f"{fmean(own):.2f}", max(own), f"{fmean(replicates):.2f}")
