"""The manual's Python blocks run in order, and print what its text blocks show."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[2] / "docs"


@pytest.mark.parametrize("page", ["adjustment.md", "python.md", "study.md", "tutorial.md"])
def test_page(page, python, tmp_path):
    text = (DOCS / page).read_text(encoding="utf-8")
    code, shown = (
        "".join(re.findall(rf"^```{kind}\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
        for kind in ("python", "text")
    )
    shutil.copytree(DOCS.parent / "examples", tmp_path / "examples")
    done = subprocess.run([*python, "-c", code], capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout, done.returncode) == (shown, 0), done.stderr
