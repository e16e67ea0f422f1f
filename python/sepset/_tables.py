"""The DATA argument and its options."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _core
from ._columns import columns_of, is_a, names_for
from ._commands import Names, Request, name_list, options, require_known
from ._errors import Error

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Data = Any
"""A pandas, Polars or Arrow table, a NumPy array, a dict of columns, a `Covariance` or a path."""


@dataclass(frozen=True)
class Covariance:
    """A covariance or correlation matrix from `rows` rows. A data frame brings its own names."""

    matrix: ArrayLike
    rows: int
    names: Sequence[str] | None = None


class DataOptions(TypedDict, total=False):
    """How to read data. `names` names the columns of an array; the rest is the command line's."""

    names: Sequence[str] | None
    columns: Names | None
    exclude: Names | None
    where: Names | None
    categorical: Names | Literal[True] | None
    numeric: Names | Literal[True] | None
    transform: str | None
    merge_case: bool
    missing: str | float | Sequence[str | float] | None
    no_default_missing: bool
    delimiter: str | None
    decimal: str | None
    header: int | None
    encoding: str | None


def data_arguments(data: Data, given: Mapping[str, Any], request: Request) -> dict[str, object]:
    """The arguments for DATA and its options. Data in memory are put into the request."""
    require_known(given, DataOptions.__annotations__)
    rest = dict(given)
    names = rest.pop("names", None)
    if names is not None and not (is_a(data, "numpy", "ndarray") and data.dtype.names is None):
        raise Error("names= is for a plain array; these data have names of their own")
    if rest.get("columns") is not None:
        rest["columns"] = name_list(rest["columns"]) or True
    if isinstance(data, str | os.PathLike):
        return {"DATA": data, **options(**rest)}
    if isinstance(data, Covariance):
        found, entries = square_matrix(data.matrix, data.names)
        request.data = _core.covariance(found, max(data.rows, 0), entries.ravel())
    else:
        request.data = _core.table(columns_of(data, names))
    return {"DATA": "data", **options(**rest)}


def square_matrix(matrix: Any, names: Sequence[str] | None) -> tuple[list[str], NDArray[Any]]:
    """The names and the entries of a matrix. Named rows are put in the order of the columns."""
    import numpy

    if is_a(matrix, "pandas", "DataFrame") and set(matrix.index) == set(matrix.columns):
        matrix = matrix.loc[matrix.columns]
    entries = numpy.asarray(matrix, dtype=float)
    if entries.ndim != 2 or entries.shape[0] != entries.shape[1]:
        raise Error(f"the matrix must be square, and its shape is {entries.shape}")
    own = getattr(matrix, "columns", None) if names is None else names
    return names_for(len(entries), own), entries
