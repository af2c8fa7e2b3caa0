"""Embeds each distinct description once."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from onelisting.enrich.tables import MEANINGS, cached, extend_cache, landed_beside
from onelisting.settings.extras import Meaning
from onelisting.workspace import Workspace
from onelisting.workspace.terminal import Progress
from python_udfs.text.prose import plain_text

# Less than a sentence or two fits any number of vacancies.
_FEWEST_CHARACTERS = 100
_MOST_CHARACTERS = 20_000

_WANTED = """
with wanted as (
    select description_key, count(*) over () as wanted, max(seen_at) as seen_at
    from delivered anti join embedded using (description_key)
    where domain = 'jobs' and description_length >= $fewest
    group by description_key
    order by seen_at desc, description_key
    limit $per_run
)
select description_key, any_value(description[:$most]), any_value(wanted)
from wanted inner join versions using (description_key)
group by description_key
"""


def embed_new_descriptions(workspace: Workspace, meaning: Meaning, folder: Path, progress: Progress) -> None:
    with landed_beside(workspace, embedded=cached(folder, MEANINGS)) as landed:
        given = {"fewest": _FEWEST_CHARACTERS, "most": _MOST_CHARACTERS, "per_run": meaning.per_run}
        wanted = landed.execute(_WANTED, given).fetchall()
    if not wanted:
        return
    progress(f"Embedding {len(wanted):,} of {wanted[0][2]:,} new descriptions")
    from onelisting.enrich.encoder import Encoder

    encoder = Encoder(meaning.model, workspace.home, folder / "model")

    def meanings() -> Iterator[dict[str, Any]]:
        for done, (key, description, _) in enumerate(wanted, 1):
            text = plain_text(description) or ""
            yield {"description_key": key, "meaning": encoder.embed(text) if len(text) >= _FEWEST_CHARACTERS else None}
            if done % 1000 == 0:
                progress(f"  {done:,} descriptions")

    extend_cache(folder, MEANINGS, meanings())
