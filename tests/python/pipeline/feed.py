"""Reads the change feed as its consumers would."""

import datetime as dt
import json
import re

from onelisting.settings.columns import DOMAINS
from python_udfs.runtime.seeds import PROJECT_DIR

NOT_FOLLOWED = ("entity_id", "last_seen_at", "exported_at")
BEGINNINGS, ENDINGS = ("created", "split"), ("merged", "removed")


def golden_records(home):
    rows = (row for names in DOMAINS.values() for row in home.records(f"from {names['table']}"))
    return {
        row["entity_id"]: {
            name: str(value) if isinstance(value, dt.datetime) else value
            for name, value in row.items()
            if value is not None and name not in NOT_FOLLOWED
        }
        for row in rows
    }


def _with_plain_times(record):
    """A time's fraction may be written with or without its last zeros."""
    return {name: str(dt.datetime.fromisoformat(v)) if name.endswith("_at") else v for name, v in record.items()}


def replayed(home):
    records = {}
    for row in home.records("from entity_changes order by run_number"):
        old, new = json.loads(row["old_values"]), json.loads(row["new_values"])
        assert (row["entity_id"] not in records) == (row["change"] in BEGINNINGS), row
        before = records.pop(row["entity_id"], {})
        assert sorted(new) == row["changed_fields"] != []
        assert all(old.get(name) == before.get(name) != new[name] for name in new), row
        if row["change"] not in ENDINGS:
            records[row["entity_id"]] = {name: value for name, value in (before | new).items() if value is not None}
    return {entity_id: _with_plain_times(record) for entity_id, record in records.items()}


def as_of(home, run_number):
    """The manual's query, up to the start of the next run in place of the end of a day."""
    [query] = re.findall(r"with past as .*?;", (PROJECT_DIR / "docs" / "tables.md").read_text(), re.DOTALL)
    until = f"(select coalesce(min(started_at), 'infinity') from runs where run_number > {run_number})"
    rows = home.records(query.replace("timestamp '2026-03-04' + interval 1 day", until))
    records = {row["entity_id"]: _with_plain_times(json.loads(row["record"])) for row in rows}
    return records, {listing_id: row["entity_id"] for row in rows for listing_id in row["listing_ids"]}
