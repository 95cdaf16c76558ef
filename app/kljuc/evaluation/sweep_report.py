"""A sweep's points as a table and as curves."""

import io
from collections.abc import Sequence
from typing import Any, Literal

Point = dict[str, Any]  # topics, n, t1, t2, P, R and F1


def best(points: Sequence[Point]) -> Point:
    return max(points, key=lambda point: point["F1"] or 0)


def best_by_topics(points: Sequence[Point]) -> list[Point]:
    sizes = dict.fromkeys(point["topics"] for point in points)
    return [best([point for point in points if point["topics"] == size]) for size in sizes]


def curve(points: Sequence[Point], axis: Literal["t2", "n"]) -> bytes:
    """An SVG of P and R along one parameter, with the others as at the best point."""
    from matplotlib.figure import Figure  # slow to import

    fixed = {name: best(points)[name] for name in ("topics", "n", "t1", "t2") if name != axis}
    on_axis = sorted(
        (p for p in points if fixed.items() <= p.items()), key=lambda point: point[axis]
    )
    figure = Figure((6, 3.4), layout="constrained")
    axes = figure.subplots()
    for measure, label in (("P", "Precision"), ("R", "Recall")):
        values = [100 * (point[measure] or 0) for point in on_axis]
        axes.plot([point[axis] for point in on_axis], values, marker="o", markersize=4, label=label)
    title = ", ".join(f"{name} = {value:.3g}" for name, value in fixed.items())
    axes.set(xlabel=axis, ylabel="%, lenient", title=title, ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return picture.getvalue()
