"""An inverted index of the words in every entity's headings and short fields, held in memory."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from onelisting.review.snapshot import Snapshot, remembered
from python_udfs.text import fold
from python_udfs.text.labels import FACTS, label_from_facts
from python_udfs.text.prose import UNSPACED

# Each listing with its entity's rowid, by which every search knows an entity.
MEMBERS = """(
    select entities.rowid::integer as entity_row, listings.rowid as listing_row, listings.*
    from listings inner join entity_members using (listing_id) inner join entities using (entity_id)
)"""


class Postings(NamedTuple):
    """The entities that hold term `t` are `rows[starts[t] : starts[t + 1]]`."""

    starts: np.ndarray
    rows: np.ndarray

    def of(self, terms: np.ndarray) -> np.ndarray:
        starts = self.starts[terms]
        sizes = self.starts[terms + 1] - starts
        return self.rows[np.repeat(starts - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())]


def terms_of(text: str) -> list[str]:
    """Words as matching folds them. In a script without spaces, each character is one."""
    folded = fold(text)
    return (folded if folded.isascii() else UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", folded)).split()


class WordIndex:
    def __init__(self, size: int, headings: pa.Table, details: pa.Table) -> None:
        """Both tables have an `entity_row` below `size`, and a `text`. An entity's own heading `is_label`."""
        self.size = size
        self.headings = headings["text"].combine_chunks()
        self.heading_rows = headings["entity_row"].to_numpy()
        self.is_label = headings["is_label"].to_numpy()
        self.heading_lengths = pc.utf8_length(self.headings).to_numpy()

        texts = pa.concat_tables([headings.drop_columns("is_label"), details])
        tokens = pc.utf8_split_whitespace(texts["text"].cast(pa.large_string()).combine_chunks())
        # Only the distinct tokens pass through Python.
        distinct = pc.dictionary_encode(tokens.flatten())
        folded = pa.array(map(terms_of, distinct.dictionary.to_pylist()), pa.list_(pa.string()))
        self.vocabulary = pc.unique(folded.flatten()).sort()
        numbered = pa.ListArray.from_arrays(folded.offsets, pc.index_in(folded.flatten(), self.vocabulary))
        found = numbered.take(distinct.indices)
        origins = pc.list_parent_indices(tokens).take(pc.list_parent_indices(found)).to_numpy()
        pairs = found.flatten().to_numpy().astype(np.int64) << 32 | texts["entity_row"].to_numpy()[origins]
        self.in_headings, self.in_details = map(self._postings, np.split(pairs, [origins.searchsorted(len(headings))]))

        self.terms: list[str] = self.vocabulary.to_pylist()
        spelled = np.flatnonzero(pc.utf8_is_alpha(self.vocabulary).to_numpy(zero_copy_only=False))
        lengths = pc.utf8_length(self.vocabulary).to_numpy()[spelled]
        self.by_length = {
            length: (chosen := spelled[lengths == length], self.vocabulary.take(chosen).to_pylist())
            for length in np.unique(lengths).tolist()
        }

    def _postings(self, pairs: np.ndarray) -> Postings:
        pairs.sort()
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        return Postings(pairs.searchsorted(np.arange(len(self.vocabulary) + 1) << 32), pairs.astype(np.int32))

    def equal_to(self, word: str) -> np.ndarray:
        return np.arange(bisect_left(self.terms, word), bisect_left(self.terms, word + " "))

    def starting_with(self, word: str) -> np.ndarray:
        return np.arange(bisect_left(self.terms, word), bisect_left(self.terms, word + "\U0010ffff"))

    def containing(self, word: str) -> np.ndarray:
        return pc.indices_nonzero(pc.match_substring(self.vocabulary, word)).to_numpy().astype(np.int64)

    def near(self, word: str, most_edits: int) -> np.ndarray:
        """The terms within so many wrong, missing, added or swapped letters."""
        found = [np.arange(0)]
        for length in self.by_length.keys() & range(len(word) - most_edits, len(word) + most_edits + 1):
            terms, texts = self.by_length[length]
            found.append(terms[cdist([word], texts, scorer=OSA.distance, score_cutoff=most_edits)[0] <= most_edits])
        return np.concatenate(found)


@remembered
def entity_slots(snapshot: Snapshot) -> int:
    """The length of an array that has a place for the rowid of each entity."""
    return snapshot.tuples("select coalesce(max(rowid) + 1, 0) from entities")[0][0]


@remembered
def word_index(snapshot: Snapshot) -> WordIndex:
    named = snapshot.arrow(f"""
        select entity_row, text, bool_or(is_label) as is_label
        from (
            select rowid::integer as entity_row, label as text, true as is_label from entities
            union all
            select entity_row, coalesce(name, title), false from {MEMBERS}
        )
        where text is not null
        group by all
    """)
    unnamed = snapshot.arrow(
        f"select distinct entity_row, {', '.join(FACTS)} from {MEMBERS} where coalesce(name, title) is null"
    )
    labels = [label or "" for label in map(label_from_facts, *(unnamed[fact].to_pylist() for fact in FACTS))]
    details = snapshot.arrow(f"""
        select rowid::integer as entity_row, place as text from entities where place is not null
        union all
        select entity_row, concat_ws(
            ' ', case when name is not null then title end,
            company, advertiser, address, unit, postcode, city, location, reference
        ) from {MEMBERS}
    """)
    made = pa.table([unnamed["entity_row"], labels, np.zeros(len(labels), bool)], schema=named.schema)
    return WordIndex(entity_slots(snapshot), pa.concat_tables([named, made]), details)
