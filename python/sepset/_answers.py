"""The answers to questions."""

from functools import cached_property
from typing import Any, NamedTuple

from . import _core
from ._arguments import Json


class Statement(NamedTuple):
    """`x` is independent of `y` given the nodes `given`."""

    x: str
    y: str
    given: tuple[str, ...]


class Answer:
    """An answer prints in words, and has each key of its JSON as an attribute.

    The answer to a question of yes or no is true or false. Its words and its JSON are made when
    they are first asked for.
    """

    def __init__(self, answer: _core.Answer) -> None:
        self._answer = answer
        self.verdict = answer.verdict()

    @cached_property
    def json(self) -> Json:
        """The object that the command prints with `--json`."""
        return self._answer.json()

    @cached_property
    def text(self) -> str:
        """The answer in words."""
        return self._answer.text().rstrip("\n")

    @property
    def witness(self) -> Statement | None:
        """After a no from `equivalent` or `implies`, a separation that only one graph has."""
        entry = self.json.get("witness")
        return None if entry is None else Statement(entry["x"], entry["y"], tuple(entry["given"]))

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(f"the answer has no {key!r}")
        if key not in self.json:
            raise AttributeError(f"the answer has no {key!r}; it has {', '.join(self.json)}")
        return self.json[key]

    def __getitem__(self, key: str) -> Any:
        return self.json[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.json]

    def __bool__(self) -> bool:
        verdict = self.verdict
        if verdict is None:
            raise TypeError(f"this answer is no yes or no; it has {', '.join(self.json)}")
        return verdict

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return {"json": self.json, "text": self.text, "verdict": self.verdict}

    def __repr__(self) -> str:
        return self.text
