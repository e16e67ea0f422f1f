"""The experiment of Peña and Gómez-Olmedo (Tables 7-13), with the default and bnlearn added.

RA and PA are the recall and precision of adjacencies, and RT and PT those of triplexes. As in the
paper's tables, they count 0/0 as 0. The mean triplex F1 leaves out sachs, which has no triplex.
"""

from statistics import fmean, stdev

from bench.figure import Curves, draw
from bench.harness import Bench, header, row
from bench.trials import (
    DEFAULT,
    PARTS,
    SUMMARY_TITLES,
    TABU_BDEU,
    TABU_BIC,
    Learner,
    Trial,
    Trials,
    mean,
    mean_f1,
    run_trials,
    share,
    summary,
)

NETWORKS = ("asia", "sachs", "child", "insurance", "mildew", "alarm", "barley")
SIZES = (500, 1000, 5000, 10_000, 50_000)
SAMPLES = 10
BDEU_ROWS = 5000  # the only size for BDeu, which is slow on barley
PAPER = ("--search", "paper", "--test", "mi", "--alpha", "0.05")
LEARNERS = (
    DEFAULT,
    Learner("Table 1", PAPER),
    Learner("Table 6", (*PAPER, "--class", "dag")),
    Learner("pc.stable", peer="pc.stable"),
    TABU_BIC,
    TABU_BDEU,
)


def spreads(trials: list[Trial]) -> list[str]:
    """RA, PA, RT and PT, each as its mean and standard deviation."""
    columns = [
        [each.scores[part][measure] or 0.0 for each in trials]
        for part in PARTS
        for measure in ("recall", "precision")
    ]
    return [
        f"{fmean(values):.2f} ± {stdev(values):.2f}" if len(values) > 1 else share(mean(values))
        for values in columns
    ]


def full_table(bench: Bench) -> dict[int, dict[str, Trials]]:
    """Run everything, and print a row for each network, size and learner."""
    header("network", "rows", "learner", "RA", "PA", "RT", "PT", *SUMMARY_TITLES)
    results: dict[int, dict[str, Trials]] = {rows: {} for rows in sorted(bench.rows or SIZES)}
    for name in bench.chosen(NETWORKS):
        models = [(bench.network(name), 1 + i) for i in range(bench.samples or SAMPLES)]
        for rows, by_network in results.items():
            learners = [each for each in LEARNERS if each != TABU_BDEU or rows == BDEU_ROWS]
            by_network[name] = run_trials(bench, learners, models, rows)
            for learner, trials in by_network[name].items():
                row(name, rows, learner.name, *spreads(trials), *summary(trials))
    return results


def compact_table(results: dict[int, dict[str, Trials]]) -> Curves:
    """Print the means over the networks. Return those from which no network is missing."""
    print("\nMean adjacency F1 / triplex F1 over the networks, by rows:")
    header("learner", *(f"{rows:,}" for rows in results))
    curves: Curves = {}
    for learner in LEARNERS:
        cells = []
        for rows, by_network in results.items():
            runs = {name: each[learner] for name, each in by_network.items() if learner in each}
            means = [mean(mean_f1(each, part) for each in runs.values()) for part in PARTS]
            cells.append(" / ".join(map(share, means)) if runs else "")
            if stopped := [name for name, each in runs.items() if not each]:
                cells[-1] += f" (stopped on, and without, {', '.join(stopped)})"
            elif runs:
                curves.setdefault(learner.name, {})[rows] = means
        if any(cells):
            row(learner.name, *cells)
    return curves


def run(bench: Bench) -> None:
    """Print both tables, and draw the figure."""
    curves = compact_table(full_table(bench))
    if not bench.peers_only:
        draw(curves, bench.figure)
        print(f"\nThe figure is in {bench.figure}.")
