"""Geometry for the SVG charts. Positions are percentages, so a chart fits any width and its text keeps its size."""

import datetime as dt
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from onelisting.review import display

Points = Sequence[tuple[dt.datetime, float]]
COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
# A map zooms in no further, so that two doors of one building look as near as they are.
LEAST_METRES_PER_UNIT = 1


@dataclass(frozen=True)
class Series:
    name: str
    path: str
    dots: list[tuple[float, float, str]]


@dataclass(frozen=True)
class TimeChart:
    series: list[Series]
    levels: list[tuple[float, str]]
    dates: list[tuple[float, str]]


@dataclass(frozen=True)
class Map:
    """Two spots in a box of 320 by 160, with north up. Each square of its grid is `step` wide, and spans `scale`."""

    spots: list[tuple[float, float]]
    step: float
    scale: str
    caption: str


def round_levels(low: float, high: float) -> list[float]:
    """A few round numbers, evenly spaced, from at most `low` to at least `high`."""
    if math.isclose(low, high, rel_tol=1e-6, abs_tol=1e-6):
        low, high = low - abs(low) / 10, high + max(abs(high) / 10, 1)
    rough = max((high - low) / 4, 1)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * count for count in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _short(level: float, step: float) -> str:
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if level and step >= size / 10 and abs(level) >= size:
            return f"{level / size:g}{letter}"
    return display.number(level)


def over_time(named: Mapping[str, Points], from_zero: bool = False, stepped: bool = False) -> TimeChart | None:
    """Lines on one time axis. A stepped line holds each value until the next, as a price does."""
    everything = [point for points in named.values() for point in points]
    if not everything:
        return None
    moments, values = zip(*everything, strict=True)
    start, span = min(moments), max(moments) - min(moments)
    levels = round_levels(0 if from_zero else min(values), max(values))

    def x(moment: dt.datetime) -> float:
        return round(100 * ((moment - start) / span), 2) if span else 50

    def y(value: float) -> float:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 2)

    series = []
    for name, points in named.items():
        dots = [(x(at), y(value), f"{name}, {display.day(at)}: {display.number(value)}") for at, value in points]
        moves = [f"H{across}V{down}" if stepped else f"L{across} {down}" for across, down, _ in dots[1:]]
        series.append(Series(name, f"M{dots[0][0]} {dots[0][1]}{''.join(moves)}", dots))
    days = [start, start + dt.timedelta(days=span.days // 2), start + span] if span.days > 3 else [start, start + span]
    dates = {display.day(moment): x(moment) for moment in days}
    return TimeChart(
        series,
        [(y(level), _short(level, levels[1] - levels[0])) for level in levels],
        [(across, text) for text, across in dates.items()],
    )


def ring(count: int) -> list[tuple[float, float]]:
    """Places for `count` nodes around an ellipse in a box of 360 by 240, the first on the left."""
    turns = [2 * math.pi * place / count for place in range(count)]
    return [(round(180 - 140 * math.cos(turn), 1), round(120 - 100 * math.sin(turn), 1)) for turn in turns]


def two_spots(metres: float, bearing: float) -> Map:
    """B lies `metres` from A, at `bearing` radians clockwise from north."""
    east, north = metres * math.sin(bearing), metres * math.cos(bearing)
    per_unit = max(abs(east) / 220, abs(north) / 100, LEAST_METRES_PER_UNIT)
    square = round_levels(0, 120 * per_unit)[1]
    spots = [(round(160 + half * east / per_unit, 1), round(75 - half * north / per_unit, 1)) for half in (-0.5, 0.5)]
    direction = COMPASS[round(bearing / math.tau * len(COMPASS)) % len(COMPASS)]
    caption = f"B is {display.length(metres)} {direction} of A" if round(metres) else "A and B are at one spot"
    return Map(spots, round(square / per_unit, 2), display.length(square), caption)
