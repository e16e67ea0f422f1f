"""Results say what rests on the knowledge, and where the data disagree."""

import math
import random


def write(sepset, name, header, rows):
    lines = [header, *(",".join(f"{value:.5f}" for value in row) for row in rows)]
    (sepset.folder / name).write_text("\n".join(lines) + "\n")


def test_a_pair_that_may_have_no_arrow_keeps_its_symmetric_edge(sepset):
    (sepset.folder / "k.txt").write_text("forbiddirect\nx y\ny x\n")
    truth = "a -> x <-> y <- z"
    sepset("simulate", truth, "--rows", 20000, "-o", "t.csv")
    for source in (("--oracle", truth), ("t.csv",)):
        for family in ("mag", "mamp", "mvr"):
            answer = sepset.json("learn", *source, "--class", family, "--knowledge", "k.txt")
            edges = {(edge["from"], edge["to"]): edge["type"] for edge in answer["edges"]}
            assert len(edges) == 3
            assert edges["x", "y"] == "<->"


def test_stable_does_not_join_columns_that_are_never_observed_together(sepset):
    draw = random.Random(1)
    for show in ("{:.4f}".format, lambda value: "xyz"[(value > -0.5) + (value > 0.5)]):
        lines = ["a,b,c"]
        for i in range(400):
            b = draw.gauss(0, 1)
            cells = [show(b + draw.gauss(0, 1)), show(b), ""]
            lines.append(",".join(cells[:: 1 if i % 2 else -1]))
        (sepset.folder / "t.csv").write_text("\n".join(lines) + "\n")
        edges = sepset.json("learn", "t.csv", "--search", "stable")["edges"]
        assert [(e["from"], e["type"], e["to"]) for e in edges] == [
            ("a", "--", "b"),
            ("b", "--", "c"),
        ]


def test_a_mark_that_the_tiers_reversed_is_not_credited_to_the_data(sepset):
    sepset("simulate", "a -> c; b -> c; c -> d; e -> d", "--rows", 5000, "-o", "t.csv")
    (sepset.folder / "k.txt").write_text("addtemporal\n1 a b d e\n2 c\n")
    answer = sepset.json("learn", "t.csv", "--class", "dag", "--knowledge", "k.txt", "--evidence")
    edges = {(edge["from"], edge["to"]): edge for edge in answer["edges"]}
    assert edges["d", "c"]["assumed"]
    assert "knowledge" in edges["d", "c"]["oriented_by"]
    assert "assumed" not in edges["a", "c"]


def test_the_summary_names_a_missing_edge_that_the_data_speak_against(sepset):
    draw = random.Random(1)
    rows = [[draw.gauss(0, 1) for _ in range(3)] for _ in range(2000)]
    write(sepset, "t.csv", "a,b,c", [(a, b + 0.15 * a, c) for a, b, c in rows])
    done = sepset("learn", "t.csv", "--penalty", 20)
    assert "a and b with nothing held fixed" in done.stderr
    (missing,) = sepset.json("learn", "t.csv", "--penalty", 20)["missing_edges"]
    assert (missing["x"], missing["y"], missing["given"]) == ("a", "b", [])
    assert math.isclose(missing["p"], sepset.json("test", "t.csv", "a", "b")["p"], rel_tol=1e-4)
    assert sepset.json("learn", "t.csv")["missing_edges"] == []
