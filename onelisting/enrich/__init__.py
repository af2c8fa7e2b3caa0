"""The optional evidence for matching: what listings' photos look like, and what their descriptions mean."""

import hashlib
from typing import TYPE_CHECKING

from onelisting.workspace.extras import require_extra
from onelisting.workspace.terminal import Progress

if TYPE_CHECKING:
    import pyarrow as pa

    from onelisting.intake.store.tables import ParquetFiles
    from onelisting.settings import Settings
    from onelisting.workspace import Workspace


def enriched_tables(
    workspace: "Workspace", settings: "Settings", progress: Progress, compute: bool = True
) -> "dict[str, pa.Table | ParquetFiles]":
    """Each extra's table, after adding what is new if `compute`. An extra that is off gives its table empty."""
    # The settings import this package, and intake imports the settings.
    from onelisting.enrich.tables import MEANINGS, PHOTO_HASHES, cached

    tables = {"photo_hashes": PHOTO_HASHES.empty_table(), "meanings": MEANINGS.empty_table()}
    if photos := settings.extras.photos:
        folder = workspace.state / "extras" / "photos"
        if compute:
            require_extra("photos")
            from onelisting.enrich.photos import hash_new_photos

            fetched = [source.fetch.url for source in settings.sources.values() if source.fetch and source.fetch.url]
            hash_new_photos(workspace, photos, fetched, folder, progress)
        tables["photo_hashes"] = cached(folder, PHOTO_HASHES)
    if meaning := settings.extras.meaning:
        # Two models' embeddings cannot be compared.
        folder = workspace.state / "extras" / f"meaning-{hashlib.sha256(meaning.model.encode()).hexdigest()[:12]}"
        if compute:
            require_extra("meaning")
            from onelisting.enrich.meaning import embed_new_descriptions

            embed_new_descriptions(workspace, meaning, folder, progress)
        tables["meanings"] = cached(folder, MEANINGS)
    return tables
