"""Graphs for the equivalence benchmarks. An edge is (from, type, to)."""

import json
import random
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from bench.harness import sepset


@dataclass
class Mixed:
    """A MAG or an ADMG."""

    kind: str
    nodes: list[str]
    edges: list[tuple[str, str, str]]

    def write(self, path: Path) -> Path:
        """Write graph text, with the edges in random order."""
        joined = {node for a, _, b in self.edges for node in (a, b)}
        lines = [" ".join(edge) for edge in self.edges]
        lines += [node for node in self.nodes if node not in joined]
        random.Random(path.name).shuffle(lines)
        path.write_text("\n".join([self.kind + " {", *lines, "}\n"]))
        return path

    def children(self) -> dict[str, list[str]]:
        """The children of each node."""
        children = defaultdict(list)
        for a, kind, b in self.edges:
            if kind == "->":
                children[a].append(b)
        return children

    def sources(self) -> list[str]:
        """The nodes whose edges all point away from them."""
        others = {b for _, _, b in self.edges} | {a for a, kind, _ in self.edges if kind != "->"}
        return [node for node in self.nodes if node not in others]

    def with_spouses(self, arrows: set[tuple[str, str]]) -> "Mixed":
        """The graph with these arrows made <->."""
        edges = [(a, "<->" if (a, b) in arrows else kind, b) for a, kind, b in self.edges]
        return replace(self, edges=edges)


def random_graph(family: str, nodes: int, degree: int, seed: int = 1) -> Mixed:
    """What `sepset random` draws."""
    options = ("--class", family, "--nodes", nodes, "--degree", degree, "--seed", seed, "--json")
    graph = json.loads(sepset("random", *options))
    edges = [(edge["from"], edge["type"], edge["to"]) for edge in graph["edges"]]
    return Mixed(graph["kind"], graph["nodes"], edges)


def worst_case(nodes: int) -> Mixed:
    """A directed chain into the centre of a star of <-> edges."""
    names = [f"X{i}" for i in range(nodes)]
    centre = nodes // 2
    chain = [(names[i], "->", names[i + 1]) for i in range(centre)]
    return Mixed("mag", names, chain + [(names[centre], "<->", v) for v in names[centre + 1 :]])


def equivalent_to(graph: Mixed) -> Mixed:
    """Make the arrow of each source that has one child <->, which changes no separation."""
    children = graph.children()
    return graph.with_spouses(
        {(a, children[a][0]) for a in graph.sources() if len(children[a]) == 1}
    )


def forks(graph: Mixed) -> list[set[tuple[str, str]]]:
    """The arrows of each source that has just two children, which are not adjacent."""
    children = graph.children()
    pairs = {frozenset((a, b)) for a, _, b in graph.edges}
    return [
        {(a, b) for b in children[a]}
        for a in graph.sources()
        if len(children[a]) == 2 and frozenset(children[a]) not in pairs
    ]


def different_from(graph: Mixed) -> Mixed:
    """Keep the adjacencies, and make the last fork a collider."""
    return graph.with_spouses(forks(graph)[-1])
