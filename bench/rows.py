"""The default learner on rows that are serial, grouped, weighted or only sorted.

Each kind is learned as a user would, and again as if its rows were independent and of equal weight.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy
from numpy.random import Generator

from bench.harness import Bench, header, measure, row
from bench.kinds import DEGREE, NODES, SAMPLES, parts
from bench.tables import (
    ROWS,
    Change,
    Column,
    Columns,
    Parents,
    curve,
    grow,
    item,
    linear,
    read,
    scaled,
    signal,
    unchanged,
    words,
    write_table,
)
from bench.trials import Learner, f1s, mean, parents_in_order, random_models, seeds, trial

Errors = Callable[[Generator], Column]
Maker = Callable[[Parents, Generator], Columns]
POPULATION = 100_000
# A free search takes minutes on the dense graphs that dependent rows give.
NAIVE = ("--rows", "independent", "--class", "dag", "--max-depth", "4")


def white(random: Generator, rows: int = ROWS) -> Column:
    """Independent errors."""
    return random.normal(size=rows)


def lingering(
    random: Generator, rows: int = ROWS, low: float = 0.6, high: float = 0.95, second: float = 0
) -> Column:
    """An autoregressive series, whose coefficients sum to between `low` and `high`."""
    total = random.uniform(low, high)
    x = random.normal(size=rows + 200)
    for t in range(2, len(x)):
        x[t] += total * ((1 - second) * x[t - 1] + second * x[t - 2])
    return scaled(x[200:])


def shared(random: Generator, size: int, within: Errors = white) -> Column:
    """Half of the variance is common to `size` rows in a run."""
    return scaled(numpy.repeat(random.normal(size=ROWS // size), size) + within(random))


def numbers(
    parents: Parents, random: Generator, errors: Errors, shape: Change = unchanged
) -> Columns:
    """Sums of the parents and of these errors."""

    def mechanism(causes: list[Column]) -> Column:
        error = errors(random)
        return scaled(signal(causes, random, len(error), shape) + error)

    return grow(parents, mechanism)


def categories(parents: Parents, random: Generator, errors: Errors) -> Columns:
    """Each word is the best of three scores, with an effect for each level of each parent."""
    codes: Columns = {}
    for name, causes in parents.items():
        scores = numpy.array([errors(random) for _ in range(3)])
        for v in causes:
            scores += 0.7 * random.normal(size=(3, 3))[:, codes[v]]
        codes[name] = scores.argmax(axis=0)
    return {name: words(x) for name, x in codes.items()}


def on_rows(columns: Columns, rows: Column) -> Columns:
    """These rows, in their order."""
    return {name: x[rows] for name, x in columns.items()}


def subjects(
    parents: Parents, random: Generator, size: int, make: Maker, shuffle: bool = True
) -> Columns:
    """With the column `id`."""
    columns = make(parents, random) | {"id": numpy.arange(ROWS) // size}
    return on_rows(columns, random.permutation(ROWS)) if shuffle else columns


def measured_subjects(parents: Parents, random: Generator, size: int) -> Columns:
    """A subject's own levels are added after the variables have acted."""
    return read(
        linear(parents, random), random, lambda x, random: shared(random, size, lambda _: x)
    )


def traits_of_subjects(parents: Parents, random: Generator, size: int) -> Columns:
    """Variables without parents are constant within a subject."""

    def mechanism(causes: list[Column]) -> Column:
        if not causes:
            return numpy.repeat(random.normal(size=ROWS // size), size)
        return scaled(signal(causes, random) + shared(random, size))

    return grow(parents, mechanism)


def punctured(x: Column, random: Generator) -> Column:
    """A tenth of the cells are missing."""
    return numpy.where(random.random(len(x)) < 0.1, numpy.nan, x)


def common_effect(columns: list[Column]) -> Column:
    """The sum of their scaled ranks."""
    return numpy.asarray(sum(scaled(numpy.unique(x, return_inverse=True)[1]) for x in columns))


def sorted_rows(parents: Parents, random: Generator, make: Maker, keys: int) -> Columns:
    """Sorted by some columns or, with no keys, by a common effect that is then left out."""
    columns = make(parents, random)
    chosen = [columns[v] for v in random.choice(list(columns), keys or 4, replace=False)]
    if keys == 0:
        chosen = [common_effect(chosen)]
        chosen[0] += 0.5 * white(random)
    return on_rows(columns, numpy.lexsort(chosen))


def sampled(parents: Parents, random: Generator, make: Maker) -> Columns:
    """A row's chance grows with a common effect of four columns, and `weight` undoes that."""
    columns = make(parents, random)
    chosen = [columns[v] for v in random.choice(list(columns), 4, replace=False)]
    effect = scaled(common_effect(chosen))
    chance = 0.1 + 1 / (1 + numpy.exp(4 * (1 - effect)))
    drawn = numpy.flatnonzero(random.random(POPULATION) < chance / chance.sum() * 2 * ROWS)
    return on_rows(columns | {"weight": 1 / chance}, drawn)


def changed(parents: Parents, random: Generator, make: Maker, change: Change) -> Columns:
    """Every column is changed after all have acted."""
    return read(make(parents, random), random, change)


@dataclass
class Kind:
    """A generator, and the column that a user would name, with its option."""

    make: Maker
    role: tuple[str, ...] = ()


def grouped(size: int, make: Maker) -> Kind:
    """Shuffled, and learned with --group."""
    return Kind(partial(subjects, size=size, make=make), ("--group", "id"))


def with_errors(errors: Errors, shape: Change = unchanged) -> Maker:
    """Numbers."""
    return partial(numbers, errors=errors, shape=shape)


SERIES = with_errors(lingering)
WORDS = partial(categories, errors=white)
KINDS = {
    "series": Kind(SERIES),
    "short-series": Kind(with_errors(partial(lingering, rows=200))),
    "weak-series": Kind(with_errors(partial(lingering, low=0, high=0.5))),
    "random-walks": Kind(with_errors(partial(lingering, low=1, high=1))),
    "second-order": Kind(with_errors(partial(lingering, second=0.5))),
    "curved-series": Kind(with_errors(lingering, curve)),
    "series-with-holes": Kind(partial(changed, make=SERIES, change=punctured)),
    "series-of-items": Kind(partial(changed, make=SERIES, change=item)),
    "series-of-words": Kind(partial(categories, errors=lingering)),
    "subjects": grouped(5, with_errors(partial(shared, size=5))),
    "measured-subjects": grouped(5, partial(measured_subjects, size=5)),
    "traits-of-subjects": grouped(5, partial(traits_of_subjects, size=5)),
    "curved-subjects": grouped(5, with_errors(partial(shared, size=5), curve)),
    "words-of-subjects": grouped(5, partial(categories, errors=partial(shared, size=5))),
    "sites": grouped(500, partial(measured_subjects, size=500)),
    "words-of-sites": grouped(500, partial(categories, errors=partial(shared, size=500))),
    "unnamed-subjects": Kind(with_errors(partial(shared, size=40))),
    "unnamed-measured-subjects": Kind(partial(measured_subjects, size=40)),
    "weights": Kind(
        partial(sampled, make=partial(linear, rows=POPULATION)), ("--weights", "weight")
    ),
    "weighted-words": Kind(
        partial(sampled, make=partial(categories, errors=partial(white, rows=POPULATION))),
        ("--weights", "weight"),
    ),
    "sorted": Kind(partial(sorted_rows, make=linear, keys=1)),
    "sorted-curves": Kind(partial(sorted_rows, make=with_errors(white, curve), keys=1)),
    "sorted-words": Kind(partial(sorted_rows, make=WORDS, keys=5)),
    "sorted-by-a-lost-effect": Kind(partial(sorted_rows, make=linear, keys=0)),
    "words-by-a-lost-effect": Kind(partial(sorted_rows, make=WORDS, keys=0)),
}


def run(bench: Bench) -> None:
    """Print the F1 on DAGs, and the edges among ten columns that have none."""
    header("kind", "default", "as independent", "false edges", "as independent")
    for name in parts(bench, "kinds", KINDS):
        kind = KINDS[name]
        naive = (*NAIVE, *(("--exclude", kind.role[1]) if kind.role else ()))
        table = bench.scratch / "table.csv"
        trials, edges = [], []
        for model, seed in random_models(bench, "dag", NODES, DEGREE, SAMPLES):
            write_table(kind.make(parents_in_order(model), numpy.random.default_rng(seed)), table)
            trials.append([trial(bench, Learner("", o), model, table) for o in (kind.role, naive)])
        for seed in seeds(bench, SAMPLES):
            unrelated: Parents = {f"X{i}": [] for i in range(10)}
            write_table(kind.make(unrelated, numpy.random.default_rng(seed)), table)
            edges.append(
                [len(measure("learn", table, *o).answer["edges"]) for o in (kind.role, naive)]
            )
        row(
            name,
            *(f1s([each for each in column if each]) for column in zip(*trials, strict=True)),
            *(f"{mean(column):.1f}" for column in zip(*edges, strict=True)),
        )
