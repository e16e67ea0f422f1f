"""The progress of a long call. The extension makes a line once the call has taken a second."""

import sys
import time

REDRAW_SECONDS = 0.2


class ProgressLine:
    """One line on standard error, in a terminal or a notebook."""

    def __init__(self) -> None:
        self._next = time.monotonic()
        self._width = 0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() < self._next:
            return
        self._next = time.monotonic() + REDRAW_SECONDS
        in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
        if in_notebook or (sys.stderr is not None and sys.stderr.isatty()):
            self._show(f"{stage}: {done} of {total}")

    def clear(self) -> None:
        """Erase the line, if it is shown."""
        if self._width:
            self._show("")

    def _show(self, text: str) -> None:
        print("\r" + text.ljust(self._width), end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)
