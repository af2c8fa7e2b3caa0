"""Merges small Parquet files, since every query pays for each that it opens, and a snapshot repeats the one before.

Only the manifest in memory changes here. The commit that follows makes all of it count, or none.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import pyarrow as pa

from onelisting.intake.rows import MB
from onelisting.intake.store.manifest import Manifest, Part
from onelisting.workspace.errors import UserError

if TYPE_CHECKING:
    from onelisting.intake.store import Store

_FEWEST_FILES = 4
# A file that takes this much memory is left alone. That bounds what a day rewrites, however long the history.
_FULL_BYTES = 8 * MB
# These hold a few numbers for each delivered row. The more snapshots share a file, the less each costs.
_REPEATING_KINDS = ("landing/rows", "readings/observations")
_FULL_REPEATING_BYTES = 64 * MB
# What a column takes for each row that lacks it.
_NULL_BYTES = 4

# The parts that the manifest names in one file.
File = list[Part]


def compact(store: "Store") -> None:
    manifest = store.manifest
    for pool in (*manifest.payloads.values(), *manifest.versions.values(), *manifest.outcomes.values()):
        # A pool is one table, whose rows are known by their place in it.
        for parts, merged in _merge(store, [[part] for part in pool]):
            first = pool.index(parts[0])
            pool[first : first + len(parts)] = [merged]
    for files in _files_of_deliveries(manifest):
        for parts, merged in _merge(store, files):
            start = 0
            for part in parts:
                part.path, part.start, part.file_rows = merged.path, start, merged.rows
                start += part.rows


def _files_of_deliveries(manifest: Manifest) -> list[list[File]]:
    """For each source and kind. The folder in which a delivery landed is the one that no renaming changes."""
    groups: dict[tuple[str, str], dict[str, File]] = defaultdict(lambda: defaultdict(list))
    for delivery in manifest.deliveries:
        for part in (*delivery.rows, *(delivery.reading.tables.values() if delivery.reading else ())):
            groups[delivery.payload_folder, part.kind][part.path].append(part)
    return [list(files.values()) for files in groups.values()]


def _merge(store: "Store", files: list[File]) -> Iterator[tuple[list[Part], Part]]:
    """Parts, each time with a new file that holds their rows in that order."""
    # An engine reads a file whole, so the rows of a reading that has been replaced cannot stay in it.
    stale = [file for file in files if file[0].file_rows not in (None, sum(part.rows for part in file))]
    for file in stale:
        yield file, _joined(store, file, [store.get(part) for part in file])
    # A damaged file is reported by whatever needs its rows. It must not stop a load that does not.
    with suppress(UserError):
        for run in _runs(store, files) if len(files) >= _FEWEST_FILES else ():
            parts = [part for file in run for part in file]
            tables = [store.get(part) for part in parts]
            columns = {name for table in tables for name in table.column_names}
            if len(columns) * sum(map(len, tables)) * _NULL_BYTES < _FEWEST_FILES * _full_bytes(parts[0]):
                yield parts, _joined(store, parts, tables)


def _runs(store: "Store", files: list[File]) -> Iterator[list[File]]:
    """Stretches of neighbours that are due to become one file. Once they have, there are no more."""
    run: list[File] = []
    total, full = 0, _full_bytes(files[0][0])
    for file in files:
        for part in file:
            part.size = part.size or store.get(part).nbytes
        size = sum(part.size for part in file)
        if size >= full or (total >= full and len(run) >= _FEWEST_FILES):
            yield from [run] * (len(run) >= _FEWEST_FILES)
            run, total = [], 0
        if size < full:
            run.append(file)
            total += size
    yield from [run] * (len(run) >= _FEWEST_FILES)


def _full_bytes(part: Part) -> int:
    return _FULL_REPEATING_BYTES if part.kind in _REPEATING_KINDS else _FULL_BYTES


def _joined(store: "Store", parts: list[Part], tables: list[pa.Table]) -> Part:
    kind = parts[0].kind
    merged = store.put(kind, pa.concat_tables(tables, promote_options="default"), kind in _REPEATING_KINDS)
    merged.size = max(merged.size, sum(part.size for part in parts))
    return merged
