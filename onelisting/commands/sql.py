"""`onelisting sql`."""

import shutil
import sys
from typing import TYPE_CHECKING

import click

from onelisting.commands._options import with_workspace
from onelisting.commands._published import published_tables
from onelisting.commands.run import spark_options
from onelisting.workspace import Workspace
from onelisting.workspace.terminal import counted, fitted_table

if TYPE_CHECKING:
    from onelisting.warehouse.reader import Preview

ROWS_ON_A_TERMINAL = 100
# Among other columns, a whole advert would push its row off the screen.
LONGEST_CELL = 200


def _preview(found: "Preview") -> str:
    rows = [["NULL" if cell is None else cell for cell in row] for row in found.rows[:ROWS_ON_A_TERMINAL]]
    if len(found.columns) > 1:
        rows = [[cell if len(cell) <= LONGEST_CELL else f"{cell[:LONGEST_CELL]}…" for cell in row] for row in rows]
    right = [at for at, is_number in enumerate(found.are_numbers) if is_number]
    count = counted(len(rows), "row")
    footer = f"The first {count}. A pipe or file gets them all." if len(found.rows) > len(rows) else count
    return f"{fitted_table(found.columns, rows, right, shutil.get_terminal_size().columns)}\n{footer}"


@click.command()
@click.argument("query")
@spark_options
@with_workspace
def command(workspace: Workspace, query: str) -> None:
    """Query the published tables, read-only. Prints a table on a terminal, and CSV into a pipe or file."""
    from onelisting.warehouse.export import write_csv

    with published_tables(workspace) as reader:
        if sys.stdout.isatty():
            if found := reader.preview(query, ROWS_ON_A_TERMINAL + 1):
                click.echo(_preview(found))
        elif (rows := reader.rows(query)) is not None:
            write_csv(rows, sys.stdout)
