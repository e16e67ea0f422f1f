"""Square matrices whose rows and columns are variables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ._arguments import name_list
from ._columns import is_a, names_for
from ._errors import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray


def square_matrix(matrix: Any, names: Sequence[str] | None) -> tuple[list[str], NDArray[Any]]:
    """The names and the entries of a matrix, with its rows in the order of its columns.

    `names` renames the columns by position, unless they are the matrix's own labels in any order.
    """
    import numpy

    own = name_list(matrix.columns) if is_a(matrix, "polars", "DataFrame") else None
    try:
        entries = numpy.asarray(matrix, dtype=float)
    except (TypeError, ValueError) as error:
        raise Error(f"the matrix must hold only numbers, in rows of one length: {error}") from error
    if entries.ndim != 2 or entries.shape[0] != entries.shape[1]:
        raise Error(f"the matrix must be square, and its shape is {entries.shape}")
    if is_a(matrix, "pandas", "DataFrame"):
        own, rows = _labels_and_rows(name_list(matrix.index), name_list(matrix.columns))
        entries = entries[rows]
    if names is not None and (own is None or sorted(own) != sorted(name_list(names))):
        own = name_list(names)
    return names_for(len(entries), own), entries


def _labels_and_rows(index: list[str], columns: list[str]) -> tuple[list[str], list[int]]:
    """The labels of a frame, and the position of each one's row. An axis 0, 1, ... may be none."""
    positions = list(range(len(index)))
    if sorted(index) == sorted(columns):
        row_of = dict(zip(index, positions, strict=True))
        return columns, [row_of[label] for label in columns]
    unlabelled = [str(position) for position in positions]
    if unlabelled in (index, columns):
        return columns if index == unlabelled else index, positions
    differing = sorted(set(index) ^ set(columns)) or columns
    raise Error(
        f"the index and the columns of the matrix differ, as in '{differing[0]}'; give both the "
        "same labels, or pass its array to take the rows by position"
    )
