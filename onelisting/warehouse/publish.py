"""Copies the audited tables into a new file, and puts it in place of the analysts' warehouse in one step."""

import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from onelisting.warehouse import identifier, literal
from onelisting.workspace import Workspace
from onelisting.workspace.files import replace_durably

# DuckDB 2's own format does not open in the 1.x clients that many BI tools embed.
STORAGE_VERSION = "v1.0.0"
# Compressing adverts would halve their size, and take longer than all else in their tables.
_STORAGE = dict.fromkeys(("description", "new_values"), "using compression uncompressed")


def _draft(workspace: Workspace) -> Path:
    """It has a private folder, since DuckDB makes the file and its log as readable as the umask allows."""
    return workspace.home / ".warehouse.draft" / "draft"


def discard_draft(workspace: Workspace) -> None:
    shutil.rmtree(_draft(workspace).parent, ignore_errors=True)
    # A killed run of format version 1 left a file by that name.
    _draft(workspace).parent.unlink(missing_ok=True)


def _copy(connection: duckdb.DuckDBPyConnection, table: dict[str, Any]) -> None:
    copy = f"ol_draft.main.{identifier(table['name'])}"
    columns = {identifier(name): description for name, description in table["columns"].items()}
    query = f"select {', '.join(columns)} from {table['relation']}"
    with connection.cursor() as cursor:
        definitions = (
            f"{identifier(name)} {kind} {_STORAGE.get(name, '')}"
            for name, kind, *_ in cursor.execute(f"describe {query}").fetchall()
        )
        cursor.execute(
            f"begin; create table {copy} ({', '.join(definitions)}); insert into {copy} {query};"
            f"comment on table {copy} is {literal(table['description'])};"
            + "".join(f"comment on column {copy}.{name} is {literal(text)};" for name, text in columns.items())
            + "commit"
        )


def _patch(connection: duckdb.DuckDBPyConnection, table: dict[str, Any]) -> None:
    copy, patch = f"ol_draft.main.{identifier(table['name'])}", table["patch"]
    keys = list(map(identifier, patch["columns"]))
    is_dirty = " or ".join(f"{key} in (select dirty.{patch['key']} from {patch['dirty_set']} as dirty)" for key in keys)
    statements = [f"delete from {copy} where {is_dirty}"]
    if moving := list(map(identifier, patch.get("sightings", ()))):
        statements.append(
            f"update {copy} as kept set {', '.join(f'{name} = fresh.{name}' for name in moving)} "
            f"from {table['relation']} as fresh where kept.{keys[0]} = fresh.{keys[0]} "
            f"and ({' or '.join(f'kept.{name} is distinct from fresh.{name}' for name in moving)})"
        )
    columns = ", ".join(map(identifier, table["columns"]))
    statements.append(f"insert into {copy} select {columns} from {table['relation']} where {is_dirty}")
    with connection.cursor() as cursor:
        cursor.execute(f"begin; {'; '.join(statements)}; commit")


def _is_narrow(connection: duckdb.DuckDBPyConnection, patch: dict[str, Any] | None) -> bool:
    """A row of nulls in a dirty set stands for everything."""
    return patch is not None and not connection.execute(f"from {patch['dirty_set']} where #1 is null").fetchall()


@contextmanager
def _without_vacuum(connection: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """A checkpoint would merge each thread's last rows by writing them again, and leave their first place empty."""
    [(tasks,)] = connection.execute("select current_setting('max_vacuum_tasks')").fetchall()
    connection.execute("set max_vacuum_tasks = 0")
    try:
        yield
    finally:
        connection.execute(f"set max_vacuum_tasks = {tasks}")


def stage(
    connection: duckdb.DuckDBPyConnection, workspace: Workspace, tables: list[dict[str, Any]], may_patch: bool = False
) -> bool:
    """Write each table, with its columns in the documented order and their descriptions, to the draft.

    Returns whether the draft began as a copy of the warehouse, in which only the dirty rows were replaced.
    """
    patched = [table for table in tables if may_patch and _is_narrow(connection, table["patch"])]
    whole = [table for table in tables if table not in patched]
    discard_draft(workspace)
    _draft(workspace).parent.mkdir(mode=0o700)
    try:
        if patched:
            shutil.copyfile(workspace.warehouse, _draft(workspace))
        connection.execute(f"attach {literal(_draft(workspace))} as ol_draft (storage_version '{STORAGE_VERSION}')")
        with _without_vacuum(connection):
            if patched:
                # Their space is free to be used again only after a checkpoint.
                drops = (f"drop table ol_draft.main.{identifier(table['name'])};" for table in whole)
                connection.execute(f"begin; {''.join(drops)} commit; checkpoint ol_draft")
            # The hook that calls this holds one of DuckDB's threads, so one table at a time could leave a core idle.
            with ThreadPoolExecutor(2) as pool:
                jobs = [pool.submit(_patch if each in patched else _copy, connection, each) for each in patched + whole]
                for job in jobs:
                    job.result()
            # Detaching checkpoints too, but would not tell of a full disk.
            connection.execute("checkpoint ol_draft")
            connection.execute("detach ol_draft")
    except (duckdb.Error, OSError):
        discard_draft(workspace)
        raise
    return bool(patched)


def release(workspace: Workspace) -> None:
    # A log left by an analyst who wrote to the old file must not be replayed onto the new one.
    Path(f"{workspace.warehouse}.wal").unlink(missing_ok=True)
    replace_durably(_draft(workspace), workspace.warehouse)
    discard_draft(workspace)
