"""Writes the graph files, results and pickles that every later version must open.

Each release gets a folder here, named by its version, which never changes afterwards. To write it,
check the release out, build its package with `scripts/test`, and run

    PYTHONPATH=RELEASE/build/python RELEASE/build/venv/bin/python tests/stored/write.py

The folder 0.1.0 comes from commit 3289305. tests/cli/test_stored.py and
tests/python/test_python_stored.py read the folders.
"""

import json
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import sepset

FOLDER = Path(__file__).resolve().parent / sepset.__version__

GRAPHS = {
    "dag": "dag { A -> C <- B; C -> D }",
    "admg": "dag { A -> B -> C; B <-> C }",
    "pdag": "pdag { A -- B; B -> C <- D }",
    "amp": "amp { A -> B -- C }",
    "mvr": "mvr { A -> B <-> C }",
    "mvr-essential": "mvr { A -- B; B -> C <-> D <- E }",
    "mamp": "mamp { A -> B -- C <-> D }",
    "mag": "mag { A -- B -> C <-> D }",
    "pag": "pag { A @-> B <-@ C; B -> D; E @-@ F }",
    "flags": "dag { U [latent]; S [selected]; X <- U -> Y; X -> Y -> S }",
    "attributes": """dag { bb="0,0,1,1"; "Größe" [exposure, pos="0.1,0.2"]; alone [note="a, b"]
        "blood pressure" [outcome]; "Größe" -> "blood pressure" [beta=0.3] }""",
}

# The end of a file's name, by format.
FORMATS = {"text": "graph", "json": "json", "dagitty": "dagitty", "graphml": "graphml"} | {
    name: f"{name}.txt"
    for name in (
        *("tetrad", "bnlearn-model", "bnlearn-arcs", "pcalg-cpdag", "pcalg-pag"),
        *("bnlearn-amat", "amp-amat", "causal-learn", "ggm"),
    )
}

TRUTH = "A -> B -> C <- D; C -> E"
TIERS = "/knowledge\naddtemporal\n1 A\n2 B C D E\n"
RESULTS = {
    "plain": [],
    "evidence": ["--evidence"],
    "bootstrap": ["--class", "dag", "--bootstrap", "10"],
    "knowledge": ["--knowledge", "tiers.txt", "--evidence", "--bootstrap", "10"],
    "knowledge-pag": ["--class", "mag", "--knowledge", "tiers.txt"],
}


def run(*words, check=True):
    command = [sys.executable, "-m", "sepset", *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=check)


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def write_files():
    """Each graph in each format that holds it. files.jsonl says what the release read back."""
    run("simulate", TRUTH, "--rows", 1000, "-o", "data.csv")
    Path("tiers.txt").write_text(TIERS)
    files = []
    for name, options in RESULTS.items():
        run("learn", "data.csv", *options, "-o", f"{name}.json")
        shutil.copy(f"{name}.json", FOLDER / "results")
        files.append((f"results/{name}.json", "json"))
    learned = {
        "assumed-and-support": FOLDER / "results/knowledge.json",
        "assumed-pag": FOLDER / "results/knowledge-pag.json",
    }
    for name, graph in (GRAPHS | learned).items():
        for format, ending in FORMATS.items():
            file = f"graphs/{name}.{ending}"
            if run("convert", graph, "--to", format, "-o", FOLDER / file, check=False).returncode:
                continue
            files.append((file, format))
    with (FOLDER / "files.jsonl").open("w", encoding="utf-8") as index:
        for file, format in files:
            graph = json.loads(
                run("convert", FOLDER / file, "--from", format, "--to", "json").stdout
            )
            entry = {"file": file, "format": format, "graph": graph}
            print(json.dumps(entry, ensure_ascii=False), file=index)


def write_pickles():
    """pickles.json says what the graphs, results and answers showed."""
    knowledge = sepset.Knowledge(
        tiers=[["A"], sepset.Tier(["B", "D"], no_edges_within=True), ["C", "E"]],
        forbidden=[("E", "C")],
        required=[("A", "B")],
        adjacent=[("C", "D")],
        apart=[("A", "E")],
    )
    result = sepset.learn("data.csv", knowledge=knowledge, evidence=True, bootstrap=10)
    shown = {}

    def store(name, value):
        (FOLDER / f"pickles/{name}.pickle").write_bytes(pickle.dumps(value, protocol=4))

    store("result", result)
    graph = result.graph  # which the result now holds too
    store("result-with-graph", result)
    shown["result"] = {
        "json": result.json,
        "summary": result.summary,
        "graph": json.loads(graph.to_json()),
        "explanation": result.explain("A", "B"),
    }
    for name, graph in {
        "graph-learned": result.graph,
        "graph-attributes": sepset.Graph(GRAPHS["attributes"]),
        "graph-flags": sepset.Graph(GRAPHS["flags"]),
        "graph-without-header": sepset.Graph("A -> B; B -- C"),
    }.items():
        store(name, graph)
        shown[name] = json.loads(graph.to_json())
    for name, answer in {
        "answer-separated": sepset.separated(TRUTH, "A", "D", given="E"),
        "answer-equivalent": sepset.equivalent("A -> B <- C", "A -> B -> C"),
        "answer-fit": sepset.fit("data.csv", TRUTH),
    }.items():
        store(name, answer)
        shown[name] = {"json": answer.json, "text": str(answer), "verdict": answer.verdict}
    store("knowledge", knowledge)
    store("tier", sepset.Tier(["A", "B"], causes_only_next=True))
    store("statement", sepset.Statement("A", "C", ("B",)))
    matrix = [[1.0, 0.5, 0.25], [0.5, 1.0, 0.5], [0.25, 0.5, 1.0]]
    store("covariance", sepset.Covariance(matrix, 500, ["A", "B", "C"]))
    write_json(FOLDER / "pickles.json", shown)


if __name__ == "__main__":
    for part in ("graphs", "results", "pickles"):
        (FOLDER / part).mkdir(parents=True)
    os.environ["PYTHONPATH"] = str(Path(sepset.__file__).parents[1])
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)  # so that results name their input without a path
        write_files()
        write_pickles()
