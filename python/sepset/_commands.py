"""Runs a command of the command line in this process."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core
from ._errors import warn

if TYPE_CHECKING:
    from ._knowledge import Knowledge

Json = dict[str, Any]
Path = str | os.PathLike[str]
Names = str | Iterable[str]
"""One name, or several."""

QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.2
FIRST_BATCH = 1024


def name_list(names: Names) -> list[str]:
    """A string is one name, and not a list of letters."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        return [str(names)]
    return [str(name) for name in names]


def options(**keywords: object) -> dict[str, object]:
    """Keywords under the names that the command line has for them."""
    return {
        "--class" if key == "graph_class" else "--" + key.replace("_", "-"): value
        for key, value in keywords.items()
    }


def require_known(keywords: Iterable[str], known: Iterable[str]) -> None:
    """Raise TypeError at a keyword that a function does not take."""
    if unknown := sorted(set(keywords) - set(known)):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")


class ProgressLine:
    """One line on standard error, in a terminal or a notebook, once a run has taken a while."""

    def __init__(self) -> None:
        self._next = time.monotonic() + QUIET_SECONDS
        self._width = 0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if not stage or time.monotonic() < self._next:
            return
        self._next = time.monotonic() + REDRAW_SECONDS
        in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
        if in_notebook or (sys.stderr is not None and sys.stderr.isatty()):
            self._show(f"{stage}: {done} of {total}")

    def clear(self) -> None:
        """Erase the line, if it is shown."""
        if self._width:
            self._show("")

    def _show(self, text: str) -> None:
        print("\r" + text.ljust(self._width), end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)


@dataclass
class Request:
    """What a command takes from memory, and its channels back. The extension reads the fields."""

    data: _core.Source | None = None
    knowledge: Knowledge | None = None
    names: Sequence[str] = ()
    test: Callable[[str, str, tuple[str, ...]], float | None] | None = None
    spread: Callable[[bytes, int, Callable[[], bool]], Iterable[str]] | None = None
    most_items: int | None = None
    progress: ProgressLine = field(default_factory=ProgressLine)

    def warn(self, message: str) -> None:
        """Push the progress aside for a warning."""
        self.progress.clear()
        warn(message)


class Output(NamedTuple):
    """What a command printed, and what it said in words."""

    content: bytes
    words: str


def _words_of(value: object) -> list[bytes]:
    if value is True:
        return []
    if isinstance(value, os.PathLike):
        return [os.fsencode(value)]
    items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return [str(item).encode(errors="surrogateescape") for item in items]


def run(command: str, arguments: Mapping[str, object], request: Request | None = None) -> Output:
    """Run a command. True is a flag; None, False and empty lists are left out."""
    values = {}
    for name, value in arguments.items():
        if value is not None and value is not False:
            words = _words_of(value)
            if words or value is True:
                values[name] = words
    request = request or Request()
    try:
        content, said, interrupted = _core.run(command, values, request)
    finally:
        request.progress.clear()
    if interrupted and command != "learn":
        raise KeyboardInterrupt
    return Output(content, said.rstrip("\n"))


def ask(
    command: str, arguments: Mapping[str, object], request: Request | None = None
) -> tuple[Json, str]:
    """Run a command, and return its JSON and its words."""
    content, words = run(command, {**arguments, "--json": True}, request)
    return json.loads(content), words


def stream(
    command: str, arguments: Mapping[str, object], key: str, first_batch: int = FIRST_BATCH
) -> Iterator[Any]:
    """The items of a list that may be too long to hold. Errors in the input are raised at once.

    The command is run for four times as many items whenever they run out. Its order is fixed, and
    the repeats add at most a third to the last run.
    """

    def first(count: int) -> list[Any]:
        return list(ask(command, arguments, Request(most_items=count))[0][key])

    def items(batch: list[Any], count: int) -> Iterator[Any]:
        yield from batch
        while len(batch) == count:
            batch = first(4 * count)
            yield from batch[count:]
            count *= 4

    return items(first(first_batch), first_batch)
