"""Ranks entities by words as people remember them: misspelt, run together, cut short, or one too many."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz

from onelisting.review.snapshot import Snapshot
from onelisting.review.word_index import MEMBERS, WordIndex, terms_of, word_index
from python_udfs.text import fold

MOST_WORDS = 16
LONGEST_RUN = 40
# What a word earns, out of 100, by how it was found. Outside a heading it earns a part of that.
EXACT, RESPACED, BEGUN, ONE_EDIT, INSIDE, TWO_EDITS = 100, 95, 80, 75, 60, 55
OUTSIDE_HEADING = 0.85
# An entity that lacks some of the words is listed if it scores this share of the best.
LEAST_SHARE = 0.7
# Where nothing has every word, a long one in the headings of so few entities is enough to list them.
RARE = 5
# So many of the best are compared with the query as whole headings, which sees word order and words left over.
RERANKED = 200
# Results show an entity's own heading, so that of one of its listings counts for a little less.
LISTING_HEADING = 0.99


def _readings(index: WordIndex, word: str) -> Iterator[tuple[int, np.ndarray]]:
    """The terms that `word` may stand for. Another digit makes another number, so only letters are forgiven."""
    yield EXACT, index.equal_to(word)
    if len(word) >= 4 or not word.isdigit():
        yield BEGUN, index.starting_with(word)
    if len(word) >= 3 and word.isalpha():
        yield ONE_EDIT if len(word) >= 4 else TWO_EDITS, index.near(word, 1)
    if len(word) >= 5 and not word.isdigit():
        yield INSIDE, index.containing(word)
    if len(word) >= 7 and word.isalpha():
        yield TWO_EDITS, index.near(word, 2)


def _credit(index: WordIndex, readings: list[tuple[int, np.ndarray]]) -> np.ndarray:
    """For each entity, the most that any of the readings earns."""
    found = [(worth, index.in_headings.of(terms)) for worth, terms in readings]
    found += [(round(worth * OUTSIDE_HEADING), index.in_details.of(terms)) for worth, terms in readings]
    credit = np.zeros(index.size, np.uint8)
    for worth, rows in sorted(found, key=lambda each: each[0]):
        credit[rows] = worth
    return credit


def _run_together(index: WordIndex, word: str) -> np.ndarray | int:
    """The credit of entities that have `word` in pieces, as `holidayinn` is `holiday` and `inn`."""
    if len(word) > LONGEST_RUN or word.isdigit():
        return 0
    # For each place in the word: the entities that have every piece up to there, and the least that a piece earned.
    reached: dict[int, np.ndarray] = {0: np.full(index.size, RESPACED, np.uint8)}
    for start in range(len(word)):
        # Folding drops an e after these, even one that began the next word.
        dropped = ("", "e") if word[:start].endswith(("a", "o", "u")) else ("",)
        for end in range(start + 1, len(word) + 1) if start in reached else ():
            terms = np.concatenate([index.equal_to(letter + word[start:end]) for letter in dropped])
            if len(terms) and (credit := np.minimum(reached[start], _credit(index, [(RESPACED, terms)]))).any():
                reached[end] = np.maximum(credit, reached.get(end, 0))
    return reached.get(len(word), 0)


def _misspelt_halves(index: WordIndex, word: str) -> np.ndarray | int:
    """The credit of entities that have `word` in two pieces, one as typed and one nearly so."""
    best: np.ndarray | int = 0
    for cut in range(3, min(len(word), LONGEST_RUN) - 2):
        for right, wrong in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
            if len(wrong) >= 4 and len(terms := index.equal_to(right)) and len(others := index.near(wrong, 1)):
                halves = (_credit(index, [(TWO_EDITS, each)]) for each in (terms, others))
                best = np.maximum(best, np.minimum(*halves))
    return best


def _word_credit(index: WordIndex, word: str) -> np.ndarray:
    credit = np.maximum(_credit(index, list(_readings(index, word))), _run_together(index, word))
    return credit if credit.any() else np.maximum(credit, _misspelt_halves(index, word))


def _credits(index: WordIndex, words: list[str]) -> list[np.ndarray]:
    """For each distinct word, what it earns each entity, alone or joined to its neighbours."""
    credits = {word: _word_credit(index, word) for word in dict.fromkeys(words)}
    for parts in [*pairwise(words), *zip(words, words[1:], words[2:], strict=False)]:
        whole = fold("".join(parts))
        readings = [(RESPACED, index.equal_to(whole))]
        # With a part of one letter, the other part alone would be within one edit.
        if len(parts) == 2 and whole.isalpha() and len(whole) >= 7 and min(map(len, parts)) > 1:
            readings.append((TWO_EDITS, index.near(whole, 1)))
        if any(len(terms) for _, terms in readings):
            joined = _credit(index, readings)
            credits |= {part: np.maximum(credits[part], joined) for part in parts}
    return list(credits.values())


def _likeness(text: str, heading: str) -> float:
    """From 0 to 1. The text as typed has a small say, since it alone tells C# from C++."""
    ours, theirs = fold(text), fold(heading)
    folded = max(fuzz.ratio(ours.replace(" ", ""), theirs.replace(" ", "")), 0.95 * fuzz.token_sort_ratio(ours, theirs))
    return (0.9 * folded + 0.1 * fuzz.ratio(text.casefold(), heading.casefold())) / 100


def _reranked(index: WordIndex, text: str, rows: np.ndarray, scores: np.ndarray) -> np.ndarray:
    likeness, is_chosen = dict.fromkeys(rows.tolist(), 0.0), np.zeros(index.size, bool)
    is_chosen[rows] = True
    chosen = np.flatnonzero(is_chosen[index.heading_rows])
    for place, heading in zip(chosen, index.headings.take(chosen).to_pylist(), strict=True):
        row, worth = int(index.heading_rows[place]), 1 if index.is_label[place] else LISTING_HEADING
        likeness[row] = max(likeness[row], worth * _likeness(text, heading[: 2 * len(text) + LONGEST_RUN]))
    return rows[np.argsort(-(scores + 2 * np.fromiter(likeness.values(), float) ** 2), kind="stable")]


def by_words(snapshot: Snapshot, text: str, allowed: np.ndarray, needs_all: bool) -> np.ndarray:
    """The rowids of `allowed` entities that have all the words, or else half or a rare one, the most relevant first."""
    index, words = word_index(snapshot), terms_of(text)[:MOST_WORDS]
    if not words:
        rows = snapshot.numbers("select rowid from entities where contains(label, ?) order by rowid", [text])
        return rows[allowed[rows]].astype(np.int64)
    credits = _credits(index, words)
    held = sum((credit > 0 for credit in credits), np.zeros(index.size, np.uint8))
    has_rare_word = np.zeros(index.size, bool)
    if not needs_all and not (allowed & (held == len(credits))).any():
        for word, credit in zip(dict.fromkeys(words), credits, strict=True):
            if len(word) >= 5 and np.count_nonzero(credit) <= RARE:
                has_rare_word |= credit >= RESPACED
    fewest = len(credits) if needs_all else (len(credits) + 1) // 2
    rows = np.flatnonzero(allowed & (has_rare_word | (held >= fewest)))
    if not len(rows):
        return rows
    scores = np.zeros(len(rows), np.float32)
    for credit in credits:
        # A rare word counts for more than a common one.
        scores += np.float32(math.log1p(index.size / (int(np.count_nonzero(credit)) or 1))) * credit[rows]
    scores /= scores.max()
    is_listed = (scores >= LEAST_SHARE) | (held[rows] == len(credits)) | has_rare_word[rows]
    rows, scores = rows[is_listed], scores[is_listed]
    # Among thousands of equals, those with a heading about as long as the query go on to be compared.
    is_as_long = np.zeros(index.size, bool)
    is_as_long[index.heading_rows[np.abs(index.heading_lengths - len(text)) <= 1]] = True
    order = np.argsort((-10_000 * scores).astype(np.int16) - is_as_long[rows], kind="stable")
    best, rest = order[:RERANKED], order[RERANKED:]
    return np.concatenate([_reranked(index, text, rows[best], scores[best]), rows[rest]])


def by_description(snapshot: Snapshot, text: str) -> np.ndarray:
    """The entities with a description that holds every word. Descriptions are too long to index, so all are read."""
    words = re.findall(r"\w+", text)[:MOST_WORDS] or [text]
    folded = "translate(lower(strip_accents({})), 'łøđðı', 'loddi')".format
    conditions = " and ".join([f"contains(folded, {folded('?')})"] * len(words))
    texts = f"select entity_row, {folded('description')} as folded from {MEMBERS}"
    return snapshot.numbers(f"select distinct entity_row from ({texts}) where {conditions} order by all", words)
