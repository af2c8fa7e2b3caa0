"""What `dedupe` and `match` share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from onelisting.settings.columns import DOMAINS
from onelisting.workspace.errors import UserError
from onelisting.workspace.escaping import printable

FILE = click.Path(dir_okay=False, path_type=Path)


def answer_options(function: Callable[..., Any]) -> Callable[..., Any]:
    domain = click.option("--domain", type=click.Choice(list(DOMAINS)), required=True, help="What the listings are of.")
    out = click.option("-o", "--out", type=FILE, required=True, help="The file to write: .csv, .parquet or .xlsx.")
    return domain(out(function))


def check_out(out: Path, files: Sequence[Path]) -> None:
    """Before the work, so that a slip costs no time."""
    from onelisting.warehouse.export import check_format

    check_format(out)
    if out.exists() and any(out.samefile(file) for file in files):
        raise UserError(f"{out} is being read. Write to another file.")


def tell(warnings: Sequence[str], outcome: str, out: Path) -> None:
    for warning in warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)
    click.echo(printable(f"{outcome}. Wrote {out}"))
