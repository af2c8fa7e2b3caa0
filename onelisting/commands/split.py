"""`onelisting split`."""

import click

from onelisting.commands._verdicts import decide, take_back, verdict_options
from onelisting.workspace import Workspace


@click.command()
@verdict_options
def command(workspace: Workspace, a: str, b: str, by: str | None, undo: bool) -> None:
    """Record that listings A and B are different things, which keeps them in separate entities.

    If they match as one entity, A leaves it and the rest stay together.
    """
    if undo:
        take_back(workspace, a, b, "different", by)
    else:
        decide(workspace, a, b, "different", by)
