"""The dbt-duckdb plugin: registers the UDFs, and takes the steps that the project's hooks ask for."""

import json
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.events.logging import AdapterLogger
from dbt_common.exceptions import DbtRuntimeError

from onelisting.pipeline.database import own_schema
from onelisting.pipeline.duckdb_database import (
    DuckDBDatabase,
    as_claimant,
    ledger_tables,
    ledger_that_built,
    limit_memory,
)
from onelisting.pipeline.feeds import Feed, land_relation
from onelisting.pipeline.handover import current_handover
from onelisting.pipeline.history import check_history
from onelisting.pipeline.steps import Invocation, Steps
from onelisting.settings import Settings
from onelisting.warehouse import identifier, refuse_if_locked
from onelisting.workspace import Workspace, ownership
from onelisting.workspace.errors import UserError
from python_udfs.runtime.duckdb_functions import register
from python_udfs.runtime.workers import stop_workers

_log = AdapterLogger("onelisting")


def _tell(message: str) -> None:
    # Given arguments, the logger would read the message as a format.
    _log.info("{}", message)


def _require_free_database(creds: DuckDBCredentials, config: dict[str, Any]) -> None:
    """dbt would show a locked file as a traceback. With `retries` it waits instead."""
    if Path(creds.path).is_file() and not creds.retries:
        try:
            duckdb.connect(creds.path, config=config).close()
        except duckdb.Error as error:
            refuse_if_locked(Path(creds.path), error)


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        if unknown := plugin_config.keys() - {"home", "database_in_workspace"}:
            raise DbtRuntimeError(f"onelisting.plugin has no setting '{min(unknown)}'. It takes `home`.")
        handover = current_handover()
        self._home = (
            handover.workspace.home if handover else plugin_config.get("home") or os.environ.get("ONELISTING_HOME")
        )
        self._landed = handover.landed if handover else None
        self._held = handover.held if handover else ExitStack()
        self._owns_database = plugin_config.get("database_in_workspace", False)
        self._steps: Steps | None = None
        # In a package, the workspace is held from the first hook to the last.
        self._during_command = self._held.enter_context(ExitStack())

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        try:
            if self._owns_database:
                self._place_database(creds, config)
            _require_free_database(creds, config)
        except (UserError, OSError) as error:
            raise DbtRuntimeError(str(error)) from None

    def _place_database(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        workspace = Workspace.at(self._home)
        if creds.database != workspace.build_database.stem:
            raise UserError(
                "With database_in_workspace, `path` must be build.duckdb. To keep two targets apart, give each "
                "a `home` of its own in the plugin's config."
            )
        # Held while the database is open, so that a second run is told so and cannot change landing under this one.
        self._held.enter_context(workspace.lock())
        ownership.require_own_database(workspace)
        check_history(workspace)
        creds.path = str(workspace.build_database)
        if limit := os.environ.get("ONELISTING_MEMORY_LIMIT"):
            config["memory_limit"] = limit

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        self._connection = conn
        self._held.callback(conn.close)
        self._held.callback(stop_workers)
        register(conn)
        conn.create_function("ol_step", self._step, null_handling="special", side_effects=True)  # type: ignore[call-overload]

    def _cursor(self) -> duckdb.DuckDBPyConnection:
        """Of the latest connection: with `keep_open: false`, dbt opens several during one command."""
        return self._connection.cursor()

    def _step(self, step: str, argument: str) -> str:
        """Take one step for a hook. An expected failure comes back as a `problem`, which dbt then shows plainly."""
        try:
            given = json.loads(argument)
            if step == "start":
                self._invocation = Invocation(**given)
                self._steps = self._open(self._invocation)
            assert self._steps, "The start hook comes first."
            answer = self._steps.take(step, given)
            if step == "land" and self._owns_database and not os.environ.get("ONELISTING_MEMORY_LIMIT"):
                with self._cursor() as cursor:
                    limit_memory(cursor, f"{identifier(own_schema(self._invocation.schema, 'inputs'))}.versions")
        except (UserError, OSError, duckdb.Error) as error:
            if step == "start":
                self._during_command.close()
            return json.dumps({"problem": str(error)})
        finally:
            if step == "finish":
                self._during_command.close()
        return json.dumps({"answer": answer})

    def _open(self, invocation: Invocation) -> Steps:
        workspace, workspace_id = self._own_workspace(invocation) if self._owns_database else self._claim(invocation)

        def land_feed(settings: Settings, feed: Feed, relation: str) -> None:
            with self._cursor() as cursor:
                land_relation(cursor, workspace, settings, feed, relation)

        steps = Steps(invocation, DuckDBDatabase(self._cursor, workspace), workspace, _tell, self._landed, land_feed)
        steps.belong_to(workspace_id)
        return steps

    def _own_workspace(self, invocation: Invocation) -> tuple[Workspace, str]:
        workspace, ledgers = Workspace.at(self._home), {schema for schema, _ in ledger_tables(self._connection)}
        if ledgers and own_schema(invocation.schema, "ledger").lower() not in ledgers:
            raise UserError(
                f"The workspace {workspace.home} belongs to a target with another schema than {invocation.schema}. "
                "Give this target a `home` of its own in the plugin's config."
            )
        return workspace, ""

    def _claim(self, invocation: Invocation) -> tuple[Workspace, str]:
        models = [node["location"] for node in invocation.nodes if node["kind"] == "model"]
        if other := ledger_that_built(self._connection, models, invocation.schema):
            raise UserError(
                f"This target would build in the same tables as the one whose ledger is {other}, and mix their rows. "
                "Give it another database, or have your generate_schema_name give it another schema for onelisting."
            )
        claimant = as_claimant(self._connection, invocation.schema)
        workspace = Workspace.at(self._home) if self._home else ownership.default_workspace(claimant, invocation.target)
        self._during_command.enter_context(workspace.lock())
        workspace_id = ownership.claim(workspace, claimant, invocation.adopts_workspace)
        _tell(f"The workspace is {workspace.home}")
        if claimant.has_commits and claimant.workspace_id not in ("", workspace_id):
            _log.warning("This database was built from another workspace, whose history is not in this one.")
        return workspace, workspace_id
