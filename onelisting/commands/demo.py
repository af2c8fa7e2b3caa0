"""`onelisting demo`."""

import os
import shlex
import sys

import click

from onelisting.commands._options import check_engine, chosen, remembered_options
from onelisting.commands.run import run_and_tell
from onelisting.settings.columns import DOMAINS
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.ownership import is_unused

LISTINGS, DAYS, SEED = 400, 4, 1
SETTINGS = """\
# The demo's sources. None of this is needed to match listings.
sources:
  careerpages: {first_party: true}
  hirewire: {complete: true}
  nestwatch: {complete: true}
  wandermap: {complete: true}
"""


def _claim(workspace: Workspace) -> None:
    is_demo = workspace.settings_file.exists() and workspace.settings_file.read_bytes().startswith(
        SETTINGS[:20].encode()
    )
    if not (is_demo or is_unused(workspace)):
        raise UserError(f"{workspace.home} holds your own data, and the demo would add to it. Give another --home.")
    workspace.home.mkdir(parents=True, exist_ok=True)
    if not is_demo:
        workspace.settings_file.write_text(SETTINGS)


def _fill(workspace: Workspace) -> None:
    from onelisting.generate import generate

    for domain in DOMAINS:
        generated = generate(workspace, domain, LISTINGS, DAYS, SEED)
    workspace.labels_file.write_bytes(generated.truth.read_bytes())


def _show_findings(workspace: Workspace) -> None:
    from onelisting.warehouse import querying

    with querying(workspace) as connection:
        examples = connection.sql(
            """
            select entity_id, label from entities where listing_count <= 4
            qualify row_number() over (partition by domain order by source_count desc, primary_listing_id) = 1
            order by domain
            """
        ).fetchall()
        for entity_id, label in examples:
            click.echo(f"\n{label} ({entity_id}) is advertised as:")
            members = connection.execute(
                """
                select listing_id, concat_ws(' | ', coalesce(name, title), company, coalesce(location, address))
                from entity_members inner join listings using (listing_id) where entity_id = ? order by listing_id
                """,
                [entity_id],
            ).fetchall()
            for listing_id, words in members:
                click.echo(f"  {listing_id:<28} {words}")
        [(f1,)] = connection.sql("select max_by(f1, run_number) from runs").fetchall()
    home = shlex.quote(os.path.relpath(workspace.home))
    click.echo(f"\nPairwise F1 against the generator's own truth: {f1:.3f}\n\nLook further:")
    click.echo(f"  onelisting review --home {home}\n  onelisting sql --home {home} 'from source_stats'")


@click.command()
@remembered_options
def command() -> None:
    """Generate a small workspace of jobs, homes and hotels, run it, and show what it found.

    It goes in --home or ONELISTING_HOME if one is given, else in ./demo.
    """
    check_engine()
    workspace = Workspace.at(chosen("home") or os.environ.get("ONELISTING_HOME") or "demo")
    _claim(workspace)
    _fill(workspace)
    code = run_and_tell(workspace)
    if code != 1:
        _show_findings(workspace)
    sys.exit(code)
