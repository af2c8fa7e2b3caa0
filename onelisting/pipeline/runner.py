"""The whole job: intake, models, tests and publishing."""

import dataclasses
import time
from typing import Protocol

from onelisting.pipeline.history import check_history
from onelisting.pipeline.inputs import Inputs, fingerprint, gather_inputs, landed_domains, run_settings
from onelisting.pipeline.report import RunReport, findings
from onelisting.pipeline.steps import Landed
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.ownership import require_own_database
from onelisting.workspace.terminal import Progress


class Engine(Protocol):
    """Where the models run. `salt` and `destination` are those of its `Database`."""

    @property
    def salt(self) -> str: ...

    @property
    def destination(self) -> str | None: ...

    def has_published(self, workspace: Workspace) -> bool:
        """Whether the latest load is published. Raises UserError if a run would lose what is."""

    def invoke(
        self, workspace: Workspace, landed: Landed, command: list[str], variables: dict[str, object], progress: Progress
    ) -> BaseException | None:
        """Run one dbt command, and return what stopped it, if anything did."""


class DuckDB:
    salt, destination = "", None

    def has_published(self, workspace: Workspace) -> bool:
        return check_history(workspace)

    def invoke(
        self, workspace: Workspace, landed: Landed, command: list[str], variables: dict[str, object], progress: Progress
    ) -> BaseException | None:
        progress("Starting dbt")
        from onelisting.pipeline.dbt_process import duckdb_session, invoke

        with duckdb_session(workspace, landed):
            return invoke(workspace, command, progress, variables).exception


def _silent(message: str) -> None:
    pass


def run(
    workspace: Workspace,
    progress: Progress = _silent,
    *,
    force: bool = False,
    full_refresh: bool = False,
    engine: Engine | None = None,
) -> RunReport:
    """Load what is new and publish it if every test passes. With nothing new, dbt starts only if `force`d."""
    engine = engine or DuckDB()
    with workspace.lock():
        require_own_database(workspace)
        last, started = RunReport.last(workspace), time.monotonic()
        try:
            settings = run_settings(workspace)
        except UserError as error:
            return _failed(workspace, engine, "intake", str(error))
        # A state that is refused must stay as it is, so nothing lands before this.
        is_published = engine.has_published(workspace)
        try:
            inputs = gather_inputs(workspace, settings, progress)
        except UserError as error:
            return _failed(workspace, engine, "intake", str(error))
        is_current = last and last.status == "published" and last.inputs_fingerprint == fingerprint(inputs, engine.salt)
        if last and is_current and is_published and not (force or full_refresh):
            return dataclasses.replace(last, status="unchanged")
        # Until this run reports, the last report no longer describes the state.
        workspace.last_run_file.unlink(missing_ok=True)
        command = ["build", *["--full-refresh"] * full_refresh]
        variables: dict[str, object] = {"onelisting_landed_domains": sorted(landed_domains(inputs))}
        stop = engine.invoke(workspace, Landed(inputs, time.monotonic() - started), command, variables, progress)
        if isinstance(stop, KeyboardInterrupt):
            raise stop
        return RunReport.last(workspace) or _failed(workspace, engine, "dbt", _cause(stop))


def build_part(workspace: Workspace, inputs: Inputs, models: list[str], progress: Progress) -> None:
    """Build these models and all that they read, in a workspace that is never published. The caller holds the lock."""
    workspace.last_run_file.unlink(missing_ok=True)
    command = ["build", "--exclude-resource-type", "test", "--select", *(f"+{model}" for model in models)]
    variables: dict[str, object] = {"onelisting_landed_domains": sorted(landed_domains(inputs))}
    if stop := DuckDB().invoke(workspace, Landed(inputs, 0), command, variables, progress):
        raise stop if isinstance(stop, KeyboardInterrupt) else UserError(_cause(stop))
    if report := RunReport.last(workspace):
        raise UserError("\n".join(findings(report)))


def _cause(error: BaseException | None) -> str:
    """The words of a dbt error, without the list of macros that it passed through."""
    message = getattr(error, "msg", None) or str(error or "") or "The run stopped early. See state/logs/dbt.log."
    return message.strip()


def _failed(workspace: Workspace, engine: Engine, step: str, message: str) -> RunReport:
    report = RunReport(status="failed", failures=[{"name": step, "message": message}], destination=engine.destination)
    report.save(workspace)
    return report
