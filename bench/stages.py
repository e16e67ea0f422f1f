"""What each stage of the default learner gains, on Gaussian chain graphs and on categories."""

from bench.harness import Bench, header, row
from bench.trials import DEFAULT, SUMMARY_TITLES, Learner, random_models, run_trials, summary

LEARNERS = (
    DEFAULT,
    *(
        Learner(f"without {stage}", ("--skip", stage))
        for stage in ("order", "thin", "refine", "retest", "orient")
    ),
)
KINDS = {"Gaussian, mamp": ("mamp", ()), "three levels, dag": ("dag", ("--levels", 3))}


def run(bench: Bench) -> None:
    """Print the table."""
    header("truth", "learner", *SUMMARY_TITLES)
    for name, (family, options) in KINDS.items():
        models = random_models(bench, family, 30, 3, 10)
        for learner, trials in run_trials(bench, LEARNERS, models, 2000, *options).items():
            row(name, learner.name, *summary(trials))
