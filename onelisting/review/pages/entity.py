"""One entity: its golden record, its listings, the links between them, and its past."""

import itertools
import json
import math
from collections import defaultdict
from operator import itemgetter
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from onelisting.review import charts, compare, context, display, plans
from onelisting.review.outlook import Outlook
from onelisting.review.snapshot import Row, Snapshot
from onelisting.settings.columns import DOMAINS

pages = Blueprint("entity", __name__)

PAGE_SIZE = 30
SHOWN_EVENTS = 50
SHOWN_NEIGHBOURS = 6
SHOWN_PRICE_LINES = 6
LISTING_SUMMARY = (
    "listing_id, name, title, address, unit, company, location, city, price, currency, price_period, "
    "postcode, property_type, rooms, bedrooms, area_m2, area_sqft, first_seen_at, last_seen_at, is_open"
)


def _current_id(snapshot: Snapshot, entity_id: str) -> str:
    found = snapshot.lookup("entity_redirects", "entity_id", [entity_id]).get(entity_id)
    if found is None:
        abort(404, f"No entity has ever had the ID {entity_id}.")
    if found["is_withdrawn"]:
        abort(410, f"Every listing of {entity_id} was in a file that has been retracted.")
    return found["current_entity_id"]


def entity_of(snapshot: Snapshot, entity_id: str) -> Row:
    """The entity that has this ID, or that took it over."""
    found = snapshot.lookup("entities", "entity_id", [entity_id])
    if not found:
        found = snapshot.lookup("entities", "entity_id", [_current_id(snapshot, entity_id)])
    return next(iter(found.values()))


def member_ids(snapshot: Snapshot, entity_id: str) -> set[str]:
    return {
        row["listing_id"] for row in snapshot.find("entity_members", "entity_id", [entity_id], "entity_id, listing_id")
    }


def golden_records(snapshot: Snapshot, entities: list[Row]) -> list[Row]:
    ids = [entity["entity_id"] for entity in entities]
    found = snapshot.lookup(DOMAINS[entities[0]["domain"]]["table"], "entity_id", ids)
    return [found[entity_id] for entity_id in ids]


def _scored_pairs(snapshot: Snapshot, ids: list[str]) -> list[Row]:
    columns = "listing_a, listing_b, score, decision, method, rule"
    found = {
        (row["listing_a"], row["listing_b"]): row
        for key in ("listing_a", "listing_b")
        for row in snapshot.find("matches", key, ids, columns)
    }
    return sorted(found.values(), key=lambda row: (-row["score"], row["listing_a"], row["listing_b"]))


def _events(snapshot: Snapshot, entity_id: str) -> list[Row]:
    """The latest events, each with the `words` and the `other` entity that tell it from this one's side."""
    found = [
        row for key in ("entity_id", "other_entity_id") for row in snapshot.find("entity_events", key, [entity_id])
    ]
    told, exists = [], False
    for _, of_run in itertools.groupby(sorted(found, key=itemgetter("run_number", "event")), itemgetter("run_number")):
        existed, exists = exists, True
        for row in of_run:
            if row["entity_id"] == entity_id:
                own = {"merged": "Absorbed", "split": "Took listings from" if existed else "Split from"}
                told.append(row | {"words": own.get(row["event"], "Created"), "other": row["other_entity_id"]})
            else:
                exists &= row["event"] != "merged"
                words = "Merged into" if row["event"] == "merged" else "Gave up listings to"
                told.append(row | {"words": words, "other": row["entity_id"]})
    return told[::-1][:SHOWN_EVENTS]


def _neighbours(snapshot: Snapshot, scored: list[Row], inside: set[str]) -> list[tuple[Row, Row]]:
    """The other entities that came closest to joining this one, each with its best pair."""
    outward = [(one, pair) for pair in scored for one in (pair["listing_a"], pair["listing_b"]) if one not in inside]
    outward = outward[: 10 * SHOWN_NEIGHBOURS]
    members = snapshot.lookup("entity_members", "listing_id", (one for one, _ in outward), "listing_id, entity_id")
    best: dict[str, Row] = {}
    for listing_id, pair in outward:
        best.setdefault(members[listing_id]["entity_id"], pair)
    nearest = list(best)[:SHOWN_NEIGHBOURS]
    entities = snapshot.lookup("entities", "entity_id", nearest, "entity_id, label, place, listing_count")
    return [(entities[entity_id], best[entity_id]) for entity_id in nearest]


def _price_charts(snapshot: Snapshot, entity_id: str, shown: dict[str, Row]) -> dict[str, Any]:
    """One chart for each currency, period and kind of offer, since those cannot share an axis."""
    lines: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    history = sorted(snapshot.find("price_history", "entity_id", [entity_id]), key=lambda row: row["observed_at"])
    for row in history:
        if row["listing_id"] in shown and row["price"] is not None and math.isfinite(row["price"]):
            terms = (
                display.money("", row["currency"], row["price_period"]),
                display.describe(row | {"price": None}, "price"),
            )
            unit = ", ".join(filter(None, terms))
            lines[unit][row["listing_id"]].append((row["observed_at"], row["price"]))
    latest = {row["listing_id"]: row["observed_at"] for row in history}
    drawn = {}
    for unit, by_listing in lines.items():
        named = {}
        for listing in [listing for one, listing in shown.items() if one in by_listing][:SHOWN_PRICE_LINES]:
            points = by_listing[listing["listing_id"]]
            (changed_at, price), seen_at = points[-1], listing["last_seen_at"]
            still_asked = changed_at == latest[listing["listing_id"]] and seen_at and seen_at > changed_at
            named[f"{listing['number']} · {listing['source']}"] = points + ([(seen_at, price)] if still_asked else [])
        drawn[unit] = charts.over_time(named, stepped=True)
    return drawn


def _decisions(inside: set[str]) -> dict[str, Any]:
    """The waiting actions and the disagreements that touch these listings, and those of them that are leaving."""
    book = context.book()
    waiting = {one for pair, line in book.pending.items() if not inside.isdisjoint(pair) for one in line.actions}
    return {
        "pending": [action for action in book.pending_actions if action in waiting],
        "disagreements": [lines for lines in book.disagreements if not inside.isdisjoint(lines[0].pair)],
        "leaving": Outlook(book, [min(inside)]).leaving(min(inside)) if waiting else (),
    }


@pages.get("/entity/<path:entity_id>")
def show(entity_id: str) -> str | Response:
    snapshot = context.snapshot()
    entity = entity_of(snapshot, entity_id)
    if entity["entity_id"] != entity_id:
        # Not permanent: a later split can hand the old ID to another entity.
        return redirect(url_for("entity.show", entity_id=entity["entity_id"], was=entity_id))
    members = snapshot.find("entity_members", "entity_id", [entity_id])
    members.sort(key=lambda member: (not member["is_primary"], member["confidence"], member["listing_id"]))
    givers = defaultdict(list)
    for number, member in enumerate(members, 1):
        member["number"] = number
        for field in member["contributed_fields"] or []:
            givers[field].append(member)
    page = min(context.whole_number("page", 1), math.ceil(len(members) / PAGE_SIZE))
    shown = {member["listing_id"]: member for member in members[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]}
    summaries = snapshot.lookup("listings", "listing_id", shown, LISTING_SUMMARY)
    for (listing_id, member), spot in zip(shown.items(), charts.ring(len(shown)), strict=True):
        member.update(summaries[listing_id], spot=spot)
    inside, scored = {member["listing_id"] for member in members}, _scored_pairs(snapshot, list(shown))
    return render_template(
        "entity.html",
        entity=entity,
        golden=golden_records(snapshot, [entity])[0],
        fields=display.fields(entity["domain"]),
        givers=givers,
        members=shown,
        page=page,
        size=PAGE_SIZE,
        links=[pair for pair in scored if pair["listing_a"] in shown and pair["listing_b"] in shown],
        neighbours=_neighbours(snapshot, scored, inside),
        prices=_price_charts(snapshot, entity_id, shown),
        events=_events(snapshot, entity_id),
        **_decisions(inside),
    )


@pages.get("/listing")
def listing() -> str:
    snapshot, listing_id = context.snapshot(), request.args["id"]
    found = snapshot.lookup("listings", "listing_id", [listing_id]).get(listing_id)
    if found is None:
        abort(404, f"No listing has the ID {listing_id}.")
    member = snapshot.lookup("entity_members", "listing_id", [listing_id], "listing_id, entity_id")[listing_id]
    return render_template(
        "listing.html",
        listing=found,
        entity=entity_of(snapshot, member["entity_id"]),
        fields=display.fields(found["domain"]),
        other_columns=json.loads(found["other_columns"] or "{}"),
    )


@pages.get("/merge")
def merge() -> str:
    snapshot = context.snapshot()
    entities = [entity_of(snapshot, request.args[name]) for name in ("entity", "other")]
    if entities[0] == entities[1]:
        abort(400, "These two IDs are one entity already.")
    if entities[0]["domain"] != entities[1]["domain"]:
        abort(400, "A merge takes two entities of one domain.")
    a, b = (entity["primary_listing_id"] for entity in entities)
    outlook = Outlook(context.book(), [a, b])
    return render_template(
        "merge.html",
        overruled=plans.overruled(outlook, plans.same, outlook.stand_in(a), outlook.stand_in(b)),
        leaving=outlook.leaving(a) | outlook.leaving(b),
        is_merging=bool(outlook.verdicts) and outlook.stand_in(b) in outlook.parts[outlook.stand_in(a)],
        **compare.side_by_side(golden_records(snapshot, entities), entities),
    )
