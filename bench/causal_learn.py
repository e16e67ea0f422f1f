"""Runs causal-learn's PC and FCI."""

import contextlib
import io
import time

import numpy
from causallearn.search.ConstraintBased.FCI import fci
from causallearn.search.ConstraintBased.PC import pc
from numpy.typing import NDArray

from bench.bnlearn import PeerRun

LEFT = {-1: "", 1: "<", 2: "@"}
RIGHT = {-1: "", 1: ">", 2: "@"}


def causal_learn(method: str, values: NDArray[numpy.float64], names: list[str]) -> PeerRun:
    """Learn by "pc" or "fci" with Fisher's z at 0.01, on the rows that each test has."""
    test = "mv_fisherz" if numpy.isnan(values).any() else "fisherz"
    start = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        if method == "pc":
            marks = pc(values, 0.01, test, show_progress=False).G.graph
        else:
            marks = fci(values, test, 0.01, show_progress=False)[0].graph
    seconds = time.process_time() - start
    edges = []
    for a, b in zip(*numpy.nonzero(marks), strict=True):
        symbol = f"{LEFT[marks[a, b]]}-{RIGHT[marks[b, a]]}"
        symbol = {"-": "--", "@-": "@--"}.get(symbol, symbol)
        if symbol in ("->", "@->", "@--") or (symbol in ("--", "<->", "@-@") and a < b):
            edges.append({"from": names[a], "to": names[b], "type": symbol})
    kind = "pdag" if method == "pc" else "pag"
    return PeerRun(0, seconds, {"kind": kind, "nodes": names, "edges": edges})
