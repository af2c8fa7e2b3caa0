"""Sets two records side by side: the words that differ, the distance between them, and what made their score."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import LCSseq

from onelisting.review import charts, display
from onelisting.review.snapshot import Row
from python_udfs.text import fold

EARTH_RADIUS_M = 6_371_000
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"([{_UNSPACED}]|(?:(?<!\w)-(?=\d))?[^\s{_UNSPACED},;:!?()\[\]/|=&\"–—·•-]+(?:,\d+)*)")
# Folding drops these, yet C# is not C++, and floor -1 is not floor 1.
_TELLING_MARKS = "+#-$€£"

Pieces = list[tuple[str, bool]]


@dataclass(frozen=True)
class Line:
    field: str
    left: Pieces
    right: Pieces
    map: charts.Map | None = None

    @property
    def state(self) -> str:
        if not self.left or not self.right:
            return "unknown"
        return "differs" if any(is_marked for _, is_marked in self.left + self.right) else "agrees"


def _key(word: str) -> str:
    return fold(word) + "".join(mark for mark in word if mark in _TELLING_MARKS)


def _pieces(parts: list[str], marked: set[int]) -> Pieces:
    """Join gaps and words, which alternate in `parts`, into runs. A gap between two marked words is marked."""
    pieces: Pieces = []
    for place, text in enumerate(parts):
        word = place // 2
        is_marked = word in marked and (place % 2 == 1 or (word - 1 in marked and "\n" not in text))
        if pieces and pieces[-1][1] == is_marked:
            pieces[-1] = (pieces[-1][0] + text, is_marked)
        elif text:
            pieces.append((text, is_marked))
    return pieces


def mark_differences(left: str, right: str, in_order: bool = False) -> tuple[Pieces, Pieces]:
    """Both texts in pieces, marked where the other lacks the word. Case and accents are no difference."""
    parts = _WORD.split(left), _WORD.split(right)
    ours, theirs = ([_key(word) for word in side[1::2]] for side in parts)
    if not left or not right:
        return _pieces(parts[0], set()), _pieces(parts[1], set())
    if in_order:
        edits = LCSseq.editops(ours, theirs)
        only_ours = {edit.src_pos for edit in edits if edit.tag == "delete" and ours[edit.src_pos]}
        only_theirs = {edit.dest_pos for edit in edits if edit.tag == "insert" and theirs[edit.dest_pos]}
    else:
        shared = set(ours) & set(theirs) | {""}
        only_ours, only_theirs = ({at for at, key in enumerate(keys) if key not in shared} for keys in (ours, theirs))
    return _pieces(parts[0], only_ours), _pieces(parts[1], only_theirs)


def lines(left: Row, right: Row, domain: str) -> list[Line]:
    """One line for each field that either record has, but for those that are shown as pictures or links."""
    found = []
    for field in display.fields(domain):
        texts = display.describe(left, field), display.describe(right, field)
        if field == "coordinates" and (course := _course(left, right)):
            found.append(Line(field, [(texts[0], False)], [(texts[1], False)], charts.two_spots(*course)))
        elif any(texts) and field not in ("photo_urls", "url", "canonical_url", "phones", "emails"):
            found.append(Line(field, *mark_differences(*texts, in_order=field == "description")))
    return found


def _position(record: Row) -> tuple[float, float] | None:
    """In radians. As in matching, 0, 0 is what a failed geocoder gives, and no position."""
    north, east = record.get("latitude"), record.get("longitude")
    if north is None or east is None or not (abs(north) <= 90 and abs(east) <= 180 and abs(north) + abs(east) > 0.001):
        return None
    return math.radians(north), math.radians(east)


def _course(left: Row, right: Row) -> tuple[float, float] | None:
    """The metres from one to the other along the globe, and the direction in which a flat map shows it."""
    if not (start := _position(left)) or not (end := _position(right)):
        return None
    north, east = end[0] - start[0], math.remainder(end[1] - start[1], math.tau)
    haversine = math.sin(north / 2) ** 2 + math.cos(start[0]) * math.cos(end[0]) * math.sin(east / 2) ** 2
    metres = 2 * EARTH_RADIUS_M * math.asin(math.sqrt(min(haversine, 1)))
    return metres, math.atan2(east * math.cos((start[0] + end[0]) / 2), north)


def distance(left: Row, right: Row) -> str | None:
    course = _course(left, right)
    return display.length(course[0]) if course else None


def side_by_side(records: Sequence[Row], entities: Sequence[Row]) -> dict[str, Any]:
    """What a page needs to show two listings, or two golden records, with their entities."""
    left, right = records
    return {
        "sides": list(zip(records, entities, strict=True)),
        "lines": lines(left, right, entities[0]["domain"]),
        "distance": distance(left, right),
    }


def signal_parts(evidence: str | None) -> dict[str, float]:
    """The signals that moved a score, from the most in favour to the most against, and then the bias."""
    signals = json.loads(evidence or "{}").get("signals") or {}
    parts = {name: part for name, part in signals.items() if part and round(part, 2)}
    return dict(sorted(parts.items(), key=lambda item: (item[0] == "bias", -item[1])))
