"""Works out what a landed file means under the present settings. It reads landing, never the inbox."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

from onelisting.intake.future import horizon
from onelisting.intake.mapping import COUNT_COLUMNS, HIRING, HIRING_TYPES, Recognised, map_columns
from onelisting.intake.private import private_warnings
from onelisting.intake.recognition.evidence import evidence_of
from onelisting.intake.rejects import Rejects
from onelisting.intake.rows import Rows, mask, one_ahead, take
from onelisting.intake.store import Store
from onelisting.intake.store.hashing import file_digest, row_keys, signature
from onelisting.intake.store.landing import LandedRows
from onelisting.intake.store.manifest import Delivery, Keying, Reading
from onelisting.intake.store.recoding import encoding_warnings
from onelisting.intake.store.tables import HIRING_COUNTS, OBSERVATIONS
from onelisting.intake.values import Values, columns_to_settle, settle
from onelisting.intake.values.path_times import time_in_path
from onelisting.intake.versions import Plan, read_versions
from onelisting.settings import Source
from onelisting.settings.columns import SIGHTING_COLUMNS, TEXT, TIME
from python_udfs import text
from python_udfs.runtime import seeds
from python_udfs.text import columns, urls

_MANY_ROWS = 10_000
_READING_SETTINGS = {
    "columns", "country", "currency", "timezone", "date_order", "decimal_mark", "ids_per_board", "keyed_by",
}  # fmt: skip
KEYED_BY_CONTENT = "rows are keyed by content, as there is no ID or URL column, so an edited row is a new listing"


@cache
def _release() -> str:
    """Changes with the code and seeds that read rows, so that an upgrade reads them again."""
    paths = [*Path(__file__).parent.rglob("*.py"), *(Path(str(module.__file__)) for module in (text, columns, urls))]
    paths += [
        *seeds.SEEDS_DIR.glob("layouts/*.csv"),
        *seeds.SEEDS_DIR.rglob("common_*.csv"),
        *seeds.SEEDS_DIR.rglob("*url*.csv"),
        seeds.seed_path("plausible_values"),
        seeds.seed_path("property_vocabulary"),
    ]
    return signature(sorted(map(file_digest, paths)))


def settings_signature(source: Source) -> str:
    return signature(_release(), source.model_dump(include=_READING_SETTINGS), source.encoding)


@dataclass(frozen=True)
class Lessons:
    """What all of a source's files have shown about how to read each."""

    recognised: Recognised
    keying: Keying


def gather_evidence(store: Store, delivery: Delivery, source: Source) -> None:
    if delivery.evidence_settings != settings_signature(source):
        delivery.evidence = evidence_of(LandedRows(store, delivery), delivery, source)
        delivery.evidence_settings = settings_signature(source)


def reading_signature(delivery: Delivery, source: Source, lessons: Lessons) -> str:
    """All that a file's reading depends on, besides its rows."""
    rules = map_columns(delivery.header, delivery.domain, source, lessons.recognised).rules
    recoded_from = (delivery.recoding and delivery.recoding.landed_as) or None
    return signature(settings_signature(source), delivery.folder, lessons.keying.model_dump(), rules, recoded_from)


@dataclass
class _Findings:
    rejected: Rejects
    # For each column, the numbers of the rows in which it could not be read.
    unreadable: dict[str, np.ndarray] = field(default_factory=dict)


def plan_reading(landed: LandedRows, delivery: Delivery, source: Source, lessons: Lessons) -> tuple[Plan, Rows]:
    """The plan for a file, with the few columns of all its rows that it took to make it."""
    mapping = map_columns(delivery.header, delivery.domain, source, lessons.recognised)
    needed = list(mapping.rules) if delivery.domain == HIRING else [*columns_to_settle(mapping), "latitude"]
    rows = landed.column_cells(mapping.delivered(needed))
    taken_at, _ = _exported_at(delivery, source, pa.array([], TIME))
    conventions = settle(rows, mapping, source, delivery.formats, taken_at.year)
    return Plan(delivery.domain, delivery.source, source, mapping, conventions, lessons.keying), rows


def _sightings(values: Values) -> dict[str, pa.Array]:
    """A time in the future is unreadable, unless every row's export lies there, which then is the file's."""
    sightings = {}
    for name in (*SIGHTING_COLUMNS, "first_seen_at"):
        times = values.column(name)
        is_future = mask(pc.greater(times, pa.scalar(horizon(), TIME)))
        if is_future.any() and (name != "exported_at" or is_future.sum() + times.null_count < len(times)):
            values.unreadable[name] = values.unreadable[name] | is_future
            times = pc.if_else(is_future, pa.scalar(None, TIME), times)
        sightings[name] = times
    return sightings


def read_delivery(store: Store, delivery: Delivery, source: Source, lessons: Lessons) -> tuple[Reading, Rejects]:
    """The reading of one file, and the rows that it rejects."""
    landed = LandedRows(store, delivery)
    plan, rows = plan_reading(landed, delivery, source, lessons)
    values = plan.values(rows)
    sightings = _sightings(values)
    findings = _Findings(Rejects(landed))
    plan_name = signature(
        reading_signature(delivery, source, lessons),
        delivery.payload_folder,
        plan.mapping.others,
        plan.conventions.marks,
        plan.conventions.date_orders,
    )
    if delivery.domain == HIRING:
        name, schema = "hiring_counts", HIRING_COUNTS
        kept, columns = _read_counts(landed, values, findings)
    else:
        name, schema = "observations", OBSERVATIONS
        kept, keys = _read_listings(store, landed, plan, plan_name, findings)
        columns = {"version_key": pa.array(keys)} | sightings
    findings.unreadable |= {column: landed.numbers[where] for column, where in values.unreadable.items()}
    exported_at, time_warnings = _exported_at(delivery, source, take(sightings["exported_at"], kept))
    columns["exported_at"] = sightings["exported_at"].fill_null(pa.scalar(exported_at, TIME))
    columns |= {"file_key": pa.repeat(delivery.file_key, len(landed)), "row_number": pa.array(landed.numbers)}
    rejected = findings.rejected
    tables = {name: take(pa.table({each: columns[each] for each in schema.names}).cast(schema), kept)}
    # A new file that is mostly rejects will be refused, so their text, however much there is, is never gathered.
    if delivery.arrival or not rejected.are_most_of(delivery.rows_read):
        tables["rejected_rows"] = rejected.table(delivery.file_key)
    reasons = {reason: xxhash.xxh3_64_hexdigest(numbers.tobytes()) for reason, numbers in rejected.by_reason().items()}
    reading = Reading(
        settings=reading_signature(delivery, source, lessons),
        plan=plan_name,
        result=signature(exported_at, _digest(tables[name]), reasons),
        is_early=exported_at > horizon(),
        exported_at=exported_at,
        rows_landed=len(tables[name]),
        rows_rejected=len(rejected),
        warnings=[
            *time_warnings,
            *delivery.warnings,
            *encoding_warnings(delivery, source.encoding),
            *private_warnings(delivery.header, source.columns),
            *_plan_warnings(plan, len(landed)),
            *_unreadable_warnings(landed, plan, findings, kept),
        ],
        tables={kind: store.put(f"readings/{kind}", table) for kind, table in tables.items() if len(table)},
    )
    return reading, rejected


def _read_listings(
    store: Store, landed: LandedRows, plan: Plan, plan_name: str, findings: _Findings
) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the rows that land, and every row's version key. Stores the versions that are new."""
    folder = f"{plan.domain}/{plan.source_name}"
    columns = sorted(plan.mapping.rules)
    keys, faults = np.zeros(len(landed), np.int64), np.zeros(len(landed), np.int64)
    is_read = np.zeros(len(landed), bool)
    # A payload that was read before under the same plan has the same outcome, unless cells outside it count too.
    is_repeatable = landed.daily.keys() <= set(plan.mapping.volatile)
    outcomes = store.manifest.outcomes.setdefault(plan_name, [])
    if is_repeatable and outcomes and len(landed):
        earlier = pa.concat_tables(store.get(part) for part in outcomes)
        places = np.full(landed.payload_count, -1)
        places[earlier["payload"].to_numpy()] = np.arange(len(earlier))
        found = places[landed.payloads]
        is_read = found >= 0
        keys, faults = earlier["version_key"].to_numpy()[found], earlier["faults"].to_numpy()[found]
    unread = np.flatnonzero(~is_read)
    versions = store.manifest.versions.setdefault(folder, [])
    batches = landed.batches(unread)
    for positions, rows in one_ahead(batches) if len(unread) > _MANY_ROWS else batches:
        table, reasons, unreadable = read_versions(rows, plan)
        sound = findings.rejected.add(rows.numbers, reasons)
        keys[positions] = table["version_key"].to_numpy()
        faults[positions] = sum(where.astype(np.int64) << columns.index(name) for name, where in unreadable.items())
        is_read[positions[sound]] = True
        _, new = store.index(versions, folder, "version_key").add(keys[positions[sound]])
        if len(new):
            versions.append(store.put("readings/versions", take(table, sound[new])))
    fresh = unread[is_read[unread]]
    if is_repeatable and len(fresh):
        table = pa.table({"payload": landed.payloads[fresh], "version_key": keys[fresh], "faults": faults[fresh]})
        outcomes.append(store.put("readings/outcomes", table))
    if faults.any():
        findings.unreadable = {name: landed.numbers[faults >> bit & 1 == 1] for bit, name in enumerate(columns)}
    return np.flatnonzero(is_read), keys


def _read_counts(landed: LandedRows, values: Values, findings: _Findings) -> tuple[np.ndarray, dict[str, pa.Array]]:
    columns = {name: values.column(name) for name in HIRING_TYPES}
    # A day is a label: `2026-03-02T00:00+01:00` is the 2nd, though in UTC it starts on the 1st.
    written = pc.strptime(pc.utf8_slice_codeunits(values.text("day"), 0, 10), "%Y-%m-%d", "us", error_is_null=True)
    columns["day"] = pc.if_else(columns["day"].is_valid(), pc.coalesce(written, columns["day"]), columns["day"])
    columns["day"] = pc.floor_temporal(columns["day"], unit="day").cast(pa.date32())
    reasons = pa.nulls(len(landed), TEXT)
    has_no_count = np.logical_and.reduce([mask(columns[name].is_null()) for name in COUNT_COLUMNS])
    reasons = pc.if_else(has_no_count, "it has no readable count", reasons)
    reasons = pc.if_else(columns["day"].is_null(), "it has no readable day", reasons)
    reasons = pc.if_else(columns["company_id"].is_null(), "it has no company_id", reasons)
    return findings.rejected.add(landed.numbers, reasons), columns


def _exported_at(delivery: Delivery, source: Source, own: pa.Array) -> tuple[dt.datetime, list[str]]:
    below_source = delivery.file.removeprefix(f"{delivery.folder}/")
    stated = pc.max(own).as_py() or delivery.stated_exported_at
    if found := stated or time_in_path(below_source, source.date_order, source.timezone):
        return found, []
    hint = "put a date such as 2026-03-02 in its name"
    if time_in_path(below_source, "dmy", None):
        hint = "set date_order (dmy or mdy) for this source to read the date in its name"
    modified_at = delivery.modified_at if delivery.modified_at <= horizon() else delivery.loaded_at
    return modified_at, [f"exported_at was taken from the file's modification time; {hint}"]


def _plan_warnings(plan: Plan, row_count: int) -> list[str]:
    if not row_count:
        return []
    warnings = [
        f"the settings read {ours} from '{theirs}', which the file lacks"
        for ours, theirs in plan.mapping.not_found.items()
    ]
    if plan.domain != HIRING and plan.is_keyed_by_content:
        warnings.append(KEYED_BY_CONTENT)
    layouts = (row for row in seeds.read_seed("layouts") if row["layout"] == plan.mapping.layout)
    if (layout := next(layouts, None)) and (layout["domain"] == "jobs") != (plan.domain == "jobs"):
        warnings.append(f"it has the layout of {layout['publisher']}, which is not one for {plan.domain}")
    return warnings + plan.conventions.warnings


def _unreadable_warnings(landed: LandedRows, plan: Plan, findings: _Findings, kept: np.ndarray) -> list[str]:
    warnings = []
    for name, numbers in sorted(findings.unreadable.items()):
        if len(numbers) and len(numbers := np.intersect1d(numbers, landed.numbers[kept])):
            _, first = next(
                landed.batches(np.flatnonzero(landed.numbers == numbers[0]), plan.mapping.delivered([name]))
            )
            example = next(cell for cells in first.cells.values() if (cell := cells[0].as_py()))
            example = (plan.values(first).text(name)[0].as_py() or example)[:60]
            count = "1 value" if len(numbers) == 1 else f"{len(numbers):,} values"
            warnings.append(f"{name}: {count} could not be read, such as {example!r} in row {numbers[0]}")
    return warnings


def _digest(table: pa.Table) -> str:
    digest = xxhash.xxh3_64()
    for column in table.columns:
        values = row_keys({"": column.combine_chunks()}, len(column)) if column.type == TEXT else column.to_numpy()
        digest.update(values.tobytes())
    return digest.hexdigest()
