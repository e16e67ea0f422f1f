"""Each command on graphs, at an ordinary size and at ten times the nodes and the density."""

import subprocess
from pathlib import Path

from bench.harness import PROGRAM, Bench, header, row, sepset, spent

SIZES = ((100, 3), (1000, 30))
MOST_SECONDS = 4
# G is the graph, H another of its kind, and X and Y two of its nodes. Lists that may be
# exponentially long are cut short.
COMMANDS = (
    "check G",
    "separated G X Y",
    "separator G X Y",
    "essential G",
    "members G --limit 10",
    "members G --count",
    "equivalent G G",
    "implies G G",
    "implies G H",
    "compare G H",
    "project G --to mag --hide X",
    "heads G --max-size 2",
    "adjust G X Y --limit 10",
    "adjust G X Y --kind optimal",
    "identify G X Y",
    "simulate G --rows 10",
    "convert G --to json",
    "convert G --to graphml",
    "convert G --to dot",
)
# The class that is drawn, and whether its essential graph stands in its place.
KINDS = {
    "dag": ("dag", False),
    "cpdag": ("dag", True),
    "mamp": ("mamp", False),
    "admg": ("admg", False),
    "mag": ("mag", False),
    "pag": ("mag", True),
}


def draw(bench: Bench, kind: str, nodes: int, degree: int, seed: int) -> Path:
    """Write a random graph."""
    family, is_essential = KINDS[kind]
    path = bench.scratch / f"{kind}-{nodes}-{degree}-{seed}.graph"
    sepset(
        "random",
        "--class",
        family,
        "--nodes",
        nodes,
        "--degree",
        degree,
        "--seed",
        seed,
        "-o",
        path,
    )
    if is_essential:
        sepset("essential", path, "-o", path)
    return path


def cell(words: list[str]) -> str:
    """The processor milliseconds of a command, with a star if it refuses."""
    before = spent()
    status = subprocess.call(
        ["prlimit", f"--cpu={MOST_SECONDS}", PROGRAM, *words],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    if status not in (0, 1, 2):
        return f"over {1000 * MOST_SECONDS}"
    return f"{1000 * (spent() - before):.0f}{'*' if status == 2 else ''}"


def run(bench: Bench) -> None:
    """Print a table for each kind of graph."""
    for kind in bench.chosen(KINDS):
        inputs = []
        for nodes, degree in SIZES:
            g, h = (draw(bench, kind, nodes, degree, bench.first_seed + i) for i in (0, 1))
            x, y = (f"X{v:0{len(str(nodes - 1))}}" for v in (0, 1))
            inputs.append({"G": str(g), "H": str(h), "X": x, "Y": y})
        header(kind, *(f"ms, {nodes} nodes of degree {degree}" for nodes, degree in SIZES))
        for command in COMMANDS:
            cells = [cell([given.get(word, word) for word in command.split()]) for given in inputs]
            row(f"`{command}`", *cells)
