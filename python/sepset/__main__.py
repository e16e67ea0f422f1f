"""The `sepset` command."""

import os
import signal
import sys

from . import _core


def main() -> int:
    """Run the command line, and return its exit status."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main([os.fsencode(word) for word in sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
