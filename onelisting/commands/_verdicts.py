"""What `merge` and `split` share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from onelisting.commands._options import is_on_spark, with_workspace
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.escaping import printable
from onelisting.workspace.user import user_name

if TYPE_CHECKING:
    from onelisting.review.history import Action, History, Line, Pair
    from onelisting.review.outlook import Outlook
    from onelisting.review.plans import Plan
    from onelisting.review.snapshot import Snapshot


def verdict_options(function: Callable[..., Any]) -> Callable[..., Any]:
    by = click.option("--by", help="Who decides. Default: your user name.")
    undo = click.option("--undo", is_flag=True, help="Take back the decision on this pair instead.")
    return click.argument("a")(click.argument("b")(by(undo(with_workspace(function)))))


Found = list[tuple[str, str] | None]


def _published(workspace: Workspace, a: str, b: str) -> Found:
    """The listing's ID and domain for each. An entity's ID stands for its primary listing."""
    from onelisting.warehouse import querying

    with querying(workspace) as connection:
        return [
            connection.execute(
                """
                select listing_id, domain from entity_members
                where listing_id = $1 or (
                    is_primary and entity_id in (select current_entity_id from entity_redirects where entity_id = $1)
                )
                """,
                [given],
            ).fetchone()
            for given in (a, b)
        ]


def _landed(workspace: Workspace, a: str, b: str) -> Found:
    """The same from landing, which needs no Spark session and knows no entities."""
    import pyarrow.dataset as ds

    from onelisting.intake import landed_tables

    versions = landed_tables(workspace)["versions"]
    rows = ds.dataset(versions.paths, versions.schema).to_table(
        columns=["listing_id", "domain"], filter=ds.field("listing_id").isin([a, b])
    )
    found = {row["listing_id"]: (row["listing_id"], row["domain"]) for row in rows.to_pylist()}
    for given in (a, b):
        if given not in found:
            raise UserError(
                f"There is no listing '{given}'. With --engine spark, give <source>:<the listing's own ID>."
            )
    return [found[a], found[b]]


@contextmanager
def _newest(workspace: Workspace) -> Iterator["Snapshot | None"]:
    """The published load, if there is one that can be read without Spark."""
    import duckdb

    from onelisting.review.snapshot import Snapshot

    try:
        yield None if is_on_spark() or not workspace.warehouse.exists() else Snapshot(workspace, "")
    except duckdb.Error as error:
        raise UserError(str(error)) from None


def _plan(outlook: "Outlook", given: "Pair", pair: "Pair", verdict: str) -> "Plan":
    """A listing's ID means that listing. An entity's means all its listings but those that are leaving it."""
    from onelisting.review import plans

    a, b = (one if one == typed else outlook.stand_in(one) for typed, one in zip(given, pair, strict=True))
    listings = [one for typed, one in zip(given, pair, strict=True) if one == typed]
    if verdict == "different" and len(listings) == 1 and a in outlook.entity[b] and len(outlook.entity[b]) > 1:
        return plans.split(outlook, set(listings))
    if a == b:
        raise UserError(f"'{given[0]}' and '{given[1]}' both stand for {a}. Give two different listings or entities.")
    return (plans.same if verdict == "same" else plans.different)(outlook, a, b)


def decide(workspace: Workspace, a: str, b: str, verdict: str, by: str | None) -> None:
    """Record a verdict on two listings, with whatever else it takes to make it come true."""
    from onelisting.review.ledger import Ledger
    from onelisting.review.outlook import Outlook
    from onelisting.workspace.decisions import written_name

    pair, ledger, name = _listings_of(workspace, a, b), Ledger(workspace), written_name(by or user_name())
    with _newest(workspace) as snapshot:
        book = ledger.book(snapshot)
        outlook = Outlook(book, pair)
        plan = _plan(outlook, (a, b), pair, verdict)
        elsewhere = outlook.joined_elsewhere(plan.verdicts, plan.leaving, plan.staying)
        action = ledger.decide(book, plan.verdicts, name, lambda line: line.action.by == name)
        replaced = ledger.book(snapshot).replaced_by(action) if action else []
    if action is None:
        _say("That was recorded already.")
        return
    a, b = pair if plan.leaving else (action.lead.a, action.lead.b)
    _say(f"Recorded {verdict} for {a} and {b}. The next `onelisting run` applies it.")
    if len(plan.staying) > 1:
        _say(f"{min(plan.leaving)} leaves, and the other {len(plan.staying):,} listings stay together.")
    for own, other in elsewhere:
        _say(f"{own} also matches {other}, and the two may now join. Split them too if they differ.")
    for was in replaced:
        if was.action.by != name:
            _say(f"It replaces '{was.verdict}' on {was.a} and {was.b} from {was.action.by or 'someone'}.")


def _to_undo(book: "History", line: "Line", verdict: str) -> "Action":
    """The action that gave `line`'s pair this verdict, even if a split has moved it. Failing that, `line`'s own."""
    given = [one.actions[-1] for one in book.written[line.pair] if one.verdict == verdict and not one.action.reverses]
    action = next((one for one in reversed(given) if book.moved(one)), line.actions[-1])
    restored = book.reversal(action).get(line.pair)
    if line.verdict != verdict and restored and restored.verdict == verdict:
        raise UserError(f"There is nothing to undo: '{line.verdict}' has replaced that on {line.a} and {line.b}.")
    if later := book.to_undo_first(action):
        lead = later.lead
        raise UserError(f"A later decision builds on that one. First undo '{lead.verdict}' on {lead.a} and {lead.b}.")
    return action


def take_back(workspace: Workspace, a: str, b: str, verdict: str, by: str | None) -> None:
    """Take back the whole action that gave two listings their verdict."""
    from onelisting.intake.former_ids import present_ids
    from onelisting.review.ledger import Ledger
    from onelisting.workspace.decisions import ordered, record

    ledger, ids = Ledger(workspace), present_ids(workspace)
    with _newest(workspace) as snapshot:
        book = ledger.book(snapshot)
        pairs = ordered(a, b), ordered(ids.get(a, a), ids.get(b, b))
        line = book.verdict_on(pairs[0]) or book.verdict_on(pairs[1])
        if line is None and any(map(book.has_lapsed, pairs)):
            record(workspace, [(a, b, "undo")], by or user_name())
            _say(f"Cleared the verdict on {a} and {b}, which had lapsed.")
            return
        if line is None:
            raise UserError(
                f"{workspace.decisions_file} has no verdict on '{a}' and '{b}'. Give the two IDs of its line."
            )
        action = _to_undo(book, line, verdict)
        ledger.undo(book, action, by or user_name())
        remaining = ledger.book(snapshot).verdict_on(line.pair)
    _say(f"Undid {action.lead.verdict} for {action.lead.a} and {action.lead.b}. The next `onelisting run` applies it.")
    if remaining:
        _say(f"Now '{remaining.verdict}' from {remaining.action.by or 'someone'} stands.")


def _say(text: str) -> None:
    click.echo(printable(text))


def _listings_of(workspace: Workspace, a: str, b: str) -> tuple[str, str]:
    found = _landed(workspace, a, b) if is_on_spark() else _published(workspace, a, b)
    if not (found[0] and found[1]):
        unknown = b if found[0] else a
        raise UserError(f"There is no listing or entity '{unknown}'. A listing's ID reads <source>:<its own ID>.")
    (listing_a, domain_a), (listing_b, domain_b) = found[0], found[1]
    if domain_a != domain_b:
        raise UserError(f"'{a}' is in {domain_a} and '{b}' in {domain_b}, so they are never one entity.")
    return listing_a, listing_b
