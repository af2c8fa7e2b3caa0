"""The entities around some listings, as the next run will leave them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from functools import cached_property

from onelisting.review.history import Line, Pair
from onelisting.review.ledger import Book
from onelisting.review.snapshot import Row
from onelisting.workspace.decisions import ordered
from python_udfs.entities.clusters import Link, RuleValue, cluster
from python_udfs.entities.rules import Value

Parts = dict[str, frozenset[str]]
_MEMBER = "listing_id, entity_id"
_MATCH = "listing_a, listing_b, score, method, rule, is_link, contains(evidence, '\"is_cut\":true') as is_cut"


def parts_of(
    listings: Iterable[str],
    links: Iterable[tuple[Pair, float, str]],
    different: Iterable[Pair] = (),
    vetoes: Iterable[Pair] = (),
    min_density: float = 0,
) -> Parts:
    """Each listing's cluster, by a run's own clustering. A link is a pair with its score and method."""
    names = dict(enumerate(listings))
    keys = {name: key for key, name in names.items()}

    def known(pairs: Iterable[Pair]) -> list[tuple[int, int]]:
        return [(keys[a], keys[b]) for a, b in pairs if a in keys and b in keys]

    values = [
        RuleValue(key, "veto", "disjoint", str(pair), Value(terms=(str(key),)))
        for pair in known(vetoes)
        for key in pair
    ]
    keyed = [Link(keys[a], keys[b], score, method) for (a, b), score, method in links if a in keys and b in keys]
    clusters = cluster(keyed, values, known(different), min_density, names).clusters
    members = defaultdict(list)
    for key, name in names.items():
        members[clusters.get(key, key)].append(name)
    return {name: part for part in map(frozenset, members.values()) for name in part}


def link_of(match: Row) -> tuple[Pair, float, str]:
    return (match["listing_a"], match["listing_b"]), match["score"], match["method"]


class Outlook:
    """The published entities of `listings`, and those that verdicts join to them.

    With no published load to read, each listing counts as an entity of its own.
    """

    def __init__(self, book: Book, listings: Iterable[str]) -> None:
        self.book = book
        self.entity: Parts = {}
        wanted = set(listings)
        while wanted:
            found = self._entities(wanted)
            self.entity |= found
            joined = (line for one in found for line in book.verdicts.get(one, ()) if line.verdict == "same")
            wanted = {one for line in joined for one in line.pair} - self.entity.keys()

    @cached_property
    def matches(self) -> dict[Pair, Row]:
        """The published pairs that have one of these listings."""
        snapshot = self.book.snapshot
        if snapshot is None:
            return {}
        rows = (row for key in ("listing_a", "listing_b") for row in snapshot.find("matches", key, self.entity, _MATCH))
        return {(row["listing_a"], row["listing_b"]): row for row in rows}

    @cached_property
    def links(self) -> list[tuple[Pair, float, str]]:
        """The links that scores alone make, strongest first."""
        found = (link_of(row) for row in self.matches.values() if row["is_link"] and row["method"] != "manual")
        return sorted(found, key=lambda link: (-link[1], link[0]))

    @cached_property
    def verdicts(self) -> dict[Pair, Line]:
        """The standing verdicts between these listings, oldest first."""
        lines = (line for one in self.entity for line in self.book.verdicts.get(one, ()))
        inside = {line for line in lines if line.a in self.entity and line.b in self.entity}
        return {line.pair: line for line in sorted(inside, key=lambda line: line.number)}

    def said(self, verdict: str, changes: Mapping[Pair, str] | None = None) -> list[Pair]:
        """The pairs with this verdict, once `changes` are written."""
        latest = {pair: line.verdict for pair, line in self.verdicts.items()}
        latest |= {ordered(*pair): word for pair, word in (changes or {}).items()}
        return [pair for pair, word in latest.items() if word == verdict]

    @cached_property
    def parts(self) -> Parts:
        return self.parts_after({})

    def parts_after(self, changes: Mapping[Pair, str]) -> Parts:
        """Each listing's entity. Merges come last, the older first, so that a `different` parts whole entities."""
        sames = [
            ((a, b), -float(age), "manual" if b in self.entity[a] else "fuzzy")
            for age, (a, b) in enumerate(self.said("same", changes), 1)
        ]
        return parts_of(self.entity, self.links + sames, self.said("different", changes))

    def leaving(self, listing: str) -> frozenset[str]:
        """Those of this listing's published entity that pending verdicts take out of it."""
        entity = self.entity[listing]
        waiting = (line for pair, line in self.verdicts.items() if pair in self.book.pending)
        named = {line.a for line in waiting if line.verdict == "different" and {line.a, line.b} <= entity}
        if not named:
            return frozenset()
        pieces = [part & entity for part in {self.parts[one] for one in entity}]
        return entity - max(pieces, key=lambda piece: (len(piece - named), len(piece), min(piece)))

    def stand_in(self, listing: str) -> str:
        """The listing to which a verdict on this one's whole entity should go: itself, unless it is leaving."""
        leaving = self.leaving(listing)
        return min(self.entity[listing] - leaving) if listing in leaving else listing

    def joined_elsewhere(self, changes: Mapping[Pair, str], leaving: Set[str], staying: Set[str]) -> list[Pair]:
        """For each other entity that a side of a split may join, the best pair of the side's listing and its own.

        Hard rules are published only as the pairs that they vetoed, so one between two unlikely listings is not seen.
        Each side is therefore tried as though the other could not get there first.
        """
        affected = leaving | staying
        cut = sorted((link_of(row) for row in self.matches.values() if row["is_cut"]), key=lambda link: -link[1])
        outward = [(a, b) if a in affected else (b, a) for (a, b), *_ in cut if (a in affected) != (b in affected)]
        if not outward:
            return []
        wider = Outlook(self.book, [*affected, *(other for _, other in outward)])
        rows = wider.matches.values()
        # A rule that has cut no link may only bar a direct one.
        rules = {row["rule"] for row in rows if row["is_cut"]}
        vetoes = [
            (a, b)
            for (a, b), row in wider.matches.items()
            if row["rule"] in rules and not row["is_cut"] and row["method"] != "manual"
        ]
        scored = [link_of(row) for row in rows if row["method"] != "manual" and (row["is_link"] or row["is_cut"])]
        sames = [(pair, 1.0, "manual") for pair in wider.said("same", changes)]
        best: dict[tuple[frozenset[str], ...], Pair] = {}
        for side, rival in ((leaving, staying), (staying, leaving)):
            after = parts_of(wider.entity.keys() - rival, scored + sames, wider.said("different", changes), vetoes)
            for own, other in outward:
                if own in side and other in after[own]:
                    best.setdefault((after[own], wider.entity[other]), (own, other))
        return list(best.values())

    def _entities(self, listings: set[str]) -> Parts:
        members = defaultdict(set)
        if snapshot := self.book.snapshot:
            ids = (row["entity_id"] for row in snapshot.find("entity_members", "listing_id", listings, _MEMBER))
            for row in snapshot.find("entity_members", "entity_id", ids, _MEMBER):
                members[row["entity_id"]].add(row["listing_id"])
        alone = {one: frozenset([one]) for one in listings}
        return alone | {one: entity for entity in map(frozenset, members.values()) for one in entity}
