"""Settles whether `1.234` and `1,234` are thousands or decimals: by the value itself, then by its column and file.

A value is thousands if it names a currency or period, ends in 0, or would be implausibly small, hourly pay and
three-decimal currencies apart. An area that would be implausibly large, such as `85,125` in a file of semicolons, is a
decimal, with a warning. What nothing settles is thousands. The setting `decimal_mark` overrules all this.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from babel.numbers import get_currency_precision

from onelisting.intake.rows import mask, raw_bytes
from onelisting.intake.values.units import MONEY_COLUMNS, SQUARE_METRES, factor_of, stated_in, without_remarks
from onelisting.settings.columns import FLAG, NUMBER
from python_udfs.runtime.seeds import read_seed
from python_udfs.text import each_distinct

_USUAL = {
    row["column_name"]: (float(row["usual_low"]), float(row["usual_high"]))
    for row in read_seed("plausible_values")
    if row["usual_low"]
}
_EITHER_WAY = (
    r"^(?P<before>(?:\D*[^\d.,])?|\D*\pL\.)"
    r"(?P<whole>[1-9]\d{0,2})(?P<mark>[.,])(?P<rest>\d{3})"
    r"(?P<after>[.,]?(?:[^\d.,].*)?)$"
)
_SHOWS_DECIMAL = (
    r"\d[%(mark)s](\d{1,2}|\d{4,})($|[^\d.,])|(\d{4}|\d[%(other)s ']\d{3}|^0)[%(mark)s]\d|\d([%(other)s]\d{3}){2}"
)


@dataclass(frozen=True)
class Marks:
    """What settles `1.234` and `1,234` in one column."""

    decimal: str | None = None
    is_guess: bool = False
    # No value's own form or size overrules it.
    is_certain: bool = False


class _Doubts(NamedTuple):
    """The cells that can be read either way, and what each says for itself."""

    positions: np.ndarray
    marks: np.ndarray
    is_written_as_thousands: np.ndarray
    is_too_small_as_decimal: np.ndarray
    is_too_large_as_thousands: np.ndarray
    is_round: np.ndarray

    @property
    def is_thousands(self) -> np.ndarray:
        return self.is_written_as_thousands | self.is_too_small_as_decimal


def _doubts(cells: pa.Array, column: str) -> _Doubts:
    positions = np.flatnonzero(mask(pc.match_substring_regex(cells, r"\d[.,]\d{3}(\D|$)")))
    parts = pc.extract_regex(cells.take(positions), _EITHER_WAY)
    positions, parts = positions[mask(parts.is_valid())], parts.drop_null()
    before, whole, marks, rest, after = parts.flatten()
    form = pc.binary_join_element_wise(before, marks, after, "\0")
    factors = each_distinct(form, lambda text: _factor(text, column), NUMBER).to_numpy(zero_copy_only=False)
    thousands = pc.binary_join_element_wise(whole, rest, "").cast(NUMBER).to_numpy()
    low, high = _USUAL.get(column, (0, np.inf))
    is_written, is_small = np.zeros(len(parts), bool), thousands * factors / 1000 < low
    if column in MONEY_COLUMNS:
        said = each_distinct(form, _is_form_of_thousands, FLAG)
        # Whoever writes two decimals, or as few as are needed, does not end a third with a zero.
        is_written = mask(pc.coalesce(said, pa.array(thousands % 10 == 0))) & (factors == 1)
        is_small &= mask(said.fill_null(True))
    is_large = thousands * factors > high
    return _Doubts(
        positions, marks.to_numpy(zero_copy_only=False), is_written, is_small, is_large, thousands % 100 == 0
    )


def _factor(form: str, column: str) -> float | None:
    before, *_, after = form.split("\0")
    return factor_of(before.strip(), after.strip(), column)


def _is_form_of_thousands(form: str) -> bool | None:
    """Whether the words around an amount rule out three decimals, or allow for them; None if they do not tell."""
    currency, period = stated_in(form, "currency"), stated_in(form, "period")
    if period == "hour" or (currency and get_currency_precision(currency) > 2):
        return False
    # A bare dollar sign comes with three decimals in pay scales, but not with a decimal comma.
    return True if currency or period or re.search("\\$.*\0,\0|\0[.,]-", form) else None


def ungrouped(cells: pa.Array, column: str, marks: Marks) -> pa.Array:
    """`cells` without the marks that a value's own currency, form or size shows to part thousands."""
    content = raw_bytes(cells)
    if marks.is_certain or (b"." not in content and b"," not in content):
        return cells
    doubts = _doubts(cells, column)
    chosen = np.zeros(len(cells), bool)
    chosen[doubts.positions[doubts.is_thousands]] = True
    joined = pc.replace_substring_regex(cells.filter(chosen), r"(\d)[.,](\d{3})", r"\1\2", max_replacements=1)
    return pc.replace_with_mask(cells, chosen, joined)


def settle_marks(
    cells: pa.Array, column: str, has_typed_numbers: bool, has_semicolons: bool, neighbours: Iterable[pa.Array]
) -> Marks:
    """Find the decimal mark from the values that can be read only one way, or else from their size."""
    content = raw_bytes(cells)
    if b"." not in content and b"," not in content:
        return Marks()
    cells = without_remarks(cells.unique())
    doubts = _doubts(cells, column)
    if not len(doubts.positions):
        return Marks()

    def some(pattern: str) -> bool:
        return bool(mask(pc.match_substring_regex(cells, pattern)).any())

    # A number that a program stored as a number has no unit, comma or trailing zero.
    if has_typed_numbers and not some(r"[^\d.e+-]|\.\d\d0$|\..*\."):
        return Marks(".", is_certain=True)
    is_open, is_large = ~doubts.is_thousands, doubts.is_too_large_as_thousands & ~doubts.is_thousands
    shown = [mark for mark, other in ((".", ","), (",", ".")) if some(_SHOWS_DECIMAL % {"mark": mark, "other": other})]
    if len(shown) == 1:
        [mark] = shown
        if some(rf"^(\d{{4,}}|0)[{mark}]\d\d0$"):
            return Marks(mark, is_certain=True)
        is_overruled = (doubts.marks == mark) & doubts.is_too_small_as_decimal & ~doubts.is_written_as_thousands
        return Marks(mark, is_guess=bool((is_overruled | (is_large & (doubts.marks != mark))).any()))
    if doubts.is_written_as_thousands.all():
        return Marks()
    has_decimal_comma = any(map(_shows_decimal_comma, neighbours))
    likely = "," if has_semicolons or has_decimal_comma else "."
    has_it = doubts.marks == likely
    if column in SQUARE_METRES and not shown and has_it.any() and is_large[has_it].all():
        # Plots of land are as large, but come in round numbers.
        return Marks(None if doubts.is_round[has_it].all() else likely, is_guess=True)
    is_doubtful = (
        (is_open & (has_it | bool(shown))) | is_large | (~doubts.is_written_as_thousands & (doubts.marks == "."))
    )
    return Marks(is_guess=bool(is_doubtful.any()))


def _shows_decimal_comma(cells: pa.Array) -> bool:
    pattern = _SHOWS_DECIMAL % {"mark": ",", "other": "."}
    return b"," in raw_bytes(cells) and bool(mask(pc.match_substring_regex(cells, pattern)).any())
