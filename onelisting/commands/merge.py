"""`onelisting merge`."""

import click

from onelisting.commands._verdicts import decide, take_back, verdict_options
from onelisting.workspace import Workspace


@click.command()
@verdict_options
def command(workspace: Workspace, a: str, b: str, by: str | None, undo: bool) -> None:
    """Record that listings A and B are the same thing, which joins their entities."""
    if undo:
        take_back(workspace, a, b, "same", by)
    else:
        decide(workspace, a, b, "same", by)
