"""Learning a graph from data, from an oracle or from a test or score of one's own."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypedDict

from . import _core
from ._arguments import Json, Names, Path, name_list, require_known
from ._errors import Error, warn
from ._graph import Graph, GraphLike, graph_from_json, graph_handle, graph_of, layout_handle
from ._knowledge import Knowledge
from ._pictures import PictureOptions, picture_words
from ._tables import DataLike, DataOptions, data_handle

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas
    from typing_extensions import Unpack

TestFunction = Callable[[str, str, tuple[str, ...]], float | None]
ScoreFunction = Callable[[str, tuple[str, ...]], float]

EVIDENCE_COLUMNS = (
    *("from", "type", "to", "correlation", "correlation_lower", "correlation_upper"),
    *("association", "association_lower", "association_upper"),
    *("support", "type_support", "score_loss", "p", "log_p", "given"),
    *("types", "oriented_by", "assumed", "explanation"),
)


class SearchOptions(TypedDict, total=False):
    """The options of every way to learn, as on the command line."""

    graph_class: str | None
    search: str | None
    skip: Names | None
    alpha: float | None
    max_depth: int | None
    knowledge: Knowledge | Path | None
    require: Path | None
    forbid: Path | None
    knowledge_encoding: str | None
    no_causes: Names | None
    edge_table: Path | None
    evidence: bool
    explain: tuple[str, str] | None
    time_limit: float | None
    threads: int | None
    seed: int | None


class LearnOptions(SearchOptions, DataOptions, total=False):
    """The options of learning from data."""


@dataclass(frozen=True, repr=False)
class Result:
    """A learned graph, with all that `sepset learn --json` prints in `json`."""

    json: Json
    summary: str

    @cached_property
    def graph(self) -> Graph:
        """The essential graph, or for the class "mag" the PAG."""
        return graph_from_json(self.json)

    @property
    def finished(self) -> bool:
        """False if Ctrl-C or the time limit stopped the search."""
        return bool(self.json["finished"])

    @property
    def evidence(self) -> pandas.DataFrame:
        """One row for each edge, then one with no `type` for each weighed pair without an edge.

        It holds what `evidence`, `explain` and `bootstrap` asked for.
        """
        import pandas

        if "pairs" not in self.json and self.json["edges"]:
            warn("no evidence was computed; learn with evidence=True or a bootstrap")
        rows = [{**edge, **edge.get("strength", {})} for edge in self.json["edges"]]
        rows += [{**row, "from": row["x"], "to": row["y"]} for row in self.json.get("pairs", [])]
        filled = [{"assumed": False, **row} for row in rows]
        keys = dict.fromkeys([*EVIDENCE_COLUMNS, *(key for row in rows for key in row)])
        columns = [key for key in keys if key not in ("x", "y", "strength", "attributes")]
        return pandas.DataFrame(filled, columns=columns)

    def explain(self, x: str, y: str) -> str:
        """Why a pair has an edge or none, in words."""
        for entry in [*self.json["edges"], *self.json.get("pairs", [])]:
            ends = {entry[key] for key in ("from", "to", "x", "y") if key in entry}
            if ends == {x, y} and "explanation" in entry:
                return str(entry["explanation"])
        raise Error(f"the pair was not weighed; learn with evidence=True or explain={(x, y)!r}")

    def save(
        self, path: Path, *, layout_from: GraphLike | None = None, **picture: Unpack[PictureOptions]
    ) -> None:
        """Write the report (.html), the whole result (.json), or the graph in any other format.

        The options are those of `Graph.save`.
        """
        layout = layout_handle(layout_from)
        _core.save_result(json.dumps(self.json), os.fsencode(path), layout, picture_words(picture))

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.graph}"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        bundle = self.graph._repr_mimebundle_()
        return bundle | {"text/plain": f"{self.summary}\n{bundle['text/plain']}"}


def learn(
    data: DataLike,
    *,
    model: str | None = None,
    test: str | None = None,
    penalty: float | None = None,
    bootstrap: int | None = None,
    executor: Executor | None = None,
    **settings: Unpack[LearnOptions],
) -> Result:
    """Learn the essential graph, or the PAG, of a table, an array, a file or loaded `Data`.

    `graph_class` is "mamp", "amp", "mvr", "dag", "mag" or "ug", and `search` is "order", "stable"
    or "paper". `knowledge` is a `Knowledge` or a file. `evidence=True` weighs every pair.
    `bootstrap` is a number of replicates, which run on `executor` if there is one, with the same
    result. The other options are those of `sepset learn`, with `_` for `-`.

    Ctrl-C and `time_limit` return the best graph so far, with a warning.
    """
    if callable(test):
        raise TypeError("give a function as the test to sepset.learn_from_test(names, test)")
    spreading = None
    if executor is not None:
        from ._spreading import spread

        spreading = partial(spread, executor)
        if not bootstrap:
            warn("executor= has no effect without bootstrap=")
    search = {key: value for key, value in settings.items() if key in SearchOptions.__annotations__}
    reading = {key: value for key, value in settings.items() if key not in search}
    own = {"model": model, "test": test, "penalty": penalty, "bootstrap": bootstrap}
    return _learn(partial(_core.learn, data_handle(data, reading), spreading), search, **own)


def learn_from_oracle(
    graph: GraphLike, *, hide: Names = (), **settings: Unpack[SearchOptions]
) -> Result:
    """Learn with the separations of `graph` in place of tests. The nodes in `hide` are unseen."""
    return _learn(partial(_core.learn_from_oracle, graph_handle(graph)), settings, hide=hide)


def learn_from_test(
    names: Iterable[str], test: TestFunction, **settings: Unpack[SearchOptions]
) -> Result:
    """Learn with `test(x, y, given)`, which returns a p-value, or None if it cannot test.

    The function gets names. It runs on the calling thread alone, and its exceptions propagate. The
    default search is "stable", since "order" takes every answer to be right.
    """

    def checked(x: str, y: str, given: tuple[str, ...]) -> float | None:
        p = test(x, y, given)
        if p is not None and not 0 <= p <= 1:
            raise Error(
                f"the test gave {p} for {x} and {y} given {given}; return a p-value or None"
            )
        return None if p is None else float(p)

    return _learn(partial(_core.learn_from_test, name_list(names), checked), settings)


def learn_from_score(
    names: Iterable[str], score: ScoreFunction, **settings: Unpack[SearchOptions]
) -> Result:
    """Learn with `score(child, parents)`, which says how well the parents explain the child.

    Higher is better, and the score takes off its own penalty for each parent. The function gets
    names. It runs on the calling thread alone, and its exceptions propagate.
    """

    def checked(child: str, parents: tuple[str, ...]) -> float:
        value = float(score(child, parents))
        if not math.isfinite(value):
            raise Error(
                f"the score gave {value} for {child} given {parents}; return a finite number"
            )
        return value

    return _learn(partial(_core.learn_from_score, name_list(names), checked), settings)


def _learn(
    run: Callable[[Mapping[str, object], Knowledge | None], tuple[Json, str, _core.Graph]],
    search: Mapping[str, Any],
    **own: object,
) -> Result:
    require_known(search, SearchOptions.__annotations__)
    options = {**search, **own}
    stated = options.pop("knowledge") if isinstance(search.get("knowledge"), Knowledge) else None
    entries, summary, graph = run(options, stated)
    result = Result(entries, summary.rstrip("\n"))
    vars(result)["graph"] = graph_of(graph)
    return result
