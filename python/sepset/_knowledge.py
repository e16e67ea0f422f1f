"""Background knowledge."""

from collections.abc import Iterable
from dataclasses import dataclass

from ._arguments import Names, name_list
from ._errors import Error

Pairs = Iterable[tuple[str, str]]


@dataclass(frozen=True)
class Tier:
    """Variables of one time. With `causes_only_next`, no arrow leads past the next tier."""

    names: Names
    no_edges_within: bool = False
    causes_only_next: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(name_list(self.names)))
        for flag in ("no_edges_within", "causes_only_next"):
            object.__setattr__(self, flag, bool(getattr(self, flag)))


@dataclass(frozen=True)
class Knowledge:
    """What is known beforehand. `learn` checks it against the variables.

    `tiers` are lists of names or `Tier`s, the earliest first. `forbidden` and `required` are arrows
    (from, to). The pairs in `adjacent` have an edge of some type, and those in `apart` have none.
    """

    tiers: Iterable[Tier | Names] = ()
    forbidden: Pairs = ()
    required: Pairs = ()
    adjacent: Pairs = ()
    apart: Pairs = ()

    def __post_init__(self) -> None:
        tiers = tuple(tier if isinstance(tier, Tier) else Tier(tier) for tier in self.tiers)
        object.__setattr__(self, "tiers", tiers)
        for kind in ("forbidden", "required", "adjacent", "apart"):
            pairs = tuple(tuple(name_list(pair)) for pair in getattr(self, kind))
            if any(len(pair) != 2 for pair in pairs):
                raise Error(f"{kind} takes a list of pairs, such as [('A', 'B')]")
            object.__setattr__(self, kind, pairs)
