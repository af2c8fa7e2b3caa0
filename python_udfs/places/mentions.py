"""Finds the town that a street address or a job's title names."""

import re
from functools import lru_cache

import pyarrow as pa

from python_udfs.places import Place, is_area, is_city, parse_places
from python_udfs.places.gazetteer import limit
from python_udfs.places.place import is_state
from python_udfs.places.relations import are_neighbours
from python_udfs.runtime.registry import row_udf
from python_udfs.text import fold, vocabulary, words

_LONGEST_TEXT = 300
_LONGEST_NAME = 5
_SHORTEST_POSTCODE = 4
_ANY_POSTCODE = "00000"
_ADDRESS_PARTS = re.compile(r"[,;|\n、，]|\s[-–—]+\s")
_COMMA_BEFORE_NUMBER = re.compile(r", *(?=\d{1,3}[A-Za-z]? *(?:,|$))")
_POSTCODE = re.compile(r"\b(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d|\d{4} ?[A-Z]{2}(?= \w))\b")
_NUMBER = re.compile(r"([A-Za-z#]*\d[!-~]*)")
_QUARTER_NUMBER = re.compile(r" \d{1,2}(?:e|er|ème)$")
_TITLE_SEGMENTS = re.compile(r"[|:;()\[\]/@•·]|\s[-–—]+\s*|[-–—]+\s")
_STREET_WORDS = ("street_type", "street_type_after", "street_type_before")


def _only_place(text: str) -> Place | None:
    places = [place for place in parse_places(text).places if not place.is_wider]
    return places[0] if len(places) == 1 else None


def _town_readings(part: str, is_first: bool) -> list[str]:
    """The words between a part's numbers, and those after its street: not the `Leeds` of `Leeds Road`."""
    pieces = ["", *_NUMBER.split(_POSTCODE.sub(_ANY_POSTCODE, part)), ""]
    readings = []
    for at in reversed(range(1, len(pieces), 2)):
        before, run, after = pieces[at - 1], pieces[at].split(), pieces[at + 1]
        # A house number makes a street of `12 Lincoln` or `Valencia 12`, but `Dublin 2` comes after its street.
        is_street = (0 < len(before) < _SHORTEST_POSTCODE and at == 3 and not pieces[1].strip()) or (
            is_first and at == 1 and 0 < len(after) < _SHORTEST_POSTCODE
        )
        readings += [" ".join(run)] if run and not is_street else []
        ends = [end for end in range(1, len(run) - 1) if fold(run[end]) in vocabulary("street_type_after")]
        readings += [" ".join(run[end + 1 :]) for end in ends]
    return readings


def _is_town(reading: str, place: Place, first_part: str | None) -> bool:
    tokens = words(reading)
    is_street = any(word in vocabulary(kind) for word in (tokens[0], tokens[-1]) for kind in _STREET_WORDS)
    if not place.bearers:
        return not (first_part or is_street or place.is_site) and bool(place.region)
    best = place.bearers[0]
    # Where house numbers are as long as postcodes, `1200 Lincoln` is a street.
    if first_part and first_part.partition(" ")[2] == reading and not place.region and is_state(best.town.area):
        return False
    is_generic = all(word in vocabulary("unit_marker") or word in vocabulary("town_part") for word in tokens)
    if is_generic or (place.is_doubtful and is_street):
        return False
    return best.is_own_name or (best.town.size >= limit("city") and not is_street)


@row_udf([pa.string()] * 2, pa.string())
@lru_cache(maxsize=1 << 16)
def town_in_address(address: str | None, country: str | None) -> str | None:
    """The town of an address, with the county, region and country after it: `Leeds`, `Dover, Kent` or `Reno, NV`."""
    address = _COMMA_BEFORE_NUMBER.sub(" ", (address or "")[-_LONGEST_TEXT:])
    parts = [part.strip() for part in _ADDRESS_PARTS.split(address) if part.strip()]
    after: list[str] = []
    town = None
    for at in reversed(range(len(parts))):
        for reading in _town_readings(parts[at], at == 0):
            text = ", ".join([reading, *after])
            places = parse_places(text, country).places
            if town:
                is_in_town = at and len(places) == 2 and places[1].is_wider and places[0].bearers
                return text if is_in_town and are_neighbours(*places) else town
            if len(places) == 1 and places[0].city and words(reading):
                if _is_town(reading, places[0], None if at else parts[0]):
                    town, after = text, [text]
                    break
            elif len(places) == 1 and at:
                after = [text]
                break
    return town


def _names_place(text: str, least_weight: float) -> bool:
    """Without a region beside it, a name must be a sizeable town's and no common word."""
    name = fold(_QUARTER_NUMBER.sub("", text))
    if not name or name in vocabulary("not_a_town") or any(map(str.isdigit, name)) or text[0].islower():
        return False
    if len(name) <= 3:
        return text.isupper() and name in vocabulary("place_initials")
    if is_area(name):
        return True
    place = _only_place(text)
    if not place or not place.bearers or len(name.split()) > _LONGEST_NAME + 2:
        return False
    best = place.bearers[0]
    if place.areas:
        return best.is_own_name and bool(place.region or "," in text or best.weight >= least_weight)
    is_plain = place.city == name or is_city(name, least_weight)
    return is_plain and best.weight >= least_weight


@row_udf([pa.string()], pa.string())
@lru_cache(maxsize=1 << 16)
def place_in_title(title: str | None) -> str | None:
    """The segment or ending of a title that names a town, region or country: `Nurse in Graz (m/w/d)` gives `Graz`."""
    segments = [text.strip() for text in _TITLE_SEGMENTS.split((title or "")[:_LONGEST_TEXT]) if text.strip()]
    for at in reversed(range(len(segments))):
        written = segments[at].split()
        for start in range(max(len(written) - _LONGEST_NAME, 0), len(written)):
            before = written[start - 1] if start else ""
            is_set_off = before.endswith(",") or fold(before) in vocabulary("before_town") or (not start and at > 0)
            text = " ".join(written[start:]).strip(",.!")
            if (
                (start or len(segments) > 1)
                and words(text)
                and _names_place(text, limit("known without an area" if is_set_off else "large city"))
            ):
                return text
    return None
