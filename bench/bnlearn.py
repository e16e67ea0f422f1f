"""Runs bnlearn's learners through bnlearn.R."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from bench.harness import Json

SCRIPT = Path(__file__).with_suffix(".R")


@dataclass
class PeerRun:
    """Times exclude the start of R and the loading of bnlearn."""

    reading: float
    learning: float
    graph: Json


def bnlearn(method: str, table: Path, limit: float | None = None) -> PeerRun | None:
    """Learn with pc.stable, tabu-bic or tabu-bde. Return None past the limit in seconds."""
    try:
        output = subprocess.check_output(
            ["Rscript", SCRIPT, method, table], text=True, timeout=limit
        )
    except subprocess.TimeoutExpired:
        return None
    times, nodes, *lines = (line.split("\t") for line in output.splitlines())
    arcs = {(a, b) for a, b in lines}
    edges = [
        {"from": a, "to": b, "type": "--" if (b, a) in arcs else "->"}
        for a, b in sorted(arcs)
        if a < b or (b, a) not in arcs
    ]
    kind = "pdag" if method == "pc.stable" else "dag"
    return PeerRun(float(times[0]), float(times[1]), {"kind": kind, "nodes": nodes, "edges": edges})
