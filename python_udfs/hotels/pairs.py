"""Sets two hotels' names word against word: what they share, and what each has of its own."""

from functools import cache, lru_cache
from itertools import filterfalse
from string import ascii_lowercase

import numpy as np
import pyarrow as pa
from rapidfuzz.distance import OSA

from python_udfs.entities.rules import Value, rule_test
from python_udfs.hotels.addresses import house_number_agreement, houses_apart
from python_udfs.hotels.sounds import sound, without_vowels
from python_udfs.runtime.registry import row_udf, udf
from python_udfs.text import vocabulary
from python_udfs.text.similarity import list_sizes

TEXT, BITS, WEIGHTS = pa.string(), pa.int32(), pa.list_(pa.float32())
_SERIALS = frozenset([*map(str, range(100)), *ascii_lowercase])
# A longer tail is more often a translation or a description than a sibling's name.
_LONGEST_EXTENSION = 2
_SHORT_NAME = 4
_SAME_DOOR = 0.75
_LONG_WORD = 7
# In house numbers, of which every other one is across the street.
_WIDEST_HOTEL = 20


# One bit for each word. A word that is neither shared nor own names the place, or is an aside.
_ALIGNMENT = pa.struct(
    dict.fromkeys(("shared_a", "shared_b", "own_a", "own_b"), BITS)
    | dict.fromkeys(("has_own_tier", "has_own_number", "has_swapped_word"), pa.bool_())
)


@cache
def _plain_words() -> frozenset[str]:
    return frozenset(vocabulary("hotel_common"))


def _is_typo(a: str, b: str) -> bool:
    slips = OSA.distance(a, b)
    # Ostflügel is two slips from Westflügel.
    is_near = (4 * slips <= max(len(a), len(b)) and (slips < 2 or a[0] == b[0])) or (
        len(a) == 3 and sorted(a) == sorted(b)
    )
    # Two words that are both well known, such as palace and place, are meant.
    return is_near and not a.isdigit() and not (a in _plain_words() and b in _plain_words())


def _sounds_alike(a: str, b: str) -> bool:
    """Chinese has too many homophones for this, and a letter alone names a block."""
    one, other = sound(a), sound(b)
    if one[:1] != other[:1] or min(len(a), len(b)) < 3 or not (a + b).isascii() or _plain_words().issuperset((a, b)):
        return False
    return one == other or (len(one) >= _LONG_WORD and one.isalpha() and OSA.distance(one, other) == 1)


def _runs(word: str, other: list[str]) -> list[str]:
    """`word` and the run of words in `other` that it joins up, if any: `parkview` and `park`, `view`."""
    for start, first in enumerate(other):
        if word.startswith(first) and not word.isdigit():
            for end in range(start + 2, len(other) + 1):
                if "".join(other[start:end]) == word:
                    return [word, *other[start:end]]
    return []


def _leftovers(a: list[str], b: list[str]) -> tuple[list[str], list[str]]:
    """The words of each name that the other lacks, even misspelt, spelt by ear, joined or split."""
    left_a, left_b = [*filterfalse(b.__contains__, a)], [*filterfalse(a.__contains__, b)]
    if not (left_a and left_b):
        return left_a, left_b
    paired: list[str] = []
    for x in left_a:
        for y in left_b:
            if _sounds_alike(x, y):
                paired += (x, y)
            # A slip spares the first letter or the last, and testing that is much the quicker.
            elif x[0] == y[0] or x[-1] == y[-1]:
                if _is_typo(x, y):
                    paired += (x, y)
                if x in y:
                    paired += _runs(y, a)
                elif y in x:
                    paired += _runs(x, b)
    if not paired:
        return left_a, left_b
    return [*filterfalse(paired.__contains__, left_a)], [*filterfalse(paired.__contains__, left_b)]


def _own(left: list[str], asides: str, other_place: str) -> list[str]:
    """Without the words for the town or the street, which a branch often bears in one source only."""
    if not left:
        return left
    place, plain, own = f" {asides} {other_place} ", _plain_words(), []
    for word in left:
        # Both "Sol Beach" and "Sol Garden" may stand on Beach Road.
        if word in plain:
            is_place = word in asides.split()
        elif len(word) < 5:
            is_place = f" {word} " in place
        else:
            is_place = word in place.replace(" ", "") or (
                (f" {word[:2]}" in place or f"{word[-3:]} " in place)
                and any(_is_typo(word, other) for other in place.split())
            )
        if not is_place:
            own.append(word)
    return own


def _is_swap(a: list[str], b: list[str], own_a: list[str], own_b: list[str]) -> bool:
    """Whether one word takes the place of another, as where an owner names several places on one pattern."""
    return len(own_a) == len(own_b) == 1 and a.index(own_a[0]) == b.index(own_b[0])


def _is_filled_in(a: list[str], b: list[str], left_a: list[str], left_b: list[str]) -> bool:
    """Whether two titles are one form with a blank, filled in with another room, wing or building."""
    if not (left_a and left_b) or len(a) == len(left_a) or max(len(left_a), len(left_b)) > _LONGEST_EXTENSION:
        return False
    if a.index(left_a[0]) != b.index(left_b[0]):
        return False
    own_a, own_b = _extension(left_a, left_b, is_rental=True), _extension(left_b, left_a, is_rental=True)
    if not (own_a and own_b):
        return False
    if len(left_a) == len(left_b) == 1:
        return True
    is_named = not (_plain_words().issuperset(own_a) or _plain_words().issuperset(own_b))
    return is_named and a.index(left_a[0]) > 0


def _bits(words: list[str], chosen: list[str]) -> int:
    bits = 0
    for word in chosen:
        bits |= 1 << words.index(word)
    return bits


@row_udf([TEXT] * 6, _ALIGNMENT)
def align_hotel_names(
    name_a: str | None, name_b: str | None, asides_a: str, asides_b: str, place_a: str, place_b: str
) -> tuple[int, int, int, int, bool, bool, bool] | None:
    """Names are as `read_hotel_name` gives them; a place is the words and numbers of the address."""
    if not name_a or not name_b:
        return None
    a, b = name_a.split(), name_b.split()
    left_a, left_b = _leftovers(a, b)
    own_a, own_b = _own(left_a, asides_a, f"{asides_b} {place_b}"), _own(left_b, asides_b, f"{asides_a} {place_a}")
    own = own_a + own_b
    return (
        ~_bits(a, left_a),
        ~_bits(b, left_b),
        _bits(a, own_a),
        _bits(b, own_b),
        not vocabulary("hotel_tier").keys().isdisjoint(own),
        len(own) == 1 and own[0] in _SERIALS and own[0] != "1" and own[0] in (a[-1], b[-1]),
        _is_filled_in(a, b, left_a, left_b),
    )


def _totals(weights: pa.Array, *choices: pa.Array) -> list[np.ndarray]:
    sizes = list_sizes(weights)
    rows = np.repeat(np.arange(len(weights)), sizes)
    positions = np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows]
    flat = weights.flatten().to_numpy()
    picks = (bits.fill_null(0).to_numpy()[rows] >> positions & 1 for bits in choices)
    return [np.bincount(rows, flat * picked, len(weights)).astype(np.float64).round(3) for picked in picks]


@udf([WEIGHTS, BITS, BITS] * 2, pa.struct(dict.fromkeys(("shared", "lesser_own", "greater_own"), pa.float64())))
def weigh_words(*columns: pa.Array) -> pa.Array:
    """From each name's weights, shared bits and own bits: the weight in common, and what each name adds to it."""
    (shared_a, own_a), (shared_b, own_b) = _totals(*columns[:3]), _totals(*columns[3:])
    return pa.StructArray.from_arrays(
        [(shared_a + shared_b) / 2, np.minimum(own_a, own_b), np.maximum(own_a, own_b)],
        names=["shared", "lesser_own", "greater_own"],
        mask=columns[1].is_null(),
    )


@lru_cache(maxsize=1 << 16)
def _is_variant(a: str, b: str) -> bool:
    """Looser than a typo: a shortening, another romanisation, or another word for the same landmark."""
    synonyms = vocabulary("hotel_synonym")
    if a in _plain_words() and b in _plain_words():
        return synonyms.get(a, a) == synonyms.get(b, b)
    if a.isdigit() or b.isdigit() or not (a.isascii() and b.isascii()):
        return False
    short, long = sorted((a, b), key=len)
    if len(short) > 3 and without_vowels(a) == without_vowels(b):
        return True
    return (len(short) > 2 and short in long) or (
        len(short) > 5 and a[0] == b[0] and OSA.normalized_similarity(a, b) >= 0.6
    )


def _extension(own: list[str], others: list[str], is_rental: bool) -> list[str]:
    # "& Restaurant" adds nothing to a hotel, and each site's copy of a rental is praised in other words.
    idle = vocabulary("hotel_praise" if is_rental else "hotel_neighbour")
    own = [word for word in own if word not in idle and word not in vocabulary("hotel_parent_brand")]
    return [word for word in own if not any(_is_variant(word, other) for other in others)]


def _is_one_door(a: Value, b: Value) -> bool:
    if a.house_number and b.house_number:
        return (house_number_agreement(a.house_number, b.house_number, a.address, b.address) or 0) >= _SAME_DOOR
    # Without a number, one address must be part of the other.
    fewer, more = sorted((set(a.address.split()), set(b.address.split())), key=len)
    return len(fewer) > 1 and fewer <= more


@rule_test
def siblings(a: Value, b: Value) -> bool:
    """True if each name extends a shared one with a word of its own."""
    words_a, words_b = a.name.split(), b.name.split()
    left_a, left_b = _leftovers(words_a, words_b)
    shared = min(len(words_a) - len(left_a), len(words_b) - len(left_b))
    if not (left_a and left_b and shared):
        return False
    is_rental = a.is_rental or b.is_rental
    own_a = _extension(_own(left_a, a.asides, f"{b.asides} {b.address}"), left_b, is_rental)
    own_b = _extension(_own(left_b, b.asides, f"{a.asides} {a.address}"), left_a, is_rental)
    if not (own_a and own_b):
        return False
    is_latin = a.name.isascii() and b.name.isascii()
    # One phone and no name worth sharing is a hotel renamed, or gone over to another chain.
    if a.phone and a.phone == b.phone and not is_rental:
        plain = _plain_words()
        if a.brand and b.brand and words_a[0] != words_b[0]:
            return False
        if plain.issuperset({*words_a, *words_b} - {*left_a, *left_b}) and not plain.intersection(own_a + own_b):
            return False
    # A brand has one hotel at a door, and sources translate the branch's name freely. So they do any long name.
    if (a.brand and a.house_number and (a.brand, a.house_number) == (b.brand, b.house_number)) or (
        shared > _SHORT_NAME and is_latin and not is_rental
    ):
        return all(word in _SERIALS or word in vocabulary("hotel_compass") for word in own_a + own_b)
    # At one door, most such names are one hotel's, translated or with an operator's added. Siblings make a contrast.
    if _is_one_door(a, b):
        is_swap = _is_swap(words_a, words_b, own_a, own_b) and words_a[0] != own_a[0]
        if not (is_swap or all(word in _plain_words() or word in _SERIALS for word in own_a + own_b)):
            return False
    # A Chinese word is one character.
    return max(len(own_a), len(own_b)) <= _LONGEST_EXTENSION * (1 if is_latin else 2)


@rule_test
def other_house(a: Value, b: Value) -> bool:
    """True for two numbers of one street, unless one hotel could fill both houses.

    `address` is all the address's numbers, and `terms` what is let. A rental gives no name: it has one door.
    """
    if a.house_number == b.house_number:
        return False
    agreement = house_number_agreement(a.house_number, b.house_number, a.address, b.address) or 0
    if not (a.name and b.name):
        return agreement < _SAME_DOOR
    if agreement:
        return False
    if (a.terms and b.terms and a.terms != b.terms) or (a.phone and b.phone and a.phone != b.phone):
        return True
    if houses_apart(a.house_number, b.house_number) > _WIDEST_HOTEL:
        return True
    told = f"{a.asides} {b.asides}".split()
    return any(word not in told for left in _leftovers(a.name.split(), b.name.split()) for word in left)
