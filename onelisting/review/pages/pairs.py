"""Side by side: the two entities of the next question in the queue, or any two listings."""

from typing import Any

from flask import Blueprint, abort, render_template, request, session, url_for

from onelisting.review import compare, context, plans
from onelisting.review.history import Pair
from onelisting.review.outlook import Outlook
from onelisting.review.pages.entity import golden_records
from onelisting.review.questions import answered, questions
from onelisting.review.snapshot import Row, Snapshot
from onelisting.settings.columns import DOMAINS
from onelisting.workspace.decisions import ordered

pages = Blueprint("pairs", __name__)


def open_questions(snapshot: Snapshot, domain: str) -> int:
    asked = questions(snapshot, domain)
    return len(asked) - sum(pair in asked for pair in answered(context.book()))


def _queue_from(position: int, domain: str) -> str:
    return url_for("pairs.queue", domain=domain or None, start=position, load=context.snapshot().version)


def place_in_queue(pair: Pair, domain: str) -> str | None:
    """The address at which the queue asks about `pair`, if it does."""
    domain = domain if domain in DOMAINS else ""
    position = questions(context.snapshot(), domain).get(pair)
    return None if position is None or pair in answered(context.book()) else _queue_from(position, domain)


def listings_of(snapshot: Snapshot, pair: Pair, columns: str = "*") -> tuple[Row, Row]:
    found = snapshot.lookup("listings", "listing_id", pair, columns)
    for listing_id in pair:
        if listing_id not in found:
            abort(404, f"No listing has the ID {listing_id}.")
    left, right = found[pair[0]], found[pair[1]]
    if left is right or left["domain"] != right["domain"]:
        abort(400, "A pair is two listings of one domain.")
    return left, right


def _entities_of(snapshot: Snapshot, pair: Pair) -> list[Row]:
    members = snapshot.lookup("entity_members", "listing_id", pair, "listing_id, entity_id")
    entities = snapshot.lookup("entities", "entity_id", (member["entity_id"] for member in members.values()))
    return [entities[members[listing_id]["entity_id"]] for listing_id in pair]


def _evidence(snapshot: Snapshot, pair: Pair) -> dict[str, Any]:
    scored = [row for row in snapshot.find("matches", "listing_a", pair[:1]) if row["listing_b"] == pair[1]]
    return {
        "pair": pair,
        "match": scored[0] if scored else None,
        "signal_parts": compare.signal_parts(scored[0]["evidence"]) if scored else {},
    }


@pages.get("/queue")
def queue() -> str:
    snapshot = context.snapshot()
    domain = request.args.get("domain", "") if request.args.get("domain") in DOMAINS else ""
    # Each load has a queue of its own, so a position in an earlier one means nothing.
    start = context.whole_number("start", 0) if request.args.get("load") == snapshot.version else 0
    asked, settled = questions(snapshot, domain), answered(context.book())
    pair = next((pair for pair, position in asked.items() if position >= start and pair not in settled), None)
    shown = {
        "domain": domain,
        "counts": {name: open_questions(snapshot, name) for name in ("", *DOMAINS) if questions(snapshot, name)},
        "last_step": (session.get("trail") or [None])[-1],
    }
    if pair is None:
        return render_template("queue_end.html", **shown)
    this, following = (_queue_from(asked[pair] + step, domain) for step in (0, 1))
    entities = _entities_of(snapshot, pair)
    shown |= compare.side_by_side(golden_records(snapshot, entities), entities) | _evidence(snapshot, pair)
    return render_template("queue.html", this=this, following=following, **shown)


@pages.get("/pair")
def show() -> str:
    snapshot, pair = context.snapshot(), ordered(request.args["a"], request.args["b"])
    outlook = Outlook(context.book(), pair)
    return render_template(
        "pair.html",
        overruled={
            button: [line for line in plans.overruled(outlook, planner, *pair) if line.pair != pair]
            for button, planner in (("Same", plans.same), ("Different", plans.different))
        },
        decision=context.book().verdict_on(pair),
        contradicted=context.book().contradicted(pair),
        is_pending=pair in context.book().pending,
        **compare.side_by_side(listings_of(snapshot, pair), _entities_of(snapshot, pair)),
        **_evidence(snapshot, pair),
    )
