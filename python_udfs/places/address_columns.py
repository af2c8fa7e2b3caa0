"""Reads a whole column of addresses as `addresses.parse_address` reads one.

Python sees only each distinct word and each distinct shape; Arrow puts the rows together.
"""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from python_udfs.places import country_code
from python_udfs.places.address_tokens import NEEDS_TIDYING, chunk_tokens, tidied
from python_udfs.places.addresses import Address, layout, read_unit, split_unit
from python_udfs.runtime.registry import udf
from python_udfs.text import each_distinct, known

TEXT = pa.string()


def joined_by_row(texts: pa.Array, rows: np.ndarray, size: int, separator: str) -> pa.Array:
    """One text for each of `size` rows. `rows` says whose each text is, and never falls."""
    offsets = np.zeros(size + 1, np.int32)
    np.cumsum(np.bincount(rows, minlength=size), out=offsets[1:])
    return pc.binary_join(pa.ListArray.from_arrays(offsets, texts), separator)


def sorted_by_row(texts: pa.Array, rows: np.ndarray, size: int, separator: str) -> pa.Array:
    """As `joined_by_row`, with each row's texts in alphabetical order."""
    encoded = texts.dictionary_encode()
    ranks = pc.rank(encoded.dictionary).to_numpy().astype(np.int64)[encoded.indices.to_numpy()]
    return joined_by_row(texts.take(np.argsort(rows << 32 | ranks, kind="stable")), rows, size, separator)


def _letters(texts: pa.Array) -> np.ndarray:
    return np.frombuffer("".join(texts.to_pylist()).encode(), np.uint8)


def _without_empty(texts: pa.Array) -> pa.Array:
    return pc.if_else(pc.equal(texts, ""), None, texts)


@lru_cache(maxsize=1 << 16)
def _roles(shape: str) -> str:
    """For each token, the number of the `Address` field that it belongs to, or a dash."""
    roles = ["-"] * len(shape)
    for field, positions in enumerate(layout(shape)):
        for at in positions:
            roles[at] = str(field)
    return "".join(roles)


class AddressColumn:
    """The tokens of all rows, end to end."""

    def __init__(self, addresses: pa.Array) -> None:
        texts = addresses.fill_null("")
        # Filler such as "N/A" is short or has no digit, so most rows need no look-up.
        is_odd = pc.or_(
            pc.match_substring_regex(texts, NEEDS_TIDYING), pc.match_substring_regex(texts, r"^\D+$|^.{1,3}$")
        )
        is_odd = pc.or_(is_odd, pc.greater(pc.binary_length(texts), 200))
        mended = [tidied(text) if known(text) else "" for text in texts.filter(is_odd).to_pylist()]
        chunks = pc.utf8_split_whitespace(pc.ascii_lower(pc.replace_with_mask(texts, is_odd, pa.array(mended, TEXT))))
        encoded = chunks.flatten().dictionary_encode()
        read = list(map(chunk_tokens, encoded.dictionary.to_pylist()))
        kinds = pa.array([kinds for kinds, _ in read], TEXT).take(encoded.indices)
        shapes = pc.binary_join(pa.ListArray.from_arrays(chunks.offsets, kinds), "")
        self.values = pa.array([values for _, values in read], pa.list_(TEXT)).take(encoded.indices).flatten()
        self.rows = np.repeat(np.arange(len(texts)), pc.binary_length(shapes).to_numpy())
        self.size = len(texts)
        self.kinds = _letters(pc.replace_substring(pc.replace_substring(shapes, "c", "n"), "v", "w"))
        self.roles = _letters(each_distinct(shapes, _roles, TEXT))
        self.is_written = pc.binary_length(self.values).to_numpy() > 0

    def _joined(self, positions: np.ndarray, separator: str) -> pa.Array:
        return joined_by_row(self.values.take(positions), self.rows[positions], self.size, separator)

    def _in_role(self, field: str) -> np.ndarray:
        return np.flatnonzero((self.roles == ord(str(Address._fields.index(field)))) & self.is_written)

    def sorted_tokens(self, kinds: str) -> pa.Array:
        """Each row's tokens of these kinds, in alphabetical order."""
        positions = np.flatnonzero(np.isin(self.kinds, list(kinds.encode())) & self.is_written)
        return _without_empty(sorted_by_row(self.values.take(positions), self.rows[positions], self.size, " "))

    def parts(self, units: pa.Array, countries: pa.Array) -> list[pa.Array]:
        """The fields of `Address`. `countries` may be names or codes."""
        at = {field: self._in_role(field) for field in Address._fields}
        street, postcode = self._joined(at["street"], " "), self._joined(at["postcode"], "")
        number, unit = (pc.utf8_ltrim(self._joined(at[field], ""), "0") for field in ("number", "unit"))

        last = {field: np.full(self.size, -1) for field in ("number", "street")}
        for field, positions in last.items():
            positions[self.rows[at[field]]] = at[field]
        may_hold_unit = pc.and_(
            pa.array(last["street"] >= 0),
            pc.and_(pc.match_substring_regex(number, "[-/]"), pc.equal(unit, "")),
        )
        columns = (number, countries, pa.array(last["number"] < last["street"]))
        rows = zip(*(column.filter(may_hold_unit).to_pylist() for column in columns), strict=True)
        split = [split_unit(pair, country_code(country), is_first) for pair, country, is_first in rows]
        number, unit = (
            pc.replace_with_mask(column, may_hold_unit, pa.array([parts[side] for parts in split], TEXT))
            for side, column in enumerate((number, unit))
        )
        unit = pc.coalesce(each_distinct(units, read_unit, TEXT), unit)
        return [_without_empty(column) for column in (street, number, unit, postcode)]


@udf([TEXT] * 3, pa.struct(dict.fromkeys(Address._fields, TEXT)))
def parse_address(addresses: pa.Array, units: pa.Array, countries: pa.Array) -> pa.Array:
    return pa.StructArray.from_arrays(AddressColumn(addresses).parts(units, countries), names=Address._fields)
