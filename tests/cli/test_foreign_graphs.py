"""Graphs, networks and knowledge as other programs save them."""

import bz2
import gzip
import itertools
import json
import lzma
from pathlib import Path

import pytest

SAMPLES = Path(__file__).resolve().parents[1] / "fuzz/inputs"


def read(sepset, text, *options):
    return sepset.json("convert", "-", *options, stdin=text)


def tetrad(nodes, *edges):
    lines = "".join(f"{number}. {edge}\n" for number, edge in enumerate(edges, 1))
    return f"Graph Nodes:\n{nodes}\n\nGraph Edges:\n{lines}"


@pytest.mark.parametrize(
    ("sample", "graph"),
    [
        ("tetrad/good-votes", "A -> B; C"),
        ("tetrad/good-spaces", "X1 -> X2 -> X3"),
        ("tetrad/good-cpdag", "pdag { A -- B -- C -- A; C -- D }"),
        ("tetrad/good-knowledge", "pdag { A -> B -- C -- A }"),
        ("graphml/good-yed", "smoke -> tar <-> cancer"),
        ("graphml/good-gephi", "smoke -> tar -- cancer"),
        ("graphml/good-flags", "u -> v -> w"),
        (
            "dagitty/good-older-syntax",
            'dag { X [e,pos="0,0"] Y [o,pos="1,1"] Z [pos="2,2"] Z -> X -> Y <- Z }',
        ),
        ("dagitty/good-older-matrix", 'dag { "a b" [exposure] c [latent] "a b" -> c }'),
    ],
)
def test_samples(sepset, sample, graph):
    assert sepset.json("convert", SAMPLES / sample) == read(sepset, graph)


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("Runtime Parameters\nthreads: 2\n\n" + tetrad("A,B", "A --> B"), "A -> B"),
        (tetrad("a b;a;c", "c --> a b dd", "a --> c nl"), 'a -> c -> "a b"'),
        ("X E\r\nY 1\r\n\r\nX Y @1,2\r\nY X\r\n", 'dag { X [e]; X <-> Y [pos="1,2"] }'),
        ('{"edges": [], "node_attributes": {"a": {"latent": 0, "selected": "no"}}}', "a"),
    ],
)
def test_reads_as_meant(sepset, text, graph):
    assert read(sepset, text) == read(sepset, graph)


def test_a_tetrad_cpdag_stands_for_its_dags(sepset):
    assert sepset("members", SAMPLES / "tetrad/good-cpdag", "--count").stdout == "8\n"


@pytest.mark.parametrize("name", ["tetrad", "causal-learn"])
@pytest.mark.parametrize(
    ("graph", "is_pdag"),
    [
        ("a -- b -- c", True),
        ("a -> c <- b; c -> d; a -- e", True),
        ("a -> b -- c", False),  # Meek's first rule would direct a line
        ("a -> b -> c; a -- c", False),  # the second
        ("a -- {b c d}; c -> b <- d", False),  # the third
        ("a -- {b c d}; c -> d -> b", False),  # the fourth
        ("a -- b -- c -- d -- a", False),  # no DAG
        ("a -- b; c <-> d", False),
    ],
)
def test_lines_are_unknown_directions_only_in_a_closed_graph(sepset, name, graph, is_pdag):
    text = sepset("convert", graph, "--to", name).stdout
    assert (read(sepset, text, "--from", name).get("kind") == "pdag") == is_pdag


def test_every_chain_graph_on_three_nodes_keeps_its_separations(sepset):
    checked = 0
    for marks in itertools.product(["", "-->", "<--", "---"], repeat=3):
        edges = [f"{a} {e} {b}" for (a, b), e in zip(["ab", "ac", "bc"], marks, strict=True) if e]
        graph = f"amp {{ a b c {' '.join(edges)} }}"
        if sepset("equivalent", graph, graph, status=None).returncode == 0:
            sepset("equivalent", graph, "-", stdin=tetrad("a;b;c", *edges))
            checked += 1
    assert checked == 50


def test_a_pdag_with_knowledge_is_written_for_tetrad(sepset):
    text = sepset("convert", "pdag { A -> B -- C -- A }", "--to", "tetrad").stdout
    assert text == tetrad("A;B;C", "A --> B", "A --- C", "B --- C")


def test_graphml_that_networkx_writes(sepset, tmp_path):
    networkx = pytest.importorskip("networkx")
    graph = networkx.MultiDiGraph(kind="mag")
    graph.add_node("a", label="Age")
    for a, b, mark in [("a", "b", "<->"), ("b", "a", "<->"), ("b", "c", "->")]:
        graph.add_edge(a, b, mark, type=mark)
    graph.add_edge("c", "d", type="strong")
    networkx.write_graphml(graph, tmp_path / "g.graphml")
    drawn = "mag { a [label=Age]; a <-> b -> c; c -> d [type=strong] }"
    assert sepset.json("convert", "g.graphml") == read(sepset, drawn)


def test_graphml_keeps_attributes_that_other_programs_use_for_names_and_types(sepset):
    graph = 'a [label=Age, name=x]; a <-> b [type="->"]'
    assert read(sepset, sepset("convert", graph, "--to", "graphml").stdout) == read(sepset, graph)


def yed(source, target):
    text = (SAMPLES / "graphml/good-yed").read_text()
    return text.replace('source="none" target="standard"', f'source="{source}" target="{target}"')


@pytest.mark.parametrize(
    ("source", "target", "edge"),
    [("delta", "none", "<-"), ("none", "none", "--"), ("transparent_circle", "standard", "@->")],
)
def test_yed_arrowheads(sepset, source, target, edge):
    drawn = read(sepset, f"smoke {edge} tar <-> cancer")
    assert read(sepset, yed(source, target))["edges"] == drawn["edges"]


def test_capital_letters_are_no_flags(sepset):
    graph = 'dag {\na [U]\nb [L="3"]\n}\n'
    assert sepset("convert", graph, "--to", "dagitty").stdout == graph


def test_dagitty_gets_plain_decimals(sepset):
    graph = 'dag { bb="0,0,1e2,+1"; a [pos="1e-05,2.50"]; a -> b [pos="(-1.5E-3, 2)"] }'
    assert sepset("convert", graph, "--to", "dagitty").stdout == (
        'dag {\nbb="0,0,100,1"\na [pos="0.00001,2.50"]\na -> b [pos="-0.0015,2"]\n}\n'
    )
    for attribute in ['bb="0,0"', 'a [pos="x,y"]', 'a [pos="inf,1"]']:
        assert "numbers" in sepset.error("convert", f"dag {{ {attribute} }}", "--to", "dagitty")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("g.json", json.dumps({"nodes": [{"name": "a"}], "edgesSet": []}), "Tetrad's JSON"),
        ("g.json", json.dumps({"multigraph": False, "links": []}), "NetworkX's JSON"),
        ("g.xml", '<?xml version="1.0"?>\n<BIF VERSION="0.3"></BIF>', "XMLBIF"),
        ("g.bif", '<?xml version="1.0"?>\n<BIF VERSION="0.3"></BIF>', "XMLBIF"),
        ("g.net", "net\n{\n}\npotential ( a )\n{\n data = ( 1 0 );\n}\n", "Hugin"),
        ("g.gml", "graph [\n  node [\n    id 0\n  ]\n]\n", "GML"),
        ("g.dagitty", "X E @0,0\n\nX Y\n", "line 3: unknown node 'Y'"),
        ("g.dagitty", "X E\nY O\n\n0 1\n", "1 row for 2 nodes"),
        ("g.graphml", yed("diamond", "none"), "line 8: the shape 'diamond'"),
        ("g.graphml", yed("none", "none").replace(">tar<", ">smoke<"), "duplicate node 'smoke'"),
    ],
)
def test_what_is_not_read_is_named(sepset, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    assert cause in sepset.error("convert", name)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lzma.compress(b"a -> b"), "xz"),
        (bz2.compress(b"a -> b"), "bzip2"),
        (b"\x28\xb5\x2f\xfd\x00", "zstd"),
        (b"PK\x03\x04\x00", "zip"),
        (gzip.compress(b"PK\x03\x04\x00", mtime=0), "zip"),
    ],
    ids=["xz", "bzip2", "zstd", "zip", "zip in gzip"],
)
@pytest.mark.parametrize("command", ["convert", "learn", "learn --oracle a->b --require"])
def test_other_compressions_are_named(sepset, tmp_path, command, data, cause):
    (tmp_path / "in").write_bytes(data)
    assert cause in sepset.error(*command.split(), "in")


def test_zeros_may_follow_gzip_data(sepset, tmp_path):
    padded = gzip.compress(b"a -> b\n") + bytes(512)
    (tmp_path / "g.gz").write_bytes(padded + gzip.compress(b"b -> c\n") + bytes(3))
    assert sepset.json("convert", "g.gz") == read(sepset, "a -> b -> c")
    (tmp_path / "g.gz").write_bytes(padded + b"x")
    assert "damaged" in sepset.error("convert", "g.gz")


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "utf-16le"])
def test_an_encoding_is_never_guessed(sepset, tmp_path, encoding):
    (tmp_path / "g.graph").write_bytes("size -> größe".encode(encoding))
    assert "--graph-encoding" in sepset.error("convert", "g.graph")
    assert sepset.json("convert", "g.graph", "--graph-encoding", encoding)["nodes"] == [
        "größe",
        "size",
    ]


def test_knowledge_has_its_own_encoding_or_that_of_the_data(sepset, tmp_path):
    table = sepset("simulate", "size -> größe", "--rows", 500).stdout
    (tmp_path / "data.csv").write_text(table, encoding="utf-16")
    for encoding in ("utf-16", "windows-1252"):
        (tmp_path / f"{encoding}.csv").write_text("from,to\ngröße,size\n", encoding=encoding)
    for source, knowledge in itertools.product(
        (["data.csv"], ["--oracle", "size -> größe"]),
        (["utf-16.csv"], ["windows-1252.csv", "--knowledge-encoding", "windows-1252"]),
    ):
        result = sepset.json("learn", *source, "--encoding", "utf-16", "--require", *knowledge)
        assert [(edge["from"], edge["to"]) for edge in result["edges"]] == [("größe", "size")]
        encoding_is_unused = "--oracle" in source and "--knowledge-encoding" in knowledge
        assert bool(result["run"]["warnings"]) == encoding_is_unused


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bnlearn-arcs", "Arcs of May\n\nfrom,to\na,b\n"),
        ("bnlearn-arcs", "sep=;\nfrom;to\na;b\n"),
        ("bnlearn-amat", "Arcs of May,,\n,,\n,a,b\na,0,1\nb,0,0\n"),
        ("bnlearn-arcs", "to,from,\nb,a,\n"),
        ("bnlearn-amat", ",a,b,\na,0,1,\nb,0,0,\n"),
        ("bnlearn-amat", "sep=;\n;a;b\na;0;1\nb;0;0\n"),
    ],
)
def test_tables_as_spreadsheets_save_them(sepset, name, text):
    assert read(sepset, text, "--from", name) == read(sepset, "a -> b")


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("text", "k.txt"),
        ("dagitty", "k.dagitty"),
        ("json", "k"),
        ("tetrad", "k.txt"),
        ("graphml", "k.xml"),
        ("bnlearn-model", "k.txt"),
    ],
)
def test_a_drawn_graph_is_knowledge(sepset, name, file):
    sepset("convert", "b -> a", "--to", name, "-o", file)
    for option, arrow in [("--require", ("b", "a")), ("--forbid", ("a", "b"))]:
        [edge] = sepset.json("learn", "--oracle", "a -> b", "--class", "dag", option, file)["edges"]
        assert (edge["from"], edge["to"], edge["type"]) == (*arrow, "->")
