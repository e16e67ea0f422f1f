"""What to adjust for when estimating an effect."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _core
from ._answers import Answer
from ._arguments import Names, Path, name_list
from ._graph import GraphLike, graph_handle, save_picture
from ._pictures import PictureOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

_NO_NAMES = ()


def adjust(
    graph: GraphLike,
    x: Names = (),
    y: Names = (),
    given: Names | None = None,
    *,
    kind: str | None = None,
    direct: bool = False,
    include: Names = _NO_NAMES,
    exclude: Names = _NO_NAMES,
    limit: int | None = None,
    output: Path | None = None,
    layout_from: GraphLike | None = None,
    **picture: Unpack[PictureOptions],
) -> Answer:
    """The `sets` to adjust for in the effect of `x` on `y`, or whether the set `given` is `valid`.

    A false answer has a `reason`. `x` and `y` default to the nodes flagged "exposure" and
    "outcome". `kind` is "minimal", "optimal" or "all". Without a `limit`, the answer holds at most
    10,000 sets; `adjustment_sets` gives any number. `output` names a picture.
    """
    options: dict[str, object] = {"x": x, "y": y}
    if given is not None:
        options["given"] = (given if isinstance(given, list) else name_list(given)) or True
    # Programs check sets in loops, where each keyword counts.
    is_constrained = include is not _NO_NAMES or exclude is not _NO_NAMES
    if kind is not None or direct or limit is not None or is_constrained:
        options.update(kind=kind, direct=direct, include=include, exclude=exclude, limit=limit)
    answer = _core.adjust(graph_handle(graph), options)
    save_picture(answer, output, layout_from, picture)
    return Answer(answer)


def adjustment_sets(
    graph: GraphLike,
    x: Names = (),
    y: Names = (),
    *,
    kind: str | None = None,
    direct: bool = False,
    include: Names = (),
    exclude: Names = (),
    limit: int | None = None,
) -> Iterator[list[str]]:
    """Iterate over the sets of `adjust`, which are found as they are asked for."""
    options = {"kind": kind, "direct": direct, "include": include, "exclude": exclude}
    return _core.adjustment_sets(graph_handle(graph), {"x": x, "y": y, "limit": limit, **options})
