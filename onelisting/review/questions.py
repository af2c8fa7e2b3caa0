"""The review queue, less what has been answered since it was published."""

from collections import defaultdict
from weakref import WeakKeyDictionary

from onelisting.review.history import Pair
from onelisting.review.ledger import Book
from onelisting.review.outlook import parts_of
from onelisting.review.snapshot import Snapshot, remembered
from onelisting.workspace.decisions import ordered

_answered: WeakKeyDictionary[Book, set[Pair]] = WeakKeyDictionary()


@remembered
def questions(snapshot: Snapshot, domain: str) -> dict[Pair, int]:
    """The queue of one domain, or of all, in order: each pair with its position."""
    sql = "select listing_a, listing_b from review_queue where $1 in ('', domain) order by priority, 1, 2"
    return {ordered(a, b): position for position, (a, b) in enumerate(snapshot.tuples(sql, [domain]))}


@remembered
def _by_entity(snapshot: Snapshot) -> dict[str, list[tuple[Pair, Pair]]]:
    """Each entity's questions, as their two listings and the entities of those."""
    found = defaultdict(list)
    for row in snapshot.tuples("select listing_a, listing_b, entity_a, entity_b from review_queue"):
        for entity_id in row[2:]:
            found[entity_id].append((row[:2], row[2:]))
    return dict(found)


def answered(book: Book) -> set[Pair]:
    """The questions that pending verdicts settle, directly or through merges, or whose listing they split out."""
    if book not in _answered:
        _answered[book] = _settled(book, book.snapshot) if book.snapshot and book.pending else set()
    return _answered[book]


def _settled(book: Book, snapshot: Snapshot) -> set[Pair]:
    members = snapshot.lookup("entity_members", "listing_id", book.verdicts, "listing_id, entity_id")
    entity = {listing: row["entity_id"] for listing, row in members.items()}
    lines = {line for one in entity for line in book.verdicts[one] if line.a in entity and line.b in entity}
    leaving = {line.a for line in lines if line.verdict == "different" and entity[line.a] == entity[line.b]}
    said = defaultdict(list)
    for line in lines:
        if leaving.isdisjoint(line.pair):
            said[line.verdict].append((entity[line.a], entity[line.b]))
    merged = parts_of(set(entity.values()), ((pair, 1, "manual") for pair in said["same"]))
    apart = {frozenset((merged[a], merged[b])) for a, b in said["different"]}
    asked = _by_entity(snapshot)
    return {
        ordered(*pair)
        for entity_id in merged
        for pair, (a, b) in asked.get(entity_id, ())
        if not leaving.isdisjoint(pair) or b in merged.get(a, ()) or frozenset((merged.get(a), merged.get(b))) in apart
    }
