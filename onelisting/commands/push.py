"""`onelisting push`."""

import click

from onelisting.commands._options import with_workspace
from onelisting.workspace import Workspace
from onelisting.workspace.extras import require_extra
from onelisting.workspace.interrupts import ending_on_interrupt
from onelisting.workspace.terminal import counted, echo


@click.command()
@click.option("--take-over", is_flag=True, help="Also replace tables that another workspace, or a later run, pushed.")
@with_workspace
def command(workspace: Workspace, take_over: bool) -> None:
    """Keep published tables in step in your own database.

    Sends the rows that differ, for the destination and tables under `push` in onelisting.yml. All tables change in
    one transaction, so an interrupted push changes none.
    """
    require_extra("push")
    from onelisting.push.pushing import push

    with ending_on_interrupt("Interrupted. Nothing is half pushed, and the next push finishes the job."):
        for each in push(workspace, take_over):
            echo(f"{each.table}: {counted(each.rows, 'row')}, {each.new:,} sent, {each.gone:,} deleted")
