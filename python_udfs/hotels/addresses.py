"""Reads and compares the addresses of hotels, which the world's suppliers write more loosely than agents do."""

import re
from functools import cache, lru_cache

import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA, Indel

from python_udfs.hotels.names import romanised
from python_udfs.places import country_code, parse_places
from python_udfs.places.address_columns import AddressColumn
from python_udfs.places.addresses import house_numbers, postcode_key
from python_udfs.runtime.registry import row_udf, udf
from python_udfs.text import each_distinct, fold, known, vocabulary

TEXT = pa.string()
_FIELDS = ("street", "number", "unit", "postcode", "words", "numbers")
_DIGITS = re.compile(r"\d+")
_LAST_LATIN = "\u024f"


def _in_latin(texts: pa.Array) -> pa.Array:
    is_foreign = pc.invert(pc.string_is_ascii(texts)).fill_null(False)
    return pc.replace_with_mask(texts, is_foreign, each_distinct(texts.filter(is_foreign), romanised, TEXT))


@udf([TEXT] * 4, pa.struct(dict.fromkeys(_FIELDS, TEXT)))
def read_hotel_address(addresses: pa.Array, units: pa.Array, postcodes: pa.Array, countries: pa.Array) -> pa.Array:
    """The parts of an address, and all its words and numbers, for when two sources order the parts differently."""
    column = AddressColumn(addresses)
    street, number, unit, postcode = column.parts(units, countries)
    postcode = pc.coalesce(each_distinct(postcodes, postcode_key, TEXT), each_distinct(postcode, postcode_key, TEXT))
    words, numbers = _in_latin(column.sorted_tokens("wo")), pc.coalesce(column.sorted_tokens("nya"), number)
    return pa.StructArray.from_arrays([_in_latin(street), number, unit, postcode, words, numbers], names=_FIELDS)


@row_udf([TEXT] * 3, pa.struct(dict.fromkeys(("city", "state", "country"), TEXT)))
@lru_cache(maxsize=1 << 16)
def hotel_town(city: str | None, region: str | None, country: str | None) -> tuple[str | None, ...]:
    """`state` is given only where towns are known by theirs, as the Springfields are."""
    code = country_code(country)
    text, has_states = ", ".join(filter(None, (city, region))), (code or "").lower() in vocabulary("country_of_states")
    # The country bears only on the state. Without it, the reading made for the hotel's name serves here too.
    places = (parse_places(text, country) if has_states else parse_places(text)).places
    place = places[0] if places else None
    # Singapore and Luxembourg are read as countries.
    name = (place and place.city) or known(city) if city else None
    state = place.region if place and has_states else None
    return name and romanised(name), state if state and state[:2] == code else None, code


@row_udf([TEXT], TEXT)
def hotel_reference(reference: str | None) -> str | None:
    """A supplier's code or a rental's licence number. "Exempt" and "12" identify nothing."""
    key = fold(reference).replace(" ", "") if reference else ""
    return key if len(key) > 4 and len(set(key)) > 1 and _DIGITS.search(key) else None


def is_slip(a: str, b: str) -> bool:
    """Whether one house number could be the other mistyped: a digit dropped or doubled, or two exchanged."""
    return min(len(a), len(b)) > 1 and OSA.distance(a, b) == 1 and (len(a) != len(b) or sorted(a) == sorted(b))


@lru_cache(maxsize=1 << 16)
def _plain(number: str) -> frozenset[str]:
    return frozenset(house_numbers(number) or [""])


def houses_apart(a: str, b: str) -> int:
    return min(abs(int(x) - int(y)) for x in _plain(a) for y in _plain(b))


@row_udf([TEXT] * 4, pa.float64())
def house_number_agreement(a: str | None, b: str | None, others_a: str | None, others_b: str | None) -> float | None:
    """1 if equal, 0.75 if one is within the other or elsewhere in its address, 0.5 for a slip, else 0."""
    if not a or not b:
        return None
    if a == b:
        return 1
    plain_a, plain_b = _plain(a), _plain(b)
    # 63/411 and 63/167 share only their plot.
    if plain_a & plain_b:
        return 0.5 if "/" in a and "/" in b and not (plain_a <= plain_b or plain_b <= plain_a) else 0.75
    if plain_a.issubset(_DIGITS.findall(others_b or "")) or plain_b.issubset(_DIGITS.findall(others_a or "")):
        return 0.75
    return 0.5 if is_slip(a, b) else 0


@lru_cache(maxsize=1 << 16)
def _street_name(street: str) -> list[str]:
    """Without "road" and "north", which suppliers drop and translate."""
    own = street.split()
    return [word for word in own if word not in _street_types()] or own


@cache
def _street_types() -> frozenset[str]:
    kinds = ("street_type", "street_type_after", "street_type_before", "direction", "numbered_road")
    return frozenset(value for kind in kinds for value in vocabulary(kind).values())


@row_udf([TEXT] * 4, pa.float64())
def street_similarity(a: str | None, b: str | None, words_a: str | None, words_b: str | None) -> float | None:
    """0.9 at most, since the streets are not equal; that much if either's name is anywhere in the other address."""
    if not a or not b or (max(a) > _LAST_LATIN) != (max(b) > _LAST_LATIN):
        return None
    name_a, name_b = _street_name(a), _street_name(b)
    if set(name_a).issubset((words_b or "").split()) or set(name_b).issubset((words_a or "").split()):
        return 0.9
    return 0.9 * Indel.normalized_similarity("".join(name_a), "".join(name_b))
