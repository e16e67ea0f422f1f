"""Graph files in and out, and pictures."""

import gzip
import json
import shutil
from xml.etree import ElementTree

import pytest

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
ARROW = "dag {\nA -> B\n}\n"
NETWORK = """network n { }
variable A { type discrete [ 2 ] { y, n }; }
variable B { type discrete [ 2 ] { y, n }; }
probability ( A ) { table 0.2, 0.8; }
probability ( B | A ) { (y) 0.9, 0.1; (n) 0.3, 0.7; }
"""


def picture_texts(sepset, graph):
    svg = sepset("convert", "-", "--to", "svg", stdin=graph).stdout
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.graph", "\ufeffA -> B\r\n"),
        ("g.txt", "\ufeffGraph Nodes:\nA;B\n\nGraph Edges:\n\n1. A --> B\n"),
        (
            "g.JSON",
            '{"nodes": ["B", "A"], "edges": [{"from": "A", "to": "B", "type": "->"}]}',
        ),
        ("g.bif", NETWORK),
        ("g.bif.gz", NETWORK),
        ("X -> Y", "A -> B"),
    ],
)
def test_reads_each_format(sepset, tmp_path, name, content):
    data = content.encode()
    (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    assert sepset("convert", name).stdout == ARROW


def test_reads_standard_input(sepset):
    assert sepset("convert", "-", stdin=sepset("convert", "A->B", "--json").stdout).stdout == ARROW
    assert sepset("convert", "-", "--from", "bif", stdin=NETWORK).stdout == ARROW


def test_json_and_a_file_are_both_written(sepset, tmp_path):
    printed = sepset.json("essential", "A -> B", "-o", "g.graph")
    assert (tmp_path / "g.graph").read_text() == "pdag {\nA -- B\n}\n"
    assert sepset("essential", "A -> B", "-o", "g.json").stdout == ""
    assert json.loads((tmp_path / "g.json").read_text()) == printed
    assert printed["class"] == "dag"


def test_an_illegal_graph_is_converted_without_a_header(sepset):
    done = sepset("convert", "A -> B -> A")
    assert done.stdout == "A -> B\nB -> A\n"
    assert "no header" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run--2.graph"], "cannot read run--2.graph"),
        (["bad.graph"], "bad.graph: line 2, column 5"),
        (["A -> ;"], "graph text: line 1, column 6"),
        (["g.svg"], "cannot read a graph from 'g.svg'"),
        (["A -> B", "--from", "yaml"], "the formats are text"),
        (["missing.graph", "-o", "g.xyz"], "cannot write a graph as 'g.xyz'"),
    ],
)
def test_errors_name_the_place(sepset, tmp_path, arguments, cause):
    (tmp_path / "bad.graph").write_text("A -> B\nB ->> C\n")
    assert cause in sepset.error("convert", *arguments)


def test_dot_has_each_mark(sepset):
    dot = sepset("convert", "A @-> B; B <-> C; D", "--to", "dot").stdout
    assert "n0 -> n1 [dir=both, arrowtail=odot, arrowhead=normal" in dot
    assert "arrowtail=normal, arrowhead=normal" in dot
    assert 'n3 [label="D"' in dot


@needs_graphviz
@pytest.mark.parametrize(("name", "start"), [("g.png", b"\x89PNG"), ("g.pdf", b"%PDF")])
def test_draws_pictures(sepset, tmp_path, name, start):
    sepset("convert", "A -> B", "-o", name)
    assert (tmp_path / name).read_bytes().startswith(start)


@needs_graphviz
def test_names_stay_text_in_a_picture(sepset):
    names = [
        "<b>x</b>",
        "a&amp;b",
        "&#65;",
        'say "hi"',
        "\\N",
        "end\\",
        "node",
        "größe",
    ]
    texts = picture_texts(sepset, json.dumps({"nodes": [*names, "bell\a"], "edges": []}))
    assert {*names, "bell\\x07"} <= set(texts)


@needs_graphviz
def test_only_an_essential_graph_gets_its_key(sepset):
    assert "Several graphs" not in " ".join(picture_texts(sepset, "mamp { A -> B -- C }"))
    assert "Several graphs" in " ".join(picture_texts(sepset, "mamp { A -> B <- C }"))
