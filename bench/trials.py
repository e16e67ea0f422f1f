"""Runs learners on samples of a known model, and scores them with `sepset compare`."""

import hashlib
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from statistics import fmean

from bench.bnlearn import PeerRun, bnlearn
from bench.harness import Bench, Json, measure, sepset

FIRST_SEED = 1001  # lower seeds are for tuning
LIMIT = 300  # seconds of one run
PARTS = ("adjacency", "triplex")


@dataclass(frozen=True)
class Learner:
    """Options of `sepset learn`, or a method of bnlearn.R."""

    name: str
    options: tuple[str, ...] = ()
    peer: str | None = None


DEFAULT = Learner("default")
TABU_BIC = Learner("tabu, BIC", peer="tabu-bic")
TABU_BDEU = Learner("tabu, BDeu", peer="tabu-bde")


@dataclass
class Trial:
    """The answer of `compare`, and the processor seconds from file to graph on one thread."""

    scores: Json
    seconds: float


# A learner that was stopped on any sample has no trials: its quicker runs are no fair selection.
Trials = dict[Learner, list[Trial]]


def seeds(bench: Bench, count: int) -> range:
    """One seed for each sample."""
    return range(bench.first_seed, bench.first_seed + (bench.samples or count))


def random_models(
    bench: Bench, family: str, nodes: int, degree: float, count: int
) -> list[tuple[Path, int]]:
    """Random graphs, each with the seed of its parameters and its sample."""
    models = []
    for seed in seeds(bench, count):
        path = bench.scratch / f"{family}-{nodes}-{degree}-{seed}.graph"
        options = ("--class", family, "--nodes", nodes, "--degree", degree, "--seed", seed)
        sepset("random", *options, "-o", path)
        models.append((path, seed))
    return models


def parents_in_order(model: Path) -> dict[str, list[str]]:
    """The parents of each node of a DAG. Each node comes after its parents."""
    graph = json.loads(sepset("convert", model, "--json"))
    parents = {v: [e["from"] for e in graph["edges"] if e["to"] == v] for v in graph["nodes"]}
    return {v: parents[v] for v in TopologicalSorter(parents).static_order()}


def kept_run(bench: Bench, method: str, table: Path, limit: float = LIMIT) -> PeerRun | None:
    """Run a peer, unless --keep has its result, or its stop, for a table with these bytes."""
    if bench.keep is None:
        return bnlearn(method, table, limit)
    path = bench.keep / f"{method}-{hashlib.sha256(table.read_bytes()).hexdigest()[:32]}.json"
    if not path.exists():
        run = bnlearn(method, table, limit)
        bench.keep.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{bench.scratch.name}")
        draft.write_text(json.dumps(run and asdict(run)))
        draft.replace(path)
    stored = json.loads(path.read_text())
    return PeerRun(**stored) if stored else None


def trial(bench: Bench, learner: Learner, truth: Path, table: Path) -> Trial | None:
    """Learn from a table and score the result. Return None past the limit."""
    if learner.peer:
        run = kept_run(bench, learner.peer, table)
        if run is None:
            return None
        seconds, graph = run.reading + run.learning, run.graph
    else:
        cost = measure("learn", table, *learner.options, "--threads", 1, "--time-limit", LIMIT)
        seconds, graph = cost.processor, cost.answer
        if not graph["finished"]:
            return None
    return score(bench, truth, graph, seconds)


def score(bench: Bench, truth: Path, graph: Json, seconds: float) -> Trial:
    """Compare a learned graph with the truth. A DAG stands for its essential graph."""
    learned = bench.scratch / "learned.json"
    learned.write_text(json.dumps(graph))
    if graph["kind"] == "dag":
        learned.write_text(sepset("essential", learned, "--class", "dag", "--json"))
    return Trial(json.loads(sepset("compare", truth, learned, "--json")), seconds)


def run_trials(
    bench: Bench,
    learners: Iterable[Learner],
    models: Iterable[tuple[Path, int]],
    rows: int,
    *options: object,
) -> Trials:
    """Give each learner one sample of each (model, seed), until the learner is stopped on one."""
    trials: Trials = {each: [] for each in learners if each.peer or not bench.peers_only}
    running = list(trials)
    for model, seed in models:
        print(f"{model.name}, {rows} rows, seed {seed}", file=sys.stderr, flush=True)
        table = bench.sample(model, rows, seed, *options)
        for learner in list(running):
            if result := trial(bench, learner, model, table):
                trials[learner].append(result)
            else:
                print(f"{learner.name} was stopped", file=sys.stderr, flush=True)
                trials[learner].clear()
                running.remove(learner)
        table.unlink()
    return trials


def mean_f1(trials: Sequence[Trial], part: str) -> float | None:
    """The mean over the trials whose truth has something to find."""
    tallies = [each.scores[part] for each in trials]
    return mean(tally["f1"] for tally in tallies if tally["recall"] is not None)


def mean(values: Iterable[float | None]) -> float | None:
    """The mean of the values that exist."""
    present = [value for value in values if value is not None]
    return fmean(present) if present else None


def share(value: float | None) -> str:
    """A cell of a table."""
    return "-" if value is None else f"{value:.3f}"


def f1s(trials: Sequence[Trial]) -> str:
    """The cell for the mean F1 of adjacencies and of triplexes."""
    return " / ".join(share(mean_f1(trials, part)) for part in PARTS)


def summary(trials: Sequence[Trial]) -> tuple[str, str, str]:
    """The cells for both mean F1s, and for the mean and the longest time."""
    if not trials:
        return "-", "-", "stopped"
    times = [each.seconds for each in trials]
    adjacency, triplex = (share(mean_f1(trials, part)) for part in PARTS)
    return adjacency, triplex, f"{fmean(times):.2f} ({max(times):.2f})"


SUMMARY_TITLES = ("adjacency F1", "triplex F1", "seconds (most)")
