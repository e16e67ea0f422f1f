"""Data frames and arrays, as NumPy buffers and Arrow streams. The library types the columns.

No table library is imported here unless the data come from it.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _core
from ._errors import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Cells(NamedTuple):
    """The cells of one column.

    The buffer has numbers or a date's days, with NaN where missing; or positions in `labels`,
    negative where missing.
    """

    buffer: NDArray[Any]
    labels: list[str] | None = None
    declared: Literal["nothing", "categories", "ordered", "dates"] = "nothing"


class Column(NamedTuple):
    """A name, with `Cells` or the capsule of an Arrow stream."""

    name: str
    cells: object


class ArrowTable(NamedTuple):
    """The capsule of an Arrow stream that has all the columns."""

    stream: object


class RowNames(NamedTuple):
    """The index of a square frame, which may be a correlation matrix."""

    row_names: list[str]


def columns_of(data: Any, names: Sequence[str] | None) -> _core.Columns:
    """The columns of a data frame, a dict or an array. `names` names those of a plain array."""
    is_pandas = is_a(data, "pandas", "DataFrame", "Series")
    if hasattr(data, "__arrow_c_stream__") and not (is_pandas or is_a(data, "polars", "Series")):
        if is_a(data, "polars", "DataFrame"):
            _require_no_objects(data.schema)
        return _core.Columns([ArrowTable(data.__arrow_c_stream__())])
    parts: list[tuple[Any, ...]] = list(_columns(data, names))
    if is_pandas and len(data.index) == len(parts):
        parts.append(RowNames([str(name) for name in data.index]))
    return _core.Columns(parts)


def is_a(value: object, module: str, *classes: str) -> bool:
    library = sys.modules.get(module)
    return library is not None and isinstance(value, tuple(getattr(library, c) for c in classes))


def names_for(count: int, names: Sequence[str] | None) -> list[str]:
    if names is None:
        return _core.numbered_names(count)
    found = [names] if isinstance(names, str) else [str(name) for name in names]
    if len(found) != count:
        raise Error(f"there are {len(found)} names for {count} columns; give one for each")
    return found


def _neither(name: object, cause: object) -> Error:
    return Error(f"column '{name}' holds neither numbers nor categories ({cause}); drop it")


def _require_no_objects(polars_types: Mapping[Any, Any]) -> None:
    """Polars would hand over the addresses of Python objects."""
    for name, dtype in polars_types.items():
        if dtype == sys.modules["polars"].Object:
            raise _neither(name, f"its type is {dtype}")


def _columns(data: Any, names: Sequence[str] | None) -> Iterator[Column]:
    for name, column in _named_columns(data, names):
        if is_a(column, "polars", "Series"):
            _require_no_objects({name: column.dtype})
        try:
            yield Column(str(name), _cells(column))
        except (TypeError, ValueError, NotImplementedError) as error:
            raise _neither(name, error) from error


def _aligned(columns: Mapping[Any, Any]) -> list[tuple[object, Any]]:
    """Puts pandas Series with the same row labels in one order, and refuses other labels."""
    indexes = {name: c.index for name, c in columns.items() if is_a(c, "pandas", "Series")}
    first = next(iter(indexes), None)
    differing = [name for name, index in indexes.items() if not index.equals(indexes[first])]
    for name in differing:
        index, wanted = indexes[name], indexes[first]
        unique = index.is_unique and wanted.is_unique
        same_labels = unique and len(index) == len(wanted) and index.isin(wanted).all()
        if not same_labels or len(indexes) < len(columns):
            raise Error(
                f"the Series '{first}' and '{name}' have different indexes; align them with "
                "pandas.DataFrame(data), or pair them by position with .to_numpy()"
            )
    return list({**columns, **{n: columns[n].reindex(indexes[first]) for n in differing}}.items())


def _named_columns(data: Any, names: Sequence[str] | None) -> list[tuple[object, Any]]:
    if is_a(data, "pandas", "DataFrame"):
        return list(data.items())
    if isinstance(data, Mapping):
        return _aligned(data)
    if not is_a(data, "numpy", "ndarray"):
        raise TypeError(
            "data must be a pandas, Polars or Arrow table, a NumPy array, a dict of columns, "
            f"a sepset.Covariance or a path, not {type(data).__name__}"
        )
    if data.dtype.names is not None:
        return [(name, data[name]) for name in data.dtype.names]
    if data.ndim != 2:
        raise Error(f"an array of data has rows and columns, and this one's shape is {data.shape}")
    return list(zip(names_for(data.shape[1], names), data.T, strict=True))


def _cells(column: Any) -> object:
    import numpy

    if is_a(column, "pandas", "Series", "Categorical"):
        return _from_pandas(sys.modules["pandas"].Series(column, copy=False))
    if is_a(column, "pyarrow", "Array"):
        column = sys.modules["pyarrow"].chunked_array([column])
    if hasattr(column, "__arrow_c_stream__"):
        return column.__arrow_c_stream__()
    array = numpy.asanyarray(column)
    # NumPy would spell a NaN among words as the word "nan".
    words = array is not column and array.dtype.kind == "U"
    return _from_numpy(numpy.array(column, dtype=object) if words else array)


def _label(value: object) -> str:
    return value.decode() if isinstance(value, bytes) else str(value)


def _from_numpy(array: NDArray[Any]) -> Cells:
    import numpy

    if array.ndim != 1:
        raise ValueError(f"its shape is {array.shape}")
    if isinstance(array, numpy.ma.MaskedArray):
        cells = _from_numpy(array.data)
        absent = numpy.nan if cells.labels is None else -1
        return cells._replace(buffer=numpy.where(array.mask, absent, cells.buffer))
    kind = array.dtype.kind
    if kind == "b":
        return Cells(array.astype(numpy.int8), ["False", "True"])
    if kind in "iuf":
        readable = array.dtype in ("f8", "f4", "i8", "i4", "i2", "i1") and array.flags.aligned
        return Cells(array if readable else array.astype(float))
    if kind == "m":
        return Cells(array / numpy.timedelta64(1, "s"))
    if kind == "M":
        since = array.astype("M8[us]") - numpy.datetime64("1970-01-01")
        return Cells(since / numpy.timedelta64(1, "D"), declared="dates")
    if kind in "SU":
        distinct, codes = numpy.unique(array, return_inverse=True)
        return Cells(codes, [_label(value) for value in distinct])
    if kind not in "OT":
        raise TypeError(f"its type is {array.dtype}")
    positions: dict[object, int] = {}
    na = getattr(sys.modules.get("pandas"), "NA", None)
    found = [
        -1
        if cell is None or cell is na or cell != cell
        else positions.setdefault(cell, len(positions))
        for cell in array
    ]
    return Cells(numpy.array(found, dtype=int), [_label(value) for value in positions])


def _from_pandas(column: Any) -> object:
    import numpy
    import pandas

    dtype = column.dtype
    if isinstance(dtype, pandas.CategoricalDtype):
        levels = dtype.categories
        labels = [_label(v) for v in (levels.astype(str) if levels.dtype.kind == "M" else levels)]
        return Cells(column.array.codes, labels, "ordered" if dtype.ordered else "categories")
    if isinstance(column.array, pandas.arrays.ArrowExtensionArray):
        return _cells(column.array.__arrow_array__())
    if isinstance(dtype, pandas.DatetimeTZDtype):
        return _from_numpy(column.dt.tz_convert(None).to_numpy())
    if isinstance(dtype, numpy.dtype) and dtype.kind != "O":
        return _from_numpy(column.to_numpy())
    if dtype.kind in "iuf":
        return Cells(column.to_numpy(dtype=float, na_value=numpy.nan))
    codes, distinct = column.array.factorize()
    return Cells(codes, [_label(value) for value in distinct.tolist()])
