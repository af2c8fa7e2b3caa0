"""A feed says nothing of a listing that it drops. So now and then its keys are listed, and the missing ones closed.

A list that fails, falls short, or lacks a listing that the feed still sends closes nothing: the changes are delivered
with a warning, and the next sweep lists the keys again. A key that was never delivered, or that comes back with its old
time, makes the next sweep read the whole feed. The store keeps a compressed copy of each delivered listing, even
through `--restart`.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from onelisting.fetch.errors import FetchError
from onelisting.fetch.progress import Progress
from onelisting.fetch.reading import Record, id_of, json_path, value_at
from onelisting.fetch.store import Store
from onelisting.settings.fetch import Deletions, Fetch

_DAY = 24 * 3600
_FEWEST_TO_SHRINK = 10


def is_due(deletions: Deletions, store: Store, now: float) -> bool:
    """By the calendar, so that a daily job that starts a minute sooner than yesterday's does not skip a day."""
    period = deletions.every_days * _DAY
    is_new_period = not period or now // period != (store.fact("keys_listed_at") or 0) // period
    return is_new_period and bool(store.fact("bookmark") or store.delivered_count())


def keys_only(fetch: Fetch) -> Fetch:
    """The same feed, with only the columns that name and order its listings."""
    assert fetch.feed and fetch.feed.deletions
    narrowing = fetch.feed.deletions.params
    params = {
        name: value for name, value in (fetch.params | narrowing).items() if narrowing.get(name, 0) not in (None, "")
    }
    return fetch.model_copy(update={"params": params, "details": None})


def list_keys(reader: Callable[[Store], Callable[[Progress], None]], id_path: str | None, store: Store) -> None:
    """Stores all of the keys or, with a FetchError, none."""
    with closing(Store()) as keys:
        reader(keys)(progress := Progress(0))
        if progress.doubt:
            raise FetchError(f"{progress.doubt}.")
        # Keys of another kind than the delivered ones would make every listing seem to have vanished.
        ids = (value_at(record, id_path) if id_path else id_of(record, None) for _, record, *_ in keys.listings())
        if None in ids:
            raise FetchError("a listing has no ID. Check 'columns.id', and that 'feed.deletions.params' keeps it.")
        store.keep_listed(key for key, *_ in keys.listings())


def deleted_listings(store: Store, progress: Progress, status: str, warn: Callable[[str], None]) -> Iterator[Record]:
    """Each as it was last delivered, so that it loses no field and stays in its entity, but with a closed status."""
    gone, known = store.unlisted(), store.delivered_count()
    # A feed runs oldest first, so a list that was cut short lacks the very listings that the overlap reads again.
    if any(store.record(key) for key in gone):
        warn("deletions were not looked for: the list of keys lacks listings that the feed still sends")
        progress.has_listed_keys = False
        return
    has_shrunk = known >= _FEWEST_TO_SHRINK and 2 * len(gone) >= known
    if has_shrunk and not store.fact("keys_have_shrunk"):
        store.remember("keys_have_shrunk", True)
        warn(f"{len(gone):,} of {known:,} listings have vanished. They are closed if the next sweep agrees")
        return
    store.remember("keys_have_shrunk", False)
    store.remember("keys_listed_at", progress.started_at)
    for key in gone:
        yield _with_status(store.take_delivered(key), status)


def _with_status(listing: Record, path: str) -> Any:
    """Intake reads a name whatever its case, and as a path only where no column has that name."""
    names = [name for name in listing if name.casefold() == path.casefold()]
    if names or value_at(listing, path) is None:
        return listing | dict.fromkeys(names or [path], "deleted")
    return json_path(path).update(listing, "deleted")
