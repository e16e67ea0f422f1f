"""The marks that experiments settle survive a file."""

import random
from pathlib import Path

import pytest

TABLE = Path(__file__).resolve().parents[2] / "examples/pathway.csv"
ROLES = ("--regime", "condition", "--target", "inhibitor=kinase")


@pytest.mark.parametrize("name", ["saved.graph", "saved.json"])
def test_saved_marks(sepset, name):
    sepset("learn", TABLE, *ROLES, "--class", "dag", "-o", name)
    edges = sepset.json("convert", name)["edges"]
    assert [edge["attributes"] for edge in edges] == [{"experiment": True, "learned": "--"}] * 3
    truth = "dag { ligand -> kinase -> factor -> protein }"
    assert sepset.json("compare", truth, name, "--raw")["shd"] == 0
    assert sepset.json("test", TABLE, *ROLES, "--graph", name)["rejected"] == 0


def test_changes_are_in_the_json(sepset):
    regimes = sepset.json("learn", TABLE, "--regime", "condition")["regimes"]
    assert {regime["name"]: regime["changed"] for regime in regimes} == {
        "control": {},
        "inhibitor": {"kinase": ["mechanism"]},
        "sham": {},
    }


def test_fit_does_not_pool_regimes(sepset):
    arguments = ("fit", TABLE, "ligand -> kinase", "--regime", "condition")
    assert "one regime" in sepset.error(*arguments)
    assert sepset.json(*arguments, "--where", "condition=control")["rows"] == 50


def test_picture_names_settled_marks(sepset):
    sepset("learn", TABLE, *ROLES, "-o", "saved.dot")
    assert "settled by the experiments" in (sepset.folder / "saved.dot").read_text()


@pytest.mark.parametrize("spread", [0, 0.02])
@pytest.mark.parametrize("link", ["arrow", "hidden cause", "detour and hidden cause"])
def test_a_target_held_constant_settles_only_a_true_arrow(sepset, link, spread):
    source = random.Random(1)
    lines = ["arm,x,m,y"]
    for arm in ["control", "set"] * 300:
        hidden = source.gauss(0, 1)
        x = source.gauss(0, spread) if arm == "set" else hidden + source.gauss(0, 1)
        m = ("detour" in link) * x + source.gauss(0, 1)
        y = (x if link == "arrow" else 0.5 * hidden) + ("detour" in link) * m + source.gauss(0, 1)
        lines.append(f"{arm},{x},{m},{y}")
    (sepset.folder / "d.csv").write_text("\n".join(lines))
    edges = sepset.json("learn", "d.csv", "--regime", "arm", "--target", "set=x")["edges"]
    known = {(e["from"], e["to"]): e.get("attributes", {}).get("known") for e in edges}
    assert (known.get(("x", "y")) == "->") == (link == "arrow")
