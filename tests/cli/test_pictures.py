"""What pictures show, read back from their SVG."""

import json
import struct
import subprocess
import zlib
from xml.etree import ElementTree

import pytest

MOVED = 0.6  # points of rounding


class Picture:
    """Nodes by name, and edges by the names of their two nodes."""

    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.texts = [text.text.strip() for text in root.findall(".//{*}text")]
        self.words = " ".join(self.texts)
        self.bands = root.findall(".//{*}g[@class='cluster']/{*}polygon")
        self.boxes = root.findall(".//{*}g[@class='cluster']/{*}path")
        self.size = [float(root.get(side).removesuffix("pt")) for side in ["width", "height"]]
        self.places, self.shapes, self.edges, self.heads, names = {}, {}, {}, {}, {}
        for node in root.findall(".//{*}g[@class='node']"):
            name = " ".join(text.text for text in node.findall("{*}text"))
            names[node.get("id")[1:]] = name
            shape = self.shapes[name] = node[1]
            if shape.get("cx"):
                self.places[name] = complex(float(shape.get("cx")), float(shape.get("cy")))
        for kind, parts in [("edge", self.edges), ("edge mark", self.heads)]:
            for part in root.findall(f".//{{*}}g[@class='{kind}']"):
                ends = "".join(names[v] for v in part.get("id")[1:].split("-")[:2])
                parts.setdefault(ends, []).extend(part[1 if kind == "edge" else 2 :])
        self.labels, self.label_boxes = {}, []
        for part in root.findall(".//{*}g[@class='node extra']"):
            if part.get("id").endswith("-label"):
                ends = "".join(names[v] for v in part.get("id")[1:].split("-")[:2])
                self.labels[ends] = part.findtext("{*}text")
                self.label_boxes.append(points_of(part.find("{*}polygon").get("points")))

    def line(self, edge, attribute):
        return self.edges[edge][0].get(attribute)

    def width(self, edge):
        return float(self.line(edge, "stroke-width") or 1)

    def label(self, edge):
        return self.labels.get(edge) or " ".join(part.text for part in self.edges[edge][1:])

    def has_filled_head(self, edge):
        return self.heads[edge][0].get("fill") != "none"

    def offsets(self, names):
        return [self.places[name] - self.places[names[0]] for name in names]


def grey(colour):
    """From 0 for black to 255."""
    levels = bytes.fromhex(colour[1:])
    return sum(share * level for share, level in zip([0.3, 0.59, 0.11], levels, strict=True))


def points_of(text):
    words = text.replace("M", " ").replace("C", " ").split()
    return [complex(*map(float, word.split(","))) for word in words]


def holds(corners, place):
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    return min(xs) < place.real < max(xs) and min(ys) < place.imag < max(ys)


def draw(sepset, graph, *options):
    return Picture(sepset("convert", graph, "--to", "svg", *options).stdout)


def test_a_box_holds_just_its_chain_component(sepset):
    picture = draw(sepset, "amp { A -> B; B -- C; C -- D; D -> E; A -> E }")
    (box,) = picture.boxes
    inside = {name for name, at in picture.places.items() if holds(points_of(box.get("d")), at)}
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
    heads = draw(sepset, "pag { A @-@ B; B @-> C }").heads
    assert [sum("cx" in mark.attrib for mark in heads[edge]) for edge in ["AB", "BC"]] == [2, 1]


def test_filled_heads_are_the_arrows_of_every_member(sepset):
    graph = "mamp { A -> C; B -> C; C -> D }"
    members = sepset.json("members", graph)["members"]
    arrows = [{e["from"] + e["to"] for e in m["edges"] if e["type"] == "->"} for m in members]
    picture = draw(sepset, graph)
    filled = {edge for edge in picture.edges if picture.has_filled_head(edge)}
    assert filled == set.intersection(*arrows) == {"CD"}
    assert picture.words.count("A is a predictor") == 2  # once for each head


def test_support_assumptions_and_an_early_stop_show(sepset):
    picture = draw(
        sepset,
        'amp { graph [unfinished=true]; A -> B [assumed, learned="--", support=0.9]; '
        "B -- C [support=0.1] }",
    )
    assert picture.width("AB") > 3 * picture.width("BC")
    assert len(picture.heads["AB"]) > 1  # a head and a bar
    for words in ["Unfinished", "Andersson-Madigan-Perlman", "assumed", "does not record"]:
        assert words in picture.words


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        ('A [pos="left"]; A -> B', "`pos` of 'A'"),
        ("A -> B [support=80]", "from 0 to 1"),
        ("A -> B [correlation=high]", "from -1 to 1"),
        ("A [tier=1.5]; A -> B", "`tier` of 'A'"),
    ],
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
    }
    assert picture.label("CB") == "true: → C"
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


def test_signs_and_sizes_show_without_colour(sepset):
    graph = "dag { A -> B [correlation=0.6]; B -> C [correlation=-0.3]; C -> D [association=0.15] }"
    picture = draw(sepset, graph, "--edge-labels", "size")
    edges = ["AB", "BC", "CD"]
    assert len({picture.line(edge, "stroke-dasharray") for edge in edges}) == 3
    wide, middle, thin = map(picture.width, edges)
    assert wide - middle == pytest.approx(2 * (middle - thin), abs=0.03)
    assert [picture.label(edge) for edge in edges] == ["0.60", "\N{MINUS SIGN}0.30", "0.15"]
    assert {"0.1", "0.3", "0.6"} <= set(picture.texts)
    assert set(map(draw(sepset, graph, "--thickness", "none").width, edges)) == {1}


def test_the_numbers_of_crossing_edges_keep_apart(sepset):
    graph = "A -- C [correlation=0.5]; B -- D [correlation=0.25]"
    first, second = draw(sepset, graph, "--layout", "circle", "--edge-labels", "size").label_boxes
    assert not any(holds(first, corner) for corner in [*second, sum(second[:4]) / 4])


def test_a_stable_link_with_a_doubtful_direction_has_a_faint_head(sepset, tmp_path):
    def edge(a, b, shares):
        support = {"support": sum(shares.values())}
        return {"from": a, "to": b, "type": "->", "type_support": shares, "attributes": support}

    edges = [
        edge("A", "B", {"->": 0.4, "<->": 0.6}),
        edge("B", "C", {"->": 0.4, "<-": 0.3, "--": 0.3}),
        edge("C", "D", {"->": 0.3}),
    ]
    (tmp_path / "r.json").write_text(json.dumps({"kind": "dag", "edges": edges, "run": {}}))
    picture = draw(sepset, "r.json")
    firm, doubtful, rare = (grey(picture.line(edge, "stroke")) for edge in ["AB", "BC", "CD"])
    assert firm == doubtful < rare - 80
    firm, doubtful, rare = (grey(picture.heads[e][0].get("fill")) for e in ["AB", "BC", "CD"])
    assert firm + 80 < doubtful == rare
    assert "doubtful direction" in picture.words


@pytest.mark.parametrize("layout", ["layers", "across"])
def test_each_band_holds_just_its_tier(sepset, layout):
    tiers = {"A": 1, "B": 1, "Lone": 1, "C": 2, "D": 2, "E": 5}
    nodes = "; ".join(f"{name} [tier={tier}]" for name, tier in tiers.items())
    graph = f"{nodes}; A -- B; B -> D -> C; A -> E; Free -> A; E <-> C"
    picture = draw(sepset, graph, "--layout", layout)
    inside = [
        {name for name, at in picture.places.items() if holds(points_of(band.get("points")), at)}
        for band in picture.bands
    ]
    assert inside == [{"A", "B", "Lone"}, {"C", "D"}, {"E"}]
    assert {"Tier 5", "No tier"} <= set(picture.texts)


def test_a_saved_result_is_drawn_as_when_it_was_learned(sepset, tmp_path):
    sepset("simulate", "A -> C; B -> C; C -> D", "--rows", 300, "-o", "t.csv")
    (tmp_path / "k.txt").write_text("/knowledge\naddtemporal\n1 A B\n2 C D\n")
    done = sepset("learn", "t.csv", "--knowledge", "k.txt", "-o", "g.svg", "--json")
    assert json.loads(done.stdout)["tiers"] == [["A", "B"], ["C", "D"]]
    (tmp_path / "r.json").write_text(done.stdout)
    again = sepset("convert", "r.json", "--to", "svg").stdout
    assert again == (tmp_path / "g.svg").read_text(encoding="utf-8")
    part = draw(sepset, "r.json", "--nodes", "B", "C", "--edge-labels", "size")
    assert len(part.bands) == 2
    assert part.label("BC")


def test_nodes_without_edges_are_packed_in_order(sepset):
    lone = [f"Q{i}" for i in range(1, 31)]
    places = draw(sepset, "A -> B -> C; " + "; ".join(lone)).places
    assert sorted(lone, key=lambda name: (places[name].imag, places[name].real)) == lone
    assert places["Q1"].imag > places["C"].imag
    assert max(abs(places[a] - places[b]) for a in lone for b in lone) < 500


def test_an_edge_bends_around_a_node_in_its_way(sepset):
    """So many nodes that Graphviz does not route the edges."""
    row = "; ".join(f'N{i} [pos="{100 * i},0"]' for i in range(90))
    picture = draw(sepset, f"dag {{ graph [points]; {row}; N0 -> N2 }}")
    a, b, c, d = points_of(picture.line("N0N2", "d"))
    middle = (a + 3 * b + 3 * c + d) / 8
    assert abs(middle - picture.places["N1"]) > float(picture.shapes["N1"].get("ry"))


def test_a_circle_keeps_groups_together_and_they_differ_in_shape(sepset):
    graph = "A1 -- B1; A2 -- B2; A3 -- B1; C"
    picture = draw(sepset, graph, "--layout", "circle", "--node-groups", "Odd=A1,A3", "Bs=B*")
    looks = {name: (shape.tag, shape.get("fill")) for name, shape in picture.shapes.items()}
    assert looks["A1"] == looks["A3"] != looks["A2"] == looks["C"]
    assert looks["B1"] == looks["B2"]
    assert looks["B1"][0] != looks["A1"][0]
    assert {"Odd", "Bs"} <= set(picture.texts)
    a1, a3, a2, c = (picture.places[name] for name in ["A1", "A3", "A2", "C"])
    assert [abs(a1 - c), abs(c - a2)] == pytest.approx([abs(a1 - a3)] * 2, abs=MOVED)


def test_labels_and_groups_stay_text(sepset):
    text = '<b>"\\N&amp;\\'
    options = ["--labels", f"a=b={text}", "C=Several words in two lines"]
    options += ["--node-groups", f"{text}=C"]
    picture = draw(sepset, '"a=b" -> C', *options)
    assert set(picture.shapes) == {text, "Several words in two lines"}
    assert picture.texts.count(text) == 2
    sepset("convert", '"a=b" -> C', "-o", "g.dot", *options)
    svg = subprocess.run(["dot", "-Tsvg", sepset.folder / "g.dot"], capture_output=True, check=True)
    assert "".join(ElementTree.fromstring(svg.stdout).itertext()).count(text) == 2


def test_size_resolution_and_key(sepset, tmp_path):
    sepset("convert", "A -> B", "-o", "g.png", "--width", "127mm", "--dpi", 100)
    png = (tmp_path / "g.png").read_bytes()
    assert struct.unpack(">I", png[16:20])[0] == pytest.approx(500, abs=1)
    start = png.index(b"pHYs")
    per_metre, _, _, checksum = struct.unpack(">IIBI", png[start + 4 : start + 17])
    assert (per_metre, checksum) == (3937, zlib.crc32(png[start : start + 13]))
    assert draw(sepset, "A -> B", "--width", "9in", "--height", "2in").size[1] == 144
    assert draw(sepset, "A -> B", "--key", "none").texts == ["A", "B"]
    below, right = (draw(sepset, "A -> B", "--key", place).size for place in ["below", "right"])
    assert right[0] > below[0]
    assert right[1] < below[1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o g.svg --width 1cm", "the names are only"),
        ("-o g.svg --dpi 300", "--dpi has no effect"),
        ("--layout circle", "--layout has no effect"),
    ],
)
def test_warnings_about_options(sepset, options, words):
    assert words in sepset("convert", "A -> B", *options.split()).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--labels C=x", "unknown node 'C'"),
        ("--labels A", "NODE=TEXT"),
        ("--node-groups one=A two=*", "'A' is in the groups"),
        ("--thickness support", "--bootstrap"),
        ("--width 170", "with its unit"),
        ("--width 400cm --dpi 2400", "too large for --dpi"),
    ],
)
def test_a_bad_option_is_named(sepset, options, cause):
    assert cause in sepset.error("convert", "A -> B", "-o", "g.png", *options.split())
