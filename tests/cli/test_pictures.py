"""What pictures show, read back from their SVG."""

import json
from xml.etree import ElementTree

import pytest

MOVED = 0.6  # points of rounding


class Picture:
    """Nodes by name, and edges by the names of their two nodes."""

    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.texts = [text.text.strip() for text in root.findall(".//{*}text")]
        self.boxes = root.findall(".//{*}g[@class='cluster']/{*}path")
        self.places, self.edges, names = {}, {}, {}
        for node in root.findall(".//{*}g[@class='node']"):
            name = names[node.get("id")[1:]] = node.find("{*}text").text
            shape = node.find("{*}ellipse")
            self.places[name] = complex(float(shape.get("cx")), float(shape.get("cy")))
        for edge in root.findall(".//{*}g[@class='edge']"):
            self.edges["".join(names[v] for v in edge.get("id")[1:].split("-"))] = edge

    def line(self, edge, attribute):
        return self.edges[edge].find("{*}path").get(attribute)

    def has_filled_head(self, edge):
        return self.edges[edge].find("{*}polygon").get("fill") != "none"

    def offsets(self, names):
        return [self.places[name] - self.places[names[0]] for name in names]


def draw(sepset, graph, *options):
    return Picture(sepset("convert", graph, "--to", "svg", *options).stdout)


def test_a_box_holds_just_its_chain_component(sepset):
    picture = draw(sepset, "amp { A -> B; B -- C; C -- D; D -> E; A -> E }")
    (box,) = picture.boxes
    corners = box.get("d").replace("M", " ").replace("C", " ").split()
    xs, ys = zip(*(map(float, corner.split(",")) for corner in corners), strict=True)
    inside = {
        name
        for name, place in picture.places.items()
        if min(xs) < place.real < max(xs) and min(ys) < place.imag < max(ys)
    }
    assert inside == {"B", "C", "D"}


@pytest.mark.parametrize("unplaced", ["", "C -> D"])
def test_stored_positions_keep_their_shape(sepset, unplaced):
    graph = f'A [pos="0,0"]; B [pos="0.4,0"]; C [pos="0.1,0.3"]; C -> A -> B; {unplaced}'
    _, b, c = draw(sepset, graph).offsets("ABC")
    assert b.real > 54  # a node's width
    assert [b, c] == pytest.approx([b.real, b.real * (0.25 + 0.75j)], abs=MOVED)


def test_layout_from_gives_two_pictures_one_layout(sepset):
    first = "A -> B -- C; A -> D; C -> E; D -> E"
    expected = pytest.approx(draw(sepset, first).offsets("ABCDE"), abs=MOVED)
    for second in ["E -> A; D -> B; C", "E -> A; D -> B; C -> New"]:
        assert draw(sepset, second, "--layout-from", first).offsets("ABCDE") == expected
    assert "--layout-from" in sepset("convert", "A -> B", "--layout-from", first).stderr


def test_circles_are_circles(sepset):
    edges = draw(sepset, "pag { A @-@ B; B @-> C }").edges
    assert [len(edges[edge].findall("{*}ellipse")) for edge in ["AB", "BC"]] == [2, 1]


def test_filled_heads_are_the_arrows_of_every_member(sepset):
    graph = "mamp { A -> C; B -> C; C -> D }"
    members = sepset.json("members", graph)["members"]
    arrows = [{e["from"] + e["to"] for e in m["edges"] if e["type"] == "->"} for m in members]
    picture = draw(sepset, graph)
    filled = {edge for edge in picture.edges if picture.has_filled_head(edge)}
    assert filled == set.intersection(*arrows) == {"CD"}
    assert {"filled head", "hollow head"} <= set(picture.texts)


def test_support_assumptions_and_an_early_stop_show(sepset):
    picture = draw(
        sepset,
        'amp { graph [unfinished=true]; A -> B [assumed, learned="--", support=0.9]; '
        "B -- C [support=0.1] }",
    )
    assert float(picture.line("AB", "stroke-width")) > 3 * float(picture.line("BC", "stroke-width"))
    assert picture.line("AB", "stroke-dasharray")
    assert not picture.line("BC", "stroke-dasharray")
    assert any(t.startswith("Unfinished") and "Essential graph" in t for t in picture.texts)


@pytest.mark.parametrize(
    ("graph", "cause"),
    [('A [pos="left"]; A -> B', "`pos` of 'A'"), ("A -> B [support=80]", "from 0 to 1")],
)
def test_a_bad_attribute_is_named(sepset, graph, cause):
    assert cause in sepset.error("convert", graph, "-o", "g.svg")


def test_each_difference_has_its_own_colour_and_line(sepset, tmp_path):
    truth, learned = "A -> B; B -> C; C -> D", "A -> B; C -> B; A -> D"
    done = sepset("compare", truth, learned, "--raw", "-o", "diff.svg", "--json")
    assert json.loads(done.stdout)["shd"] == 3
    picture = Picture((tmp_path / "diff.svg").read_text(encoding="utf-8"))
    colours = {edge: picture.line(edge, "stroke") for edge in picture.edges}
    assert colours == {
        "AB": "#8c8c8c",
        "CD": "#0072b2",
        "AD": "#d55e00",
        "CB": "#000000",
        "BC": "#cc79a7",
    }
    lines = {
        (picture.line(edge, "stroke-width"), picture.line(edge, "stroke-dasharray"))
        for edge in picture.edges
    }
    assert len(lines) == len(colours)


@pytest.mark.parametrize(("nodes", "degree"), [(200, 3), (100, 18), (600, 2)])
def test_large_graphs_are_drawn_without_overlap(sepset, nodes, degree):
    options = ["--class", "dag", "--nodes", nodes, "--degree", degree, "--to", "svg"]
    places = list(Picture(sepset("random", *options).stdout).places.values())
    assert len(places) == nodes
    assert min(abs(p - q) for i, p in enumerate(places) for q in places[:i]) > 28  # a node's height
