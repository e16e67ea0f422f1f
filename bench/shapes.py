"""Edges among independent columns of every shape, and the cost of holes and of mixed rows."""

from collections.abc import Callable
from pathlib import Path

import numpy
from numpy.random import Generator

from bench.harness import Bench, header, measure, row
from bench.kinds import DEGREE, NODES, Case, parts, trials_of
from bench.tables import Column, Columns, count, item, linear, wild, with_labels, words, write_table
from bench.trials import DEFAULT, LIMIT, f1s, mean, parents_in_order, random_models, seeds

ROWS = (44, 300, 2000)
COLUMNS = (20, 100)
SAMPLES = 3
COST_ROWS, COST_COLUMNS = 10_000, 30

Shape = Callable[[Generator, int], Column]  # one column of so many rows


def gaussian(random: Generator, rows: int) -> Column:
    """A standard normal column."""
    return random.normal(size=rows)


def blanked(x: Column, random: Generator, share: float, blank: float = numpy.nan) -> Column:
    """Replace cells completely at random."""
    return numpy.where(random.random(len(x)) < share, blank, x)


def zero_first(random: Generator, rows: int) -> Column:
    """Measurements far from zero, after one blank record that was saved as zeros."""
    return numpy.append(0, random.uniform(4, 20) + gaussian(random, rows - 1))


def labels(random: Generator, rows: int) -> Column:
    """Two to seven words."""
    return words(random.integers(random.integers(2, 8), size=rows))


SHAPES: dict[str, Shape] = {
    "gaussian": gaussian,
    "lognormal": lambda random, rows: random.lognormal(size=rows),
    "cauchy": lambda random, rows: random.standard_cauchy(rows),
    "uniform": lambda random, rows: random.random(rows),
    "ratings": lambda random, rows: item(gaussian(random, rows), random, random.choice((5, 7))),
    "counts": lambda random, rows: count(gaussian(random, rows), random),
    "mostly-zeros": lambda random, rows: blanked(random.lognormal(size=rows), random, 0.85, 0),
    "floor": lambda random, rows: numpy.maximum(gaussian(random, rows), random.uniform(-0.5, 0.5)),
    "rare-flags": lambda random, rows: (random.random(rows) < 0.02).astype(float),
    "wild-cells": lambda random, rows: wild(gaussian(random, rows), random),
    "row-of-zeros": zero_first,
    "holes": lambda random, rows: blanked(gaussian(random, rows), random, 0.1),
}
# The shapes of a table's columns, which repeat as often as needed.
TABLES: dict[str, list[Shape]] = {name: [shape] for name, shape in SHAPES.items()} | {
    "rare-flags": [gaussian] + [SHAPES["rare-flags"]] * max(COLUMNS),
    "all-with-labels": [*SHAPES.values(), labels, labels, labels],
}


def edges_found(bench: Bench, name: str, rows: int, width: int, seed: int) -> int | None:
    """In one table of independent columns. Return None past the limit."""
    random, shapes = numpy.random.default_rng([seed, rows, width]), TABLES[name]
    columns = {f"X{i:03}": shapes[i % len(shapes)](random, rows) for i in range(width)}
    table = write_table(columns, bench.scratch / "independent.csv")
    answer = measure("learn", table, "--threads", 1, "--time-limit", LIMIT).answer
    return len(answer["edges"]) if answer["finished"] else None


def mean_edges(found: list[int | None]) -> str:
    """A cell of the table."""
    return "stopped" if None in found else f"{mean(found):.1f}"


def edges(bench: Bench) -> None:
    """The mean edges of a table, by shape and size."""
    sizes = [(rows, width) for rows in bench.rows or ROWS for width in COLUMNS]
    if names := parts(bench, "edges", TABLES):
        header("shape", *(f"{rows} rows of {width}" for rows, width in sizes), "mean")
    for name in names:
        found = [
            [edges_found(bench, name, *size, seed) for seed in seeds(bench, SAMPLES)]
            for size in sizes
        ]
        row(name, *map(mean_edges, found), mean_edges([n for each in found for n in each]))


def with_holes(model: Path, random: Generator, rows: int) -> dict[str, Columns]:
    """One linear Gaussian table: whole, with one empty cell, and with many."""
    whole = linear(parents_in_order(model), random, rows)
    name = str(random.choice(list(whole)))
    one = whole[name].copy()
    one[random.integers(rows)] = numpy.nan
    many = {v: blanked(x, random, 0.05) for v, x in whole.items()}
    return {"complete": whole, "one empty cell": whole | {name: one}, "5% empty": many}


def with_more_rows(model: Path, random: Generator, rows: int) -> dict[str, Columns]:
    """A mixed table of ten times the rows, after its first tenth."""
    whole = with_labels(parents_in_order(model), random, 10 * rows)
    return {"mixed": {v: x[:rows] for v, x in whole.items()}, "ten times the rows": whole}


def cost(
    bench: Bench, versions: Callable[[Path, Generator, int], dict[str, Columns]], nodes: int
) -> None:
    """The processor time of each version of a table, and its ratio to that of the first."""
    for rows in bench.rows or [COST_ROWS]:
        tables: dict[str, list[Case]] = {}
        for model, seed in random_models(bench, "dag", nodes, DEGREE, SAMPLES):
            for name, columns in versions(model, numpy.random.default_rng(seed), rows).items():
                table = write_table(columns, bench.scratch / f"{name}-{seed}.csv")
                tables.setdefault(name, []).append((model, table))
        header(f"{rows} rows of {nodes}", "F1", "seconds", "ratio")
        times = []
        for name, cases in tables.items():
            trials = trials_of(bench, DEFAULT, cases)
            times.append(seconds := mean(each.seconds for each in trials))
            ratio = f"{seconds / times[0]:.1f}" if seconds and times[0] else "-"
            row(name, f1s(trials), "stopped" if seconds is None else f"{seconds:.2f}", ratio)


def run(bench: Bench) -> None:
    """Print the tables."""
    edges(bench)
    if bench.chosen(["hole-cost"]):
        cost(bench, with_holes, COST_COLUMNS)
    if bench.chosen(["row-cost"]):
        cost(bench, with_more_rows, NODES)
