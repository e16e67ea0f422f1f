"""Graph files and results that earlier releases wrote open whole."""

import json
from pathlib import Path

import pytest

STORED = Path(__file__).resolve().parents[1] / "stored"
FILES = [
    pytest.param(index.parent / entry["file"], entry, id=f"{index.parent.name}/{entry['file']}")
    for index in sorted(STORED.glob("*/files.jsonl"))
    for entry in map(json.loads, index.read_text(encoding="utf-8").splitlines())
]


@pytest.mark.parametrize(("path", "entry"), FILES)
def test_reads_what_the_release_read(sepset, path, entry):
    expected = entry["graph"]
    found = json.loads(sepset("convert", path, "--from", entry["format"], "--to", "json").stdout)
    if entry["format"] in ("tetrad", "causal-learn") and found["kind"] == "pdag":
        # These formats have no header. A CPDAG is now read as one, with the same separations.
        assert sepset.json("equivalent", json.dumps(found), json.dumps(expected))["equivalent"]
        expected = expected | {"kind": "pdag"}
    assert found == expected


@pytest.mark.parametrize("release", sorted(STORED.glob("*/graphs")), ids=lambda p: p.parent.name)
@pytest.mark.parametrize("ending", ["graph", "json", "graphml"])
def test_assumed_marks_and_support_survive(sepset, release, ending):
    result = json.loads((release.parent / "results/knowledge.json").read_text(encoding="utf-8"))
    path = release / f"assumed-and-support.{ending}"
    edges = json.loads(sepset("convert", path, "--to", "json").stdout)["edges"]
    for edge, learned in zip(edges, result["edges"], strict=True):
        assert float(edge["attributes"]["support"]) == pytest.approx(learned["support"])
        assert ("learned" in edge["attributes"]) == learned.get("assumed", False)
    assert any("learned" in edge["attributes"] for edge in edges)
