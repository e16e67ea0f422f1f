"""PAGs from the covariance files of DAGs, with their first five variables hidden."""

from collections import defaultdict
from pathlib import Path

import numpy
from numpy.typing import NDArray

from bench.causal_learn import causal_learn
from bench.harness import Bench, header, row, sepset
from bench.kinds import MAG, READINGS
from bench.tables import read, write_table
from bench.trials import SUMMARY_TITLES, Learner, Trial, score, summary, trial

HIDDEN = 5


def rows_with_covariance(table: Path) -> tuple[list[str], NDArray[numpy.float64]]:
    """The names, and rows whose sample covariance is exactly the file's. FCI needs rows."""
    count, names, *lines = (line.split() for line in table.read_text().splitlines())
    covariance = numpy.zeros((len(names), len(names)))
    for i, line in enumerate(lines):
        covariance[i, : i + 1] = covariance[: i + 1, i] = [float(cell) for cell in line]
    noise = numpy.random.default_rng(1).normal(size=(int(count[0]), len(names)))
    white = numpy.linalg.qr(noise - noise.mean(axis=0))[0] * (len(noise) - 1) ** 0.5
    return names, white @ numpy.linalg.cholesky(covariance).T


def run(bench: Bench) -> None:
    """Print the table."""
    if bench.gaussian is None:
        raise SystemExit("this benchmark needs --gaussian FOLDER")
    results: dict[str, list[Trial]] = defaultdict(list)
    for table in sorted(bench.gaussian.glob("dag-*.cov.txt"))[: bench.samples]:
        names, values = rows_with_covariance(table)
        truth = bench.scratch / "mag.graph"
        dag = table.with_name(table.name.replace(".cov.txt", ".graph"))
        sepset("project", dag, "--to", "mag", "--hide", *names[:HIDDEN], "-o", truth)
        for search in bench.chosen(("order", "stable")):
            options = ("--class", "mag", "--search", search, "--exclude", *names[:HIDDEN])
            if result := trial(bench, Learner(search, options), truth, table):
                results[search].append(result)
        for reading in bench.chosen(("likert", "bent")):
            columns = dict(zip(names[HIDDEN:], values.T[HIDDEN:], strict=True))
            readings = read(columns, numpy.random.default_rng(2), READINGS[reading])
            path = write_table(readings, bench.scratch / "readings.csv")
            if result := trial(bench, MAG, truth, path):
                results[reading].append(result)
        if bench.chosen(["fci"]):
            peer = causal_learn("fci", values[:, HIDDEN:], names[HIDDEN:])
            results["causal-learn's FCI"].append(score(bench, truth, peer.graph, peer.learning))
    header("learner", *SUMMARY_TITLES)
    for name, trials in results.items():
        row(name, *summary(trials))
