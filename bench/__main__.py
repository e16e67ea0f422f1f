"""Runs the named benchmarks, and prints their tables as Markdown."""

import argparse
import importlib
import tempfile
from pathlib import Path

from bench.harness import Bench
from bench.trials import FIRST_SEED

BENCHMARKS = {
    "equivalence": "Equivalence of MAGs and ADMGs (parts: growth, ggm, methods, admgs)",
    "growth": "Each graph command at ten times the nodes and density (parts: a kind of graph)",
    "functions": "Each Python and R function at ten times the rows, columns, levels and density "
    "(parts: python, r, graphs, numbers, categories)",
    "members": "Counting and drawing members, DAGs beside cliquepicking (parts: dags, others)",
    "separation": "Separation queries on 100,000 nodes against ciflypy",
    "adjustment": "Checking a set against ciflypy, and listing sets against dagitty "
    "(parts: check, list)",
    "distances": "Adjustment identification distances against gadjid (parts: agreement, speed)",
    "speed": "The learners' speed (parts: pc, correlation, seven, categories, flop, large, chains, "
    "curves, dense, wide, rows, "
    "threads, kernel)",
    "experiment": "The paper's experiment on seven networks, with the default and bnlearn",
    "accuracy": "The default on Gaussian graphs and unseen networks (parts: files, fresh, unseen)",
    "kinds": "The default on each kind of ordinary table (parts: a kind's name, dags, chains, "
    "hidden, networks)",
    "shapes": "Independent columns of every shape, and the cost of holes and rows (parts: a "
    "shape's name, edges, hole-cost, row-cost)",
    "rows": "The default on serial, grouped, weighted and sorted rows (parts: a kind's name)",
    "support": "How often adjacencies and arrowheads are true at each level of support",
    "networks": "The class ug beside the cross-validated graphical lasso",
    "levels": "The level of the default test, and --search stable, on each kind of table",
    "words": "Categories from chain graphs and with hidden variables (parts: chains, voted, "
    "shifted, simulated, measured, evidence, hidden, a network's name, random, mixed)",
    "noise": "Edges among independent categories, and in their bootstrap replicates",
    "stages": "The default learner without each of its stages",
    "interventions": "Small experiments beside gies (parts: tiny, small, centred, wider, many)",
    "hidden": "PAGs with five hidden variables, beside FCI "
    "(parts: order, stable, likert, bent, fci)",
    "series": "Time series with lags, with --peers beside PCMCI+ (parts: linear, linear-short, "
    "linear-long, curved, curved-gpdc, panels, unrelated)",
    "coverage": "How often the intervals of `effect` hold the truth (parts: a study's name)",
    "calls": "Each Python function beside its C++ call, and separation beside pyAgrum and NetworkX "
    "(parts: functions, race)",
    "python": "What Python adds on a million rows (parts: float64, category, int64, text)",
    "r": "Learning from R beside C++, and separation beside dagitty (parts: learn, race)",
}


def main() -> None:
    """Parse the arguments and run."""
    parser = argparse.ArgumentParser(
        prog="scripts/benchmark",
        epilog="\n".join(f"{name:12} {text}" for name, text in BENCHMARKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="+", choices=BENCHMARKS, metavar="NAME")
    parser.add_argument("--networks", type=Path, help="folder of NAME.bif.gz networks")
    parser.add_argument("--only", nargs="+", default=[], help="run only these networks or parts")
    parser.add_argument("--gaussian", type=Path, help="folder of covariance files and their graphs")
    parser.add_argument("--keep", type=Path, help="folder that stores bnlearn's results for reruns")
    parser.add_argument("--peers", action="store_true", help="run the peers on each kind of table")
    parser.add_argument("--peers-only", action="store_true", help="only fill the folder of --keep")
    parser.add_argument("--rows", nargs="+", type=int, default=[], help="sizes for the experiment")
    parser.add_argument("--samples", type=int, help="samples of each network and size")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED, help="tune on lower seeds")
    parser.add_argument("--figure", type=Path, default="experiment.svg", help="the SVG to write")
    settings = vars(parser.parse_args())
    names = settings.pop("names")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), **settings)
        for name in names:
            print(f"\n## {BENCHMARKS[name]}", flush=True)
            importlib.import_module(f"bench.{name}").run(bench)


main()
