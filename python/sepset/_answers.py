"""The answers to questions."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ._commands import Json


class Statement(NamedTuple):
    """`x` is independent of `y` given the nodes `given`."""

    x: str
    y: str
    given: tuple[str, ...]


def statement_from(entry: Json) -> Statement:
    """The statement that an entry of the JSON holds."""
    return Statement(entry["x"], entry["y"], tuple(entry["given"]))


@dataclass(frozen=True, repr=False)
class Answer:
    """A command's answer. It prints in words, and has each key of its JSON as an attribute.

    The answer to a question of yes or no is true or false.
    """

    json: Json
    text: str
    verdict: bool | None = None

    @property
    def witness(self) -> Statement | None:
        """After a no from `equivalent` or `implies`, a separation that only one graph has."""
        return statement_from(self.json["witness"]) if "witness" in self.json else None

    def __getattr__(self, key: str) -> Any:
        entries = vars(self).get("json", {})
        if key not in entries:
            raise AttributeError(f"the answer has no {key!r}; it has {', '.join(entries)}")
        return entries[key]

    def __getitem__(self, key: str) -> Any:
        return self.json[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.json]

    def __bool__(self) -> bool:
        if self.verdict is None:
            raise TypeError(f"this answer is no yes or no; it has {', '.join(self.json)}")
        return self.verdict

    def __repr__(self) -> str:
        return self.text
