"""Sets two nearly equal texts side by side, since a sketch is too coarse to show that one word was changed.

A text's wording is two bytes for each word that carries meaning: a hash of its stem, and whether it opens a sentence.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
from rapidfuzz.distance import Indel

from python_udfs.runtime.registry import row_udf
from python_udfs.text import vocabulary
from python_udfs.text.word_arrays import Words, at, mixed, split_words

_OPENS_SENTENCE = 0x8000
_WITHOUT_FLAG = bytes(byte & 0x7F for byte in range(256))
_TABLE_SIZE = 1 << 22
# Fewer equal words in a row may agree by chance.
_SHORTEST_RUN = 3
_FEWEST_TO_COMPARE = 6
# No board's header or footer has that many words and is this much of an advert.
_BODY_SHARE = 0.25

Run = tuple[int, int, int]


@cache
def _is_ignored() -> np.ndarray:
    table = np.zeros(_TABLE_SIZE, bool)
    for words in split_words([*vocabulary("stop_word"), *vocabulary("frame_word")]):
        table[words.values() % _TABLE_SIZE] = True
    return table


def wordings(words: Words) -> pa.Array:
    """Numbers and dates are left out too: a repost changes them, and pay and requisitions are compared as such."""
    kept = np.flatnonzero(~(at(_is_ignored(), words.values() % _TABLE_SIZE) | words.is_number() | words.may_be_cut()))
    codes = (mixed(words.stem_values(kept).astype(np.uint64)) >> np.uint64(49)).astype("<u2")
    firsts = kept.searchsorted(words.bounds)
    codes[np.diff(words.sentences(kept), prepend=-1) > 0] |= _OPENS_SENTENCE
    # However the text before it in the batch ends.
    codes[firsts[firsts < len(kept)]] |= _OPENS_SENTENCE
    offsets = (2 * firsts).astype(np.int32)
    return pa.Array.from_buffers(pa.binary(), len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(codes)])


def _as_text(wording: bytes) -> str:
    codes = bytearray(wording)
    codes[1::2] = codes[1::2].translate(_WITHOUT_FLAG)
    return codes.decode("utf-16-le")


@lru_cache(maxsize=1 << 14)
def _codes(text: str) -> str:
    return _as_text(wordings(next(split_words([f"{text}."])))[0].as_py())


def _runs(a: str, b: str) -> list[Run]:
    """Where each run of equal words starts in either text, and its length. One that opens or ends both may be short."""
    runs: list[Run] = []
    end_a = end_b = 0
    for at_a, at_b, size in Indel.editops(a, b).as_matching_blocks():
        if size >= _SHORTEST_RUN or (size and (at_a == at_b == 0 or (at_a + size, at_b + size) == (len(a), len(b)))):
            # The alignment may have spent the run's first words on chance matches before it.
            while at_a > end_a and at_b > end_b and a[at_a - 1] == b[at_b - 1]:
                at_a, at_b, size = at_a - 1, at_b - 1, size + 1
            runs.append((at_a, at_b, size))
            end_a, end_b = at_a + size, at_b + size
    return runs


def _shared_share(passage_a: str, passage_b: str) -> float | None:
    a, b = set(passage_a), set(passage_b)
    return len(a & b) / fewer if (fewer := min(len(a), len(b))) >= _FEWEST_TO_COMPARE else None


def _is_body(passage: str, text: str) -> bool:
    return len(passage) >= max(_FEWEST_TO_COMPARE, len(text) * _BODY_SHARE)


def _is_swapped(passage_a: str, passage_b: str, ignored: str = "") -> bool:
    """Each says something, and mostly in words that the other lacks."""
    a, b = set(passage_a).difference(ignored), set(passage_b).difference(ignored)
    return 2 * len(a & b) < min(len(a), len(b))


@row_udf(
    [pa.binary(), pa.binary(), pa.string()],
    pa.struct(
        {
            "swapped": pa.int32(),
            "changed_words": pa.int32(),
            "verbatim_share": pa.float64(),
            "reworded_share": pa.float64(),
        }
    ),
)
def text_edits(
    wording_a: bytes | None, wording_b: bytes | None, aliases: str | None
) -> tuple[int, int, float, float | None] | None:
    """The passages where each says something else, the words outside equal runs, the shorter's share inside them,
    and the share of its other words that the longer has too. Any of the words in `aliases` may stand for another.
    """
    if not wording_a or not wording_b:
        return None
    # Alignment breaks ties by the order of its arguments.
    wording_a, wording_b = sorted((wording_a, wording_b))
    a, b = _as_text(wording_a), _as_text(wording_b)
    if a in b or b in a:
        return 0, abs(len(a) - len(b)), 1.0, None
    if not (runs := _runs(a, b)):
        return 0, len(a) + len(b), 0.0, _shared_share(a, b)

    def is_in_sentence(at_a: int, at_b: int) -> bool:
        flags = wording_a[2 * at_a + 1 : 2 * at_a + 2] + wording_b[2 * at_b + 1 : 2 * at_b + 2]
        return flags.isascii()

    passages = [(a[x + size : next_x], b[y + size : next_y]) for (x, y, size), (next_x, next_y, _) in pairwise(runs)]
    (first_a, first_b, _), (last_a, last_b, size) = runs[0], runs[-1]
    edges = {
        (first_a, first_b): (a[:first_a], b[:first_b]),
        (last_a + size, last_b + size): (a[last_a + size :], b[last_b + size :]),
    }
    # Boards add headers and footers of their own, but not within a sentence.
    passages += [
        (edge_a, edge_b)
        for place, (edge_a, edge_b) in edges.items()
        if is_in_sentence(*place) or (_is_body(edge_a, a) and _is_body(edge_b, b))
    ]
    # A header is mostly frame words, so a word or two of its own on each side name a team or a place.
    if 0 < max(first_a, first_b) < _SHORTEST_RUN and not is_in_sentence(first_a, first_b):
        passages.append((a[:first_a], b[:first_b]))
    equal = sum(size for *_, size in runs)
    swapped = [each for each in passages if _is_swapped(*each)]
    if swapped and aliases:
        swapped = [each for each in swapped if _is_swapped(*each, _codes(aliases))]
    reworded = _shared_share(*map("".join, zip(*passages, strict=True))) if passages else None
    return len(swapped), len(a) + len(b) - 2 * equal, equal / min(len(a), len(b)), reworded


def mentions(wording: bytes, stems: Iterable[str]) -> bool:
    """Whether a text has a word that begins as one of `stems` does."""
    return not set(_as_text(wording)).isdisjoint(_codes(" ".join(stems)))
