"""Learn and reason about chain graphs, DAGs and ancestral graphs.

Each function has the options, the defaults and the results of the command of the same name. An
option that is left out, or is None, takes its default.
"""

from . import _core
from ._adjustment import adjust, adjustment_sets
from ._answers import Answer, Statement
from ._effects import effect
from ._errors import Error, ResourceError, SepsetWarning
from ._graph import Graph
from ._identification import aid, identify
from ._knowledge import Knowledge, Tier
from ._learning import Result, learn, learn_from_oracle, learn_from_score, learn_from_test
from ._questions import (
    check,
    compare,
    count_members,
    equivalent,
    essential,
    heads,
    implies,
    imset,
    independences,
    members,
    project,
    separated,
    separator,
    sets,
)
from ._simulation import random_graph, simulate
from ._statistics import fit, test, test_graph
from ._tables import Covariance, Data

__version__ = _core.version

__all__ = [
    "Answer",
    "Covariance",
    "Data",
    "Error",
    "Graph",
    "Knowledge",
    "ResourceError",
    "Result",
    "SepsetWarning",
    "Statement",
    "Tier",
    "adjust",
    "adjustment_sets",
    "aid",
    "check",
    "compare",
    "count_members",
    "effect",
    "equivalent",
    "essential",
    "fit",
    "heads",
    "identify",
    "implies",
    "imset",
    "independences",
    "learn",
    "learn_from_oracle",
    "learn_from_score",
    "learn_from_test",
    "members",
    "project",
    "random_graph",
    "separated",
    "separator",
    "sets",
    "simulate",
    "test",
    "test_graph",
]
