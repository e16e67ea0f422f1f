"""The formats of other programs: nothing is lost, or the graph is refused."""

import csv
import json
import random
from pathlib import Path

import pytest

PEERS = json.loads(Path(__file__).with_name("peer_formats.json").read_text(encoding="utf-8"))
PLAIN = ["=1+1", "'=2", "@x", "-y", "<script>", "a&b", 'q"q', "größe", "007", "NA", "o", "#"]
SPACED = ["blood pressure", "a,b", "a&amp;b"]
BRACKETED = ["(x)", "[y]", "a|b", "a:b"]
TABLE = [*PLAIN, *SPACED, *BRACKETED, "end\\", "node", "from", "to"]
CLASSES = ["dag", "amp", "mvr", "mamp", "mag"]
# The names that each format holds, and the classes of which it holds every graph.
FORMATS = {
    "graphml": ([*TABLE, " padded "], CLASSES),
    "dagitty": ([*PLAIN, *SPACED, *BRACKETED, "a\\b"], ["dag", "mvr", "mag"]),
    "tetrad": ([*PLAIN, "-->", "1.", "f(x)"], CLASSES),
    "bnlearn-model": ([*PLAIN, *SPACED, " padded "], ["dag"]),
    "bnlearn-arcs": (TABLE, ["dag"]),
    "bnlearn-amat": (TABLE, ["dag"]),
    "pcalg-cpdag": (TABLE, ["dag"]),
    "pcalg-pag": (TABLE, ["dag", "mvr", "mag"]),
    "amp-amat": (TABLE, ["dag", "amp"]),
    "causal-learn": (TABLE, CLASSES),
    "ggm": (TABLE, CLASSES),
}


def edge_set(triples):
    symmetric = ("--", "<->", "@-@")
    return {(min(a, b), e, max(a, b)) if e in symmetric else (a, e, b) for a, e, b in triples}


def edges_of(graph):
    return edge_set((edge["from"], edge["type"], edge["to"]) for edge in graph["edges"])


def read(sepset, name, text):
    return sepset.json("convert", "-", "--from", name, stdin=text)


def renamed(graph, names):
    new = dict(zip(graph["nodes"], names, strict=True))
    edges = [{**edge, "from": new[edge["from"]], "to": new[edge["to"]]} for edge in graph["edges"]]
    return {"kind": graph["kind"], "nodes": names, "edges": edges}


@pytest.mark.parametrize("name", FORMATS)
def test_random_graphs_survive_or_are_refused(sepset, tmp_path, name):
    names, always_held = FORMATS[name]
    survivors = 0
    for seed, family in enumerate(CLASSES * 2):
        graph = sepset.json(
            "random", "--class", family, "--nodes", 9, "--degree", 3, "--seed", seed
        )
        is_member = seed < len(CLASSES)
        if not is_member:
            graph = sepset.json("essential", "-", "--class", family, stdin=json.dumps(graph))
        graph = renamed(graph, random.Random(seed).sample(names, 9))
        (tmp_path / "g.json").write_text(json.dumps(graph))
        done = sepset("convert", "g.json", "--to", name, status=None)
        if done.returncode != 0:
            assert "cannot hold" in done.stderr
            assert not (is_member and family in always_held) or "has no edge" in done.stderr
            continue
        back = read(sepset, name, done.stdout)
        assert (set(back["nodes"]), edges_of(back)) == (set(graph["nodes"]), edges_of(graph))
        sepset("equivalent", "g.json", "-", stdin=json.dumps(back))
        survivors += 1
    assert survivors > 0


@pytest.mark.parametrize("answer", PEERS["answers"], ids=lambda answer: answer["format"])
def test_agrees_with_the_program_itself(sepset, answer):
    graph = sepset.json("convert", answer["graph"])
    assert sepset("convert", answer["graph"], "--to", answer["format"]).stdout == answer["given"]
    assert sorted(answer["nodes"]) == sorted(graph["nodes"])
    assert edge_set(answer["edges"]) == edges_of(graph)
    back = read(sepset, answer["format"], answer["written"])
    assert (back["nodes"], back["edges"]) == (graph["nodes"], graph["edges"])
    assert back.get("node_attributes") == graph.get("node_attributes")


@pytest.mark.parametrize(
    ("name", "graph", "entries"),
    [
        ("pcalg-cpdag", "a -> b", (0, 1)),
        ("pcalg-pag", "a -> b", (2, 3)),
        ("pcalg-pag", "a @-> b", (2, 1)),
        ("pcalg-pag", "a @-- b", (3, 1)),
        ("causal-learn", "a @-- b", (2, -1)),
        ("amp-amat", "a -> b", (1, 0)),
        ("ggm", "a -- b", (10, 10)),
        ("ggm", "a -> b; a <-> b", (101, 100)),
    ],
)
def test_published_matrix_codes(sepset, name, graph, entries):
    text = ",a,b\na,0,{}\nb,{},0\n".format(*entries)
    assert sepset("convert", graph, "--to", name).stdout == text
    assert read(sepset, name, text)["edges"] == sepset.json("convert", graph)["edges"]


@pytest.mark.parametrize(
    "text",
    [
        '"b","a"\n0,0\n1,0\n',
        '"a" "b"\n"a" 0 1\n"b" 0 0\n',
        "\ufeff;a;b\r\nb;0;0\r\na;0;1\r\n\r\n",
        '"","a","b"\n"1",0,1\n"2",0,0',
        "node\ta\tb\na\t0.0\t1.0\nb\t0.0\t0.0\n",
    ],
)
def test_matrices_as_programs_save_them(sepset, text):
    assert edges_of(read(sepset, "bnlearn-amat", text)) == {("a", "->", "b")}


@pytest.mark.parametrize("name", ["bnlearn-arcs", "ggm"])
def test_formulas_stay_text(sepset, name):
    rows = csv.reader(sepset("convert", '"=1+1" -> "@x"', "--to", name).stdout.splitlines())
    cells = {cell for row in rows for cell in row}
    assert {"'=1+1", "'@x"} <= cells
    assert not {"=1+1", "@x"} & cells


ASSUMED = 'amp { a -> b [assumed, learned="--"]; b -- c }'


@pytest.mark.parametrize(
    ("name", "graph", "cause"),
    [
        ("bnlearn-amat", "a <-> b", "a <-> b"),
        ("bnlearn-amat", "a -> b -> a", "together with"),
        ("bnlearn-amat", "amp { a -> b -- c }", "read as `pdag`"),
        ("bnlearn-arcs", "a -> b; c", "'c', which has no edge"),
        ("bnlearn-arcs", "a -> b -> a", "another edge"),
        ("bnlearn-model", "a -- b", "no DAG"),
        ("bnlearn-model", '"a:b" -> c', "the ':'"),
        ("ggm", "a -> a", "a -> a"),
        ("ggm", "u [latent]; u -> a", "`latent` of u"),
        ("ggm", '" a" -> b', "would be read as 'a'"),
        ("tetrad", '"a b" -> c', "the ' '"),
        ("tetrad", '"(a)" -> c', "brackets"),
        ("tetrad", "pdag { a -> b -- c }", "without its header"),
        ("tetrad", ASSUMED, "assumed"),
        ("dagitty", "amp { a -> b -- c }", "chain graph"),
        ("dagitty", '"node" -> a', "named node"),
        ("dagitty", "constructor -> a", "named constructor"),
        ("dagitty", "a -> b [größe=1]", "attribute"),
        ("text", '{"edges": [], "node_attributes": {"a": {"s": 3}}}', "would mean `selected`"),
        ("dagitty", r'"end\\" -> a', "backslash"),
        ("graphml", r'"a\u{1}" -> b', "control character"),
    ],
)
def test_refuses_what_would_be_lost(sepset, tmp_path, name, graph, cause):
    assert cause in sepset.error("convert", graph, "--to", name, "-o", "out")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "graph"),
    [
        ("graphml", ASSUMED),
        ("graphml", 'mag { bb="0,0,1,1"; u [latent, pos="1,2"]; u -> a [beta=" "] }'),
        ("tetrad", "u [latent]; s [selected]; u -> a -> s"),
    ],
)
def test_keeps_attributes(sepset, name, graph):
    text = sepset("convert", graph, "--to", name).stdout
    assert sepset.json("convert", "-", stdin=text) == sepset.json("convert", graph)


def graphml(inside, default="directed"):
    return f'<graphml><graph edgedefault="{default}">\n{inside}</graph></graphml>'


def test_graphml_without_kinds(sepset):
    inside = '<node id="a"/><node id="b"/><edge source="b" target="a"/>'
    assert edges_of(read(sepset, "graphml", graphml(inside))) == {("b", "->", "a")}
    assert edges_of(read(sepset, "graphml", graphml(inside, "undirected"))) == {("a", "--", "b")}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("bnlearn-amat", "0,1,0\n1,0,1\n0,1,0\n", "names in the first line"),
        ("bnlearn-amat", "a,b\n0,2\n3,0\n", "[a, b] = 2 with [b, a] = 3"),
        ("bnlearn-amat", "a,b\n0,0.5\n0,0\n", "line 2: '0.5'"),
        ("bnlearn-amat", "a,b\n1,0\n0,0\n", "diagonal"),
        ("bnlearn-amat", ",a,b\na,0,1\nc,0,0\n", "no row is named 'b'"),
        ("bnlearn-arcs", "from,to,strength\na,b,0.1\n", "no others"),
        ("bnlearn-arcs", "from,to\na,b\nc\n", "line 3"),
        ("bnlearn-model", "[b|a]", "add [a]"),
        ("bnlearn-model", "[a][b|a:]", "[b|a:]"),
        ("bnlearn-model", "[a][a]", "two brackets"),
        ("graphml", graphml("<node>"), "line 2: not valid XML"),
        ("graphml", graphml('<edge source="a" target="b"/>'), "line 2: the source 'a'"),
        ("graphml", graphml('<node id="a"><graph/></node>'), "nested"),
    ],
)
def test_bad_files_name_the_cause(sepset, name, text, cause):
    assert cause in sepset.error("convert", "-", "--from", name, stdin=text)


def test_a_convention_is_never_guessed(sepset, tmp_path):
    (tmp_path / "m.csv").write_text("a,b\n0,1\n0,0\n")
    assert "pcalg-cpdag" in sepset.error("convert", "m.csv")
    assert "pcalg-cpdag" in sepset.error("convert", "a -> b", "-o", "m.csv")
