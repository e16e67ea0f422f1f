"""Runs bnlearn's learners through bnlearn.R, in one R process for many tables."""

import atexit
import math
import resource
import signal
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bench.harness import Json

SCRIPT = Path(__file__).with_suffix(".R")


@dataclass
class PeerRun:
    """Times are processor seconds, and exclude the start of R and the loading of bnlearn."""

    reading: float
    learning: float
    graph: Json


class RProcess:
    """A running bnlearn.R."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            ["Rscript", SCRIPT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.spent = 0.0
        resource.prlimit(self.process.pid, resource.RLIMIT_CORE, (0, 0))
        atexit.register(self.process.kill)

    def ask(self, method: str, table: Path, limit: float) -> list[list[str]] | None:
        """The lines of an answer, or None if the limit ended the process."""
        requests, answers = self.process.stdin, self.process.stdout
        assert requests
        assert answers
        seconds = (math.ceil(self.spent + limit), resource.RLIM_INFINITY)
        resource.prlimit(self.process.pid, resource.RLIMIT_CPU, seconds)
        print(method, table, sep="\t", file=requests, flush=True)
        lines = [answers.readline() for _ in range(4)]
        if not lines[-1]:
            if self.process.wait() != -signal.SIGXCPU:
                raise RuntimeError(f"bnlearn's {method} failed on {table.name}")
            return None
        cells = [line[:-1].split("\t") if line[:-1] else [] for line in lines]
        self.spent = float(cells[0][2])
        return cells


r_process = cache(RProcess)


def bnlearn(method: str, table: Path, limit: float) -> PeerRun | None:
    """Learn with a method of bnlearn.R. Return None past the limit in processor seconds."""
    answer = r_process().ask(method, table, limit)
    if answer is None:
        r_process.cache_clear()
        return None
    times, nodes, tails, heads = answer
    arcs = set(zip(tails, heads, strict=True))
    edges = [
        {"from": a, "to": b, "type": "--" if (b, a) in arcs else "->"}
        for a, b in sorted(arcs)
        if a < b or (b, a) not in arcs
    ]
    kind = "pdag" if method == "pc.stable" else "dag"
    return PeerRun(float(times[0]), float(times[1]), {"kind": kind, "nodes": nodes, "edges": edges})
