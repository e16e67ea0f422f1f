"""The peers on ordinary tables, each with the steps that a careful user would try.

A peer that needs numbers gets a code for each word. One that needs complete rows gets only those.
"""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import NormalDist

import pandas
from threadpoolctl import threadpool_limits

from bench.causal_learn import causal_learn
from bench.harness import Bench
from bench.races import flop_trial
from bench.trials import PARTS, Trial, kept_run, mean_f1, score

LIMIT = 10  # processor seconds for one table
RESTARTS = 10

Peer = Callable[[Bench, Path, Path], Trial]  # from a truth and a table


@contextmanager
def limited() -> Iterator[None]:
    """Use one thread, and raise TimeoutError past the limit."""

    def stop(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, LIMIT)
    try:
        with threadpool_limits(1):
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def numbers(table: Path) -> pandas.DataFrame:
    """The table with a code for each word."""
    frame = pandas.read_csv(table)
    for name in frame.select_dtypes(exclude="number"):
        frame[name] = pandas.factorize(frame[name])[0]
    return frame.astype(float)


def complete_rows(table: Path, ranks: bool) -> pandas.DataFrame:
    """As they are, or as normal scores of their ranks."""
    frame = numbers(table).dropna()
    return (frame.rank() / (len(frame) + 1)).map(NormalDist().inv_cdf) if ranks else frame


def complete_file(bench: Bench, table: Path, ranks: bool = False) -> Path:
    """Write the complete rows, so that whole numbers are read as floats too."""
    path = bench.scratch / "complete.csv"
    complete_rows(table, ranks).to_csv(path, index=False, float_format="%.6e")
    return path


def flop(bench: Bench, truth: Path, table: Path, ranks: bool = False) -> Trial:
    """flopsearch."""
    return flop_trial(bench, truth, complete_file(bench, table, ranks), RESTARTS)


def of_causal_learn(
    bench: Bench, truth: Path, table: Path, method: str, ranks: bool = False
) -> Trial:
    """A method of causal-learn. Only BOSS needs complete rows."""
    frame = complete_rows(table, ranks) if method == "boss" else numbers(table)
    run = causal_learn(method, frame.to_numpy(), list(frame))
    return score(bench, truth, run.graph, run.learning)


def tabu(bench: Bench, truth: Path, table: Path) -> Trial:
    """bnlearn's tabu, with the score that it picks for numbers, words and holes."""
    run = kept_run(bench, "tabu-as-read", table, LIMIT)
    if run is None:
        raise TimeoutError
    return score(bench, truth, run.graph, run.learning)


PEERS: dict[str, Peer] = {
    "flopsearch": flop,
    "flopsearch on normal scores": partial(flop, ranks=True),
    "causal-learn's BOSS": partial(of_causal_learn, method="boss"),
    "causal-learn's BOSS on normal scores": partial(of_causal_learn, method="boss", ranks=True),
    "causal-learn's PC": partial(of_causal_learn, method="pc"),
    "bnlearn's tabu": tabu,
}
FOR_HOLES: dict[str, Peer] = {
    "causal-learn's missing-value PC": partial(of_causal_learn, method="mvpc"),
    "bnlearn's tabu on complete rows": lambda bench, truth, table: tabu(
        bench, truth, complete_file(bench, table)
    ),
}


def peer_trials(bench: Bench, peer: Peer, tables: list[tuple[Path, Path]]) -> list[Trial]:
    """One trial for each table, or none at all if the peer is stopped on any."""
    trials = []
    try:
        for truth, table in tables:
            with limited():
                trials.append(peer(bench, truth, table))
    except TimeoutError:
        return []
    return trials


def ranked(bench: Bench, tables: list[tuple[Path, Path]]) -> list[tuple[str, list[Trial]]]:
    """The trials of each peer. The best comes first, by the sum of its two mean F1s."""
    peers = PEERS | FOR_HOLES if numbers(tables[0][1]).isna().any(axis=None) else PEERS
    results = [(name, peer_trials(bench, peer, tables)) for name, peer in peers.items()]
    return sorted(results, key=lambda each: -sum(mean_f1(each[1], part) or 0 for part in PARTS))
