"""Runs causal-learn's PC, FCI and BOSS."""

import contextlib
import io
import random
import time

import numpy
from causallearn.search.ConstraintBased.FCI import fci
from causallearn.search.ConstraintBased.PC import pc
from causallearn.search.PermutationBased.BOSS import boss
from numpy.typing import NDArray

from bench.bnlearn import PeerRun

LEFT = {-1: "", 1: "<", 2: "@"}
RIGHT = {-1: "", 1: ">", 2: "@"}


def causal_learn(
    method: str, values: NDArray[numpy.float64], names: list[str], test: str | None = None
) -> PeerRun:
    """Learn by "pc" or "fci" with Fisher's z at 0.01, on the rows that each test has.

    "mvpc" is PC with a correction for values missing at random, and "boss" has its default BIC.
    `test` names another of causal-learn's tests.
    """
    random.seed(1)  # BOSS and the correction draw from the global generators
    numpy.random.seed(1)
    test = test or ("mv_fisherz" if numpy.isnan(values).any() else "fisherz")
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        if method in ("pc", "mvpc"):
            marks = pc(values, 0.01, test, mvpc=method == "mvpc", show_progress=False).G.graph
        elif method == "boss":
            marks = boss(values, verbose=False).graph
        else:
            marks = fci(values, test, 0.01, show_progress=False)[0].graph
    seconds = time.process_time() - start
    edges = []
    for a, b in zip(*numpy.nonzero(marks), strict=True):
        symbol = f"{LEFT[marks[a, b]]}-{RIGHT[marks[b, a]]}"
        symbol = {"-": "--", "@-": "@--"}.get(symbol, symbol)
        if symbol in ("->", "@->", "@--") or (symbol in ("--", "<->", "@-@") and a < b):
            edges.append({"from": names[a], "to": names[b], "type": symbol})
    kind = "pag" if method == "fci" else "pdag"
    return PeerRun(0, seconds, {"kind": kind, "nodes": names, "edges": edges})
