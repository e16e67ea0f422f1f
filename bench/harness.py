"""What the benchmarks share: running and timing sepset, sampling networks, and tables."""

import json
import math
import os
import resource
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = os.environ.get("SEPSET_PROGRAM", str(ROOT / "build/sepset"))

Json = dict[str, Any]


def sepset(*arguments: object, launcher: Sequence[str] = ()) -> str:
    """Run a command and return its standard output. An answer of "no" is not an error."""
    done = subprocess.run(
        [*launcher, PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False
    )
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr)
    return done.stdout


def driver(name: str, *arguments: object) -> str:
    """Run one of the C++ programs of this folder, and return its output."""
    command = [Path(PROGRAM).with_name(name), *arguments]
    return subprocess.run(
        list(map(str, command)), text=True, capture_output=True, check=True
    ).stdout


@dataclass
class Cost:
    """Of a whole command, start-up included. Times are the least of several runs."""

    wall: float
    processor: float  # user and system
    answer: Json


def spent() -> float:
    """The processor seconds of the finished child processes."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(*arguments: object, repeats: int = 1, launcher: Sequence[str] = ()) -> Cost:
    """Run a command for its JSON."""
    wall = processor = math.inf
    for _ in range(repeats):
        start, before = time.perf_counter(), spent()
        output = sepset(*arguments, "--json", launcher=launcher)
        wall, processor = min(wall, time.perf_counter() - start), min(processor, spent() - before)
    return Cost(wall, processor, json.loads(output))


def measure_with_memory(*arguments: object) -> tuple[Cost, float]:
    """Also the largest resident megabytes. A direct child would count Python's as well."""
    with tempfile.NamedTemporaryFile("r") as report:
        cost = measure(*arguments, launcher=("time", "-f", "%M", "-o", report.name))
        return cost, int(report.read().split()[-1]) / 1024


def least_seconds(call: Callable[[], object]) -> float:
    """The least wall time of five calls."""
    return min(timeit.repeat(call, number=1, repeat=5))


def header(*titles: str) -> None:
    """Start a Markdown table."""
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    """Print one row of a Markdown table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


@dataclass
class Bench:
    """The settings of one run."""

    scratch: Path
    networks: Path | None
    only: list[str]
    gaussian: Path | None
    keep: Path | None
    peers: bool
    peers_only: bool
    rows: list[int]
    samples: int | None
    first_seed: int
    figure: Path

    def chosen(self, names: Iterable[str]) -> list[str]:
        """The names that --only leaves."""
        return [name for name in names if not self.only or name in self.only]

    def network(self, name: str) -> Path:
        """The file of a public network."""
        if self.networks is None:
            raise SystemExit("this benchmark needs --networks FOLDER")
        return self.networks / f"{name}.bif.gz"

    def sample(self, model: Path, rows: int, seed: int = 1, *options: object) -> Path:
        """Write a sample of a network or graph, and return its file."""
        words = (model.name.split(".")[0], rows, seed, *options)
        path = self.scratch / f"{'-'.join(map(str, words))}.csv"
        if not path.exists():
            sepset("simulate", model, "--rows", rows, "--seed", seed, *options, "-o", path)
        return path
