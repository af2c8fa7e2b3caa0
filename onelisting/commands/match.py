"""`onelisting match`."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from onelisting.commands._answers import FILE, answer_options, check_out, tell
from onelisting.commands._options import with_workspace
from onelisting.workspace import Workspace
from onelisting.workspace.terminal import counted, shown_progress


@click.command()
@click.argument("file", type=FILE)
@answer_options
@click.option("--source", help="The source that FILE is from. Default: its folder in the inbox, else a new one.")
@with_workspace
def command(workspace: Workspace, file: Path, domain: str, out: Path, source: str | None) -> None:
    """Write every row of FILE with the entity_id, decision, score and evidence that a load would give it.

    Nothing is landed or changed.
    """
    from onelisting.answers import look_up
    from onelisting.answers.files import as_sources, own_text, with_findings
    from onelisting.intake.inbox import name_in_inbox, placed
    from onelisting.warehouse.export import write_table

    [given] = as_sources([file])
    check_out(out, [file])
    source = source or placed(file, name_in_inbox(workspace.inbox, file) or file.name).source
    given = replace(given, source=source or given.source)
    with shown_progress() as progress:
        answer = look_up(given, domain, workspace, progress, is_source_chosen=bool(source))
        write_table(with_findings([given], answer), out, own_text)
    found = Counter(answer.rows["decision"].to_pylist())
    counts = f"{found['match']:,} match, {found['review']:,} to review, {found['new']:,} new, {found[None]:,} rejected"
    tell(answer.warnings, f"{counted(len(answer.rows), 'row')}: {counts}", out)
