"""The ledger is what outlives a build: entity IDs, their changes, daily counts and the history of runs.

It is append-only and no model owns it, so --full-refresh leaves it alone. A row counts only once its run has a row in
`commits`, which makes a run permanent in one step on any engine.
"""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from onelisting.pipeline.database import Database

# Each table's columns after run_id.
_COLUMNS = {
    "members": "listing_id string, entity_id string",
    "lives": "listing_id string, began_at timestamp",
    "entities": "entity_id string, domain string, current_entity_id string, born_in_run bigint",
    "events": "domain string, event string, entity_id string, other_entity_id string, cause string",
    "changes": "domain string, entity_id string, change string, other_entity_id string, changed_fields string, "
    "old_values string, new_values string, record_key string",
    "moves": "listing_id string, entity_id string",
    "hiring_days": "source string, day date, is_closed boolean, bookmark bigint",
    "hiring_counts": "source string, company_id string, day date, "
    "open_postings bigint, new_postings bigint, closed_postings bigint",
    "corrections": "source string, company_id string, day date, cause string, "
    "written_open bigint, written_new bigint, written_closed bigint, "
    "open_postings bigint, new_postings bigint, closed_postings bigint",
    "metrics": "domain string, metric string, bucket string, value double",
    "runs": "started_at timestamp, status string, seconds double, failed_tests string, warned_tests string",
    "commits": "run_number bigint, started_at timestamp, bookmark bigint",
}
# The model whose rows a run appends to each.
_MODELS = {
    "members": "member_changes",
    "lives": "life_changes",
    "entities": "id_changes",
    "events": "new_events",
    "changes": "new_changes",
    "moves": "new_moves",
    "hiring_days": "hiring_days_due",
    "hiring_counts": "hiring_counts_due",
    "corrections": "corrections_due",
    "metrics": "new_metrics",
}
# Those that hold IDs and counts. The figures of a run may be worked out again without another commit.
PERMANENT_MODELS = [model for name, model in _MODELS.items() if name != "metrics"]


class Ledger:
    def __init__(self, database: Database, schema: str, run_id: str, relations: Mapping[str, str]) -> None:
        self._database, self._schema, self._run_id, self._relations = database, schema, run_id, relations

    def create(self) -> None:
        self._database.query(f"create schema if not exists {self._schema}")
        for name, columns in _COLUMNS.items():
            self._database.query(f"create table if not exists {self._schema}.{name} (run_id string, {columns})")

    def holds_this_run(self) -> bool:
        """Whether the run that the models were built for has been committed."""
        this_run = f"select run_number from {self._relations['this_run']}"
        return bool(self._database.query(f"select 1 from {self._schema}.commits where run_number >= ({this_run})"))

    def this_run_number(self) -> int:
        return int(self._database.query(f"select run_number from {self._relations['this_run']}")[0]["run_number"])

    def append_entries(self) -> None:
        for name, model in _MODELS.items():
            if model in self._relations:
                self._append(name, model)

    def commit(self) -> None:
        self._append("commits", "this_run")

    def record_timings(self, seconds: Mapping[str, float]) -> None:
        figures = [{"domain": "all", "metric": "stage_seconds", "bucket": s, "value": v} for s, v in seconds.items()]
        self._write("metrics", figures)

    def record_run(self, **run: Any) -> None:
        self._write("runs", [run])

    def _append(self, name: str, model: str) -> None:
        columns = ", ".join(_names(name))
        self._database.query(
            f"insert into {self._schema}.{name} select '{self._run_id}', {columns} from {self._relations[model]}"
        )

    def _write(self, name: str, rows: list[dict[str, Any]]) -> None:
        ordered = [{"run_id": self._run_id} | {column: row[column] for column in _names(name)} for row in rows]
        self._database.write(f"{self._schema}.{name}", pa.Table.from_pylist(ordered))


def _names(table: str) -> list[str]:
    return [column.split()[0] for column in _COLUMNS[table].split(", ")]
