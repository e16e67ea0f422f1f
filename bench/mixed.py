"""Mixed columns and missing values: the level of each test, and accuracy beside the peers.

Each variable of a random DAG has a linear score of its parents, where a category contributes one
effect for each level. A number is that score plus normal noise, and a category is drawn from a
softmax of such scores. "mixed" makes each variable a category with chance 1/2.
"""

import json
from collections import defaultdict
from pathlib import Path

import numpy
import pandas

from bench.causal_learn import causal_learn
from bench.harness import Bench, header, row, sepset
from bench.trials import (
    DEFAULT,
    PARTS,
    Learner,
    Trial,
    mean_f1,
    parents_in_order,
    random_models,
    score,
    share,
    trial,
)

NODES, DEGREE, ROWS, GRAPHS, LEVELS = 20, 2, 2000, 10, 3
CATEGORICAL_SHARES = {"numbers": 0.0, "mixed": 0.5, "categories": 1.0}
TABU = Learner("tabu", peer="tabu-complete-rows")


def simulate(model: Path, categorical: float, missing: float, seed: int) -> pandas.DataFrame:
    """A table of codes and numbers."""
    random = numpy.random.default_rng(seed)
    table = pandas.DataFrame()
    for name, parents in parents_in_order(model).items():
        width = LEVELS if random.random() < categorical else 1
        scores = numpy.zeros((ROWS, width))
        for parent in parents:
            values = table[parent].to_numpy()
            if values.dtype.kind == "i":
                scores += random.normal(size=(LEVELS, width))[values]
            else:
                weights = random.uniform(0.4, 1, width) * random.choice([-1, 1], width)
                scores += numpy.outer(values / values.std(), weights)
        noise = random.gumbel(size=scores.shape) if width > 1 else random.normal(size=scores.shape)
        table[name] = (scores + noise).argmax(axis=1) if width > 1 else (scores + noise)[:, 0]
    return table.mask(random.random(table.shape) < missing)


def rejections(model: Path, table: Path, seed: int) -> list[bool]:
    """Whether the default test rejects each of some true independences, at level 0.05."""
    statements = json.loads(sepset("independences", model, "--json"))["statements"]
    answers = []
    for i in numpy.random.default_rng(seed).choice(len(statements), 60, replace=False):
        x, y, given = (statements[i][key] for key in ("x", "y", "given"))
        answers.append(json.loads(sepset("test", table, x, y, "--given", *given, "--json"))["p"])
    return [p < 0.05 for p in answers if p is not None]


def run(bench: Bench) -> None:
    """Print the table."""
    header("columns", "missing", "rejected at 0.05", "default", "causal-learn's PC", "tabu")
    table = bench.scratch / "table.csv"
    for kind in bench.chosen(CATEGORICAL_SHARES):
        for missing in (0, 0.1):
            results: dict[str, list[Trial]] = defaultdict(list)
            rejected = []
            for model, seed in random_models(bench, "dag", NODES, DEGREE, GRAPHS):
                frame = simulate(model, CATEGORICAL_SHARES[kind], missing, seed)
                frame.to_csv(table, index=False, float_format="%.6g")
                rejected += rejections(model, table, seed)
                peer = causal_learn("pc", frame.to_numpy(float), list(frame))
                results["pc"].append(score(bench, model, peer.graph, peer.learning))
                for learner in (DEFAULT, TABU):
                    results[learner.name] += filter(None, [trial(bench, learner, model, table)])
            cells = (
                " / ".join(share(mean_f1(results[name], part)) for part in PARTS)
                for name in (DEFAULT.name, "pc", TABU.name)
            )
            row(kind, f"{missing:.0%}", share(sum(rejected) / len(rejected)), *cells)
