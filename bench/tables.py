"""Generators of ordinary tables from a DAG: curves, ratings, counts, wild cells, holes and more.

Unless a kind says otherwise, a column is a weighted sum of its parents plus a standard normal
error. Weights are 0.3 to 0.9 with a random sign, and each column is scaled before it acts.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy
import pandas
from numpy.random import Generator
from numpy.typing import NDArray

Column = NDArray[Any]  # numbers, with NaN for a hole, or words
Columns = dict[str, Column]
Parents = dict[str, list[str]]  # each node comes after its parents
Change = Callable[[Column, Generator], Column]
Mechanism = Callable[[list[Column]], Column]  # from the scaled parents

ROWS = 2000
FEW_ROWS = 200
SURVEY_ROWS = 1000
HOLED_ROWS = 5000

CURVES: tuple[Callable[[Column], Column], ...] = (
    lambda x: numpy.tanh(2 * x),
    numpy.square,
    lambda x: numpy.sin(2 * x),
    lambda x: numpy.maximum(x, 0),
    lambda x: x,
)
INCREASING_CURVES: tuple[Callable[[Column], Column], ...] = (
    lambda x: numpy.exp(0.6 * x),
    lambda x: numpy.sinh(1.2 * x),
    lambda x: 1 / (1 + numpy.exp(-2 * x)),
)


def scaled(x: Column) -> Column:
    """With mean 0 and deviation 1."""
    return numpy.asarray((x - x.mean()) / x.std())


def unchanged(x: Column, _: Generator) -> Column:
    """The column itself."""
    return x


def curve(x: Column, random: Generator) -> Column:
    """A tanh, a square, a sine, a hinge or a line."""
    return CURVES[random.integers(len(CURVES))](x)


def bend(x: Column, random: Generator) -> Column:
    """A skewed, a long-tailed or a bounded reading that keeps the order."""
    return INCREASING_CURVES[random.integers(len(INCREASING_CURVES))](scaled(x))


def smooth_function(x: Column, random: Generator) -> Column:
    """A draw of a Gaussian process with length scale 1, by random Fourier features."""
    waves = 100
    angles = numpy.outer(x, random.normal(size=waves)) + random.uniform(0, 2 * numpy.pi, waves)
    return numpy.asarray(numpy.cos(angles) @ random.normal(size=waves))


def item(x: Column, random: Generator, points: int = 5) -> Column:
    """An answer from 1 to `points`. Its thresholds lean to one side and are a little uneven."""
    cuts = numpy.linspace(-1.3, 1.3, points - 1) + random.uniform(-0.5, 0.5)
    return 1.0 + numpy.searchsorted(cuts + random.uniform(-0.1, 0.1, points - 1), scaled(x))


def count(x: Column, random: Generator) -> Column:
    """A Poisson count whose log rate is linear in the column."""
    return numpy.asarray(
        random.poisson(numpy.exp(random.uniform(-0.5, 1) + 0.8 * scaled(x))), float
    )


def wild(x: Column, random: Generator) -> Column:
    """One cell in 200 is moved by 5 to 30 deviations."""
    shifts = random.uniform(5, 30, len(x)) * random.choice((-1, 1), len(x)) * x.std()
    return numpy.where(random.random(len(x)) < 1 / 200, x + shifts, x)


def words(codes: Column) -> Column:
    """A letter for each code."""
    return numpy.asarray(numpy.array(list("abcdefghij"))[codes])


def read(columns: Columns, random: Generator, change: Change) -> Columns:
    """Change every column after all have acted."""
    return {name: change(x, random) for name, x in columns.items()}


def punched(columns: Columns, parents: Parents, random: Generator) -> Columns:
    """Half of the columns lose about a third of their cells, where a complete column is high.

    That column is a child if any child is complete. So the values are missing at random.
    """
    names = list(map(str, random.permutation(list(columns))))
    holed, complete = names[: len(names) // 2], names[len(names) // 2 :]
    result = dict(columns)
    for name in holed:
        effects = [v for v in complete if name in parents[v]] or complete
        effect = columns[effects[random.integers(len(effects))]]
        cells = numpy.clip(effect, *numpy.quantile(effect, (0.01, 0.99)))  # wild cells set no scale
        urge = scaled(cells) + 0.3 * random.normal(size=len(cells))
        result[name] = numpy.where(urge > numpy.quantile(urge, 2 / 3), numpy.nan, columns[name])
    return result


def signal(
    causes: Sequence[Column], random: Generator, rows: int = ROWS, shape: Change = unchanged
) -> Column:
    """The weighted sum of the causes, each shaped and then scaled."""
    total = numpy.zeros(rows)
    for x in causes:
        total += random.choice((-1, 1)) * random.uniform(0.3, 0.9) * scaled(shape(x, random))
    return total


def noisy(
    causes: Sequence[Column], random: Generator, rows: int = ROWS, shape: Change = unchanged
) -> Column:
    """The signal plus a standard normal error, scaled."""
    return scaled(signal(causes, random, rows, shape) + random.normal(size=rows))


def grow(parents: Parents, mechanism: Mechanism) -> Columns:
    """Make each column from those of its parents."""
    columns: Columns = {}
    for name, causes in parents.items():
        columns[name] = mechanism([scaled(columns[v]) for v in causes])
    return columns


def linear(parents: Parents, random: Generator, rows: int = ROWS) -> Columns:
    """Linear and Gaussian."""
    return grow(parents, lambda causes: noisy(causes, random, rows))


def few_rows(parents: Parents, random: Generator) -> Columns:
    """Linear and Gaussian, with 200 rows."""
    return linear(parents, random, FEW_ROWS)


def skewed_noise(parents: Parents, random: Generator) -> Columns:
    """Linear, with gamma errors of variance 1 and skewness 1."""
    return grow(parents, lambda causes: scaled(signal(causes, random) + random.gamma(4, 0.5, ROWS)))


def curved(parents: Parents, random: Generator, rows: int = ROWS) -> Columns:
    """Sums of curves of the parents."""
    return grow(parents, lambda causes: noisy(causes, random, rows, curve))


def bent(parents: Parents, random: Generator) -> Columns:
    """Linear and Gaussian, read through increasing curves."""
    return read(linear(parents, random), random, bend)


def likert(parents: Parents, random: Generator) -> Columns:
    """Five-point readings of Gaussian traits. The traits act, and the readings do not."""
    return read(linear(parents, random, SURVEY_ROWS), random, item)


def ratings(parents: Parents, random: Generator) -> Columns:
    """Five- and seven-point answers that act as numbers."""
    return grow(
        parents,
        lambda causes: item(noisy(causes, random, SURVEY_ROWS), random, random.choice((5, 7))),
    )


def counts(parents: Parents, random: Generator) -> Columns:
    """Poisson counts with a log link and a noisy rate. A count acts through log(1 + count)."""
    columns: Columns = {}
    for name, causes in parents.items():
        columns[name] = count(noisy([numpy.log1p(columns[v]) for v in causes], random), random)
    return columns


def outliers(parents: Parents, random: Generator) -> Columns:
    """Linear and Gaussian, with wild cells that do not act."""
    return read(linear(parents, random), random, wild)


def holes(parents: Parents, random: Generator) -> Columns:
    """Linear and Gaussian, with values missing at random."""
    return punched(linear(parents, random, HOLED_ROWS), parents, random)


def everything(parents: Parents, random: Generator) -> Columns:
    """Curves and holes. A quarter of the columns are items, and the rest have wild cells."""
    columns = curved(parents, random, HOLED_ROWS)
    coarse = set(random.choice(list(columns), len(columns) // 4, replace=False))
    readings = {v: (item if v in coarse else wild)(x, random) for v, x in columns.items()}
    return punched(readings, parents, random)


def with_labels(parents: Parents, random: Generator, rows: int = ROWS) -> Columns:
    """A third of the columns are words, and the rest are numbers, bent numbers, items or counts.

    A word is the one of three to five with the highest score, each with weights of its own. It
    acts on each score and each child through a random effect for each level.
    """
    columns: Columns = {}
    acting: Columns = {}

    def effects(x: Column, random: Generator) -> Column:
        return random.normal(size=x.max() + 1)[x] if x.dtype.kind == "i" else x

    labels = set(random.choice(list(parents), len(parents) // 3, replace=False))
    for name, names in parents.items():
        causes = [acting[v] for v in names]
        if name in labels:
            scores = [noisy(causes, random, rows, effects) for _ in range(random.integers(3, 6))]
            acting[name] = numpy.argmax(scores, axis=0)
            columns[name] = words(acting[name])
        else:
            change = (unchanged, bend, item, count)[random.integers(4)]
            x = columns[name] = change(noisy(causes, random, rows, effects), random)
            acting[name] = numpy.log1p(x) if change is count else x
    return columns


def gaussian_process(parents: Parents, random: Generator) -> Columns:
    """Sums of random smooth functions of the parents."""
    return grow(parents, lambda causes: noisy(causes, random, shape=smooth_function))


def post_nonlinear(parents: Parents, random: Generator) -> Columns:
    """A sum of curves and an error, bent before it acts."""
    return grow(parents, lambda causes: bend(noisy(causes, random, shape=curve), random))


def growing_noise(parents: Parents, random: Generator) -> Columns:
    """Linear, with an error whose deviation grows with the signal, from 0.2 to 1.8."""

    def mechanism(causes: list[Column]) -> Column:
        mean = signal(causes, random)
        return scaled(mean + (1 + 0.8 * numpy.tanh(mean)) * random.normal(size=ROWS))

    return grow(parents, mechanism)


def products(parents: Parents, random: Generator) -> Columns:
    """Linear, except that two parents of each child act only through their product."""

    def mechanism(causes: list[Column]) -> Column:
        terms = [causes[i] for i in random.permutation(len(causes))]
        return noisy([terms[0] * terms[1], *terms[2:]] if terms[1:] else terms, random)

    return grow(parents, mechanism)


def long_tails(parents: Parents, random: Generator) -> Columns:
    """Linear, with errors of variance 1 from Student's t with three degrees of freedom."""
    return grow(
        parents, lambda causes: scaled(signal(causes, random) + random.standard_t(3, ROWS) / 3**0.5)
    )


def zero_inflated(parents: Parents, random: Generator) -> Columns:
    """Skewed amounts that are zero in 30% to 70% of the rows. The causes move chance and amount."""

    def mechanism(causes: list[Column]) -> Column:
        mean = signal(causes, random)
        urge, amount = mean + random.normal(size=(2, ROWS))
        present = urge > numpy.quantile(urge, random.uniform(0.3, 0.7))
        return numpy.where(present, numpy.exp(0.6 * scaled(amount)), 0)

    return grow(parents, mechanism)


KINDS: dict[str, Callable[[Parents, Generator], Columns]] = {
    "linear": linear,
    "few-rows": few_rows,
    "skewed-noise": skewed_noise,
    "curved": curved,
    "bent": bent,
    "likert": likert,
    "ratings": ratings,
    "counts": counts,
    "outliers": outliers,
    "holes": holes,
    "everything": everything,
    "with-labels": with_labels,
    # The model was not designed for the kinds below.
    "gaussian-process": gaussian_process,
    "post-nonlinear": post_nonlinear,
    "growing-noise": growing_noise,
    "products": products,
    "long-tails": long_tails,
    "zero-inflated": zero_inflated,
}


def write_table(columns: Columns, path: Path) -> Path:
    """The columns go in the order of their names, which hides the order of causes."""
    pandas.DataFrame(dict(sorted(columns.items()))).to_csv(path, index=False, float_format="%.6g")
    return path
