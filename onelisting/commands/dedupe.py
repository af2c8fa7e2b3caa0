"""`onelisting dedupe`."""

from pathlib import Path

import click

from onelisting.commands._answers import FILE, answer_options, check_out, tell
from onelisting.commands._options import check_engine
from onelisting.workspace.terminal import counted, shown_progress


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@answer_options
@click.option("--golden", is_flag=True, help="Write one row for each entity, in place of the files' rows.")
@click.option(
    "--settings", type=FILE, help="A file like onelisting.yml. A source's name is its file's, less the ending."
)
def command(files: tuple[Path, ...], domain: str, out: Path, golden: bool, settings: Path | None) -> None:
    """Write every row of FILES with its entity_id, is_primary and confidence. It needs no workspace."""
    from onelisting.answers import deduplicate
    from onelisting.answers.files import as_sources, own_text, with_findings
    from onelisting.warehouse.export import write_table

    check_engine()
    given = as_sources(files)
    check_out(out, files)
    with shown_progress() as progress:
        answer = deduplicate(given, domain, golden, settings, progress)
        write_table(with_findings(given, answer) if answer.golden is None else answer.golden, out, own_text)
    rows, entities = answer.rows, answer.rows["entity_id"]
    found = counted(len(entities.drop_null().unique()), "entity", "entities")
    tell(answer.warnings, f"{counted(len(rows), 'row')} -> {found}; {entities.null_count:,} rejected", out)
