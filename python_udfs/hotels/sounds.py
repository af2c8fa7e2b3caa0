"""Spells words as they sound, so that names meet across spellings and scripts."""

import re
from functools import cache, lru_cache

import pyarrow as pa
import pyarrow.compute as pc
from anyascii import anyascii
from rapidfuzz.distance import Indel

from python_udfs.runtime.registry import row_udf, udf
from python_udfs.text import each_distinct, vocabulary

TEXT = pa.string()
_DOUBLED = re.compile(r"([a-z])\1+")
_VOWELS = re.compile("(?<=.)[aeiou]")
_NOT_SPOKEN = re.compile("[^a-z0-9]")
# Latin spellings drop the Arabic article, or set it apart as a stop word.
_ARABIC_ARTICLE = re.compile("^ال(?=..)")
# Indic scripts write every nasal before a consonant with one sign, which comes out as m.
_NASAL = re.compile("m(?=[cdgjkt])")
# Many scripts write no vowels, and few tell these consonants apart as Latin letters do.
_CONSONANTS = str.maketrans("bfgdcl", "ppktsr", "aeiouhv ")
_SAME_LETTERS, _SAME_CONSONANTS = 0.88, 0.87
# A vowel tells less than a consonant.
_LETTER_WORTH = 0.75


@cache
def _spellings() -> re.Pattern[str]:
    return re.compile("|".join(sorted(vocabulary("hotel_sound"), key=len, reverse=True)))


def _in_latin(word: str) -> str:
    if word.isascii():
        return word
    return _NASAL.sub("n", _NOT_SPOKEN.sub("", anyascii(_ARABIC_ARTICLE.sub("", word)).lower())) or word


@lru_cache(maxsize=1 << 19)
def sound(word: str) -> str:
    """One spelling for those that are read alike: `sapphire` and `saffire`, `shree` and `sri`."""
    sounds = vocabulary("hotel_sound")
    return _DOUBLED.sub(r"\1", _spellings().sub(lambda found: sounds[found[0]], _in_latin(word)))


def without_vowels(word: str) -> str:
    """What the romanisations of a word have in common, since each guesses at the vowels: `zayed` and `zaid`."""
    return _VOWELS.sub("", sound(word).replace("j", "i"))


@udf([TEXT], TEXT)
def name_sound(names: pa.Array) -> pa.Array:
    """The sound of each word, in order."""
    lists = pc.split_pattern(names.fill_null(""), " ")
    sounds = pa.ListArray.from_arrays(lists.offsets, each_distinct(lists.flatten(), sound, TEXT))
    return pc.if_else(names.is_valid(), pc.binary_join(sounds, " "), None)


def _consonants(name: str) -> str:
    return _DOUBLED.sub(r"\1", "".join(map(sound, name.split())).translate(_CONSONANTS))


@udf([TEXT], TEXT)
def first_consonants(sounds: pa.Array) -> pa.Array:
    """A blocking key that a name keeps in any script, from `name_sound`."""
    return each_distinct(pc.utf8_slice_codeunits(sounds, 0, 8), lambda start: _consonants(start)[:2] or None, TEXT)


@row_udf([TEXT, TEXT], pa.float64())
def transliterated_letters(a: str | None, b: str | None) -> float | None:
    """How many consonants' worth two names in different scripts have in common; null unless they are one name."""
    if not a or not b:
        return None
    worths = []
    for spell, least, worth in (
        (lambda name: sound("".join(map(_in_latin, name.split()))), _SAME_LETTERS, _LETTER_WORTH),
        (_consonants, _SAME_CONSONANTS, 1),
    ):
        one, other = spell(a), spell(b)
        if one and other and Indel.normalized_similarity(one, other) >= least:
            worths.append(worth * Indel.similarity(one, other) / 2)
    return max(worths, default=None)
