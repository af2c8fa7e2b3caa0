"""`onelisting export`."""

from pathlib import Path

import click

from onelisting.commands._options import with_workspace
from onelisting.commands._published import published_tables
from onelisting.commands.run import spark_options
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError


@click.command()
@click.argument("table")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@spark_options
@with_workspace
def command(workspace: Workspace, table: str, file: Path) -> None:
    """Write a published TABLE to FILE, as .csv, .parquet or .xlsx.

    Text that looks like a formula stays text in a spreadsheet: in CSV it gets a leading apostrophe.
    """
    from onelisting.warehouse.export import write_table

    with published_tables(workspace) as reader:
        tables = reader.table_names()
        if table.lower() not in tables:
            raise UserError(f"There is no table '{table}'. Choose from: {', '.join(tables)}.")
        write_table(reader.table(table.lower()), file)
    click.echo(f"Wrote {table} to {file}")
