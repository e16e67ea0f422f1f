"""What each transform does for skewed numbers, on linear DAGs."""

from collections.abc import Callable
from pathlib import Path

import numpy
from numpy.typing import NDArray

from bench.harness import Bench, header, row
from bench.trials import Learner, mean_f1, parents_in_order, random_models, share, trial

Column = NDArray[numpy.float64]
Errors = Callable[[numpy.random.Generator, int], Column]

# The errors, of variance 1, and whether each standardised column is then exponentiated.
KINDS: dict[str, tuple[Errors, bool]] = {
    "exponential errors": (lambda draw, rows: draw.exponential(size=rows), False),
    "gamma errors of shape 0.5": (lambda draw, rows: draw.gamma(0.5, 2**0.5, rows), False),
    "exp of each Gaussian column": (lambda draw, rows: draw.normal(size=rows), True),
}
LEARNERS = [
    Learner(name, ("--class", "dag", *(() if name == "default" else ("--transform", name))))
    for name in ("default", "none", "ranks")
]


def write_sample(model: Path, seed: int, rows: int, kind: str) -> Path:
    """Coefficients are ±0.3 to 0.9."""
    errors, exponentiated = KINDS[kind]
    draw = numpy.random.default_rng(seed)
    columns: dict[str, Column] = {}
    for v, parents in parents_in_order(model).items():
        columns[v] = errors(draw, rows)
        for parent in parents:
            columns[v] += draw.choice((-1, 1)) * draw.uniform(0.3, 0.9) * columns[parent]
    values = numpy.column_stack(list(columns.values()))
    if exponentiated:
        values = numpy.exp(values / values.std(axis=0))
    path = model.with_suffix(".csv")
    numpy.savetxt(path, values, "%.8g", ",", header=",".join(columns), comments="")
    return path


def run(bench: Bench) -> None:
    """Print the table."""
    header("data", "rows", *(learner.name for learner in LEARNERS))
    models = random_models(bench, "dag", 15, 3, 20)
    for kind in KINDS:
        for rows in (200, 2000):
            cases = [(model, write_sample(model, seed, rows, kind)) for model, seed in models]
            trials = [
                [result for case in cases if (result := trial(bench, learner, *case))]
                for learner in LEARNERS
            ]
            row(kind, rows, *(share(mean_f1(each, "adjacency")) for each in trials))
