"""Data, and the options that say how to read them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _core
from ._arguments import Names, name_list
from ._columns import columns_of, is_a
from ._errors import Error
from ._matrices import square_matrix

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

DataLike = Any
"""A pandas, Polars or Arrow table, a NumPy array, a dict of columns, a `Covariance`, a path, or
`Data`. Several tables or paths in a list are groups."""

Values = str | float | Iterable[str | float]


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
    where: Names | Mapping[str, Values] | None
    categorical: Names | Literal[True] | None
    numeric: Names | Literal[True] | None
    ordinal: Names | Mapping[str, Iterable[str | float] | None] | None
    transform: str | None
    merge_case: bool
    missing: Values | Mapping[str, Values] | None
    no_default_missing: bool
    time: str | None
    lags: int | None
    group: str | None
    weights: str | None
    frequency: str | None
    regime: Names | None
    target: Names | Mapping[Any, Names | None] | None
    rows: Literal["independent"] | None
    sample_size: int | None
    delimiter: str | None
    decimal: str | None
    header: int | None
    encoding: str | None


class Data:
    """Data that are read and typed once, for many tests, fits and searches.

    They are a copy, so later changes to the frame or the file do not reach them.
    """

    def __init__(
        self, data: DataLike, *, threads: int | None = None, **reading: Unpack[DataOptions]
    ) -> None:
        self._handle: _core.Data = data_handle(data, reading).loaded({"threads": threads})

    @property
    def columns(self) -> list[str]:
        """The variables, in the order of the table."""
        return self._handle.columns()

    @property
    def rows(self) -> int:
        """The number of rows that are used."""
        return self._handle.rows()

    def __reduce__(self) -> str:
        raise TypeError("sepset.Data cannot be pickled; pickle the table, and load it again")

    def __repr__(self) -> str:
        return self._handle.summary().rstrip("\n")


def data_handle(data: DataLike, given: Mapping[str, Any]) -> _core.Data:
    """Data as the extension takes them. Nothing is read or copied yet."""
    if isinstance(data, Data):
        for key, value in given.items():
            if key not in DataOptions.__annotations__:
                raise TypeError(f"unexpected keyword argument {key!r}")
            if value is not None and value is not False:
                raise Error(f"these data are already loaded; give {key}= to sepset.Data")
        return data._handle
    reading = {key: _as_words(key, value) for key, value in given.items() if key != "names"}
    names = given.get("names")
    parts = list(data) if isinstance(data, list | tuple) else [data]
    plain = all(is_a(part, "numpy", "ndarray") and part.dtype.names is None for part in parts)
    if names is not None and not plain:
        raise Error("names= is for a plain array; these data have names of their own")
    if isinstance(data, Covariance):
        found, entries = square_matrix(data.matrix, data.names)
        return _core.covariance(found, max(data.rows, 0), entries.ravel(), reading)
    paths = [os.fsencode(part) for part in parts if isinstance(part, str | os.PathLike)]
    if not paths:
        return _core.tables([columns_of(part, names) for part in parts], reading)
    if len(paths) < len(parts):
        raise TypeError("a list of data has either paths or tables, not both")
    return _core.files(paths, reading)


def _as_words(key: str, value: Any) -> Any:
    """A dict by column as the words `COLUMN=VALUE`. Any other value stays as it is."""
    if not isinstance(value, Mapping):
        return value
    if key in ("missing", "where"):
        return [f"{column}={word}" for column, own in value.items() for word in name_list(own)]
    if key == "target":
        return [word for level, nodes in value.items() for word in _target_words(level, nodes)]
    if key == "ordinal":
        return [_ordinal_word(column, levels) for column, levels in value.items()]
    return value


def _target_words(level: object, nodes: Names | None) -> list[str]:
    """A level without nodes was only observed."""
    return [f"{level}={node}" for node in ([] if nodes is None else name_list(nodes)) or [""]]


def _ordinal_word(column: str, levels: Names | None) -> str:
    if levels is None:
        return str(column)
    words = name_list(levels)
    if isinstance(levels, set | frozenset):
        raise Error(f"ordinal= needs the levels of '{column}' in their order, and a set has none")
    if not isinstance(levels, str) and any("," in word for word in words):
        raise Error(
            f"ordinal= cannot take the levels of '{column}', as one has a comma; "
            "make the column an ordered categorical instead"
        )
    return f"{column}={','.join(words)}"
