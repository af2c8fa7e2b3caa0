"""What has been committed, as tables for the models."""

from typing import Any

import pyarrow as pa

from onelisting.intake.future import refusal_of_export
from onelisting.intake.store import read_manifest
from onelisting.intake.store.hashing import file_key
from onelisting.intake.store.manifest import Delivery, Manifest
from onelisting.intake.store.recoding import encoding_read
from onelisting.intake.store.tables import FILES, FORMER_IDS, READINGS, RENAMES, RESTATEMENTS, ParquetFiles
from onelisting.workspace import Workspace

_ZEROS = dict.fromkeys(
    ("rows_read", "rows_landed", "rows_rejected", "arrival", "reread_at_step", "retracted_at_step"), 0
)


def landed_tables(workspace: Workspace) -> dict[str, pa.Table | ParquetFiles]:
    manifest = read_manifest(workspace.state)
    restatements = [
        each.model_dump() | {"cause": f"restated by {each.by} at {each.at:%Y-%m-%d %H:%M} UTC"}
        for each in manifest.restatements
    ]
    former_ids = [workspace.state / part.path for part in [manifest.former_ids] if part]
    tables: dict[str, pa.Table | ParquetFiles] = {
        "files": _files(manifest),
        "former_ids": ParquetFiles(former_ids, FORMER_IDS),
        "renames": _renames(manifest),
        "restatements": pa.Table.from_pylist(restatements, RESTATEMENTS),
    }
    readings = [delivery.reading.tables for delivery in manifest.deliveries if delivery.reading]
    for name, schema in READINGS.items():
        parts = [own[name] for own in readings if name in own]
        if name == "versions":
            parts = [part for pool in manifest.versions.values() for part in pool]
        tables[name] = ParquetFiles(list(dict.fromkeys(workspace.state / part.path for part in parts)), schema)
    return tables


def _renames(manifest: Manifest) -> pa.Table:
    """Each former name leads to today's in one step."""
    rows: list[dict[str, Any]] = []
    for rename in manifest.renames:
        rows = [row | {"source": rename.source} if row["source"] == rename.former_source else row for row in rows]
        rows.append(rename.model_dump())
    return pa.Table.from_pylist(rows, RENAMES)


def _files(manifest: Manifest) -> pa.Table:
    latest = {delivery.file: delivery.arrival for delivery in manifest.deliveries if not delivery.is_retracted}
    rows = [_landed(each) | {"is_superseded": each.arrival < latest.get(each.file, 0)} for each in manifest.deliveries]
    for name, refused in sorted(manifest.refused.items()):
        own = {
            "domain": refused.domain,
            "source": refused.source,
            "reason": refused.reason,
            "loaded_at": refused.refused_at,
        }
        rows.append(
            _ZEROS
            | own
            | {"file_key": file_key(name, "refused"), "file": name, "status": "refused", "is_superseded": False}
        )
    return pa.Table.from_pylist(rows, FILES)


def _landed(delivery: Delivery) -> dict[str, Any]:
    row = _ZEROS | delivery.model_dump(include=set(FILES.names)) | {"status": "landed"}
    if reading := delivery.reading:
        row |= reading.model_dump(include=set(FILES.names)) | {"warnings": "\n".join(reading.warnings) or None}
    row |= {"retracted_at_step": delivery.retracted_at_step, "encoding": encoding_read(delivery)}
    if delivery.is_retracted:
        last = delivery.retractions[-1]
        row |= {"status": "retracted", "reason": f"retracted by {last.by} at {last.at:%Y-%m-%d %H:%M} UTC"}
    elif reading and reading.is_early:
        # It has landed, under other settings or an earlier release, so what it caused is undone as by a retraction.
        reason = f"{refusal_of_export(reading.exported_at)}, and retract this delivery"
        row |= {"status": "refused", "reason": reason, "retracted_at_step": delivery.reread_at_step}
    return row
