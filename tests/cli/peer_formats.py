"""Writes peer_formats.json: what other programs see in sepset's files, and their own text for it.

Needs Rscript with dagitty and bnlearn, and the Python packages causal-learn, networkx and pandas.
Usage: python peer_formats.py SEPSET > peer_formats.json
"""

import json
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import networkx
import pandas
from causallearn.graph.GeneralGraph import GeneralGraph
from causallearn.graph.GraphNode import GraphNode
from causallearn.utils.TXT2GeneralGraph import txt2generalgraph

CPDAG = 'pdag { a -> "größe, cm" <- "b b"; "größe, cm" -> d; a -- e }'
PAG = "pag { a @-> c <-@ b; c -> d; e @-@ f; g @-> h <-> i <-@ j; k }"
CASES = [
    ("dagitty", r'mvr { "say \"hi\"" -> "a\b" <-> "=1+1"; größe [latent]; größe -> "a\b"; 2 }'),
    ("dagitty", 'mamp { unfinished="true"; a -> c <- b; a -- e [support=0.5] }'),
    ("dagitty", "amp { a -- b -- c -- d -- a; a -> e }"),
    ("dagitty", PAG),
    ("bnlearn-model", 'z -> "größe, cm" <- "b b"; "größe, cm" -> a; e'),
    ("bnlearn-arcs", CPDAG),
    ("bnlearn-amat", CPDAG),
    ("causal-learn", CPDAG),
    ("causal-learn", PAG),
    ("causal-learn", "a -> b; a <-> b; b -> c"),
    ("tetrad", PAG),
    ("tetrad", "pdag { a -> c <- b; a -- e }"),
    ("graphml", 'mamp { "<a&b>" -> "say \\"hi\\"" -- größe; x <-> y [support=0.5]; u [latent] }'),
    ("graphml", PAG),
]
LEFT = {"TAIL": "", "ARROW": "<", "CIRCLE": "@"}
RIGHT = {"TAIL": "", "ARROW": ">", "CIRCLE": "@"}


def ask_causal_learn(name, path):
    if name == "tetrad":
        graph = txt2generalgraph(str(path))
        written = str(graph)
    else:
        table = pandas.read_csv(path, index_col=0)
        graph = GeneralGraph([GraphNode(column) for column in table.columns])
        graph.graph = table.to_numpy()
        written = pandas.DataFrame(graph.graph, columns=table.columns).to_csv()
    edges = []
    for edge in graph.get_graph_edges():
        symbol = LEFT[edge.get_endpoint1().name] + "-" + RIGHT[edge.get_endpoint2().name]
        symbol = "--" if symbol == "-" else symbol
        edges.append([edge.get_node1().get_name(), symbol, edge.get_node2().get_name()])
    peer = f"causal-learn {version('causal-learn')}"
    return {"peer": peer, "nodes": graph.get_node_names(), "edges": edges, "written": written}


def ask_networkx(path):
    graph = networkx.read_graphml(path)
    return {
        "peer": f"networkx {networkx.__version__}",
        "nodes": list(graph),
        "edges": [[a, kind, b] for a, b, kind in graph.edges(data="kind")],
        "written": "\n".join(networkx.generate_graphml(graph)),
    }


def ask(name, path):
    if name == "graphml":
        return ask_networkx(path)
    if name in ("tetrad", "causal-learn"):
        return ask_causal_learn(name, path)
    script = Path(__file__).with_suffix(".R")
    return json.loads(subprocess.check_output(["Rscript", script, name, path]))


def main():
    answers = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graph"
        for name, graph in CASES:
            subprocess.run([sys.argv[1], "convert", graph, "--to", name, "-o", path], check=True)
            given = path.read_text(encoding="utf-8")
            answers.append({"format": name, "graph": graph, "given": given, **ask(name, path)})
    lines = ",\n".join(json.dumps(answer, ensure_ascii=False) for answer in answers)
    print(f'{{"source": "each peer, run by peer_formats.py", "answers": [\n{lines}\n]}}')


if __name__ == "__main__":
    main()
