"""One push: find the changes, stage them, and apply them to every table in one transaction."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import sqlalchemy as sql
from dlt.common.exceptions import DltException
from filelock import FileLock, Timeout

from onelisting.fetch.engines import engine_for, url_of, words_of
from onelisting.fetch.secrets import Secrets
from onelisting.push.changes import Changes, columns_of, find_changes
from onelisting.push.destination import Destination
from onelisting.push.staging import stage
from onelisting.settings import load_settings
from onelisting.settings.push import Push
from onelisting.settings.sections import require_known
from onelisting.warehouse import literal, querying
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError

_MEMORY_LIMIT = "1GB"


def push(workspace: Workspace, take_over: bool = False) -> list[Changes]:
    """The warehouse is opened once, so a run that publishes meanwhile is neither held up nor seen."""
    settings = load_settings(workspace).push
    if settings is None:
        raise UserError(f"{workspace.settings_file} has no 'push' block. Give it a 'destination' and 'tables'.")
    with querying(workspace) as warehouse, _scratch(workspace) as folder:
        warehouse.execute(
            f"set temp_directory = {literal(folder / 'spill')}; set memory_limit = '{_MEMORY_LIMIT}';"
            "set threads = 2; set preserve_insertion_order = false; set enable_progress_bar = false"
        )
        tables, runs = _chosen_tables(warehouse, settings), _published_runs(warehouse)
        with _reaching(settings) as engine, engine.begin() as connection:
            destination = Destination(connection, settings.dataset)
            destination.lock()
            for table in tables:
                if destination.pushed_run(table) not in (None, *runs) and not take_over:
                    raise UserError(
                        f"{settings.dataset}.{table} was pushed from a run that this warehouse lacks: by another "
                        "workspace, or before this one was restored. Set another push.dataset, or replace its rows "
                        "with `onelisting push --take-over`."
                    )
            changes = [
                find_changes(warehouse, table, destination.hashes(table, columns_of(warehouse, table)), folder)
                for table in tables
            ]
            warehouse.close()
            with engine.begin() as other:
                destination.drop_staging(other)
            if to_send := [each for each in changes if each.new or each.gone]:
                stage(engine, destination.staging, to_send, folder)
            for each in changes:
                destination.apply(each, runs[-1])
            destination.drop_staging(connection)
    return changes


def _chosen_tables(warehouse: duckdb.DuckDBPyConnection, settings: Push) -> list[str]:
    tables = list(dict.fromkeys(name.lower() for name in settings.tables))
    try:
        require_known(tables, [name for (name,) in warehouse.sql("show tables").fetchall()], "table")
    except ValueError as error:
        raise UserError(f"push.tables: {error}") from None
    return tables


def _published_runs(warehouse: duckdb.DuckDBPyConnection) -> list[str]:
    query = "select run_id from runs where status = 'published' order by run_number"
    return [run_id for (run_id,) in warehouse.execute(query).fetchall()]


@contextmanager
def _scratch(workspace: Workspace) -> Iterator[Path]:
    """An empty, private folder. Nothing is kept from one push to the next."""
    workspace.open_state()
    folder = workspace.push_folder / "scratch"
    try:
        held = FileLock(workspace.push_folder / "lock").acquire(timeout=0)
    except Timeout:
        raise UserError(f"Another push is using {workspace.home}. Try again when it has finished.") from None
    with held:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(mode=0o700)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _reaching(settings: Push) -> Iterator[sql.Engine]:
    """The destination, any failure of which is a message without the password."""
    secrets = Secrets(settings.destination, only_in_messages=True)
    if not (url := url_of(settings.destination, secrets)):
        raise UserError("push.destination is not an address such as postgresql://user:${PASSWORD}@host/name.")
    try:
        with engine_for(url, settings.timeout) as engine:
            yield engine
    except (sql.exc.SQLAlchemyError, DltException, OSError, ImportError, TypeError) as error:
        cause: BaseException = error
        while isinstance(cause, DltException) and (inner := cause.__cause__ or cause.__context__):
            cause = inner
        raise UserError(secrets.hidden(f"The push failed: {words_of(cause)}")) from None
