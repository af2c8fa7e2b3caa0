"""The search page, and the lists of the largest, the weakest and the newest entities."""

from typing import Any

import numpy as np
from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from onelisting.review import context, display
from onelisting.review.key_search import by_part, by_url, is_key, key_table
from onelisting.review.pages.entity import entity_of
from onelisting.review.snapshot import Row, Snapshot, remembered
from onelisting.review.word_index import entity_slots, word_index
from onelisting.review.word_search import by_description, by_words
from onelisting.settings.columns import DOMAINS

pages = Blueprint("search", __name__)

PAGE_SIZE = 50
LONGEST_QUERY = 2_000
ORDERS = {
    "largest": "listing_count desc",
    "weakest": "confidence",
    "newest": "first_seen_at desc",
}
# For each filter: its condition, and what its value is divided by if it is a number.
FILTERS = {
    "domain": ("domain = ?", None),
    "source": ("list_contains(sources, ?)", None),
    "min_size": ("listing_count >= ?", 1),
    "max_size": ("listing_count <= ?", 1),
    "min_confidence": ("confidence >= ?", 100),
    "max_confidence": ("confidence <= ?", 100),
}


def build_index(snapshot: Snapshot) -> None:
    word_index(snapshot)
    key_table(snapshot)


@remembered
def _sources(snapshot: Snapshot) -> list[tuple[str, str]]:
    return snapshot.tuples("select domain, source from source_stats where listings > 0 order by all")


@remembered
def _in_order(snapshot: Snapshot, order: str) -> np.ndarray:
    return snapshot.numbers(f"select rowid from entities order by {ORDERS[order]}, rowid")


def _among(snapshot: Snapshot, rows: np.ndarray) -> np.ndarray:
    """For each rowid of `entities`, whether it is one of `rows`."""
    is_among = np.zeros(entity_slots(snapshot), bool)
    is_among[rows] = True
    return is_among


def _allowed(snapshot: Snapshot, merging: Row | None) -> np.ndarray:
    conditions: list[tuple[str, Any]] = []
    for name, (condition, divisor) in FILTERS.items():
        if given := request.args.get(name, "").strip():
            try:
                conditions.append((condition, float(given) / divisor if divisor else given))
            except ValueError:
                abort(400, f"The filter {name} takes a number, not “{given}”.")
    if merging:
        conditions += [("domain = ?", merging["domain"]), ("entity_id != ?", merging["entity_id"])]
    if not conditions:
        return np.ones(entity_slots(snapshot), bool)
    tests, values = zip(*conditions, strict=True)
    return _among(snapshot, snapshot.numbers(f"select rowid from entities where {' and '.join(tests)}", values))


def _by_relevance(snapshot: Snapshot, text: str, allowed: np.ndarray) -> np.ndarray:
    """What has the very URL, else what has the phone or the ID, then the words, then the words in a description."""
    if len(rows := by_url(snapshot, text)):
        return np.flatnonzero(allowed & _among(snapshot, rows))
    is_keyed = _among(snapshot, by_part(snapshot, text))
    worded = by_words(snapshot, text, allowed, needs_all=is_key(text))
    found = [np.flatnonzero(allowed & is_keyed), worded[~is_keyed[worded]]]
    if "descriptions" in request.args:
        is_described = _among(snapshot, by_description(snapshot, text))
        found.append(np.flatnonzero(allowed & is_described & ~is_keyed & ~_among(snapshot, worded)))
    return np.concatenate(found)


def _named_exactly(snapshot: Snapshot, text: str) -> str | None:
    """The ID of the entity, present or past, that `text` is the ID of or names a listing of."""
    if snapshot.lookup("entity_redirects", "entity_id", [text.lower()], "entity_id"):
        return text.lower()
    if ":" not in text:
        return None
    member = snapshot.lookup("entity_members", "listing_id", [text], "listing_id, entity_id").get(text)
    return member["entity_id"] if member else None


def _results(snapshot: Snapshot, rows: np.ndarray) -> list[Row]:
    """The entities, each with its street in its place, since that is what tells namesakes apart."""
    entities = snapshot.at("entities", rows.tolist())
    for domain in {entity["domain"] for entity in entities}:
        own = {entity["entity_id"]: entity for entity in entities if entity["domain"] == domain}
        for golden in snapshot.find(DOMAINS[domain]["table"], "entity_id", own, "entity_id, address, unit"):
            entity = own[golden["entity_id"]]
            if golden["address"] and golden["address"] not in f"{entity['label']} {entity['place']}":
                entity["place"] = display.place(golden | {"city": entity["place"]})
    return entities


@pages.get("/search")
def show() -> str | Response:
    snapshot, text = context.snapshot(), request.args.get("q", "").strip()
    if len(text) > LONGEST_QUERY:
        abort(400, f"A search takes at most {LONGEST_QUERY:,} characters.")
    merging = entity_of(snapshot, request.args["merge"]) if request.args.get("merge") else None
    if text and (exact := _named_exactly(snapshot, text)):
        if merging:
            return redirect(url_for("entity.merge", entity=merging["entity_id"], other=exact))
        return redirect(url_for("entity.show", entity_id=exact))
    order = request.args["order"] if request.args.get("order") in ORDERS else "best" if text else "largest"
    is_found, page = _allowed(snapshot, merging), context.whole_number("page", 1)
    if text:
        rows = _by_relevance(snapshot, text, is_found)
        is_found = _among(snapshot, rows)
    if order in ORDERS:
        rows = _in_order(snapshot, order)
        rows = rows[is_found[rows]]
    return render_template(
        "search.html",
        text=text,
        order=order,
        merging=merging,
        sources=_sources(snapshot),
        results=_results(snapshot, rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]),
        total=len(rows),
        page=page,
        size=PAGE_SIZE,
    )
