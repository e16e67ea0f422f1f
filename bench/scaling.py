"""How time and memory grow with variables, rows and threads, and how near counting is to the
machine's limit."""

from itertools import pairwise
from statistics import fmean

from bench.harness import Bench, driver, header, measure, measure_with_memory, row
from bench.kinds import cases, trials_of
from bench.trials import DEFAULT, f1s, random_models, run_trials, score, share

ROWS = (50_000, 500_000, 5_000_000)
WIDE = 10_000
RATES = ("recall", "precision")


def chains(bench: Bench) -> None:
    """The default on Gaussian MAMP chain graphs of degree 3 and 1000 rows"""
    header("variables", "graphs", "F1", "seconds", "ratio of times")
    times = []
    for nodes, count in ((50, 10), (500, 3)):
        models = random_models(bench, "mamp", nodes, 3, count)
        trials = run_trials(bench, [DEFAULT], models, 1000)[DEFAULT]
        times.append(fmean(each.seconds for each in trials))
        row(nodes, len(trials), f1s(trials), f"{times[-1]:.2f}", f"{times[-1] / times[0]:.1f}")


def curves(bench: Bench) -> None:
    """The default on curved and on linear tables from the same DAGs"""
    header("linear", "curved", "ratio of times")
    linear, curved = (
        fmean(each.seconds for each in trials_of(bench, DEFAULT, cases(bench, kind)))
        for kind in ("linear", "curved")
    )
    row(f"{linear:.2f} s", f"{curved:.2f} s", f"{curved / linear:.1f}")


def dense(bench: Bench) -> None:
    """--class dag on 1000 Gaussian variables of degree 20 and 1000 rows, on every core"""
    model, seed = random_models(bench, "dag", 1000, 20, 1)[0]
    run = measure("learn", bench.sample(model, 1000, seed), "--class", "dag")
    found = score(bench, model, run.answer, run.wall).scores["adjacency"]
    header("time", "processor time", "recall", "precision")
    row(f"{run.wall:.0f} s", f"{run.processor:.0f} s", *(share(found[k]) for k in RATES))


def wide(bench: Bench) -> None:
    """The search stable on 10,000 Gaussian variables of degree 2 and 1000 rows, on every core"""
    model, seed = random_models(bench, "dag", WIDE, 2, 1)[0]
    table = bench.sample(model, 1000, seed)
    header("class", "tests", "time", "memory", "in correlation matrices")
    for family in ("dag", "mamp"):
        run, megabytes = measure_with_memory(
            "learn", table, "--search", "stable", "--class", family
        )
        matrices = megabytes * 2**20 / (8 * WIDE**2)
        tests = f"{run.answer['run']['tests']:,}"
        row(family, tests, f"{run.wall:.1f} s", f"{megabytes:.0f} MB", f"{matrices:.2f}")


def rows(bench: Bench) -> None:
    """Ten times the rows: loading, a test given two variables, and the commands test and learn"""
    gaussian = random_models(bench, "dag", 20, 2, 1)[0][0]
    header("table", "rows", "loading", "one test", "the command `test`", "memory of `learn`")
    for name, model in (("alarm", bench.network("alarm")), ("20 numbers", gaussian)):
        costs = []
        for count in ROWS:
            table = bench.sample(model, count)
            with table.open() as lines:
                x, y, *given = lines.readline().split(",")[:4]
            times = [float(word) for word in driver("loading", table).split()]
            times.append(
                measure("test", table, x, y, "--given", *given, "--threads", 1, repeats=3).wall
            )
            megabytes = measure_with_memory("learn", table, "--search", "stable")[1]
            table.unlink()
            costs.append([*times, megabytes])
            row(name, f"{count:,}", *(f"{1000 * t:.4g} ms" for t in times), f"{megabytes:.0f} MB")
        for smaller, larger in pairwise(costs):
            row(name, "ratio", *(f"{b / a:.1f}" for a, b in zip(smaller, larger, strict=True)))


def threads(bench: Bench) -> None:
    """Two threads beside one, and sixteen as the times of the tasks predict"""

    def gaussian(family: str, nodes: int, degree: int, count: int) -> object:
        model, seed = random_models(bench, family, nodes, degree, 1)[0]
        return bench.sample(model, count, seed)

    def network(name: str, count: int) -> object:
        return bench.sample(bench.network(name), count)

    def predicted(count: int, arguments: list[object]) -> float:
        runs = (driver("many_threads", count, "learn", *arguments) for _ in range(2))
        return min(float(output.split()[-1]) for output in runs)

    runs = {
        "default, barley, 5000 rows": [network("barley", 5000)],
        "default, andes, 5000 rows": [network("andes", 5000)],
        "default, pigs, 5000 rows": [network("pigs", 5000)],
        "default, chain graph of 50": [gaussian("mamp", 50, 3, 1000)],
        "default, chain graph of 200": [gaussian("mamp", 200, 3, 1000)],
        "default, DAG of 200, degree 10": [gaussian("dag", 200, 10, 1000)],
        "default, --class dag, 1000 numbers": [gaussian("dag", 1000, 4, 1000), "--class", "dag"],
        "stable, 3000 numbers": [gaussian("dag", 3000, 2, 1000), "--search", "stable"],
        "stable, alarm, a million rows": [network("alarm", 1_000_000), "--search", "stable"],
        "bootstrap of 20, alarm, 5000 rows": [network("alarm", 5000), "--bootstrap", 20],
    }
    header("run", "one thread", "two", "ratio", "predicted for 2", "for 16")
    for name, arguments in runs.items():
        one, two = (measure("learn", *arguments, "--threads", n, repeats=3).wall for n in (1, 2))
        alone, *shared = (predicted(count, arguments) for count in (1, 2, 16))
        ratios = [f"{ratio:.2f}" for ratio in (one / two, *(alone / each for each in shared))]
        row(name, f"{one:.2f} s", f"{two:.2f} s", *ratios)


def kernel(bench: Bench) -> None:
    """The counting kernel on each instruction set, beside the speed of only reading its bitmaps"""
    print()
    print(driver("counting"), end="")
