"""Draws precision, recall and F1 by threshold, and calibration, with one row of charts for each domain.

Only the SVG is a vector drawing; the PDF holds the PNG's pixels, at 216 dpi.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from onelisting.measure.drawing import Dot, Label, Line, Point, Shape, save
from onelisting.measure.evaluation import Evaluation

BLUE, ORANGE, INK, GREY, PALE = "#0072b2", "#d55e00", "#222222", "#888888", "#e8e8e8"
WIDTH, ROW_HEIGHT, CHART_HEIGHT = 792, 310, 220
TICKS = (0, 0.2, 0.4, 0.6, 0.8, 1)
DASHES = 30


@dataclass(frozen=True)
class Chart:
    """A place on the page for two axes that run from 0 to 1."""

    left: float
    top: float
    width: float

    def at(self, x: float, y: float) -> Point:
        return self.left + x * self.width, self.top + (1 - y) * CHART_HEIGHT

    def frame(self, title: str, across: str, legend: dict[str, str]) -> Iterator[Shape]:
        bottom = self.top + CHART_HEIGHT
        yield Label((self.left, self.top - 28), INK, title, size=12)
        yield Label((self.left + self.width / 2, bottom + 32), INK, across, "middle")
        for tick in TICKS:
            x, y = self.at(tick, tick)
            yield Line([self.at(tick, 0), self.at(tick, 1)], PALE)
            yield Line([self.at(0, tick), self.at(1, tick)], PALE)
            yield Label((x, bottom + 16), INK, f"{tick:.1f}", "middle")
            yield Label((self.left - 8, y + 3), INK, f"{tick:.1f}", "end")
        yield Line([self.at(0, 1), self.at(0, 0), self.at(1, 0)], INK, 0.8)
        x = self.left
        for name, colour in legend.items():
            yield Line([(x, self.top - 14), (x + 14, self.top - 14)], colour, 2)
            yield Label((x + 18, self.top - 11), INK, name)
            x += 36 + 4.6 * len(name)

    def dashed(self, start: Point, end: Point) -> Iterator[Shape]:
        shares = [step / (2 * DASHES - 1) for step in range(2 * DASHES)]
        points = [self.at(*(a + share * (b - a) for a, b in zip(start, end, strict=True))) for share in shares]
        yield from (Line(points[step : step + 2], GREY) for step in range(0, len(points), 2))

    def curve(self, points: Sequence[Point], colour: str, width: float) -> Iterator[Shape]:
        """A rate with nothing to count, such as precision where nothing is joined, leaves a gap."""
        for is_unknown, stretch in groupby(points, key=lambda point: math.isnan(point[1])):
            if not is_unknown:
                placed = [self.at(*point) for point in stretch]
                yield Line(placed, colour, width)
                yield from (Dot(point, colour, 2) for point in placed)


def draw(evaluations: Sequence[Evaluation], path: Path) -> None:
    shapes: list[Shape] = []
    for row, evaluation in enumerate(evaluations):
        top = row * ROW_HEIGHT + 48
        shapes += _by_threshold(Chart(40, top, 410), evaluation)
        shapes += _calibration(Chart(500, top, 272), evaluation)
    save(shapes, WIDTH, ROW_HEIGHT * len(evaluations), path)


def _by_threshold(chart: Chart, evaluation: Evaluation) -> Iterator[Shape]:
    title = f"{evaluation.domain}: accuracy by threshold ({evaluation.published.actual:,} true pairs)"
    colours = {"precision": BLUE, "recall": ORANGE, "F1": INK}
    yield from chart.frame(title, "threshold", colours | {f"match_at {evaluation.match_at:g}": GREY})
    yield from chart.dashed((evaluation.match_at, 0), (evaluation.match_at, 1))
    for index, (name, colour) in enumerate(colours.items()):
        points = [(threshold, tally.rates[index]) for threshold, tally in evaluation.by_threshold.items()]
        yield from chart.curve(points, colour, 2.2 if name == "F1" else 1.3)


def _calibration(chart: Chart, evaluation: Evaluation) -> Iterator[Shape]:
    legend = {"share of pairs that are true, 95% interval": BLUE, "ideal": GREY}
    yield from chart.frame(f"{evaluation.domain}: calibration", "mean score", legend)
    yield from chart.dashed((0, 0), (1, 1))
    for band in evaluation.bands:
        yield Line([chart.at(band.mean_score, end) for end in band.true.interval], BLUE)
        yield Dot(chart.at(band.mean_score, band.true.rate), BLUE, 3)
