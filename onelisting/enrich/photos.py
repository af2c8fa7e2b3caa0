"""Downloads each photo once, under the same rules as any link found in data, and keeps only its hash."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from onelisting.enrich.pictures import look_at
from onelisting.enrich.tables import PHOTO_HASHES, cached, extend_cache, landed_beside
from onelisting.fetch.client import Client
from onelisting.fetch.details import as_they_finish
from onelisting.fetch.errors import BadStatus, FetchError
from onelisting.fetch.guard import Origin
from onelisting.fetch.transport import Limits
from onelisting.settings.extras import Photos
from onelisting.workspace import Workspace
from onelisting.workspace.terminal import Progress

_FAILURES = pa.schema({"url": pa.string(), "own_hosts": pa.string(), "retry_at": pa.float64()})
_RETRY_SECONDS = 24 * 3600
_NEVER = float("inf")

# A job advert's picture is its employer's, and says nothing about which vacancy it is.
_WANTED = """
select url, count(*) over () as wanted
from (select unnest(photo_urls[:$per_listing]) as url, seen_at from delivered where domain <> 'jobs')
anti join hashed using (url)
anti join (select url from failures where retry_at > $now and own_hosts = $own_hosts) using (url)
where url is not null
group by url
order by url in (select url from failures), max(seen_at) desc, url
limit $per_run
"""


def hash_new_photos(
    workspace: Workspace, photos: Photos, source_urls: list[str], folder: Path, progress: Progress
) -> None:
    own = sorted({Origin.of(url) for url in [*photos.own_hosts, *source_urls]})
    # Naming a host as one's own must take effect at once, so a failure holds only under the hosts named at the time.
    own_hosts = " ".join(map(str, own))
    known = {"hashed": cached(folder, PHOTO_HASHES), "failures": cached(folder / "failures", _FAILURES)}
    with landed_beside(workspace, **known) as landed:
        given = {"per_listing": photos.per_listing, "per_run": photos.per_run, "own_hosts": own_hosts}
        wanted = landed.execute(_WANTED, given | {"now": time.time()}).fetchall()
    if not wanted:
        return
    progress(f"Hashing {len(wanted):,} of {wanted[0][1]:,} new photos")
    failures: list[dict[str, Any]] = []

    def hashes(client: Client) -> Iterator[dict[str, Any]]:
        urls = (url for url, _ in wanted)
        results = as_they_finish(lambda url: look_at(client.get(url).body), urls, photos.concurrency)
        for done, (url, result) in enumerate(results, 1):
            if isinstance(result, tuple):
                yield {"url": url, "phash": result[0], "is_graphic": result[1]}
            else:
                is_gone = isinstance(result, BadStatus) and result.is_gone
                reason = str(result) if isinstance(result, FetchError) else f"{url} is not a readable picture."
                retry_at = _NEVER if is_gone else time.time() + _RETRY_SECONDS
                failures.append({"url": url, "own_hosts": own_hosts, "retry_at": retry_at, "reason": reason})
            if done % 1000 == 0:
                progress(f"  {done:,} photos")

    limits = Limits(photos.delay, photos.concurrency, retries=1, timeout=30, max_megabytes=25)
    try:
        with Client(own, limits, photos.contact) as client:
            extend_cache(folder, PHOTO_HASHES, hashes(client))
    finally:
        extend_cache(folder / "failures", _FAILURES, failures)
    if failures:
        progress(f"{len(failures):,} photos could not be read. The last: {failures[-1]['reason']}")
