"""The figure of the experiment: mean F1 against rows."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

# By learner and rows, the F1 of adjacencies and of triplexes.
Curves = dict[str, dict[int, list[float | None]]]

TITLES = ("Adjacencies", "Triplexes")
COLOURS = ("#000000", "#D55E00", "#E69F00", "#009E73", "#0072B2", "#CC79A7")  # Okabe and Ito
MARKERS = "os^vDP"


def draw(curves: Curves, path: Path) -> None:
    """Write an SVG file that keeps its text as text, and depends only on the curves."""
    sizes = sorted({rows for points in curves.values() for rows in points})
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "sepset", "font.size": 9}):
        figure = Figure(figsize=(7.5, 3), layout="constrained")
        panels = figure.subplots(1, 2, sharey=True)
        for part, (panel, title) in enumerate(zip(panels, TITLES, strict=True)):
            for (name, points), colour, marker in zip(
                curves.items(), COLOURS, MARKERS, strict=False
            ):
                values = [points[rows][part] if rows in points else None for rows in sizes]
                panel.plot(sizes, values, label=name, color=colour, marker=marker, markersize=4)
            panel.set(title=title, xlabel="rows", xscale="log", ylim=(0, 1.02))
            panel.set_xticks(sizes, [f"{rows / 1000:g}k" for rows in sizes])
            panel.minorticks_off()
            panel.grid(axis="y", color="0.9")
            panel.spines[["top", "right"]].set_visible(False)
        panels[0].set_ylabel("mean F1")
        figure.legend(handles=panels[0].lines, loc="outside right center", frameon=False)
        figure.savefig(path, format="svg", metadata={"Date": None, "Creator": None})
