"""Prints each name of the Python package with its arguments, a line for each."""

import inspect
import re
import sys
from collections.abc import Callable

import sepset


def arguments(function: Callable[..., object]) -> list[str]:
    """With the keys of `**settings`."""
    found: list[str] = []
    for name, parameter in inspect.signature(function).parameters.items():
        if keys := re.fullmatch(r"Unpack\[(\w+)\]", str(parameter.annotation)):
            found += getattr(sys.modules[function.__module__], keys[1]).__annotations__
        elif name != "self":
            found.append(name)
    return found


for name in sepset.__all__:
    value = getattr(sepset, name)
    if inspect.isfunction(value) or name in ("Covariance", "Data", "Knowledge", "Tier"):
        print(name, *arguments(value))
    else:
        print(name)
for owner in (sepset.Graph, sepset.Result):
    for name in dir(owner):
        if not name.startswith("_"):
            member = getattr(owner, name)
            print(f"{owner.__name__}.{name}", *(arguments(member) if callable(member) else []))
