"""Fixtures for the tests that run the program as a user does."""

import json
import os
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """Runs sepset in a test's own folder, so that relative paths land there."""

    def __init__(self, path, folder):
        self.path = path
        self.folder = folder

    def __call__(self, *arguments, status=0, stdin="", stdout=subprocess.PIPE, limits=None):
        """Return the finished process, after checking its exit status unless that is None.

        `limits` maps resources, such as `resource.RLIMIT_AS`, to their caps.
        """

        def set_limits():
            for kind, cap in limits.items():
                resource.setrlimit(kind, (cap, cap))

        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            preexec_fn=set_limits if limits else None,
            encoding="utf-8",
            cwd=self.folder,
            timeout=300,
            check=False,
        )
        assert status is None or done.returncode == status, done.stderr
        return done

    def json(self, *arguments, **options):
        """Return the object that the command prints with --json."""
        return json.loads(self(*arguments, "--json", **options).stdout)

    def error(self, *arguments, **options):
        """Return the message of a command that must exit with 2."""
        return self(*arguments, status=2, **options).stderr


@pytest.fixture
def sepset(tmp_path):
    """The program in build/, or the one that SEPSET_PROGRAM names."""
    return Program(
        Path(os.environ.get("SEPSET_PROGRAM", ROOT / "build/sepset")).resolve(), tmp_path
    )
