"""The options of pictures."""

from collections.abc import Mapping
from typing import Any, TypedDict

from ._arguments import Names, name_list


class PictureOptions(TypedDict, total=False):
    """As on the command line. `labels` is a dict by node, and `node_groups` one by group."""

    labels: Names | Mapping[str, str] | None
    node_groups: Names | Mapping[str, Names] | None
    thickness: str | None
    edge_labels: str | None
    key: str | None
    layout: str | None
    font_size: float | None
    width: str | None
    height: str | None
    dpi: int | None


def picture_words(options: Mapping[str, Any]) -> dict[str, object]:
    """The options as the extension takes them: a dict becomes the words `KEY=VALUE`."""
    return {
        option: [f"{key}={word}" for key, own in value.items() for word in name_list(own)]
        if isinstance(value, Mapping)
        else value
        for option, value in options.items()
    }
