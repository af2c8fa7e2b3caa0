"""Turns the cells that a mapping picks into typed columns, noting those that cannot be read."""

from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onelisting.intake.layouts import word_for
from onelisting.intake.mapping import COLUMN_TYPES, Mapping, Rule
from onelisting.intake.rows import Rows, mask, raw_bytes
from onelisting.intake.store.manifest import SEMICOLONS
from onelisting.intake.values import cells as picking
from onelisting.intake.values.items import matching_items
from onelisting.intake.values.marks import Marks, settle_marks
from onelisting.intake.values.numbers import GROUPED_COLUMNS, read_numbers
from onelisting.intake.values.times import NEVER, UNSETTLED, may_be_year_first, orders_shown, read_ends, read_times
from onelisting.settings import Source
from onelisting.settings.columns import FLAG, LIST, NUMBER, TEXT, TIME, WHOLE
from python_udfs.text import each_distinct, known

_WORD_COLUMNS = {
    "offer_type": "offer_type",
    "price_period": "period",
    "salary_period": "period",
    "currency": "currency",
}
_CODE_COLUMNS = ("id", "company_id", "reference", "postcode", "unit", "phone")
_TYPED_FORMATS = {"json", "jsonl", "parquet", "xlsx"}


@dataclass
class Conventions:
    """What only a whole column can settle. It is found from one file, so other files cannot change it."""

    date_orders: dict[str, str | None] = field(default_factory=dict)
    marks: dict[str, Marks] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def columns_to_settle(mapping: Mapping) -> list[str]:
    return [name for name in mapping.rules if name in GROUPED_COLUMNS or COLUMN_TYPES[name] == TIME]


def _cells_of(rows: Rows, mapping: Mapping, name: str) -> pa.Array:
    # The two ends of a range are written alike.
    alike = ("salary_min", "salary_max") if name.startswith("salary_") else (name,)
    rules = [rule for each in alike for rule in mapping.rules.get(each, [])]
    texts = [picking.text_at(rows, place) for rule in rules for place in rule.places]
    return pa.concat_arrays(texts or [pa.array([], TEXT)])


def settle(rows: Rows, mapping: Mapping, source: Source, formats: list[str], year: int) -> Conventions:
    """`year` is about when the file was taken."""
    settled = Conventions()
    shown = {}
    for name in columns_to_settle(mapping):
        cells = _cells_of(rows, mapping, name)
        if name not in GROUPED_COLUMNS:
            orders = orders_shown(cells)
            if orders and not source.date_order and may_be_year_first(cells, year):
                settled.date_orders[name] = UNSETTLED
                settled.warnings.append(
                    f"{name}: dates such as 26-02-13 were left empty, since the year may come first or last; "
                    "set date_order (ymd or dmy) for this source"
                )
            else:
                shown[name] = orders
            continue
        has_typed_numbers = set(formats) <= _TYPED_FORMATS
        neighbours = (_cells_of(rows, mapping, each) for each in ("latitude", *GROUPED_COLUMNS))
        settled.marks[name] = (
            Marks(source.decimal_mark, is_certain=True)
            if source.decimal_mark
            else settle_marks(cells, name, has_typed_numbers, SEMICOLONS in formats, neighbours)
        )
        if settled.marks[name].is_guess:
            settled.warnings.append(
                f"{name}: values such as 1.234 or 1,234 were read as thousands, or as decimals where only that gives "
                "a likely size; check them, and set decimal_mark for this source"
            )
    in_file = set().union(*shown.values()) - {"either"}
    for name, orders in shown.items():
        evidence = (orders - {"either"} or in_file) if orders else set()
        settled.date_orders[name] = source.date_order or (min(evidence) if len(evidence) == 1 else None)
        if "either" in orders and settled.date_orders[name] not in ("dmy", "mdy") and source.date_order != "ymd":
            settled.warnings.append(
                f"{name}: dates such as 01/02/2026 were left empty, since the file does not settle whether the day "
                "or the month comes first; set date_order (dmy or mdy) for this source"
            )
    if "longitude" in mapping.rules and _lies_past_a_pole(_cells_of(rows, mapping, "latitude")):
        settled.warnings.append(
            "latitude: values past 90 were exchanged with their longitude; "
            "if the other rows are exchanged too, set columns for this source"
        )
    return settled


def _lies_past_a_pole(latitudes: pa.Array) -> bool:
    large = latitudes.filter(pc.match_substring_regex(latitudes, r"^\D*(9\d|1\d\d)(\D|$)"))
    return bool(mask(pc.greater(pc.abs(read_numbers(large, "longitude", Marks(), False)), 90)).any())


class Values:
    """Our columns for one batch of rows."""

    def __init__(self, rows: Rows, mapping: Mapping, conventions: Conventions, source: Source) -> None:
        self._rows, self._mapping, self._conventions, self._source = rows, mapping, conventions, source
        self.unreadable: dict[str, np.ndarray] = {}

    def column(self, name: str) -> pa.Array:
        kind, count = COLUMN_TYPES[name], len(self._rows)
        choices = []
        for rule in self._mapping.rules.get(name, []):
            rows = self._rows
            if rule.cleaning == "matching_items":
                rows, rule = matching_items(rows, rule), replace(rule, conditions=(), cleaning="")
            values, is_unreadable = self._by_rule(rows, name, rule)
            if rule.conditions and (values.null_count < count or is_unreadable.any()):
                holds = picking.applies(self._rows, rule)
                values, is_unreadable = pc.if_else(holds, values, pa.scalar(None, kind)), is_unreadable & holds
            elif (
                values.null_count
                and not rule.conditions
                and self._mapping.chosen_by[name] != "layout"
                and not rule.places[0].path
            ):
                is_unreadable |= picking.holds_object(self._rows, rule.places[0])
            choices.append(values)
            self.unreadable[name] = self.unreadable.get(name, False) | is_unreadable
            if not values.null_count:
                break
        if not choices:
            return pa.nulls(count, kind)
        values = picking.first_known(choices)
        self.unreadable[name] &= mask(values.is_null())
        return values

    def text(self, name: str) -> pa.Array:
        """The cells behind one of our columns, before they are typed."""
        rules = self._mapping.rules.get(name, [])
        texts = [picking.text_at(self._rows, place, name) for rule in rules for place in rule.places]
        return picking.first_known(texts) if texts else pa.nulls(len(self._rows), TEXT)

    def _by_rule(self, rows: Rows, name: str, rule: Rule) -> tuple[pa.Array, np.ndarray]:
        kind = COLUMN_TYPES[name]
        separator = "\n\n" if name == "description" else ", "
        if rule.cleaning == "spaced":
            separator, rule = " ", replace(rule, cleaning="")
        if kind == LIST:
            return picking.joined_lists(
                [picking.list_at(rows, place, name, rule.cleaning) for place in rule.places]
            ), np.zeros(len(rows), bool)
        texts = [picking.text_at(rows, place, name, rule.cleaning) for place in rule.places]
        if kind in (NUMBER, WHOLE) and texts and separator != " ":
            values = self._typed(name, texts[0])
            for place, text in zip(rule.places[1:], texts[1:], strict=True):
                values = pc.add(values, pc.multiply(self._typed(name, text), place.factor).fill_null(0))
            return values.cast(kind), _says_something(texts[0], values)
        cells = picking.joined_texts(texts, separator) if texts else pa.repeat(rule.constant, len(rows))
        values = self._typed(name, cells)
        is_unreadable = _says_something(cells, values)
        if name == "currency" and is_unreadable.any():
            # `$` is readable; it just does not say which dollar.
            is_unreadable &= ~mask(pc.equal(cells, "$"))
        return values.cast(kind), is_unreadable

    def _typed(self, name: str, cells: pa.Array) -> pa.Array:
        kind = COLUMN_TYPES[name]
        if cells.null_count == len(cells):
            return pa.nulls(len(cells), NUMBER if kind == WHOLE else kind)
        if kind in (NUMBER, WHOLE):
            return read_numbers(cells, name, self._conventions.marks.get(name, Marks()), kind == WHOLE)
        if kind == TIME:
            zone = None if name == "day" else self._source.timezone
            read = read_ends if name == "expires_at" else read_times
            return read(cells, self._conventions.date_orders.get(name), zone)
        if kind == FLAG:
            return each_distinct(cells, _flag, FLAG)
        if name in _WORD_COLUMNS:
            return each_distinct(cells, lambda text: word_value(_WORD_COLUMNS[name], text), TEXT)
        return _as_code(cells) if name in _CODE_COLUMNS else cells


def _flag(text: str) -> bool | None:
    return {"true": True, "false": False}.get(word_for("flag", text.removesuffix(".0")) or "")


def word_value(kind: str, text: str) -> str | None:
    if kind == "currency":
        is_code = len(text) == 3 and text.isascii() and text.isalpha() and known(text)
        return word_for(kind, text.replace("$", "dollar")) or (text.upper() if is_code else None)
    if value := word_for(kind, text):
        return value
    # As in `per-year-salary` or `Apartment for rent`. `2 weeks` and `bi-weekly` are not a week.
    tokens = "".join(each if each.isalnum() else " " for each in text).split()
    found = {word_for(kind, token) for token in tokens} - {None}
    is_multiple = any(token.isdigit() and token != "1" for token in tokens)
    return (found.pop() or None) if len(found) == 1 and not is_multiple else None


def _as_code(cells: pa.Array) -> pa.Array:
    """Undo what spreadsheets and data frames do to a code: `123.0` and `="0123"`."""
    content = raw_bytes(cells)
    if b".0" in content:
        cells = pc.replace_substring_regex(cells, r"^(\d+)\.0$", r"\1")
    if b'="' in content:
        cells = pc.replace_substring_regex(cells, r'^="([^"]+)"$', r"\1")
    return cells


def _says_something(cells: pa.Array, values: pa.Array) -> np.ndarray:
    """Where a cell gave no value though it was neither empty nor filler, such as `N/A`."""
    if values.null_count == cells.null_count:
        return np.zeros(len(cells), bool)
    lost = mask(cells.is_valid()) & mask(values.is_null())
    if values.type == TIME:
        lost &= ~mask(pc.match_substring_regex(cells, NEVER))
    nothing = pa.repeat(False, len(cells))
    return mask(picking.where(lost, cells, lambda text: bool(known(text)) and not word_for("no_value", text), nothing))
