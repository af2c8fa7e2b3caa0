"""Makes a listing's key and typed content from a delivered row."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onelisting.intake.layouts import word_for
from onelisting.intake.mapping import Mapping
from onelisting.intake.rows import NO_TEXT, Rows, lengths, mask, raw_bytes
from onelisting.intake.store.hashing import keys_of, row_keys
from onelisting.intake.store.manifest import Keying
from onelisting.intake.store.tables import VERSIONS
from onelisting.intake.values import Conventions, Values
from onelisting.intake.values import cells as picking
from onelisting.intake.values.marks import Marks
from onelisting.intake.values.numbers import read_numbers
from onelisting.intake.values.units import MONEY_COLUMNS, stated_beside
from onelisting.settings import Source
from onelisting.settings.columns import CONTENT_COLUMNS, FLAG, TEXT
from python_udfs.text import each_distinct
from python_udfs.text.columns import name_key
from python_udfs.text.urls import listing_key

_ROUNDED = r"^\d(?:[.,]\d+)?[eE]\+\d+$"


@dataclass(frozen=True)
class Plan:
    """Everything, besides the row itself, on which its reading depends."""

    domain: str
    source_name: str
    source: Source
    mapping: Mapping
    conventions: Conventions
    keying: Keying

    @property
    def is_keyed_by_content(self) -> bool:
        return not {"id", "url", "canonical_url"} & self.mapping.rules.keys()

    def values(self, rows: Rows) -> Values:
        return Values(rows, self.mapping, self.conventions, self.source)


def read_versions(rows: Rows, plan: Plan) -> tuple[pa.Table, pa.Array, dict[str, np.ndarray]]:
    """A version for each row, the reason to reject it or null, and where each column could not be read."""
    count, values = len(rows), plan.values(rows)
    content = {name: values.column(name) for name in CONTENT_COLUMNS if name in plan.mapping.rules}
    _add_stated(content, values)
    _mend_position(content, values)
    others = {name: picking.trimmed(rows.cells[name]) for name in plan.mapping.others if name in rows.cells}
    content["other_columns"] = picking.as_json_objects(others, count)
    description = content.pop("description", pa.nulls(count, TEXT))
    content["description_key"] = pa.array(keys_of(description), mask=mask(description.is_null()))
    own_id, reasons = _own_ids(rows, plan, values, content)
    currency = plan.source.currency and (word_for("currency", plan.source.currency) or plan.source.currency.upper())
    for name, default in (("country", plan.source.country), ("currency", currency)):
        if default:
            content[name] = content.get(name, pa.nulls(count, TEXT)).fill_null(default)
    content["domain"] = pa.repeat(plan.domain, count)
    content["listing_id"] = pc.binary_join_element_wise(plan.source_name, own_id, ":")
    content |= {
        "version_key": pa.array(row_keys(content, count)),
        "source": pa.repeat(plan.source_name, count),
        "source_listing_id": own_id,
        "description": description,
        "description_length": pc.utf8_length(description),
    }
    absent = {kind: pa.nulls(count, kind) for kind in set(VERSIONS.types)}
    table = pa.Table.from_arrays([content.get(each.name, absent[each.type]) for each in VERSIONS], schema=VERSIONS)
    return table, reasons, values.unreadable


def _add_stated(content: dict[str, pa.Array], values: Values) -> None:
    """Fill the currency and the period from what is written beside an amount."""
    for amount in MONEY_COLUMNS:
        if amount in content:
            cells = values.text(amount)
            period = "price_period" if amount == "price" else "salary_period"
            for name, kind in (("currency", "currency"), (period, "period")):
                stated = stated_beside(cells, kind)
                if stated.null_count < len(stated):
                    content[name] = pc.coalesce(content[name], stated) if name in content else stated


def _mend_position(content: dict[str, pa.Array], values: Values) -> None:
    """No latitude is past 90, so such a row has its two columns exchanged."""
    if {"latitude", "longitude"} <= content.keys() and values.unreadable["latitude"].any():
        north = read_numbers(values.text("longitude"), "latitude", Marks(), False)
        east = read_numbers(values.text("latitude"), "longitude", Marks(), False)
        is_exchanged = values.unreadable["latitude"] & mask(north.is_valid()) & mask(east.is_valid())
        for name, mended in (("latitude", north), ("longitude", east)):
            content[name] = pc.if_else(is_exchanged, mended, content[name])
            values.unreadable[name] = values.unreadable[name] & ~is_exchanged


def _content_ids(content: dict[str, pa.Array], count: int) -> pa.Array:
    return pa.array(map("row-{:016x}".format, row_keys(content, count).view(np.uint64).tolist()), TEXT, size=count)


def _own_ids(rows: Rows, plan: Plan, values: Values, content: dict[str, pa.Array]) -> tuple[pa.Array, pa.Array]:
    count = len(rows)
    reasons = pa.nulls(count, TEXT)
    if plan.is_keyed_by_content:
        ids = _content_ids(content, count)
    else:
        ids = values.column("id")
        is_filler, is_total = (_is_word(ids, kind) for kind in ("no_id", "total"))
        if is_filler.any() or is_total.any():
            ids = pc.if_else(is_filler | is_total, NO_TEXT, ids)
            reasons = pc.if_else(is_total, "it is a row of totals", reasons)
        if b"+" in raw_bytes(ids):
            is_rounded = mask(pc.match_substring_regex(ids, _ROUNDED))
            ids = pc.if_else(is_rounded, NO_TEXT, ids)
            reason = "its ID was rounded by a spreadsheet, as in 1.23457E+17; export that column as text"
            reasons = pc.if_else(is_rounded, reason, reasons)
        if plan.source.ids_per_board or plan.keying.by_board:
            boards = pc.utf8_lower(content.get("board", pa.nulls(count, TEXT)))
            ids = pc.binary_join_element_wise(
                boards.fill_null(pa.scalar(plan.keying.unnamed_board, TEXT)), ids, "/"
            ).fill_null(ids)
        key_in_url = partial(listing_key, detail=plan.keying.url_detail)
        for name in ("url", "canonical_url"):
            if name in content and ids.null_count:
                ids = picking.where(mask(ids.is_null()), content[name], key_in_url, ids)
        if plan.source.keyed_by != "id":
            is_kept = ids.is_valid() if plan.source.keyed_by == "id_or_row" else pa.repeat(False, count)
            own = pc.if_else(reasons.is_null(), _content_ids(content | {"id": ids}, count), ids)
            ids = pc.if_else(is_kept, ids, own)
        reasons = pc.if_else(ids.is_null(), reasons.fill_null("it has neither an ID nor a URL"), NO_TEXT)
    return ids, pc.if_else(repeats_header(rows), "it repeats the header", reasons)


def _is_word(cells: pa.Array, kind: str) -> np.ndarray:
    has_no_digit = mask(pc.invert(pc.match_substring_regex(cells, "[0-9]")))
    return mask(picking.where(has_no_digit, cells, lambda text: bool(word_for(kind, text)), pa.nulls(len(cells), FLAG)))


def repeats_header(rows: Rows) -> np.ndarray:
    """Files that were joined end to end hold their header more than once."""
    candidates = np.arange(len(rows) if len(rows.cells) > 1 else 0)
    for name, cells in rows.cells.items():
        if len(candidates):
            candidates = candidates[np.abs(lengths(cells)[candidates] - len(name.encode())) <= len("\ufeff".encode())]
    for name, cells in rows.cells.items():
        if len(candidates):
            is_name = each_distinct(cells.take(candidates), _is_spelling_of(name), FLAG)
            candidates = candidates[mask(is_name)]
    repeats = np.zeros(len(rows), bool)
    repeats[candidates] = True
    return repeats


def _is_spelling_of(name: str) -> Callable[[str], bool]:
    return lambda text: name_key(text) == name_key(name)
