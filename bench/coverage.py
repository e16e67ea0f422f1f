"""How often the 95% interval of `effect` holds the true effect, for each kind of study.

A study is a function from a generator and a number of rows to a table. Its true effect follows
from its equations or, for an event, from integrating over them.
"""

import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bench.harness import ROOT, Bench, header, row

sys.path.append(str(ROOT / "build/python"))

import sepset  # noqa: E402

Table = dict[str, Any]
Random = np.random.Generator

BACK = "z -> x; z -> y; x -> y"
TWO = "z -> x; z -> y; w -> x; w -> y; x -> y"
FRONT = "dag { x -> m; m -> y; x <-> y }"
INSTRUMENT = "dag { i -> x; x -> y; x <-> y }"
POINTS, MASSES = np.polynomial.hermite_e.hermegauss(60)


@dataclass
class Study:
    """One kind of table, with the graph and options that a user would give."""

    draw: Callable[[Random, int], Table]
    truth: float = 0.5
    graph: str = BACK
    rows: int = 500
    options: dict[str, Any] = field(default_factory=dict)
    ratio: bool = False
    exposure: str = "x"


def risk(log_odds: Any) -> Any:
    """The logistic function."""
    return 1 / (1 + np.exp(-log_odds))


def events(random: Random, log_odds: Any) -> Any:
    """Zeros and ones with these log odds."""
    return (random.random(len(log_odds)) < risk(log_odds)).astype(int)


def normal_mean(function: Callable[[Any], Any]) -> float:
    """The mean of a function of a standard normal variable."""
    return float(MASSES @ function(POINTS) / MASSES.sum())


def confounded(
    shape: Callable[[Any], Any], slope: float = 0.5, skewed: bool = False
) -> Callable[[Random, int], Table]:
    """One confounder acts on both through the same shape."""

    def draw(random: Random, rows: int) -> Table:
        z, a, b = random.normal(size=(3, rows))
        z = np.exp(z) if skewed else z
        x = shape(z) + a
        return {"z": z, "x": x, "y": slope * x + shape(z) + b}

    return draw


def product(random: Random, rows: int) -> Table:
    """Two confounders act through their product."""
    z, w, a, b = random.normal(size=(4, rows))
    x = z * w + a
    return {"z": z, "w": w, "x": x, "y": 0.5 * x + z * w + b}


def unequal_errors(random: Random, rows: int) -> Table:
    """The outcome's error has long tails, and grows with the exposure."""
    z, a = random.normal(size=(2, rows))
    x = z + a
    return {"z": z, "x": x, "y": 0.5 * x + z + (0.5 + abs(x)) * random.standard_t(5, rows)}


def varying_slope(random: Random, rows: int) -> Table:
    """The slope is steeper in the rows where the exposure varies more."""
    z, a, b = random.normal(size=(3, rows))
    x = 0.5 * z + np.exp(0.4 * z) * a
    return {"z": z, "x": x, "y": (0.5 + 0.5 * z) * x + z + b}


def treated(shape: Callable[[Any], Any], modified: float) -> Callable[[Random, int], Table]:
    """A treatment for a minority, whose effect may differ between rows."""

    def draw(random: Random, rows: int) -> Table:
        z, b = random.normal(size=(2, rows))
        x = events(random, 0.7 * shape(z) - 1)
        return {"z": z, "x": x, "y": (0.5 + modified * z) * x + shape(z) + b}

    return draw


def event(
    base: float, odds: float, shape: Callable[[Any], Any], ratio: bool = False, rows: int = 500
) -> Study:
    """A treatment and an event."""

    def draw(random: Random, rows: int) -> Table:
        z = random.normal(size=rows)
        x = events(random, 0.7 * shape(z))
        return {"z": z, "x": x, "y": events(random, base + odds * x + shape(z))}

    high = normal_mean(lambda z: risk(base + odds + shape(z)))
    low = normal_mean(lambda z: risk(base + shape(z)))
    return Study(draw, high / low if ratio else high - low, rows=rows, ratio=ratio)


def dosed_event(random: Random, rows: int) -> Table:
    """The log odds are 0.5 x + 0.5 z, which has the variance 1.25."""
    z, a = random.normal(size=(2, rows))
    return {"z": z, "x": z + a, "y": events(random, 0.5 * (z + a) + 0.5 * z)}


def counts(random: Random, rows: int) -> Table:
    """A dose from 0 to 4, and a count."""
    z = random.random(rows)
    x = random.binomial(4, 0.2 + 0.6 * z)
    return {"z": z, "x": x, "y": random.poisson(0.2 + 0.5 * x + z)}


def front_door(onward: float) -> Callable[[Random, int], Table]:
    """A hidden confounder, and a mediator that it does not touch."""

    def draw(random: Random, rows: int) -> Table:
        u, a, b, c = random.normal(size=(4, rows))
        m = 0.8 * (u + a) + b
        return {"x": u + a, "m": m, "y": onward * m + u + c}

    return draw


def binary_front_door(random: Random, rows: int) -> Table:
    """The mediator's effect is 0.2 or 0.4, and the exposure's on it 0.5."""
    u = random.random(rows) < 0.5
    x = random.random(rows) < 0.3 + 0.4 * u
    m = random.random(rows) < 0.2 + 0.5 * x
    return {"x": x, "m": m, "y": random.random(rows) < 0.1 + 0.3 * u + m * (0.2 + 0.2 * u)}


def instrument(strength: float, count: int = 1) -> Callable[[Random, int], Table]:
    """A hidden confounder, and instruments i, ii and so on."""

    def draw(random: Random, rows: int) -> Table:
        u, a, b = random.normal(size=(3, rows))
        own = random.normal(size=(count, rows))
        x = strength * own.sum(axis=0) + u + 0.5 * a
        return {"x": x, "y": 0.5 * x + u + 0.5 * b} | {"i" * (k + 1): v for k, v in enumerate(own)}

    return draw


def grouped(groups: int, kind: str) -> Study:
    """Groups of unequal sizes, which share a confounder, a slope or the exposure itself."""

    def draw(random: Random, rows: int) -> Table:
        sizes = random.uniform(1, 4, groups)
        g = np.sort(random.choice(groups, rows, p=sizes / sizes.sum()))
        z, a, b = random.normal(size=(3, rows))
        u, v = random.normal(size=(2, groups))[:, g]
        x = {"exposure": v, "arm": g % 2}.get(kind, z + u + a)
        y = (0.5 + 0.3 * v * (kind == "slope")) * x + z + u + b
        if kind == "event":
            x = events(random, 0.5 * z + u)
            y = events(random, 0.8 * x + 0.6 * z + 0.8 * u)
        return {"g": g, "z": z, "x": x, "y": y}

    truth = normal_mean(lambda z: risk(0.8 + z) - risk(z)) if kind == "event" else 0.5
    return Study(draw, truth, rows=600, options={"group": "g"})


def weighted(random: Random, rows: int) -> Table:
    """Rows are sampled by their outcome."""
    table = confounded(lambda z: z)(random, 2 * rows)
    chance = 0.1 + 0.8 * risk(table["y"])
    kept = random.random(2 * rows) < chance
    return {name: values[kept] for name, values in (table | {"w": 1 / chance}).items()}


def holes(random: Random, rows: int) -> Table:
    """Cells are missing at random, and the outcome more often at a high confounder."""
    table = confounded(lambda z: z)(random, rows)
    table["y"][events(random, table["z"] - 1) == 1] = np.nan
    for name in "xz":
        table[name][random.random(rows) < 0.1] = np.nan
    return table


def series(lingering: float, timed: bool) -> Study:
    """Every error lingers."""

    def draw(random: Random, rows: int) -> Table:
        errors = random.normal(size=(rows + 50, 3))
        for t in range(1, len(errors)):
            errors[t] += lingering * errors[t - 1]
        z, a, b = errors[50:].T
        table = {"z": z, "x": z + a, "y": 0.5 * (z + a) + z + b}
        return table | ({"t": np.arange(rows)} if timed else {})

    return Study(draw, options={"time": "t"} if timed else {})


def regimes(random: Random, rows: int) -> Table:
    """A quarter of the rows each had the exposure, the outcome or the confounder set."""
    regime = random.choice(["none", "x", "y", "z"], rows)
    z, a, b = random.normal(size=(3, rows))
    z = np.where(regime == "z", 2 + 0.5 * z, z)
    x = np.where(regime == "x", 1 + a, z + a)
    return {"r": regime, "z": z, "x": x, "y": np.where(regime == "y", b - 2, 0.5 * x + z + b)}


def lagged(season: float) -> Study:
    """The exposure acts one step later, and both may follow the clock."""

    def draw(random: Random, rows: int) -> Table:
        values = random.normal(size=(rows + 50, 2))
        for step in range(1, len(values)):
            values[step] += values[step - 1] @ [[0.7, 0.5], [0, 0.5]]
        t = np.arange(rows)
        x, y = values[50:].T + season * (np.sin(t / 2) + t / 200)
        return {"t": t, "x": x, "y": y}

    graph = '"x:1" -> x; "x:1" -> y; "y:1" -> y'
    return Study(draw, graph=graph, options={"time": "t", "lags": 1}, exposure="x:1")


def poor_overlap(random: Random, rows: int) -> Table:
    """The confounder all but decides the treatment, whose effect bends with it."""
    z, b = random.normal(size=(2, rows))
    x = events(random, 6 * z)
    return {"z": z, "x": x, "y": 0.5 * z**2 * x + z + b}


def holes_by_outcome(random: Random, rows: int) -> Table:
    """High outcomes are more often missing."""
    table = confounded(line)(random, rows)
    table["y"][events(random, table["y"] - 1) == 1] = np.nan
    return table


def triple_product(random: Random, rows: int) -> Table:
    """Three confounders act through their product."""
    z, w, v, a, b = random.normal(size=(5, rows))
    x = z * w * v + a
    return {"z": z, "w": w, "v": v, "x": x, "y": 0.5 * x + z * w * v + b}


def curved_mediator(random: Random, rows: int) -> Table:
    """The mediator has the mean 1 and acts by its square, so the mean slope is 0.4."""
    u, a, b, c = random.normal(size=(4, rows))
    m = 1 + 0.8 * (u + a) + b
    return {"x": u + a, "m": m, "y": 0.25 * m**2 + u + c}


def line(z: Any) -> Any:
    """The identity."""
    return z


def bowl(z: Any) -> Any:
    """A square with mean 0."""
    return z**2 - 1


def slope_of_risk(z: Any) -> Any:
    """In `dosed_event`."""
    chance = risk(np.sqrt(1.25) * z)
    return 0.5 * chance * (1 - chance)


STUDIES = {
    "back door": Study(confounded(line)),
    "no effect": Study(confounded(line, 0), 0),
    "20 rows": Study(confounded(line), rows=20),
    "60 rows, square": Study(confounded(bowl), rows=60),
    "square": Study(confounded(bowl)),
    "wave": Study(confounded(lambda z: 2 * np.sin(2 * z))),
    "wave, 5000 rows": Study(confounded(lambda z: 2 * np.sin(2 * z)), rows=5000),
    "step": Study(confounded(lambda z: 1.5 * (z > 0.4))),
    "skewed, root": Study(confounded(lambda z: 2 * np.sqrt(z), skewed=True)),
    "skewed, square": Study(confounded(lambda z: 0.3 * z**2, skewed=True)),
    "product": Study(product, graph=TWO),
    "unequal errors": Study(unequal_errors),
    "varying slope": Study(varying_slope),
    "treatment, varying effect": Study(treated(line, 1)),
    "treatment, square": Study(treated(bowl, 0.3)),
    "dose and count": Study(counts),
    "event": event(-1, 0.8, line),
    "event, ratio": event(-1, 0.8, line, ratio=True),
    "event, no effect": event(-1, 0, line),
    "event, square": event(-1, 0.8, bowl),
    "event, rare": event(-3.5, 0.8, line),
    "event, 60 rows": event(-0.5, 0.8, line, rows=60),
    "event, dose": Study(dosed_event, normal_mean(slope_of_risk)),
    "front door": Study(front_door(0.5), 0.4, FRONT),
    "front door, no effect": Study(front_door(0), 0, FRONT),
    "front door, binary": Study(binary_front_door, 0.15, FRONT),
    "instrument": Study(instrument(0.6), graph=INSTRUMENT),
    "instrument, weak": Study(instrument(0.08), graph=INSTRUMENT),
    "instruments, weak": Study(
        instrument(0.08, 3), graph="dag { {i ii iii} -> x; x -> y; x <-> y }"
    ),
    "4 groups, confounding": grouped(4, "shared"),
    "60 groups, confounding": grouped(60, "shared"),
    "10 groups, own slopes": grouped(10, "slope"),
    "6 groups, two arms": grouped(6, "arm"),
    "20 groups, own exposure": grouped(20, "exposure"),
    "40 groups, event": grouped(40, "event"),
    "weights": Study(weighted, options={"weights": "w"}),
    "holes": Study(holes),
    "series": series(0.8, timed=False),
    "random walks": series(1, timed=True),
    "regimes": Study(regimes, options={"regime": "r", "target": {v: v for v in "xyz"}}),
    "regimes, no targets": Study(regimes, options={"regime": "r"}),
    "lags": lagged(0),
    "lags, trend and season": lagged(2),
    "broken: poor overlap": Study(poor_overlap),
    "broken: holes by outcome": Study(holes_by_outcome),
    "broken: product of three": Study(triple_product, graph="{z w v} -> {x y}; x -> y"),
    "broken: curved mediator": Study(curved_mediator, 0.4, FRONT),
    "broken: confounder not drawn": Study(confounded(line), graph="x -> y"),
}


def measure(study: Study, seeds: range) -> tuple[float, float, float]:
    """The coverage, the median error in standard errors, and the share with a caution."""
    graph = sepset.Graph(study.graph)
    covered, errors, cautions = [], [], []
    for seed in seeds:
        table = study.draw(np.random.default_rng(seed), study.rows)
        (found,) = sepset.effect(
            table, graph, study.exposure, "y", threads=1, **study.options
        ).effects
        cautions.append(any("dose" not in text for text in found["cautions"]))
        found = found["ratio"] if study.ratio else found
        covered.append(found["lower"] is None or found["lower"] <= study.truth <= found["upper"])
        unit = found["se"] * (found["estimate"] if study.ratio else 1)
        errors.append((found["estimate"] - study.truth) / unit)
    return float(np.mean(covered)), float(np.median(errors)), float(np.mean(cautions))


def run(bench: Bench) -> None:
    """Print the table."""
    warnings.simplefilter("ignore", sepset.SepsetWarning)
    seeds = range(bench.first_seed, bench.first_seed + (bench.samples or 1000))
    header("study", "rows", "coverage", "median error / se", "with a caution")
    for name in bench.chosen(STUDIES):
        coverage, error, cautions = measure(STUDIES[name], seeds)
        row(name, STUDIES[name].rows, f"{coverage:.3f}", f"{error:+.2f}", f"{cautions:.2f}")
