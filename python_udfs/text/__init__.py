"""Folds text in any script to the form in which it is compared, and looks words up in the vocabulary seeds."""

import html
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any

import pyarrow as pa

from python_udfs.runtime.seeds import SEEDS_DIR, read_seed

# Letters that Unicode does not decompose, and marks that join a word rather than end it.
_SPELLED_OUT = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ё": "е"}
_JOINERS = "'’‘`´\u00ad\u200b\u200c\u200d\ufeff"
_LAST_LATIN = 0x24F
_VIETNAMESE = range(0x1E00, 0x1F00)
_GREEK = range(0x370, 0x400)
# ä, ae and a must meet, and only dropping the e reaches all three.
_UMLAUT_E = re.compile(r"(?<=[aou])e+")


class _Folding(dict[int, str]):
    """A table for `str.translate` that works each character out the first time it is met."""

    def __missing__(self, point: int) -> str:
        self[point] = "".join(map(_fold_character, unicodedata.normalize("NFKC", chr(point)).casefold()))
        return self[point]


def _fold_character(character: str) -> str:
    point = ord(character)
    if character in _JOINERS or character == "\u0307":
        return ""
    if character in _SPELLED_OUT:
        return _SPELLED_OUT[character]
    if unicodedata.category(character)[0] not in "LNM":
        return " "
    # Elsewhere a mark makes another letter: й is not и, and ガ is not カ.
    if point <= _LAST_LATIN or point in _VIETNAMESE or point in _GREEK:
        return unicodedata.normalize("NFD", character)[0]
    return character


_FOLDING = _Folding()
_ASCII_FOLDING = bytes(ord(_FOLDING[point] or " ") for point in range(128)).ljust(256)


def words(text: str | None) -> list[str]:
    """The words of `text` without case, accents or punctuation: `Müller's Café` gives `mullers`, `cafe`."""
    if not text:
        return []
    if "&" in text:
        text = html.unescape(text)
    if text.isascii():
        folded = text.encode().translate(_ASCII_FOLDING, b"'`").decode()
    else:
        folded = unicodedata.normalize("NFC", text).translate(_FOLDING)
    if "ue" in folded or "ae" in folded or "oe" in folded:
        folded = _UMLAUT_E.sub("", folded)
    return folded.split()


def fold(text: str | None) -> str:
    return " ".join(words(text))


@cache
def vocabulary(kind: str) -> dict[str, str]:
    """The folded terms of one kind, from every seed in `seeds/vocabulary`, each with the value it stands for."""
    return {
        fold(row["term"]): row["value"]
        for path in sorted((SEEDS_DIR / "vocabulary").glob("*.csv"))
        for row in read_seed(path.stem)
        if row["kind"] == kind
    }


def known(text: str | None) -> str | None:
    """`text` folded, or None where it says nothing: empty, only punctuation, or filler such as "N/A"."""
    folded = fold(text)
    return folded if folded and folded not in vocabulary("filler") else None


def each_distinct(texts: pa.Array, function: Callable[[str], Any], kind: pa.DataType) -> pa.Array:
    """`function` of every text that is not null, called once for each distinct one."""
    encoded = texts.dictionary_encode()
    return pa.array(list(map(function, encoded.dictionary.to_pylist())), kind).take(encoded.indices)
