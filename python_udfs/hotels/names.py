"""Reads a hotel's name into the words that tell it from others, the kind of lodging, and the chain."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from anyascii import anyascii
from rapidfuzz.distance import OSA

from python_udfs.hotels.sounds import sound
from python_udfs.places import city_key
from python_udfs.places.address_columns import joined_by_row, sorted_by_row
from python_udfs.runtime.registry import udf
from python_udfs.text import each_distinct, fold, vocabulary, words

TEXT = pa.string()
# A pair's comparison keeps one bit for each word.
MOST_WORDS = 30
# What each kind of lodging lets: 1 rooms, 2 beds, 4 flats, 8 pitches. Kinds with nothing in common are not one place.
KIND_BITS = {
    "hotel": 1,
    "hostel": 2,
    "guesthouse": 3,
    "apartments": 4,
    "rental": 4,
    "aparthotel": 5,
    "room": 7,
    "camping": 8,
}
_ALL_KINDS = 15
_ESTABLISHMENT, _RENTAL, _NEIGHBOUR, _ASIDE, _BRAND, _STARS, _IN_PHRASE, _PLACE, _FACILITY = (
    16 << bit for bit in range(9)
)
_NEEDS_CONTEXT = _ASIDE | _STARS | _IN_PHRASE
_ALPHABETS = re.compile("[\u0370-\u058f\u10a0-\u10ff]+")
_PIECES = re.compile(r"[\u3400-\u9fff]|\d+(?:st|nd|rd|th)?|[^\d\u3400-\u9fff]+")
_ELISION = re.compile(r"\b(?:d|l|dell|all)['’](?=\w{3})", re.IGNORECASE)
_SIGNS = frozenset("*★⭐™")
_STAR_RATING = re.compile(r"\b[1-5] ?[*★⭐]")
_TEA_ROOM = re.compile(r"\btea ?rooms?\b")
_BED_AND_BREAKFAST = re.compile(r"\b(?:b (?:and |n |e )?b|beds? (?:and |n )?breakfast)\b")
_PLAIN_BED_AND_BREAKFAST = "(^| )(?:b ?& ?b|bed (?:&|and) breakfast)( |$)"
_SHORTEST_STEM = 3
_LONGEST_NAME = 300


class HotelName(NamedTuple):
    """`words` excludes the kind of lodging and the town; `letters` has the town, and no spaces.

    `asides` are words that another source may leave out.
    """

    words: str
    letters: str
    asides: str
    kinds: int
    brand: str | None
    is_rental: bool
    is_other_business: bool
    has_town: bool
    may_be_facility: bool


def romanised(text: str) -> str:
    """Greek, Cyrillic, Armenian and Georgian in Latin letters. Other scripts have no one spelling."""
    return text if text.isascii() else _ALPHABETS.sub(lambda run: fold(anyascii(run[0])), text)


@cache
def _unspaced_kinds() -> re.Pattern[str]:
    known = (*vocabulary("hotel_kind"), *vocabulary("hotel_facility"))
    terms = sorted((term for term in known if term[0] >= "\u0e00"), key=len, reverse=True)
    return re.compile(f"({'|'.join(terms)})")


@cache
def _misspelt_kinds(initial: str, length: int) -> list[str]:
    """The kinds that a word might be a typo of. Few can be: Alberto is no albergo, and Condor no condos."""
    return [term for term in vocabulary("hotel_misspelt") if term[0] == initial and abs(len(term) - length) < 2]


@cache
def _flags() -> dict[str, int]:
    marked = {
        _RENTAL: [*vocabulary("hotel_rental_word")],
        _NEIGHBOUR: [*vocabulary("hotel_neighbour")],
        _ASIDE: [*vocabulary("hotel_aside_from")],
        _BRAND: [*_brands(), *vocabulary("hotel_parent_brand")],
        _STARS: [*vocabulary("hotel_star_word")],
        _PLACE: [*vocabulary("hotel_place_ending")],
        _FACILITY: [
            *vocabulary("hotel_facility"),
            *vocabulary("hotel_facility_hint"),
            *(term for term, link in vocabulary("hotel_link").items() if link in ("inside", "at")),
        ],
        _IN_PHRASE: ["a", "b", "e", "breakfast", *(term.split()[-1] for term in vocabulary("filler"))],
    }
    flags = {
        term: KIND_BITS[kind] | (_RENTAL if kind in ("rental", "room") else _ESTABLISHMENT * (kind != "apartments"))
        for term, kind in vocabulary("hotel_kind").items()
    }
    for flag, terms in marked.items():
        for term in terms:
            flags[term] = flags.get(term, 0) | flag
    return flags


@cache
def _spellings() -> dict[str, str]:
    """What each known word becomes: nothing, if it does not tell hotels apart."""
    towns = {term: town for term, town in vocabulary("city").items() if " " not in town and len(term) > 3}
    dropped = ("hotel_kind", "hotel_aside_from", "hotel_filler", "stop_word")
    return towns | vocabulary("hotel_spelling") | {term: "" for kind in dropped for term in vocabulary(kind)}


@cache
def _endings() -> tuple[str, ...]:
    return tuple(vocabulary("hotel_ending"))


@cache
def _brands() -> dict[str, list[tuple[str, str]]]:
    """Each brand's phrases, under the word that is least likely to be in other names."""
    by_word: dict[str, list[tuple[str, str]]] = {}
    for phrase, brand in vocabulary("hotel_brand").items():
        plain = (
            vocabulary("hotel_kind"),
            vocabulary("stop_word"),
            vocabulary("hotel_common"),
            vocabulary("hotel_filler"),
        )
        telling = min(phrase.split(), key=lambda word: [word in terms for terms in plain])
        by_word.setdefault(telling, []).append((f" {phrase} ", brand))
    return by_word


def _pieces(word: str) -> list[str]:
    if word in _spellings() or word in vocabulary("hotel_facility"):
        return [word]
    if not (word.isascii() and word.isalpha()):
        for parts in (list(filter(None, _unspaced_kinds().split(word))), _PIECES.findall(word)):
            if len(parts) > 1:
                return [piece for part in parts for piece in _pieces(part)]
    for kind in _misspelt_kinds(word[0], len(word)):
        if OSA.distance(word, kind) == 1:
            return [kind]
    if word.endswith(_endings()):
        ending = next(filter(word.endswith, _endings()))
        if len(word) - len(ending) >= _SHORTEST_STEM:
            return [word.removesuffix(ending), ending]
    return [word]


def written_words(text: str) -> list[str]:
    """Every word, with a kind of lodging set apart from the name that it is joined to."""
    text = _TEA_ROOM.sub("tearoom", _BED_AND_BREAKFAST.sub("bnb", fold(_ELISION.sub("", text))))
    return [piece for word in text.split() for piece in _pieces(word)]


@lru_cache(maxsize=1 << 19)
def _chunk(chunk: str) -> tuple[tuple[str, ...], int]:
    """What is kept of the text between two spaces, and flags for what it says."""
    flags_of, spellings, is_word = _flags(), _spellings(), chunk.isalpha()
    kept, flags = [], 0 if is_word or _SIGNS.isdisjoint(chunk) else _IN_PHRASE
    for word in words(chunk if is_word else _ELISION.sub("", chunk)):
        flags |= flags_of.get(word, 0)
        for piece in _pieces(word):
            flags |= flags_of.get(piece, 0)
            if spelled := romanised(spellings.get(piece, piece)):
                kept.append(spelled)
    return tuple(kept), flags


def _brand(written: list[str]) -> str | None:
    text = f" {' '.join(written)} "
    found = [(len(phrase), brand) for word in written for phrase, brand in _brands().get(word, ()) if phrase in text]
    if found:
        return max(found)[1]
    # "Hilton" alone is a brand; after "by" it only says who owns one.
    parents = vocabulary("hotel_parent_brand")
    return next((parents[word] for word in written if word in parents and f" by {word} " not in text), None)


@lru_cache(maxsize=1 << 16)
def _town(city: str | None) -> tuple[frozenset[str], str]:
    """The words that name the town, and all the telling words of the city column."""
    town = frozenset(kept for word in words(city_key(city)) for kept in _chunk(word)[0])
    everything = town.union(*(_chunk(word)[0] for word in words(city)))
    return town, " ".join(sorted(everything - vocabulary("hotel_common").keys()))


def _in_context(name: str) -> tuple[list[str], int, list[str]]:
    """The words, flags and asides of a name in which some word's meaning depends on its neighbours."""
    if not name.isascii() or "*" in name or "'" in name:
        name = _STAR_RATING.sub(" ", _ELISION.sub("", name)).replace("™", " ")
    text = fold(name)
    if not text or text in vocabulary("filler"):
        return [], 0, []
    written = (_BED_AND_BREAKFAST.sub("bnb", text) if " b" in text else text).split()
    own: list[str] = []
    optional: list[str] = []
    flags = aside_room = 0
    for word in written:
        kept, word_flags = _chunk(word)
        if word_flags & _STARS and len(own) > 1 and own[-1].isdigit():
            own.pop()
            continue
        if aside_room:
            # "By the Sea" and "by the Lake" are not asides, and a former kind of lodging is not today's.
            optional += [word for word in kept if word not in own and word not in vocabulary("hotel_common")]
            aside_room = 0 if word_flags & _ALL_KINDS else max(aside_room - len(kept), 0)
            word_flags &= _BRAND | _RENTAL | _FACILITY
        elif word_flags & _ASIDE and own:
            aside_room = 1 if vocabulary("hotel_aside_from").get(word) == "owner" else MOST_WORDS
        flags |= word_flags
        own += kept
    # The A of "Block A" is no article.
    if written[-1] in ("a", "e"):
        own.append(written[-1])
    return own or written[-1:], flags, optional


_NAME_TYPES = (TEXT, TEXT, TEXT, pa.int32(), TEXT, *[pa.bool_()] * 4)
_NAME = pa.struct(zip(HotelName._fields, _NAME_TYPES, strict=True))


def read_hotel_name(name: str | None, city: str | None = None) -> tuple[Any, ...] | None:
    """The fields of a `HotelName`, as a plain tuple since that is much quicker to make."""
    if not name:
        return None
    name = name[:_LONGEST_NAME]
    own: list[str] = []
    flags = last_flags = 0
    for kept, last_flags in map(_chunk, name.split()):
        own += kept
        flags |= last_flags
    town, asides = _town(city)
    if flags & _NEEDS_CONTEXT or not own:
        own, flags, optional = _in_context(name)
        if not own:
            return None
        asides = " ".join([asides, *optional]).strip()
    letters = "".join(own)
    has_town = bool(town) and town.issubset(own)
    if has_town:
        own = [word for word in own if word not in town] or own
    brand = _brand(words(name)) if flags & _BRAND else None
    kinds = flags & _ALL_KINDS
    return (
        " ".join(dict.fromkeys(own[:MOST_WORDS])),
        letters,
        asides,
        kinds,
        brand,
        flags & (_RENTAL | _ESTABLISHMENT) == _RENTAL,
        not (kinds or brand) and bool(flags & _NEIGHBOUR or last_flags & _PLACE),
        has_town,
        bool(flags & _FACILITY),
    )


def _rows_of_items(lists: pa.Array) -> np.ndarray:
    return pc.list_parent_indices(lists).to_numpy()


def _without_town(own: pa.Array, towns: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """Each name's words once, without its town's if it has them all and others besides; and whether it has them."""
    rows, town_rows, flat = _rows_of_items(own), _rows_of_items(towns), own.flatten()
    ids = pa.concat_arrays([flat, towns.flatten()]).dictionary_encode().indices.to_numpy()
    # After the sort, a word's repeats follow it, and then the same word of the row's town.
    codes = np.concatenate([rows, town_rows]) << 32 | ids
    order = np.argsort(codes, kind="stable")
    is_first = np.diff(codes[order], prepend=-1) != 0
    firsts, lasts = order[is_first], order[np.roll(is_first, -1)]
    kept, in_town = firsts[firsts < len(flat)], firsts[(firsts < len(flat)) & (lasts >= len(flat))]
    sizes, found, wanted = (np.bincount(at, minlength=len(own)) for at in (rows[kept], rows[in_town], town_rows))
    has_town = (found == wanted) & (wanted > 0)
    is_kept = np.zeros(len(flat), bool)
    is_kept[kept] = True
    is_kept[in_town] = ~(has_town & (sizes > found))[rows[in_town]]
    return joined_by_row(flat.filter(is_kept), rows[is_kept], len(own), " "), has_town


def _read_by_chunks(names: pa.Array, cities: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The fields of each name, right only where the second result is false: no word depends on its neighbours."""
    plain = pc.replace_substring_regex(pc.utf8_trim_whitespace(names), _PLAIN_BED_AND_BREAKFAST, r"\1bnb\2")
    chunks = pc.utf8_split_whitespace(plain)
    offsets, encoded = chunks.offsets.to_numpy(), chunks.flatten().dictionary_encode()
    kept, marks = zip(*map(_chunk, encoded.dictionary.to_pylist()), strict=True)
    chunk_flags = np.array(marks, np.int32)[encoded.indices.to_numpy()]
    flags = np.bitwise_or.reduceat(chunk_flags, offsets[:-1])
    pieces = pa.array(kept, pa.list_(TEXT)).take(encoded.indices)
    own = pa.ListArray.from_arrays(pieces.offsets.take(offsets), pieces.flatten())
    sizes = np.diff(own.offsets.to_numpy())
    is_odd = (flags & _NEEDS_CONTEXT > 0) | (sizes == 0) | (sizes > MOST_WORDS)
    is_odd |= pc.binary_length(names).to_numpy() > _LONGEST_NAME

    places = cities.dictionary_encode(null_encoding="encode")
    towns, asides = zip(*map(_town, places.dictionary.to_pylist()), strict=True)
    telling, has_town = _without_town(own, pa.array(map(tuple, towns), pa.list_(TEXT)).take(places.indices))

    may_have_brand = pa.array((flags & _BRAND > 0) & ~is_odd)
    found = pa.array([_brand(words(name)) for name in names.filter(may_have_brand).to_pylist()], TEXT)
    brands = pc.replace_with_mask(pa.nulls(len(names), TEXT), may_have_brand, found)
    kinds = flags & _ALL_KINDS
    is_unknown = (kinds == 0) & brands.is_null().to_numpy(zero_copy_only=False)
    fields = [
        telling,
        pc.binary_join(own, ""),
        pa.array(asides, TEXT).take(places.indices),
        kinds,
        brands,
        flags & (_RENTAL | _ESTABLISHMENT) == _RENTAL,
        is_unknown & (flags & _NEIGHBOUR | chunk_flags[offsets[1:] - 1] & _PLACE > 0),
        has_town,
        flags & _FACILITY > 0,
    ]
    return pa.StructArray.from_arrays(fields, fields=list(_NAME)), is_odd


_NAME_AND_ORDER = pa.struct([*_NAME, pa.field("sorted_words", TEXT)])


@udf([TEXT, TEXT], _NAME_AND_ORDER)
def read_hotel_names(names: pa.Array, cities: pa.Array) -> pa.Array:
    """A column as `read_hotel_name` reads each, and the words in alphabetical order, with no spaces."""
    if names.null_count == len(names):
        return pa.nulls(len(names), _NAME_AND_ORDER)
    # A supplier that writes in capitals would double the distinct words.
    names = pc.ascii_lower(names.fill_null(""))
    read, is_odd = _read_by_chunks(names, cities)
    odd = list(map(read_hotel_name, names.filter(is_odd).to_pylist(), cities.filter(is_odd).to_pylist()))
    positions = np.where(is_odd, len(names) + np.cumsum(is_odd) - 1, np.arange(len(names)))
    read = pa.concat_arrays([read, pa.array(odd, _NAME)]).take(positions)
    fields = read.flatten()
    lists = pc.split_pattern(fields[0], " ")
    in_order = sorted_by_row(lists.flatten(), _rows_of_items(lists), len(names), "")
    return pa.StructArray.from_arrays([*fields, in_order], fields=list(_NAME_AND_ORDER), mask=read.is_null())


@cache
def _discounts() -> dict[str, float]:
    """Words that a small workspace cannot show to be common."""
    brands = [*vocabulary("hotel_brand"), *vocabulary("hotel_parent_brand")]
    plain = [*vocabulary("hotel_common"), *vocabulary("hotel_praise"), *vocabulary("hotel_kind"), *"123456789"]
    return dict.fromkeys(" ".join(brands).split(), 0.6) | dict.fromkeys(plain, 0.35)


_NAME_FORMS = {"weights": pa.list_(pa.float32()), "total": pa.float64(), "rarest_word": TEXT, "other_word": TEXT}


@udf([TEXT, pa.list_(pa.float64())], pa.struct(_NAME_FORMS))
def weigh_hotel_name(names: pa.Array, rarities: pa.Array) -> pa.Array:
    """Each word's weight, their sum, and two sounds to block on. `other_word` is the rarest but for the first."""
    lists = pc.split_pattern(names, " ")
    own, offsets = lists.flatten(), lists.offsets.to_numpy()
    starts, ends = offsets[:-1], offsets[1:] - 1
    rows = np.repeat(np.arange(len(names)), np.diff(offsets))
    encoded = own.dictionary_encode()
    ids, discounts = encoded.indices.to_numpy(), _discounts()
    rarity = rarities.flatten().to_numpy()
    weights = np.minimum(rarity, np.array([discounts.get(word, 1) for word in encoded.dictionary.to_pylist()])[ids])
    alphabetical = pc.rank(encoded.dictionary).to_numpy()[ids]
    # A word that no other name has, such as a typo, cannot find one.
    ranked = np.lexsort((alphabetical, weights * (rarity < 1), rows))
    rarest = ranked[ends]
    other = np.where(rarest == starts, ranked[np.maximum(ends - 1, starts)], rarest)
    weights = weights.astype(np.float32)
    totals = np.bincount(rows, weights, len(names)).astype(np.float64).round(3)
    sounds = (each_distinct(own.take(chosen), sound, TEXT) for chosen in (rarest, other))
    forms = [pa.ListArray.from_arrays(offsets, weights), totals, *sounds]
    return pa.StructArray.from_arrays(forms, names=list(_NAME_FORMS))
