"""Whether an effect can be computed from observed data, and how often a graph advises wrongly."""

from . import _core
from ._answers import Answer
from ._arguments import Names
from ._graph import GraphLike, graph_handle


def identify(graph: GraphLike, x: Names = (), y: Names = ()) -> Answer:
    """Find a `formula` for the effect of `x` on `y`, by default the nodes flagged so.

    A false answer has the `reason`, and `ruled_out` says whether it is proved that there is no
    formula. Every answer has `instruments`, and the `assumption` on which it rests.
    """
    return Answer(_core.identify(graph_handle(graph), {"x": x, "y": y}))


def aid(truth: GraphLike, learned: GraphLike, kind: str, *, threads: int | None = None) -> int:
    """One adjustment identification distance between two DAGs or CPDAGs, as they are written.

    It is the number of effects on which `learned` gives wrong advice, if it advises the "parent",
    "ancestor" or "optimal" set.
    """
    return _core.aid(graph_handle(truth), graph_handle(learned), {"kind": kind, "threads": threads})
