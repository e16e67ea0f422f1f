"""The level of the default test on each kind of table, and the accuracy of `--search stable`.

The independences are those that `sepset test --graph` takes from the true DAG. Where a kind is a
coarse or wild reading of its causes, they hold for the causes, and the test has only the readings.
"""

from bench.harness import Bench, header, measure, row
from bench.kinds import Case, cases, trials_of
from bench.tables import KINDS
from bench.trials import SUMMARY_TITLES, Learner, mean, share, summary

LEVEL = 0.05
STABLE = Learner("stable", ("--search", "stable"))


def p_values(case: Case) -> tuple[list[float], int, bool]:
    """Also the number of untestable independences, and whether the graph itself is rejected."""
    truth, table = case
    answer = measure("test", table, "--graph", truth, "--limit", 1000, "--threads", 1).answer
    values = [each["p"] for each in answer["tests"] if each["testable"]]
    if len(values) != answer["implied"] - answer["untestable"]:
        raise RuntimeError(f"only the worst tests of {table.name} were listed")
    return values, answer["untestable"], answer["rejected"] > 0


def run(bench: Bench) -> None:
    """Print the table."""
    titles = ("tests", "untestable", f"rejected at {LEVEL}", "true graphs rejected")
    header("kind", *titles, *(f"stable, {title}" for title in SUMMARY_TITLES))
    for kind in bench.chosen(KINDS):
        tables = cases(bench, kind)
        values, untestable, verdicts = zip(*map(p_values, tables), strict=True)
        rejected = [p < LEVEL for each in values for p in each]
        cells = (sum(untestable), share(mean(rejected)), f"{sum(verdicts)} of {len(tables)}")
        row(kind, len(rejected), *cells, *summary(trials_of(bench, STABLE, tables)))
