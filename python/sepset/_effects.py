"""The size of an effect, from a table and a graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _core
from ._answers import Answer
from ._arguments import Names, Path, name_list
from ._graph import GraphLike, graph_handle
from ._knowledge import Knowledge
from ._tables import DataLike, DataOptions, data_handle

if TYPE_CHECKING:
    from typing_extensions import Unpack


def effect(
    data: DataLike,
    graph: GraphLike,
    x: str | None = None,
    y: str | None = None,
    *,
    given: Names | None = None,
    direct: bool = False,
    reference: object = None,
    event: object = None,
    bootstrap: int | None = None,
    graph_class: str | None = None,
    search: str | None = None,
    model: str | None = None,
    alpha: float | None = None,
    penalty: float | None = None,
    no_causes: Names | None = None,
    knowledge: Knowledge | Path | None = None,
    require: Path | None = None,
    forbid: Path | None = None,
    knowledge_encoding: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    **reading: Unpack[DataOptions],
) -> Answer:
    """Estimate the effect of `x` on `y`, which the graph's flags may name instead.

    The answer is true if the effect is `identified`. Its `effects` has one entry for each effect
    that the graph allows and each contrast, with `estimate`, `se`, `lower`, `upper`, `method` and
    `set`. The options after `bootstrap` say how that learns the graph again.
    """
    stated = knowledge if isinstance(knowledge, Knowledge) else None
    options = {
        "x": x,
        "y": y,
        "given": None if given is None else name_list(given) or True,
        "direct": direct,
        "reference": reference,
        "event": event,
        "bootstrap": bootstrap,
        "graph_class": graph_class,
        "search": search,
        "model": model,
        "alpha": alpha,
        "penalty": penalty,
        "no_causes": no_causes,
        "knowledge": knowledge if stated is None else None,
        "require": require,
        "forbid": forbid,
        "knowledge_encoding": knowledge_encoding,
        "seed": seed,
        "threads": threads,
    }
    return Answer(_core.effect(data_handle(data, reading), graph_handle(graph), options, stated))
