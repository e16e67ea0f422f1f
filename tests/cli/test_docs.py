"""The manual's examples print what it shows, and its links resolve.

In a `console` block, each line that starts with `$ sepset` is run by the shell, and its standard
output must be the lines below it. A line `...` stands for any number of lines. A page's commands
run in order, in one folder that starts with a copy of examples/.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLE = re.compile(r"^\$ (sepset (?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [example for block in blocks for example in EXAMPLE.findall(block)]


def matches(shown, printed):
    lines = shown.rstrip("\n").splitlines()
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    return re.fullmatch(pattern, printed) is not None


PAGES = [page for page in [*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")] if examples(page)]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_page(sepset, page):
    shutil.copytree(ROOT / "examples", sepset.folder / "examples")
    for command, shown in examples(page):
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", f'sepset() {{ "$PROGRAM" "$@"; }}; {command}'],
            capture_output=True,
            encoding="utf-8",
            cwd=sepset.folder,
            env={**os.environ, "PROGRAM": str(sepset.path)},
            timeout=300,
            check=False,
        )
        shows_errors = "2>&1" in command
        assert done.returncode in (0, 1) or shows_errors, f"{command}\n{done.stderr}"
        assert matches(shown, done.stdout), f"{command}\nprints\n{done.stdout}\nnot\n{shown}"


MANUAL = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_each_command_has_an_example(sepset):
    commands = set(re.findall(r"^  ([a-z]+)  ", sepset("--help").stdout, re.MULTILINE))
    assert "learn" in commands
    assert commands <= {command.split()[1] for page in PAGES for command, _ in examples(page)}
