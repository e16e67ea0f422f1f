"""Time series with --lags, beside tigramite's PCMCI+ (Runge 2020), and series without any edge.

The processes follow that paper: each variable lingers, and there are 1.5 edges between variables
for each, of which three in ten act at the same time.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

import numpy
import pandas
from numpy.random import Generator
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from bench.harness import Bench, header, measure, row
from bench.trials import seeds

Values = NDArray[numpy.float64]
Link = tuple[int, int, int]  # cause, lag, effect
Shape = Callable[[Values], Values]

BURN_IN = 200
STRAIGHT: tuple[Shape, ...] = (lambda x: x,)
CURVES: tuple[Shape, ...] = (
    lambda x: x,
    lambda x: x + 5 * x**2 * numpy.exp(-(x**2) / 20) / 4,
    lambda x: 3 * numpy.tanh(x),
    lambda x: 2 * numpy.abs(x) / (1 + numpy.abs(x) / 4),
    lambda x: 3 * numpy.sin(x),
)


@dataclass(frozen=True)
class Setting:
    """A kind of process, and the peer's test."""

    variables: int
    rows: int
    lags: int
    shapes: tuple[Shape, ...]
    memory: float = 0.9  # the most that a variable keeps of its last value
    test: str = "ParCorr"
    samples: int = 10


RACES = {
    "linear": Setting(10, 500, 3, STRAIGHT),
    "linear-short": Setting(5, 150, 2, STRAIGHT, samples=20),
    "linear-long": Setting(10, 2000, 2, STRAIGHT, memory=0.6),
    "curved": Setting(10, 500, 3, CURVES),
    "curved-gpdc": Setting(4, 250, 1, CURVES, test="GPDC", samples=3),
}


def random_process(
    setting: Setting, random: Generator, groups: int = 1
) -> tuple[set[Link], Values]:
    """The edges between variables, and values by time, variable and group. None explodes."""
    n, lags = setting.variables, setting.lags
    while True:
        order = random.permutation(n)
        links: set[Link] = set()
        while len(links) < 1.5 * n:
            i, j = sorted(random.choice(n, 2, replace=False))
            lag = 0 if random.random() < 0.3 else int(random.integers(1, lags + 1))
            if lag > 0 and random.random() < 0.5:
                i, j = j, i
            links.add((int(order[i]), lag, int(order[j])))
        terms: dict[int, list[tuple[int, int, float, Shape]]] = {
            v: [(v, 1, setting.memory - random.uniform(0, 0.3), STRAIGHT[0])] for v in range(n)
        }
        for cause, lag, effect in sorted(links):
            weight = random.choice([-1, 1]) * random.uniform(0.1, 0.5)
            shape = setting.shapes[random.integers(len(setting.shapes))]
            terms[effect].append((cause, lag, weight, shape))
        x = random.normal(size=(BURN_IN + setting.rows, n, groups))
        x *= random.uniform(0.5, 2, (n, 1))
        for t in range(lags, len(x)):
            for v in order:
                x[t, v] += sum(w * shape(x[t - lag, u]) for u, lag, w, shape in terms[v])
            if abs(x[t]).max() > 200:
                break
        else:
            return links, x[BURN_IN:]


@dataclass
class Found:
    """Edges between different variables. One at the same time is there in both directions."""

    adjacent: set[Link]
    arrows: set[Link]  # at the same time
    seconds: float


def by_sepset(bench: Bench, x: Values, lags: int, *options: object) -> Found:
    """The whole command's processor time counts, with reading the file."""
    rows, n, groups = x.shape
    frame = pandas.DataFrame(x.transpose(2, 0, 1).reshape(-1, n)).add_prefix("X")
    if groups > 1:
        frame["subject"] = numpy.repeat(numpy.arange(groups), rows)
        options = (*options, "--group", "subject")
    path = bench.scratch / "series.csv"
    frame.to_csv(path, index=False, float_format="%.6g")
    cost = measure("learn", path, "--lags", lags, "--threads", 1, *options)
    found = Found(set(), set(), cost.processor)
    for edge in cost.answer["edges"]:
        cause, _, lag = edge["from"].partition(":")
        if ":" in edge["to"] or cause == edge["to"]:
            continue
        link = int(cause[1:]), int(lag or 0), int(edge["to"][1:])
        found.adjacent |= {link} if lag else {link, link[::-1]}
        if not lag and edge["type"] in ("->", "@->"):
            found.arrows.add(link)
    return found


def by_pcmci(x: Values, lags: int, test: str) -> Found:
    """With its default level of 0.01. Only the search's processor time counts."""
    from tigramite.data_processing import DataFrame
    from tigramite.pcmci import PCMCI

    if test == "GPDC":
        from tigramite.independence_tests.gpdc import GPDC as Test
    else:
        from tigramite.independence_tests.parcorr import ParCorr as Test
    with threadpool_limits(1):
        start = time.process_time()
        graph = PCMCI(DataFrame(x[:, :, 0]), Test()).run_pcmciplus(tau_max=lags)["graph"]
        seconds = time.process_time() - start
    links = {(int(i), int(lag), int(j)) for i, j, lag in numpy.argwhere(graph != "") if i != j}
    arrows = {(i, lag, j) for i, lag, j in links if lag == 0 and graph[i, j, 0] == "-->"}
    return Found(links, arrows, seconds)


def scores(results: list[tuple[set[Link], Found]]) -> list[str]:
    """F1 over all samples: of lagged edges, same-time adjacencies and same-time arrows."""
    hits, sizes = numpy.zeros(3), numpy.zeros(3)
    for truth, found in results:
        now = {link for link in truth if link[1] == 0}
        found_now = {link for link in found.adjacent if link[1] == 0}
        pairs = [
            (truth - now, found.adjacent - found_now),
            (now | {link[::-1] for link in now}, found_now),
            (now, found.arrows),
        ]
        hits += [len(a & b) for a, b in pairs]
        sizes += [len(a) + len(b) for a, b in pairs]
    seconds = fmean(found.seconds for _, found in results)
    return [*(f"{f1:.2f}" for f1 in 2 * hits / sizes), f"{seconds:.3f}"]


def race(bench: Bench, name: str, setting: Setting) -> None:
    """Print a row for each learner."""
    learners: dict[str, Callable[[Values], Found]] = {
        "default": lambda x: by_sepset(bench, x, setting.lags),
        "--class dag": lambda x: by_sepset(bench, x, setting.lags, "--class", "dag"),
        "--search stable": lambda x: by_sepset(bench, x, setting.lags, "--search", "stable"),
    }
    if bench.peers:
        learners[f"PCMCI+, {setting.test}"] = lambda x: by_pcmci(x, setting.lags, setting.test)
    cases = [
        random_process(setting, numpy.random.default_rng(seed))
        for seed in seeds(bench, setting.samples)
    ]
    for learner, learn in learners.items():
        row(name, learner, *scores([(truth, learn(x)) for truth, x in cases]))


def panels(bench: Bench) -> None:
    """Short series of many subjects, who may each have a level of their own in every variable."""
    for subjects, rows in (400, 5), (100, 20), (20, 100):
        for spread in 0, 2:
            results = []
            for seed in seeds(bench, 5):
                random = numpy.random.default_rng(seed)
                truth, x = random_process(Setting(6, rows, 1, STRAIGHT, 0.6), random, subjects)
                x = x + spread * random.normal(size=x.shape[1:])
                results.append((truth, by_sepset(bench, x, 1)))
            name = f"{subjects} subjects of {rows} rows, levels differ by {spread}"
            row(name, "default", *scores(results))


def lingering(noise: Values, memory: float) -> Values:
    """Autoregressive series of the first order."""
    for t in range(1, len(noise)):
        noise[t] += memory * noise[t - 1]
    return noise


def unrelated(bench: Bench) -> None:
    """Ten series of 500 rows that have nothing to do with each other, with two lags."""
    t = numpy.arange(500.0).reshape(-1, 1, 1)

    def own(random: Generator, low: float, high: float) -> Values:
        return random.uniform(low, high, (10, 1))

    kinds: dict[str, Callable[[Values, Generator], Values]] = {
        "white noise": lambda e, _: e,
        "memory 0.8": lambda e, _: lingering(e, 0.8),
        "memory 0.99": lambda e, _: lingering(e, 0.99),
        "random walks": lambda e, _: lingering(e, 1),
        "walks with drift": lambda e, r: lingering(e + own(r, -0.3, 0.3), 1),
        "straight trends": lambda e, r: lingering(e, 0.5) + own(r, -8, 8) * t / 500,
        "bent trends": lambda e, r: lingering(e, 0.5) + 8 * (t / 500 - own(r, 0, 1)) ** 2,
        "seasons": lambda e, r: (
            lingering(e, 0.5) + own(r, 1, 3) * numpy.sin(2 * numpy.pi * (t / 12 + own(r, 0, 1)))
        ),
    }
    header("unrelated series", "mean edges between them")
    for name, make in kinds.items():
        counts = []
        for seed in seeds(bench, 10):
            random = numpy.random.default_rng(seed)
            found = by_sepset(bench, make(random.normal(size=(500, 10, 1)), random), 2)
            counts.append(sum(1 if lag else 0.5 for _, lag, _ in found.adjacent))
        row(name, f"{fmean(counts):.1f}")


def run(bench: Bench) -> None:
    """Print the chosen parts."""
    header("series", "learner", "lagged", "same time", "its arrows", "processor seconds")
    for name in bench.chosen(RACES):
        race(bench, name, RACES[name])
    for part in panels, unrelated:
        if bench.chosen([part.__name__]):
            part(bench)
