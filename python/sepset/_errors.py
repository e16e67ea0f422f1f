"""The exceptions and the warning of sepset."""

import inspect
import warnings


class Error(ValueError):
    """Bad input. The message names the place, the cause and, where there is one, the remedy."""


class ResourceError(Error):
    """A file cannot be read or written, or a tool such as Graphviz or a thread is not to be had."""


class SepsetWarning(UserWarning):
    """Something that may mislead, such as a constant column or an unfinished search."""


def warn(message: str) -> None:
    """Give a warning that points at the caller of the package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SepsetWarning, stacklevel=level)
