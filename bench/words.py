"""The default learner on categories from chain graphs and from networks with hidden variables.

Chain graphs get their parameters in three ways: from `sepset simulate --levels`, and from `voted`
and `shifted` below, which share no code with it. `measured` gives tables of numbers and categories.
"""

import importlib
import json
from collections import Counter
from collections.abc import Callable, Iterator
from graphlib import TopologicalSorter
from itertools import combinations, product
from pathlib import Path
from statistics import fmean

import numpy
import pandas
from numpy.random import Generator

from bench.harness import Bench, Json, header, row, sepset
from bench.kinds import Case, parts, trials_of
from bench.tables import Column, Columns, scaled, signal, with_labels, words, write_table
from bench.trials import (
    Learner,
    Trial,
    f1s,
    parents_in_order,
    random_models,
    score,
    seeds,
    share,
)

LEVELS, DEGREE = 3, 2.4
CHAIN_SAMPLES, HIDDEN_SAMPLES = 3, 5  # of each size, and of each network
SIZES = (20, 50)
ROWS = (2000, 10_000)
SWEEPS = 40
VOTE = 1.6  # in log odds
NETWORK_ROWS = 5000
NETWORKS = ("alarm", "insurance", "child", "random")

LEARNERS = (
    Learner("default"),
    Learner("`--skip retest`", ("--skip", "retest")),
    Learner("`--search stable`", ("--search", "stable")),
)


def pairs(graph: Json, symbol: str) -> list[tuple[str, str]]:
    """The edges of one type."""
    return [(e["from"], e["to"]) for e in graph["edges"] if e["type"] == symbol]


def draw(logits: Column, random: Generator) -> Column:
    """A level for each row of log odds."""
    return numpy.asarray((logits + random.gumbel(size=logits.shape)).argmax(axis=1))


def errors(graph: Json, random: Generator, rows: int) -> tuple[Columns, dict[str, list[Column]]]:
    """Each node's error, which is mostly zero, and the coins that sway it, one for each `<->`.

    The errors form a Markov field over the `--` edges. A node with a spouse separates none of
    its neighbours, so its coins leave the field Markov.
    """
    unit = numpy.eye(LEVELS)
    field = {v: numpy.zeros(rows, int) for v in graph["nodes"]}
    ties: dict[str, list[tuple[str, float]]] = {v: [] for v in field}
    for a, b in pairs(graph, "--"):
        strength = random.uniform(1.0, 1.5)
        ties[a].append((b, strength))
        ties[b].append((a, strength))
    for v in list(field) * SWEEPS:
        if ties[v]:
            pull = sum(strength * (unit[field[w]] - 0.7 * unit[0]) for w, strength in ties[v])
            field[v] = draw(1.6 * unit[0] + pull, random)
    coins: dict[str, list[Column]] = {v: [] for v in field}
    for pair in pairs(graph, "<->"):
        coin = random.integers(2, size=rows)
        for v in pair:
            coins[v].append(coin)
    for v, x in field.items():
        if coins[v] or not ties[v]:
            swings = (random.uniform(1.1, 1.5) * (2 * c[:, None] - 1) * unit[0] for c in coins[v])
            field[v] = draw(2.2 * unit[x] + sum(swings), random)
    return field, coins


def function_of(count: int, random: Generator) -> Column:
    """A table over so many parents that takes each value equally often, and heeds each parent."""
    while True:
        table = random.permutation(numpy.arange(LEVELS**count) % LEVELS).reshape([LEVELS] * count)
        zeros = [numpy.moveaxis(table == 0, i, 0).reshape(LEVELS, -1).sum(1) for i in range(count)]
        if all(numpy.ptp(each) > 0 for each in zeros):
            return table


def shifted(bench: Bench, model: Path, rows: int, seed: int, votes: bool = False) -> Path:
    """Each node is a function of its parents plus its error, modulo three."""
    graph = json.loads(sepset("convert", model, "--json"))
    random = numpy.random.default_rng(seed)
    parents = {v: [a for a, b in pairs(graph, "->") if b == v] for v in graph["nodes"]}
    lined = {v for pair in pairs(graph, "--") for v in pair}
    tables = {v: function_of(len(parents[v]), random) for v in parents}
    ballots = {v: [random.permutation(LEVELS) for _ in parents[v]] for v in parents}
    codes, coins = errors(graph, random, rows)
    for v in TopologicalSorter(parents).static_order():
        causes = [codes[p] for p in parents[v]]
        if votes and v not in lined and (causes or coins[v]):
            cast = [ballot[x] for ballot, x in zip(ballots[v], causes, strict=True)] + coins[v]
            tally = sum((numpy.eye(LEVELS)[x] for x in cast), numpy.zeros((rows, LEVELS)))
            codes[v] = draw(VOTE * tally, random)
        else:
            codes[v] = (codes[v] + tables[v][tuple(causes)]) % LEVELS
    columns = {v: words(x) for v, x in codes.items()}
    way = "voted" if votes else "shifted"
    return write_table(columns, bench.scratch / f"{model.stem}-{rows}-{way}.csv")


def voted(bench: Bench, model: Path, rows: int, seed: int) -> Path:
    """The same, except that a node without `--` edges follows votes of its parents and coins."""
    return shifted(bench, model, rows, seed, votes=True)


def simulated(bench: Bench, model: Path, rows: int, seed: int) -> Path:
    """As `sepset simulate` draws them."""
    return bench.sample(model, rows, seed, "--levels", LEVELS)


def gaussian_errors(graph: Json, random: Generator, rows: int) -> Columns:
    """A Markov field over the `--` edges, with unit variances."""
    index = {v: i for i, v in enumerate(graph["nodes"])}
    precision = numpy.zeros((len(index), len(index)))
    for a, b in pairs(graph, "--"):
        tie = numpy.zeros(len(index))
        tie[[index[a], index[b]]] = 1, random.choice((-1, 1))
        precision += random.uniform(0.7, 1.5) * numpy.outer(tie, tie)
    root = numpy.linalg.cholesky(numpy.linalg.inv(precision + numpy.eye(len(index))))
    return dict(zip(index, map(scaled, root @ random.normal(size=(len(index), rows))), strict=True))


def measured(bench: Bench, model: Path, rows: int, seed: int) -> Path:
    """Linear equations, with a hidden number for each `<->`. Half of the nodes are labels.

    A label is the one of three or four with the highest score, and acts through an effect for each
    level. A node between `--` edges stays a number, as it and its parents must fix its error.
    """
    graph = json.loads(sepset("convert", model, "--json"))
    random = numpy.random.default_rng(seed)
    parents = {v: [a for a, b in pairs(graph, "->") if b == v] for v in graph["nodes"]}
    lines = Counter(v for pair in pairs(graph, "--") for v in pair)
    sources = {v: [x] for v, x in gaussian_errors(graph, random, rows).items()}
    for a, b in pairs(graph, "<->"):
        shared = 1.2 * random.normal(size=rows)
        sources[a].append(shared)
        sources[b].append(random.choice((-1, 1)) * shared)
    labels = random.permutation([v for v in parents if lines[v] < 2])[: len(parents) // 2]
    acting: Columns = {}

    def effects(x: Column, random: Generator) -> Column:
        return random.permutation(x.max() + 1)[x] if x.dtype.kind == "i" else x

    for v in TopologicalSorter(parents).static_order():
        causes = [acting[p] for p in parents[v]]
        if v in labels:
            terms = [signal([x], random, rows, effects) for x in causes] + sources[v]
            steps = numpy.linspace(-1.5, 1.5, random.integers(3, 5))
            pulls = [numpy.outer(x, random.permutation(steps)) for x in terms]
            acting[v] = draw(numpy.asarray(sum(pulls)), random)
        else:
            acting[v] = scaled(signal(causes, random, rows, effects) + sum(sources[v]))
    columns = {v: words(x) if v in labels else x for v, x in acting.items()}
    return write_table(columns, bench.scratch / f"{model.stem}-{rows}-measured.csv")


WAYS: dict[str, Callable[[Bench, Path, int, int], Path]] = {
    "voted": voted,
    "shifted": shifted,
    "simulated": simulated,
    "measured": measured,
}


def chains(bench: Bench) -> None:
    """Graphs of each chain class, half of them of each size."""
    if ways := parts(bench, "chains", WAYS):
        header("parameters", "truth", "rows", *(learner.name for learner in LEARNERS))
    for way, family, rows in product(ways, ("mvr", "amp", "mamp", "dag"), bench.rows or ROWS):
        models = [m for n in SIZES for m in random_models(bench, family, n, DEGREE, CHAIN_SAMPLES)]
        tables = [(model, WAYS[way](bench, model, rows, seed)) for model, seed in models]
        row(way, family, rows, *(f1s(trials_of(bench, each, tables)) for each in LEARNERS))


def evidence_in(truth: Path, table: Path) -> tuple[float, float]:
    """The share of edges whose ends look independent, and the triplex F1 of informed tests.

    These are told the true adjacencies, and a minimal separator for each unshielded triple. They
    say triplex if its ends look more independent without the middle node than with it.
    """
    graph = json.loads(sepset("convert", truth, "--json"))
    edges = [(e["from"], e["to"]) for e in graph["edges"]]
    codes = {v: pandas.factorize(x)[0] for v, x in pandas.read_csv(table).items()}

    def log_p(*names: str) -> float:
        counts = numpy.zeros([LEVELS] * len(names))
        numpy.add.at(counts, tuple(codes[v] for v in names), 1)
        rows, columns = counts.sum(1, keepdims=True), counts.sum(0, keepdims=True)
        expected = rows * columns / numpy.maximum(rows.sum(0), 1)
        seen = counts > 0
        statistic = 2 * (counts[seen] * numpy.log(counts[seen] / expected[seen])).sum()
        half_df = (LEVELS - 1) ** 2 * LEVELS ** (len(names) - 2) // 2
        terms = numpy.log(max(statistic / 2, 1e-9) / numpy.arange(1, half_df)).cumsum()
        return float(numpy.logaddexp.reduce([0, *terms]) - statistic / 2)  # a Poisson sum

    near = {v: {a if b == v else b for a, b in edges if v in (a, b)} for v in codes}
    tally: Counter[tuple[bool, bool]] = Counter()
    for b in near:
        for a, c in combinations(sorted(near[b]), 2):
            if c not in near[a]:
                given = set(json.loads(sepset("separator", truth, a, c, "--json"))["given"])
                rest = sorted(given - {b})
                tally[b not in given, log_p(a, c, *rest) > log_p(a, c, b, *rest)] += 1
    hits = 2 * tally[True, True]
    unseen = fmean(log_p(*edge) > numpy.log(0.01) for edge in edges)
    return unseen, hits / (hits + tally[True, False] + tally[False, True])


def evidence(bench: Bench) -> None:
    """How much there is to find in the `voted` tables."""
    if not bench.chosen(["evidence"]):
        return
    header("truth", "rows", "edges that look independent", "informed tests")
    for family, rows in product(("mvr", "amp", "mamp"), bench.rows or ROWS):
        models = [m for n in SIZES for m in random_models(bench, family, n, DEGREE, CHAIN_SAMPLES)]
        found = [evidence_in(model, voted(bench, model, rows, seed)) for model, seed in models]
        row(family, rows, *(share(fmean(each)) for each in zip(*found, strict=True)))


def hidden_cases(bench: Bench, name: str) -> Iterator[Case]:
    """A tenth of the variables are hidden. The truth is the MAG over the rest."""
    if name in ("random", "mixed"):
        models = random_models(bench, "dag", 40, 3, HIDDEN_SAMPLES)
    else:
        models = [(bench.network(name), seed) for seed in seeds(bench, HIDDEN_SAMPLES)]
    for model, seed in models:
        parents = parents_in_order(model)
        random = numpy.random.default_rng(seed)
        hidden = random.choice(sorted(parents), round(len(parents) / 10), replace=False)
        truth = bench.scratch / f"{name}-{seed}.mag.graph"
        sepset("project", model, "--to", "mag", "--hide", *hidden, "-o", truth)
        if name == "mixed":
            columns = with_labels(parents, random, NETWORK_ROWS)
            shown = {v: x for v, x in columns.items() if v not in hidden}
            yield truth, write_table(shown, truth.with_suffix(".csv"))
        else:
            levels = ("--levels", LEVELS) if name == "random" else ()
            yield truth, bench.sample(model, NETWORK_ROWS, seed, *levels, "--hide", *hidden)


def fci_trial(bench: Bench, truth: Path, table: Path) -> Trial:
    """Causal-learn's FCI with the G² test."""
    frame = pandas.read_csv(table, dtype=str, keep_default_na=False)
    codes = numpy.column_stack([pandas.factorize(x)[0] for _, x in frame.items()])
    learn = importlib.import_module("bench.causal_learn").causal_learn
    peer = learn("fci", codes, list(frame.columns), "gsq")
    return score(bench, truth, peer.graph, peer.learning)


def hidden(bench: Bench) -> None:
    """PAGs from networks, and from mixed columns. With --peers, FCI runs on the categories."""
    if names := parts(bench, "hidden", (*NETWORKS, "mixed")):
        header("network", *(learner.name for learner in LEARNERS), *(["FCI"] * bench.peers))
    for name in names:
        tables = list(hidden_cases(bench, name))
        mags = [Learner(each.name, (*each.options, "--class", "mag")) for each in LEARNERS]
        cells = [f1s(trials_of(bench, learner, tables)) for learner in mags]
        if bench.peers:
            cells.append(f1s([fci_trial(bench, *case) for case in tables if name != "mixed"]))
        row(name, *cells)


def run(bench: Bench) -> None:
    """Print the tables. Each cell has the F1 of adjacencies and of triplexes."""
    chains(bench)
    evidence(bench)
    hidden(bench)
