"""Fixtures for the tests of the package. Without an installed one, that in build/ is used."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

BUILT = Path(__file__).resolve().parents[2] / "build/python"
sys.path.append(str(BUILT))
# A shell ignores Ctrl-C for what it runs in the background, and some tests wait for it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def python(monkeypatch):
    """The start of a command that runs Python with the same package."""
    import sepset

    monkeypatch.setenv("PYTHONPATH", str(Path(sepset.__file__).parents[1]))
    return [sys.executable]


@pytest.fixture
def command(python):
    """Runs the package's command line, and returns its JSON."""

    def run(*arguments):
        words = [*python, "-m", "sepset", *map(str, arguments), "--json"]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    return run


@pytest.fixture
def frame():
    """Gaussian rows of a graph that 2000 of them recover."""
    import sepset

    return sepset.simulate("A -> C; B -> C; C -> D; D -> E", 2000)
