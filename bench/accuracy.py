"""The default learner on Gaussian graphs, and on networks that it was not tuned on."""

from collections import defaultdict
from pathlib import Path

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
    random_models,
    run_trials,
    seeds,
    share,
    summary,
    trial,
)

GAUSSIAN_KINDS = (("dag", 4, 1000), ("mamp", 3, 1000), ("mamp", 3, 10_000))  # class, degree, rows
GAUSSIAN_NODES = 50
GAUSSIAN_GRAPHS = 10
TABU_GAUSSIAN = Learner("tabu, BIC", peer="tabu-bic-g")
PUBLIC_NETWORKS = ("andes", "pigs")
RANDOM_KINDS = ((20, 3, 2), (60, 2, 2), (40, 4, 2), (40, 3, 3), (25, 4, 4), (50, 2, 6))
UNSEEN_ROWS = 5000
UNSEEN_SAMPLES = 3


def files(bench: Bench) -> None:
    """Covariance files KIND-N.cov.txt, each beside its true graph KIND-N.graph."""
    if bench.peers_only:
        return
    tables = sorted(bench.gaussian.glob("*.cov.txt")) if bench.gaussian else []
    if not tables:
        raise SystemExit("the part 'files' needs --gaussian FOLDER, with *.cov.txt files")
    kinds: dict[str, list[Trial | None]] = defaultdict(list)
    for table in tables:
        name = table.name.removesuffix(".cov.txt")
        truth = table.with_name(f"{name}.graph")
        kinds[name.rpartition("-")[0]].append(trial(bench, DEFAULT, truth, table))
    header("covariance files", "count", *SUMMARY_TITLES)
    for kind, trials in kinds.items():
        row(kind, len(trials), *summary(list(filter(None, trials)) if all(trials) else []))


def fresh(bench: Bench) -> None:
    """Tables from new Gaussian graphs with the class, size and density of those files."""
    header("fresh graphs", "learner", *SUMMARY_TITLES)
    for family, degree, rows in GAUSSIAN_KINDS:
        models = random_models(bench, family, GAUSSIAN_NODES, degree, GAUSSIAN_GRAPHS)
        for learner, trials in run_trials(bench, (DEFAULT, TABU_GAUSSIAN), models, rows).items():
            row(f"{family}-{rows}", learner.name, *summary(trials))


def lead(trials: Trials, part: str) -> float | None:
    """The default's mean F1 less that of the tabu which is better on this network and measure."""
    ours = mean_f1(trials.get(DEFAULT, []), part)
    theirs = [mean_f1(trials[peer], part) for peer in (TABU_BIC, TABU_BDEU)]
    best = max((value for value in theirs if value is not None), default=None)
    return None if ours is None or best is None else ours - best


def unseen(bench: Bench) -> None:
    """Random networks with flat Dirichlet tables, and public ones, beside tabu."""
    cases: dict[str, tuple[list[tuple[Path, int]], tuple[object, ...]]] = {
        f"{nodes} nodes, degree {degree}, {levels} levels": (
            random_models(bench, "dag", nodes, degree, UNSEEN_SAMPLES),
            ("--levels", levels),
        )
        for nodes, degree, levels in RANDOM_KINDS
    }
    for name in PUBLIC_NETWORKS:
        cases[name] = [(bench.network(name), seed) for seed in seeds(bench, UNSEEN_SAMPLES)], ()
    header("unseen network", "learner", *SUMMARY_TITLES)
    leads = {}
    for name, (models, options) in cases.items():
        results = run_trials(bench, (DEFAULT, TABU_BIC, TABU_BDEU), models, UNSEEN_ROWS, *options)
        for learner, trials in results.items():
            row(name, learner.name, *summary(trials))
        leads[name] = [lead(results, part) for part in PARTS]
    if not bench.peers_only:
        header("lead over the better tabu", *SUMMARY_TITLES[:2])
        for name, values in leads.items():
            row(name, *map(share, values))
        row("mean", *(share(mean(values)) for values in zip(*leads.values(), strict=True)))


def run(bench: Bench) -> None:
    """Print the tables."""
    for part in (files, fresh, unseen):
        if bench.chosen([part.__name__]):
            part(bench)
