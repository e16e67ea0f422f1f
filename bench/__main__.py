"""Runs the named benchmarks, and prints their tables as Markdown."""

import argparse
import importlib
import tempfile
from pathlib import Path

from bench.harness import Bench

BENCHMARKS = {
    "equivalence": "Equivalence of MAGs and ADMGs (parts: growth, ggm, methods, admgs)",
    "separation": "Separation queries on 100,000 nodes against ciflypy",
    "pc": "PC-stable on categories against bnlearn: adjacencies and time",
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
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), arguments.networks, arguments.only)
        for name in arguments.names:
            print(f"\n## {BENCHMARKS[name]}", flush=True)
            importlib.import_module(f"bench.{name}").run(bench)


main()
