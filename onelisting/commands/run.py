"""`onelisting run`."""

import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import click

from onelisting.commands._options import chosen, is_on_spark, remember, with_workspace
from onelisting.spark.target import SparkTarget
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.extras import require_extra
from onelisting.workspace.interrupts import ending_on_interrupt
from onelisting.workspace.ownership import owner_of
from onelisting.workspace.terminal import shown_progress

SPARK_OPTIONS = {
    "master": ("URL", "The Spark master, such as spark://host:7077. Default: ONELISTING_SPARK_MASTER, else local[*]."),
    "remote": ("URL", "A Spark Connect server, as sc://host:port. Default: ONELISTING_SPARK_REMOTE."),
    "schema": ("NAME", "The Spark schema of the published tables. Default: ONELISTING_SPARK_SCHEMA, else main."),
}


def spark_options(function: Callable[..., Any]) -> Callable[..., Any]:
    for name, (metavar, words) in reversed(SPARK_OPTIONS.items()):
        function = click.option(f"--{name}", metavar=metavar, callback=remember, expose_value=False, help=words)(
            function
        )
    return function


def spark_target() -> SparkTarget | None:
    """Where to run, if on Spark. Commands without the options, such as `retract`, go by the environment."""
    given = {name: value for name in SPARK_OPTIONS if (value := chosen(name))}
    if not is_on_spark():
        if given:
            raise UserError(f"--{next(iter(given))} needs --engine spark.")
        return None
    names = ["schema"] if given.keys() & {"master", "remote"} else list(SPARK_OPTIONS)
    preset = {name: value for name in names if (value := os.environ.get(f"ONELISTING_SPARK_{name.upper()}"))}
    target = SparkTarget(**preset | given)
    require_extra("spark")
    return target


def require_sound_state(workspace: Workspace) -> None:
    """For a command that changes the state before it runs, so that it is refused first. Hold the lock."""
    from onelisting.pipeline.history import check_history

    if not (is_on_spark() or owner_of(workspace)):
        check_history(workspace)


@ending_on_interrupt()
def run_and_tell(workspace: Workspace, force: bool = False, full_refresh: bool = False) -> int:
    """Run the whole job, print its summary, and return its exit code."""
    from onelisting.pipeline.report import summary
    from onelisting.pipeline.runner import run

    with shown_progress() as progress:
        report = run(workspace, progress, force=force, full_refresh=full_refresh, engine=spark_target())
    click.echo(summary(report, workspace))
    return report.exit_code


def run_and_report(workspace: Workspace, force: bool = False, full_refresh: bool = False) -> NoReturn:
    sys.exit(run_and_tell(workspace, force, full_refresh))


@click.command()
@click.option("--force", is_flag=True, help="Build and publish even if nothing is new.")
@click.option("--full-refresh", is_flag=True, help="Remake the incremental models. IDs and daily counts stay.")
@spark_options
@with_workspace
def command(workspace: Workspace, force: bool, full_refresh: bool) -> None:
    """Load the inbox, match, test and publish.

    Exits with 0; with 1 if it failed and published nothing; with 3 if it published but a refused file is in the inbox.
    """
    run_and_report(workspace, force, full_refresh)
