"""Data frames and arrays, taken apart into buffers. The library gives the columns their types.

No table library is imported here unless the data come from it.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._errors import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Cells(NamedTuple):
    """One column.

    Its buffer has numbers, with NaN where missing; or positions in `labels`, negative where
    missing; or the offset in the UTF-8 `text` of each cell, and of the end.
    """

    buffer: NDArray[Any]
    labels: list[str] | None = None
    declared_categorical: bool = False
    text: NDArray[Any] | None = None


def columns_of(data: Any, names: Sequence[str] | None) -> _core.Columns:
    """The columns of a data frame, a dict or an array. `names` names those of a plain array."""
    return _core.Columns([(str(name), *cells) for name, cells in _columns(data, names)])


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


def _columns(data: Any, names: Sequence[str] | None) -> Iterator[tuple[object, Cells]]:
    for name, column in _named_columns(data, names):
        try:
            yield name, _cells(column)
        except (TypeError, ValueError, NotImplementedError) as error:
            raise Error(
                f"column '{name}' holds neither numbers nor categories ({error}); drop it"
            ) from error


def _named_columns(data: Any, names: Sequence[str] | None) -> list[tuple[object, Any]]:
    if is_a(data, "pandas", "DataFrame") or isinstance(data, Mapping):
        return list(data.items())
    if is_a(data, "polars", "DataFrame"):
        return [(column.name, column) for column in data.get_columns()]
    if is_a(data, "pyarrow", "Table", "RecordBatch"):
        return list(zip(data.schema.names, data.columns, strict=True))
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


def _cells(column: Any) -> Cells:
    import numpy

    if is_a(column, "pandas", "Series", "Categorical"):
        return _from_pandas(sys.modules["pandas"].Series(column, copy=False))
    if is_a(column, "polars", "Series"):
        return _from_polars(column)
    if is_a(column, "pyarrow", "ChunkedArray", "Array"):
        return _from_arrow(column)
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
        buffer, labels, *_ = _from_numpy(array.data)
        return Cells(numpy.where(array.mask, numpy.nan if labels is None else -1, buffer), labels)
    kind = array.dtype.kind
    if kind == "b":
        return Cells(array.astype(numpy.int8), ["False", "True"])
    if kind in "iuf":
        readable = array.dtype in ("f8", "f4", "i8", "i4", "i2", "i1") and array.flags.aligned
        return Cells(array if readable else array.astype(float))
    if kind == "m":
        return Cells(array / numpy.timedelta64(1, "s"))
    if kind in "MSU":
        distinct, codes = numpy.unique(array, return_inverse=True)
        if kind == "M":
            codes[numpy.isnat(array)] = -1
        return Cells(codes, [_label(value) for value in distinct])
    if kind not in "OT":
        raise TypeError(f"its type is {array.dtype}")
    positions: dict[object, int] = {}
    found = [
        -1 if cell is None or cell != cell else positions.setdefault(cell, len(positions))
        for cell in array
    ]
    return Cells(numpy.array(found, dtype=int), [_label(value) for value in positions])


def _from_pandas(column: Any) -> Cells:
    import numpy
    import pandas

    dtype = column.dtype
    if isinstance(dtype, pandas.CategoricalDtype):
        return Cells(column.array.codes, [_label(value) for value in dtype.categories], True)
    if isinstance(column.array, pandas.arrays.ArrowExtensionArray):
        return _from_arrow(column.array.__arrow_array__())
    if isinstance(dtype, pandas.DatetimeTZDtype):
        return _from_numpy(column.dt.tz_localize(None).to_numpy())
    if isinstance(dtype, numpy.dtype) and dtype.kind != "O":
        return _from_numpy(column.to_numpy())
    if dtype.kind in "iuf":
        return Cells(column.to_numpy(dtype=float, na_value=numpy.nan))
    codes, distinct = column.array.factorize()
    return Cells(codes, [_label(value) for value in distinct.tolist()])


def _from_polars(column: Any) -> Cells:
    import polars

    dtype = column.dtype
    if dtype.is_nested() or dtype == polars.Object:
        raise TypeError(f"its type is {dtype}")
    if dtype.is_numeric():
        wide = dtype.is_decimal() or dtype == polars.Int128 or column.has_nulls()
        return _from_numpy((column.cast(polars.Float64) if wide else column).to_numpy())
    if dtype == polars.Datetime:
        return _from_numpy(column.dt.replace_time_zone(None).to_numpy())
    if dtype == polars.Duration:
        return _from_numpy(column.to_numpy())
    text = column.cast(polars.String)
    distinct = text.unique(maintain_order=True).drop_nulls()
    codes = text.cast(polars.Enum(distinct)).to_physical().cast(polars.Int32).fill_null(-1)
    labels = (distinct.str.to_titlecase() if dtype == polars.Boolean else distinct).to_list()
    return Cells(codes.to_numpy(), labels, dtype in (polars.Categorical, polars.Enum))


def _from_arrow(column: Any) -> Cells:
    import numpy
    import pyarrow
    import pyarrow.compute
    from pyarrow import types

    if isinstance(column, pyarrow.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    kind = column.type
    if types.is_decimal(kind) or types.is_null(kind):
        return _from_arrow(column.cast(pyarrow.float64()))
    if types.is_timestamp(kind) and kind.tz is not None:
        return _from_arrow(pyarrow.compute.local_timestamp(column))
    if types.is_primitive(kind) and not (types.is_boolean(kind) or types.is_time(kind)):
        return _from_numpy(column.to_numpy(zero_copy_only=False))
    if (types.is_string(kind) or types.is_large_string(kind)) and len(column) > 0:
        filled = column.fill_null("") if column.null_count else column
        _, offsets, text = filled.buffers()
        width = numpy.dtype("i4" if types.is_string(kind) else "i8")
        starts = numpy.frombuffer(offsets, width, len(filled) + 1, filled.offset * width.itemsize)
        return Cells(starts, text=numpy.frombuffer(text or b"", numpy.uint8))
    coded = column if types.is_dictionary(kind) else column.dictionary_encode()
    codes = coded.indices.cast(pyarrow.int32()).fill_null(-1).to_numpy()
    labels = ["" if value is None else _label(value) for value in coded.dictionary.to_pylist()]
    return Cells(codes, labels, types.is_dictionary(kind))
