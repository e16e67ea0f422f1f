"""What the benchmarks share: running and timing sepset, sampling networks, and tables."""

import json
import os
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = os.environ.get("SEPSET_PROGRAM", str(ROOT / "build/sepset"))

Json = dict[str, Any]


def sepset(*arguments: object) -> str:
    """Run a command and return its standard output. An answer of "no" is not an error."""
    done = subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False
    )
    if done.returncode not in (0, 1):
        raise RuntimeError(done.stderr)
    return done.stdout


def timed(*arguments: object, repeats: int = 1) -> tuple[float, Json]:
    """Return the least wall time of a whole command, start-up included, and its JSON."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        output = sepset(*arguments, "--json")
        times.append(time.perf_counter() - start)
    return min(times), json.loads(output)


def adjacencies(graph: Json) -> set[frozenset[str]]:
    """The adjacent pairs of a graph in JSON."""
    return {frozenset((edge["from"], edge["to"])) for edge in graph["edges"]}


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
    peers_only: bool
    rows: list[int]
    samples: int | None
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
