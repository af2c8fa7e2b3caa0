"""`--home` and `--engine`, which may stand before or after the subcommand."""

import functools
import os
from collections.abc import Callable
from typing import Any

import click

from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError

ENGINES = ("duckdb", "spark")
# These read warehouse.duckdb or state/build.duckdb, which a run on Spark does not write.
DUCKDB_ONLY = ("dedupe", "demo", "evaluate", "explain", "match", "push", "recover", "review", "sample", "tune")


def remember(context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None:
        context.meta[f"onelisting.{option.name}"] = value


def remembered_options(function: Callable[..., Any]) -> Callable[..., Any]:
    home = click.option(
        "--home",
        type=click.Path(file_okay=False),
        callback=remember,
        expose_value=False,
        help="The workspace folder. Default: ONELISTING_HOME, else ./workspace.",
    )
    engine = click.option(
        "--engine",
        type=click.Choice(ENGINES),
        callback=remember,
        expose_value=False,
        help="What runs the models. Default: ONELISTING_ENGINE, else duckdb.",
    )
    return home(engine(function))


def chosen(option: str) -> str | None:
    """The value given for a remembered option, wherever it stood."""
    return click.get_current_context().meta.get(f"onelisting.{option}")


def is_on_spark() -> bool:
    engine = chosen("engine") or os.environ.get("ONELISTING_ENGINE") or "duckdb"
    if engine not in ENGINES:
        raise UserError(f"ONELISTING_ENGINE is '{engine}', and must be {' or '.join(ENGINES)}.")
    return engine == "spark"


def check_engine() -> None:
    name = click.get_current_context().info_name
    if name in DUCKDB_ONLY and is_on_spark():
        raise UserError(
            f"`onelisting {name}` reads the DuckDB warehouse, so it does not work with --engine spark. "
            "Query the published schema with `onelisting sql`, or use --engine duckdb."
        )


def with_workspace(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the shared options to a subcommand, and pass it the workspace as its first argument."""

    @functools.wraps(function)
    def call(**arguments: Any) -> Any:
        check_engine()
        return function(Workspace.at(chosen("home")), **arguments)

    return remembered_options(call)
