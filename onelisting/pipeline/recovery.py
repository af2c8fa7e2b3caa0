"""Makes a new build database from what can be read of the ledger, and from what the warehouse has published.

The warehouse gives the entity IDs, redirects, members, events, changes, daily counts and runs that the ledger lacks. If
the state has runs of its own, the warehouse's are numbered after them.
"""

import datetime as dt
from contextlib import suppress
from pathlib import Path

import duckdb
import pyarrow as pa

from onelisting.intake.former_ids import remember_former_ids
from onelisting.intake.store import Store
from onelisting.pipeline.database import own_schema
from onelisting.pipeline.duckdb_database import DuckDBDatabase, ledger_tables
from onelisting.pipeline.history import published_run
from onelisting.pipeline.ledger import Ledger
from onelisting.pipeline.relanding import land_again, rename_again
from onelisting.warehouse import Unreadable, identifier, reading_build
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.files import copy_access, replacing
from onelisting.workspace.terminal import Progress


def recover(workspace: Workspace, progress: Progress) -> list[str]:
    """Returns what to tell the user. The caller holds the lock.

    The file is always made anew, since damage can lie in any block of it and show only when that is read.
    """
    schema, tables = _old_ledger(workspace)
    with replacing(workspace.build_database) as draft:
        with duckdb.connect(draft) as connection, published_run(connection, workspace) as run_id:
            if not (run_id or tables):
                raise UserError(
                    f"Neither {workspace.build_database} nor {workspace.warehouse} has entity IDs that can be read. "
                    "Restore one from a backup, or move both away to start with new IDs."
                )
            connection.execute(f"create schema {schema}; use {schema}")
            for name, rows in tables.items():
                connection.from_arrow(rows).create(name)
            Ledger(DuckDBDatabase(connection.cursor, workspace), schema, "", {}).create()
            notes = ["The ledger lacks nothing that the warehouse shows."]
            if run_id and not connection.execute("from commits where run_id = ?", [run_id]).fetchall():
                notes = _take_published(connection, workspace, tables, progress)
            # Closing checkpoints too, but would not tell of a full disk.
            connection.execute("checkpoint")
        workspace.last_run_file.unlink(missing_ok=True)
        return [*_set_aside(workspace.build_database, draft), *notes]


def _old_ledger(workspace: Workspace) -> tuple[str, dict[str, pa.Table]]:
    """Its schema and its tables: all of them or none, since a part would say that runs are there which are not."""
    schema, tables = identifier(own_schema("main", "ledger")), {}
    if workspace.build_database.exists():
        with suppress(Unreadable), reading_build(workspace) as build:
            found = ledger_tables(build, "build")
            schema = next((identifier(own) for own, _ in found), schema)
            tables = {name: build.sql(f"from {schema}.{identifier(name)}").to_arrow_table() for _, name in found}
    return schema, tables


def _take_published(
    connection: duckdb.DuckDBPyConnection, workspace: Workspace, tables: dict[str, pa.Table], progress: Progress
) -> list[str]:
    # A backup that was made during a run holds some of that run's rows.
    for name in (name for name, rows in tables.items() if "run_id" in rows.column_names):
        lost = "select run_id from warehouse.runs anti join commits using (run_id)"
        connection.execute(f"delete from {identifier(name)} where run_id in ({lost})")
    loads = connection.sql("from warehouse.loads where status <> 'refused' order by loaded_at").to_arrow_table()
    [(number, started_at)] = connection.execute(
        "select max(run_number), max_by(started_at, run_number) from warehouse.runs where status = 'published'"
    ).fetchall()
    # A warehouse of format version 1 has neither these nor corrections.
    shown = {name for (name,) in connection.execute("show tables from warehouse.main").fetchall()}
    has_redirects = "listing_redirects" in shown
    redirects = dict(connection.execute("from warehouse.listing_redirects").fetchall()) if has_redirects else {}
    renamed = rename_again(workspace, redirects, set(loads["source"].to_pylist()))
    known_files, notes = land_again(workspace, loads.to_pylist(), started_at, progress)
    connection.register("known_files", known_files)
    connection.execute(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
    if has_redirects:
        with Store(workspace.state) as store:
            remember_former_ids(store, redirects)
            store.commit()
        connection.execute("""
            insert into corrections by name
            select lost_runs.run_id, shown.* exclude (status, run_number)
            from warehouse.hiring_corrections as shown inner join lost_runs on shown.run_number = lost_runs.shown_number
        """)
    if "entity_changes" in shown:
        connection.execute(Path(__file__).with_name("recovery_of_feed.sql").read_text(encoding="utf-8"))
    return [f"Took the entity IDs, daily counts and history up to run {number} from the warehouse.", *renamed, *notes]


def _set_aside(path: Path, successor: Path) -> list[str]:
    aside = path.with_name(f"build-before-{dt.datetime.now(dt.UTC):%Y%m%dT%H%M%S%f}.duckdb")
    # Its log must not be replayed onto the new file.
    with suppress(FileNotFoundError):
        Path(f"{path}.wal").rename(f"{aside}.wal")
    if not path.exists():
        return []
    copy_access(path, successor)
    path.rename(aside)
    return [f"The old database is now {aside}. No run reads it."]
