"""Finds out, from all of a source's files, whether its keys tell its listings apart.

Once any file shows that they do not, all the source's IDs get longer:

- `<board>/<ID>`, if two boards use one ID;
- `<host>/<ID>`, if two hosts use one ID in their URLs;
- the URL without its query, if the number in two URLs belongs to unlike adverts, or is the price;
- the whole cleaned URL, if only the query tells a file's unlike rows apart.

Sessions and places in search results are no part of a key, and a round number that ends a slug is taken for a price.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onelisting.intake.mapping import map_columns
from onelisting.intake.reading import Lessons
from onelisting.intake.store import Store
from onelisting.intake.store.manifest import Delivery, Keying
from onelisting.intake.store.readings import observations_of, versions_of
from onelisting.settings import Source
from python_udfs.entities.reuse import unlikeness
from python_udfs.text.urls import Detail, listing_key

Version = dict[str, Any]
_ID = "source_listing_id"
_NAMES = ("title", "name", "company", "address", "unit", "city", "location")
_FACTS = ("description", "price", "area_m2", "area_sqft", "latitude", "longitude")


def keying_needed(store: Store, files: list[Delivery], since: int, source: Source, lessons: Lessons) -> Keying:
    """The keying, or a finer one if it lets unlike listings share a key. The files up to the step `since` do not."""
    keying, fresh = lessons.keying, [file for file in files if file.arrival > since]
    mapped = [map_columns(file.header, file.domain, source, lessons.recognised).rules.keys() for file in files if fresh]
    if not (keying.by_board or source.ids_per_board) and any({"id", "board"} <= ours for ours in mapped):
        boards = versions_of(store, files[0].folder, ["version_key", _ID, "board"]).drop_null()
        boards = boards.append_column("named", pc.utf8_lower(boards["board"]))
        if len(_varied(_standing(store, files, _varied(boards, "named")), "named")):
            return keying.model_copy(update={"by_board": True})
    if keying.by_board and fresh and (board := _unnamed_board(store, files, keying)) != keying.unnamed_board:
        return keying.model_copy(update={"unnamed_board": board})
    if keying.url_detail < Detail.WHOLE and any(
        "id" not in ours and {"url", "canonical_url"} & ours for ours in mapped
    ):
        needed = max([keying.url_detail, *_details_needed(store, files, fresh, keying.url_detail)])
        return keying.model_copy(update={"url_detail": needed})
    return keying


def _unnamed_board(store: Store, files: list[Delivery], keying: Keying) -> str | None:
    """A source may have had one board before its rows named any. It is the one that shares most IDs with those rows."""
    versions = versions_of(store, files[0].folder, ["version_key", _ID, "board"])
    if not versions["board"].null_count:
        return None
    rows = {(row[_ID], row["board"]) for row in _standing(store, files, versions).to_pylist()}
    unnamed = {own.removeprefix(f"{keying.unnamed_board}/") for own, board in rows if not board}
    named = {(board.lower(), own.removeprefix(f"{board.lower()}/")) for own, board in rows if board}
    shared = Counter(board for board, own in sorted(named) if own in unnamed)
    return max(shared, key=shared.__getitem__, default=None)


def _varied(versions: pa.Table, column: str) -> pa.Table:
    """The versions of each key that has more than one value of `column`."""
    counts = versions.group_by(_ID).aggregate([(column, "count_distinct")])
    return versions.filter(
        pc.is_in(versions[_ID], counts[_ID].filter(pc.greater(counts[f"{column}_count_distinct"], 1)))
    )


def _held_by(store: Store, file: Delivery, versions: pa.Table) -> np.ndarray:
    return np.isin(versions["version_key"].to_numpy(), observations_of(store, file.reading)["version_key"].to_numpy())


def _standing(store: Store, files: Sequence[Delivery], versions: pa.Table) -> pa.Table:
    """Versions outlive the files that were retracted, and the readings that were replaced."""
    if not len(versions):
        return versions
    return versions.filter(np.logical_or.reduce([_held_by(store, file, versions) for file in files]))


def _details_needed(store: Store, files: list[Delivery], fresh: list[Delivery], detail: Detail) -> Iterator[Detail]:
    folder = files[0].folder
    links = versions_of(store, folder, ["version_key", _ID, "url", "canonical_url"])
    links = _varied(links.append_column("link", pc.coalesce(links["url"], links["canonical_url"])), "link")
    # A visit's parameters give each sighting a URL of its own, so paths are compared before any URL is parsed.
    links = links.append_column("path", pc.replace_substring_regex(links["link"], r"\?.*", "", max_replacements=1))
    moved = _varied(links, "path")
    moved = moved.filter(pc.is_in(moved[_ID], _standing(store, fresh, moved)[_ID]))
    for versions in _grouped(store, folder, _standing(store, files, moved), detail):
        for a, b in combinations({each["link"].partition("?")[0]: each for each in versions}.values(), 2):
            if (needed := _parting(a, b)) == Detail.HOST_AND_ID or (needed == Detail.PATH and _are_two(a, b)):
                yield needed
    for file in fresh:
        repeated = _grouped(store, folder, _varied(_standing(store, [file], links), "link"), detail)
        pairs = [(a, b) for versions in repeated for a, b in pairwise(versions) if _parting(a, b)]
        unlike = [(a, b) for a, b in pairs if _differ(a, b, ("price",) * (len(pairs) > 1))]
        # A search that meets an advert twice may meet an edit of it, but hardly in most cases.
        if 2 * len(unlike) > len(pairs):
            yield from (_parting(a, b) for a, b in unlike)


def _grouped(store: Store, folder: str, links: pa.Table, detail: Detail) -> list[list[Version]]:
    """The versions of each key that came from a URL, in an order that does not depend on their arrival."""
    groups = defaultdict(list)
    if len(links):
        columns = ["version_key", _ID, "domain", "url", "canonical_url", *_NAMES, *_FACTS]
        for version in versions_of(store, folder, columns, links["version_key"]).sort_by("version_key").to_pylist():
            version["link"] = version["url"] or version["canonical_url"]
            if listing_key(version["link"], detail) == version[_ID]:
                groups[version[_ID]].append(version)
    return list(groups.values())


def _parting(a: Version, b: Version) -> Detail:
    """The least detail that tells two URLs apart, or none."""
    return next((each for each in Detail if listing_key(a["link"], each) != listing_key(b["link"], each)), Detail.ID)


def _differ(a: Version, b: Version, more: Sequence[str]) -> bool:
    """A slug follows its title, so with another path only an unlike title counts."""
    names = [name for name in (*_NAMES, *more) if name not in ("title", "name") or _parting(a, b) == Detail.WHOLE]
    return any(a[name] and b[name] and a[name] != b[name] for name in names) or _are_two(a, b)


def _are_two(a: Version, b: Version) -> bool:
    is_price = any(each["price"] and each[_ID].endswith(f"{each['price']:06.0f}") for each in (a, b))
    return is_price or unlikeness(_advert(a), _advert(b)) > 0


def _advert(version: Version) -> Version:
    advert = version | {
        "title": version["name"] or version["title"],
        "area": version["area_m2"] or version["area_sqft"],
    }
    return advert | dict.fromkeys(("address", "latitude", "longitude")) if version["domain"] == "jobs" else advert
