"""The types of arguments that many functions share."""

import os
from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]
Path = str | os.PathLike[str]
Names = str | Iterable[str]
"""One name, or several."""


def name_list(names: Names) -> list[str]:
    """A string is one name, and not a list of letters."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [str(names)]
    return [str(name) for name in names]


def require_known(keywords: Iterable[str], known: Iterable[str]) -> None:
    """Raise TypeError at a keyword that a function does not take."""
    if unknown := sorted(set(keywords) - set(known)):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
