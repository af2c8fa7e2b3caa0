"""Runs dbt on the shipped project inside this process."""

import json
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner, dbtRunnerResult
from dbt.contracts.graph.manifest import Manifest
from dbt_common.events.base_types import EventMsg

from onelisting.pipeline.handover import handing_over
from onelisting.pipeline.steps import Landed
from onelisting.workspace import Workspace
from onelisting.workspace.terminal import Progress
from python_udfs.runtime.seeds import PROJECT_DIR

# Parsing takes longer than a small build, and its result does not depend on the workspace.
_manifests: dict[tuple[str, ...], Manifest] = {}
# On a full disk dbt's log cannot be written either, and each lost line would print a traceback.
logging.raiseExceptions = False


def _announcer(progress: Progress) -> Callable[[EventMsg], None]:
    def announce(event: EventMsg) -> None:
        if event.info.name == "LogStartLine" and event.data.node_info.resource_type == "model":
            progress(f"[{event.data.index}/{event.data.total}] {event.data.node_info.node_name}")
        elif event.info.name == "LogHookStartLine" and "on-run-end" in event.data.statement:
            progress("Finished the models and tests")

    return announce


def _options(workspace: Workspace, variant: Sequence[str]) -> list[str]:
    return [
        *("--project-dir", str(PROJECT_DIR), "--profiles-dir", str(PROJECT_DIR)),
        *("--target-path", str(workspace.state / "target"), "--log-path", str(workspace.state / "logs")),
        *("--log-level", "none", "--log-level-file", "info", "--no-write-json", "--no-version-check"),
        *variant,
    ]


def invoke(
    workspace: Workspace,
    command: Sequence[str],
    progress: Progress,
    variables: Mapping[str, object] | None = None,
    target: str = "duckdb",
    listeners: Sequence[Callable[[EventMsg], None]] = (),
) -> dbtRunnerResult:
    """Run one dbt command."""
    variant = ("--target", target, "--vars", json.dumps(variables or {}))
    options = _options(workspace, variant)
    if variant not in _manifests:
        progress("Reading the dbt project")
        parsed = dbtRunner().invoke(["parse", *options])
        if not isinstance(parsed.result, Manifest):
            return parsed
        _manifests[variant] = parsed.result
    runner = dbtRunner(manifest=_manifests[variant], callbacks=[_announcer(progress), *listeners])
    return runner.invoke([*command, *options])


@contextmanager
def duckdb_session(workspace: Workspace, landed: Landed | None = None) -> Iterator[None]:
    """Point the plugin at a workspace, and close its database afterwards, which dbt leaves open."""
    with handing_over(workspace, landed):
        try:
            yield
        finally:
            DuckDBConnectionManager.close_all_connections()
