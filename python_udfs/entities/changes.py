"""What has changed in a golden record."""

import json
from typing import Any, NamedTuple

import pyarrow as pa

from python_udfs.runtime.registry import row_udf

_HISTORY = pa.list_(pa.struct({"run_number": pa.int64(), "new_values": pa.string()}))


class Changes(NamedTuple):
    changed_fields: str
    old_values: str
    new_values: str
    # Null unless it has changed.
    is_open: bool | None


def _written(record: dict[str, Any], fields: list[str]) -> str:
    return json.dumps({name: record.get(name) for name in fields}, ensure_ascii=False, separators=(",", ":"))


@row_udf([_HISTORY, pa.string()], pa.struct(dict.fromkeys(Changes._fields, pa.string()) | {"is_open": pa.bool_()}))
def record_changes(history: list[dict[str, Any]], record: str | None) -> Changes:
    """How `record` differs from what its history adds up to. With no record, every field becomes null."""
    old: dict[str, Any] = {}
    for entry in sorted(history, key=lambda entry: entry["run_number"]):
        old |= json.loads(entry["new_values"])
    new = json.loads(record or "{}")
    fields = sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
    is_open = new.get("is_open") if "is_open" in fields else None
    return Changes(" ".join(fields), _written(old, fields), _written(new, fields), is_open)
