"""The default learner on each kind of ordinary table. With --peers, the peers run as well."""

import importlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy
import pandas

from bench.harness import Bench, header, row, sepset
from bench.tables import KINDS, Change, bend, item, read, unchanged, write_table
from bench.trials import (
    DEFAULT,
    PARTS,
    SUMMARY_TITLES,
    Learner,
    Trial,
    mean,
    mean_f1,
    parents_in_order,
    random_models,
    seeds,
    share,
    summary,
    trial,
)

Case = tuple[Path, Path]  # a truth and its table

NODES, DEGREE, SAMPLES = 20, 3, 5
WIDE_NODES, WIDE_ROWS, HIDDEN = 50, 1000, 5
NETWORK_ROWS = 5000
READINGS: dict[str, Change] = {"plain": unchanged, "likert": item, "bent": bend}
MAG = Learner("default", ("--class", "mag"))


def parts(bench: Bench, group: str, names: Iterable[str]) -> list[str]:
    """The names that --only leaves. The name of the group stands for all."""
    return list(names) if group in bench.only else bench.chosen(names)


def cases(bench: Bench, kind: str, count: int = SAMPLES) -> list[Case]:
    """Tables of a kind, each from a DAG of its own."""
    result = []
    for model, seed in random_models(bench, "dag", NODES, DEGREE, count):
        columns = KINDS[kind](parents_in_order(model), numpy.random.default_rng(seed))
        result.append((model, write_table(columns, bench.scratch / f"{kind}-{seed}.csv")))
    return result


def trials_of(bench: Bench, learner: Learner, tables: Iterable[Case]) -> list[Trial]:
    """One trial for each table, or none at all if the learner is stopped on any."""
    trials = []
    for case in tables:
        if (result := trial(bench, learner, *case)) is None:
            return []
        trials.append(result)
    return trials


def reading_of(table: Path, reading: str, seed: int) -> Path:
    """Write a Gaussian table as it is read."""
    columns = {name: x.to_numpy() for name, x in pandas.read_csv(table).items()}
    readings = read(columns, numpy.random.default_rng(seed), READINGS[reading])
    return write_table(readings, table.with_suffix(f".{reading}.csv"))


def chain_cases(bench: Bench, reading: str) -> Iterator[Case]:
    """Gaussian MAMP chain graphs of degree 3."""
    for model, seed in random_models(bench, "mamp", WIDE_NODES, 3, SAMPLES):
        yield model, reading_of(bench.sample(model, WIDE_ROWS, seed), reading, seed)


def hidden_cases(bench: Bench, reading: str) -> Iterator[Case]:
    """Gaussian DAGs of degree 4 with five nodes hidden. The truth is the MAG over the rest."""
    for model, seed in random_models(bench, "dag", WIDE_NODES, 4, SAMPLES):
        names = sorted(parents_in_order(model))
        hide = ("--hide", *numpy.random.default_rng(seed).choice(names, HIDDEN, replace=False))
        truth = model.with_suffix(".mag.graph")
        sepset("project", model, "--to", "mag", *hide, "-o", truth)
        yield truth, reading_of(bench.sample(model, WIDE_ROWS, seed, *hide), reading, seed)


def numbered(table: Path, seed: int) -> Path:
    """Write a table of categories with the levels of each column numbered at random."""
    random = numpy.random.default_rng(seed)
    columns = {}
    for name, x in pandas.read_csv(table, dtype=str, keep_default_na=False).items():
        codes, levels = pandas.factorize(x)
        columns[name] = 1 + random.permutation(len(levels))[codes]
    path = table.with_suffix(".numbered.csv")
    pandas.DataFrame(columns).to_csv(path, index=False)
    return path


def dags(bench: Bench) -> None:
    """Each kind, on DAGs of 20 nodes and degree 3."""
    if kinds := parts(bench, "dags", KINDS):
        header("kind", *(["learner"] * bench.peers), *SUMMARY_TITLES)
    for kind in kinds:
        tables = cases(bench, kind)
        if not bench.peers:
            row(kind, *summary(trials_of(bench, DEFAULT, tables)))
            continue
        row(kind, DEFAULT.name, *summary(trials_of(bench, DEFAULT, tables)))
        for name, trials in importlib.import_module("bench.peers").ranked(bench, tables):
            row(kind, name, *summary(trials))


def wider_classes(bench: Bench) -> None:
    """Chain graphs and hidden variables, each as they are, as items and through curves."""
    for group, learner, tables in (("chains", DEFAULT, chain_cases), ("hidden", MAG, hidden_cases)):
        if names := parts(bench, group, [f"{group}-{reading}" for reading in READINGS]):
            header(group, *SUMMARY_TITLES)
        for name in names:
            reading = name.removeprefix(f"{group}-")
            row(name, *summary(trials_of(bench, learner, tables(bench, reading))))


def networks(bench: Bench) -> None:
    """The seven networks, with their own levels and with numbers in a random order."""
    if bench.networks is None and "networks" not in bench.only:
        return
    names = parts(bench, "networks", importlib.import_module("bench.experiment").NETWORKS)
    if not names:
        return
    header("network", "rows", "levels", *SUMMARY_TITLES)
    results: dict[str, list[list[Trial]]] = {"named": [], "numbered": []}
    for name in names:
        truth = bench.network(name)
        for rows in bench.rows or [NETWORK_ROWS]:
            named = {seed: bench.sample(truth, rows, seed) for seed in seeds(bench, SAMPLES)}
            coded = [numbered(table, seed) for seed, table in named.items()]
            for levels, tables in (("named", list(named.values())), ("numbered", coded)):
                results[levels].append(trials_of(bench, DEFAULT, [(truth, t) for t in tables]))
                row(name, rows, levels, *summary(results[levels][-1]))
    for levels, groups in results.items():
        means = (mean(mean_f1(trials, part) for trials in groups) for part in PARTS)
        row("mean", "", levels, *(share(value if all(groups) else None) for value in means), "")


def run(bench: Bench) -> None:
    """Print the tables."""
    dags(bench)
    wider_classes(bench)
    networks(bench)
