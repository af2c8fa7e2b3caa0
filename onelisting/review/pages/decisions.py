"""Recording verdicts, taking them back, and the list of all that have been given."""

import functools
from collections.abc import Callable, Iterable
from urllib.parse import parse_qs, urlsplit

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from werkzeug.wrappers import Response

from onelisting.review import context, display, plans
from onelisting.review.history import Action, Line, Pair
from onelisting.review.outlook import Outlook
from onelisting.review.pages.entity import entity_of, member_ids
from onelisting.review.pages.pairs import listings_of, place_in_queue
from onelisting.review.snapshot import Row
from onelisting.workspace.decisions import ordered
from onelisting.workspace.errors import UserError
from onelisting.workspace.escaping import one_line
from onelisting.workspace.terminal import counted

pages = Blueprint("decisions", __name__)
pages.add_app_template_global(context.book)

PAGE_SIZE = 50
# The trail and the notice are kept in a cookie, which has room for little.
TRAIL_LENGTH = 30
NAME_LENGTH = 60
SAVED = {"same": "Saved as the same.", "different": "Saved as different.", "undo": "Verdict cleared."}


def _one_at_a_time(view: Callable[[], Response]) -> Callable[[], Response]:
    @functools.wraps(view)
    def locked() -> Response:
        with context.services().ledger.lock:
            return view()

    return locked


def _listings(ids: Iterable[str]) -> dict[str, Row]:
    snapshot = context.newest()
    return snapshot.lookup("listings", "listing_id", ids) if snapshot else {}


def _quoted(line: Line) -> str:
    return f"“{line.verdict}” from {one_line(line.action.by or 'someone', NAME_LENGTH)}"


def _decide(verdicts: dict[Pair, str], confirmation: str) -> str:
    """Write the verdicts, and only then promise the confirmation. Returns the ID of the action that holds them."""
    book, reviewer, seen = context.book(), context.reviewer(), request.form.get("seen", 0, type=int)
    action = context.services().ledger.decide(book, verdicts, reviewer, lambda line: line.number <= seen)
    if action is None:
        earlier = (line.actions[-1] for pair in verdicts if (line := book.verdict_on(ordered(*pair))))
        action, confirmation = next(earlier, None), "That was saved already."
    else:
        replaced = context.book().replaced_by(action)
        if other := next((line for line in replaced if line.number > seen or line.action.by != reviewer), None):
            confirmation += f" It replaces {_quoted(other)}."
    context.tell(confirmation, action.id if action else None)
    return action.id if action else ""


def _leave_trail(action_id: str) -> None:
    earlier = [step for step in session.get("trail", []) if not action_id or step["action"] != action_id]
    session["trail"] = [*earlier, {"action": action_id, "back": context.back_path()}][-TRAIL_LENGTH:]


def _members_as_shown(name: str) -> set[str]:
    members = member_ids(context.snapshot(), request.form[name])
    if not members or len(members) != request.form.get(f"{name}_size", type=int):
        raise UserError("A load has changed this entity since the page was shown. Nothing was saved: look at it again.")
    return members


def _elsewhere(outlook: Outlook, plan: plans.Plan) -> list[Pair]:
    return outlook.joined_elsewhere(plan.verdicts, plan.leaving, plan.staying)


def _ask_first(plan: plans.Plan) -> Response:
    return redirect(url_for("decisions.preview_split", listing=sorted(plan.leaving)), 303)


@pages.post("/decide")
@_one_at_a_time
def decide() -> Response:
    ids, verdict, is_queue = context.posted_ids("listing"), request.form["verdict"], "next" in request.form
    if len(ids) != 2 or verdict not in SAVED:
        abort(400, "A decision needs two listings, and the verdict same, different or undo.")
    pair = ordered(*ids)
    listings_of(context.snapshot(), pair, "listing_id, domain")
    outlook = Outlook(context.book(), pair)
    # The queue shows two entities, and any other page two listings.
    a, b = map(outlook.stand_in, pair) if is_queue and pair[1] not in outlook.entity[pair[0]] else pair
    planner = {"same": plans.same, "different": plans.different}.get(verdict)
    plan = planner(outlook, a, b) if planner else plans.Plan({pair: verdict})
    if len(plan.staying) > 1 or _elsewhere(outlook, plan):
        return _ask_first(plan)
    action_id = _decide(plan.verdicts, SAVED[verdict])
    if not is_queue:
        return context.go_back()
    _leave_trail(action_id)
    return context.go_back("next")


@pages.post("/skip")
def skip() -> Response:
    _leave_trail("")
    return context.go_back("next")


@pages.get("/split/preview")
def preview_split() -> str:
    snapshot, leaving = context.snapshot(), set(request.args.getlist("listing"))
    outlook = Outlook(context.book(), leaving)
    if not leaving or not leaving < outlook.entity[min(leaving)]:
        abort(400, "A split takes some listings of one entity, and leaves at least one.")
    plan = plans.split(outlook, leaving)
    elsewhere = _elsewhere(outlook, plan)
    listings = _listings([*leaving, *(one for pair in elsewhere for one in pair)])
    [member] = snapshot.find("entity_members", "listing_id", [min(leaving)], "listing_id, entity_id")
    entity = entity_of(snapshot, member["entity_id"])
    return render_template("split.html", entity=entity, plan=plan, elsewhere=elsewhere, listings=listings)


@pages.post("/split")
@_one_at_a_time
def split() -> Response:
    members, leaving = _members_as_shown("entity"), set(context.posted_ids("listing"))
    if not leaving <= members:
        raise UserError("Some of those listings are no longer in this entity. Nothing was saved: look at it again.")
    if not leaving or leaving == members:
        context.tell("Tick the listings to split out, and leave at least one.")
        return context.go_back()
    outlook = Outlook(context.book(), leaving)
    plan = plans.split(outlook, leaving)
    if {other for _, other in _elsewhere(outlook, plan)} - set(context.posted_ids("elsewhere")):
        return _ask_first(plan)
    caveat = " They stay together only if they match each other." * (len(leaving) > 1)
    _decide(plan.verdicts, f"Saved. The next run splits {counted(len(leaving), 'listing')} out.{caveat}")
    return context.go_back()


@pages.post("/merge")
@_one_at_a_time
def merge() -> Response:
    for name in ("entity", "other"):
        _members_as_shown(name)
    first, second = (entity_of(context.snapshot(), request.form[name]) for name in ("entity", "other"))
    if first == second or first["domain"] != second["domain"]:
        abort(400, "A merge takes two entities of one domain.")
    primaries = [first["primary_listing_id"], second["primary_listing_id"]]
    outlook = Outlook(context.book(), primaries)
    _decide(plans.same(outlook, *map(outlook.stand_in, primaries)).verdicts, "Saved. The next run merges the two.")
    return redirect(url_for("entity.show", entity_id=first["entity_id"]), 303)


@pages.app_template_global()
def names_of(line: Line) -> list[str]:
    """Its two listings, each by its label and source."""
    listings = _listings(line.pair)
    return [
        f"{one_line(display.label(listings[one]), NAME_LENGTH)} ({one_line(listings[one]['source'], NAME_LENGTH)})"
        if one in listings
        else one_line(one, NAME_LENGTH)
        for one in (line.a, line.b)
    ]


def _described(action: Action) -> str:
    lead, (a, b) = action.lead, names_of(action.lead)
    if action.is_split:
        more = len(action.leaving) - 1
        return f"the split of {a}{f' and {more:,} more' if more else ''} from {b}"
    return f"{'clearing the verdict' if lead.verdict == 'undo' else f'“{lead.verdict}”'} on {a} and {b}"


def _take_back(action: Action, described: str) -> str:
    """Undo `action` if that can be done, and say how things then stand."""
    if not context.book().can_undo(action):
        reason = "has been undone already" if action.undone_by else "has been replaced by a later decision"
        return f"Nothing was undone: {described} {reason}."
    if later := context.book().to_undo_first(action):
        return f"Nothing was undone, since a later decision builds on it. First undo {_described(later)}."
    context.services().ledger.undo(context.book(), action, context.reviewer())
    if action.reverses:
        return f"Brought back: {described}."
    book, lead = context.book(), action.lead
    if (remaining := book.verdict_on(lead.pair)) and not remaining.action.is_split:
        return f"Undone: {described}. Now {_quoted(remaining)} stands."
    outlook = Outlook(book, lead.pair)
    if lead.verdict == "same" and lead.b in outlook.parts[lead.a] - outlook.entity[lead.a]:
        return f"Undone: {described}. Other decisions still merge the two."
    return f"Undone: {described}."


def _page_showing(action: Action, back: str) -> str:
    """Where to see what was undone, for someone who pressed Undo on the page `back`."""
    snapshot, lead, pressed_on = context.snapshot(), action.lead, urlsplit(back)
    if pressed_on.path == url_for("decisions.show"):
        return back
    if pressed_on.path == url_for("pairs.queue") and (
        place := place_in_queue(lead.pair, parse_qs(pressed_on.query).get("domain", [""])[0])
    ):
        return place
    if action.is_split or (lead.verdict == "different" and pressed_on.path.startswith("/entity/")):
        [member] = snapshot.find("entity_members", "listing_id", [lead.b], "listing_id, entity_id")
        return url_for("entity.show", entity_id=member["entity_id"])
    return url_for("pairs.show", a=lead.pair[0], b=lead.pair[1])


@pages.post("/undo")
@_one_at_a_time
def undo() -> Response:
    action_id, trail = request.form["action"], session.get("trail", [])
    if steps := [place for place, step in enumerate(trail) if step["action"] == action_id]:
        session["trail"] = trail[: steps[-1]] + trail[steps[-1] + 1 :]
    if not action_id:
        return context.go_back()
    action = next((action for action in context.book().actions if action.id == action_id), None)
    if action is None:
        raise UserError("That decision is no longer in decisions.csv, so there is nothing to undo.")
    listings = _listings(action.lead.pair)
    context.tell(_take_back(action, _described(action)))
    return redirect(_page_showing(action, context.back_path()), 303) if len(listings) == 2 else context.go_back()


@pages.get("/decisions")
def show() -> str:
    book, page = context.book(), context.whole_number("page", 1)
    views = {
        "all": book.actions,
        "standing": book.standing_actions,
        "pending": book.pending_actions,
        "disputed": list(dict.fromkeys(later.action for _, later in book.disagreements)),
    }
    view = request.args["show"] if request.args.get("show") in views else "all"
    shown = views[view][::-1][(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    listings = _listings(one for action in shown for one in action.lead.pair)
    return render_template(
        "decisions.html", views=views, view=view, actions=shown, listings=listings, page=page, size=PAGE_SIZE
    )
