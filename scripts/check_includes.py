"""Checks that the C++ follows scripts/layers.txt, and that only platform/ includes the system."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SYSTEM = re.compile(
    r"(sys/|oneapi/|(unistd|fcntl|poll|dlfcn|pthread|spawn|iconv|signal|execinfo|windows)\.h"
    r"|csignal|filesystem)"
)


def read_layers() -> dict[str, int]:
    """The height of each layer, by the start of its paths."""
    lines = (ROOT / "scripts/layers.txt").read_text().splitlines()
    return {
        prefix: height
        for height, line in enumerate(lines)
        if not line.startswith("#")
        for prefix in line.split()
    }


def faults(layers: dict[str, int]) -> Iterator[str]:
    """One line for each include that breaks a rule."""

    def layer_of(path: str) -> str:
        return max((prefix for prefix in layers if path.startswith(prefix)), key=len, default="")

    sources = {
        file.relative_to(ROOT / folder).as_posix(): file
        for folder in ("src", "python")
        for file in (ROOT / folder).rglob("*.?pp")
    }
    for path, file in sorted(sources.items()):
        own = layer_of(path)
        if not own:
            yield f"{path}: in no layer of scripts/layers.txt"
            continue
        for quote, included in re.findall(r'^#include (["<])(.*)[">]', file.read_text(), re.M):
            other = layer_of(included)
            if quote == "<" and SYSTEM.match(included) and own != "sepset/platform/":
                yield f"{path}: <{included}> belongs in platform/"
            elif other and other != own and layers[other] >= layers[own]:
                yield f"{path}: {included} is not in a lower layer"


if __name__ == "__main__":
    found = list(faults(read_layers()))
    sys.exit("\n".join(found) if found else 0)
