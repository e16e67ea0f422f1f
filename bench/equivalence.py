"""Whole `equivalent` and `project` commands, in processor time from start to exit."""

import subprocess
from pathlib import Path

from bench.harness import Bench, header, measure, measure_with_memory, row
from bench.mags import Mixed, different_from, equivalent_to, forks, random_graph, worst_case

SIZES = (10_000, 100_000)
DEBIAN_R = "/usr/bin/Rscript"  # the R for which r-cran-ggm is built
GGM_CODES = {"->": (1, 0), "--": (10, 10), "<->": (100, 100)}
VARIANTS = {True: equivalent_to, False: different_from}


def files(bench: Bench, g: Mixed, h: Mixed) -> tuple[Path, Path]:
    """Write a pair of graphs."""
    return g.write(bench.scratch / "g.graph"), h.write(bench.scratch / "h.graph")


def comparison_time(expected: bool, *arguments: object, repeats: int = 3) -> float:
    """The seconds of `equivalent`, whose verdict must be the expected one."""
    cost = measure("equivalent", *arguments, repeats=repeats)
    if cost.answer["equivalent"] != expected:
        raise RuntimeError(f"wrong verdict: {cost.answer}")
    return cost.processor


def ms(seconds: float) -> str:
    """A time for a table."""
    return f"{1000 * seconds:.1f} ms"


def growth(bench: Bench) -> None:
    """Time and memory on sparse MAGs."""
    header("equivalent", *(f"{n:,} nodes" for n in SIZES), "time ratio", "memory ratio")
    graphs = [random_graph("mag", nodes, 4) for nodes in SIZES]
    for expected, variant in VARIANTS.items():
        times, sizes = [], []
        for graph in graphs:
            pair = files(bench, graph, variant(graph))
            times.append(comparison_time(expected, *pair, repeats=9))
            sizes.append(measure_with_memory("equivalent", *pair)[1])
        cells = [f"{ms(time)}, {size:.0f} MB" for time, size in zip(times, sizes, strict=True)]
        row(expected, *cells, f"{times[1] / times[0]:.1f}", f"{sizes[1] / sizes[0]:.1f}")


def write_matrix(graph: Mixed, path: Path) -> Path:
    """Write an adjacency matrix in ggm's coding."""
    cells = {a: dict.fromkeys(graph.nodes, 0) for a in graph.nodes}
    for a, kind, b in graph.edges:
        cells[a][b], cells[b][a] = GGM_CODES[kind]
    lines = [graph.nodes, *([str(code) for code in line.values()] for line in cells.values())]
    path.write_text("".join(",".join(line) + "\n" for line in lines))
    return path


def ggm(bench: Bench) -> None:
    """Beside MarkEqMag, whose time leaves out the start of R and the reading."""
    header("equivalent", "sepset", "ggm", "ratio", "ggm's verdict")
    g = next(filter(forks, (random_graph("mag", 100, 4, seed) for seed in range(1, 100))))
    for expected, variant in VARIANTS.items():
        h = variant(g)
        ours = comparison_time(expected, *files(bench, g, h), repeats=9)
        pair = write_matrix(g, bench.scratch / "g.csv"), write_matrix(h, bench.scratch / "h.csv")
        script = Path(__file__).with_name("ggm.R")
        verdict, seconds = subprocess.check_output([DEBIAN_R, script, *pair], text=True).split()
        row(expected, ms(ours), f"{float(seconds):.1f} s", f"{float(seconds) / ours:.0f}", verdict)


def methods(bench: Bench) -> None:
    """Algorithm 1 beside the default, on equivalent MAGs."""
    header("family", "nodes", "edges", "default", "Algorithm 1")
    families = {
        "sparse": [random_graph("mag", nodes, 4) for nodes in SIZES],
        "dense": [random_graph("mag", nodes, nodes // 4) for nodes in (100, 200, 400)],
        "worst case": [worst_case(nodes) for nodes in (1000, 2000, 4000)],
    }
    for name, graphs in families.items():
        for graph in graphs:
            pair = files(bench, graph, equivalent_to(graph))
            times = [comparison_time(True, *pair, *method) for method in ([], ["--method", "sets"])]
            row(name, len(graph.nodes), len(graph.edges), *map(ms, times))


def admgs(bench: Bench) -> None:
    """Algorithm 2, and the equivalence of ADMGs."""
    header("nodes", "edges", "edges of the MAG", "Algorithm 2", "equivalent", "not equivalent")
    for nodes in (1000, 3000, 10_000, 30_000):
        graph = random_graph("admg", nodes, 4)
        mag = measure("project", graph.write(bench.scratch / "a.graph"), "--to", "mag")
        times = [
            comparison_time(expected, *files(bench, graph, variant(graph)), repeats=1)
            for expected, variant in VARIANTS.items()
        ]
        row(nodes, len(graph.edges), len(mag.answer["edges"]), ms(mag.processor), *map(ms, times))


def run(bench: Bench) -> None:
    """Print the tables."""
    parts = {part.__name__: part for part in (growth, ggm, methods, admgs)}
    for name in bench.chosen(parts):
        parts[name](bench)
