"""Turns a decision about entities into the verdicts on pairs of listings that make it come true."""

import itertools
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass

from onelisting.review.history import Line, Pair
from onelisting.review.outlook import Outlook, parts_of
from onelisting.workspace.decisions import ordered

MOST_PAIRS = 2_000


@dataclass(frozen=True)
class Plan:
    """The verdicts in the order in which to write them. A split also says who goes and who does not."""

    verdicts: dict[Pair, str]
    leaving: Set[str] = frozenset()
    staying: Set[str] = frozenset()


def _across(pairs: Iterable[Pair], ours: Set[str], theirs: Set[str]) -> list[Pair]:
    """Those of `pairs` that have a listing on each side, with ours first."""
    return [(a, b) for pair in pairs for a, b in (pair, pair[::-1]) if a in ours and b in theirs]


class _Ties:
    """Finds the fewest `same` verdicts that hold `members` in one entity, whatever becomes of their other links."""

    def __init__(self, outlook: Outlook, members: Set[str]) -> None:
        self._outlook, self._members = outlook, members
        self._held = {one: {one} for one in members}
        self.along(outlook.said("same"))
        for entity in {outlook.entity[one] for one in members}:
            if self._holds_alone(piece := entity & members, is_whole=entity <= members):
                self.along(itertools.pairwise(piece))

    def along(self, pairs: Iterable[Pair]) -> dict[Pair, str]:
        """Tie each of `pairs` that joins two members which nothing holds together yet."""
        tied = {}
        for a, b in pairs:
            if a in self._held and b in self._held and self._held[a] is not self._held[b]:
                smaller, larger = sorted((self._held[a], self._held[b]), key=len)
                larger |= smaller
                self._held |= dict.fromkeys(smaller, larger)
                tied[a, b] = "same"
        return tied

    def along_links(self) -> dict[Pair, str]:
        return self.along(pair for pair, *_ in self._outlook.links)

    def rest(self) -> dict[Pair, str]:
        return self.along(itertools.pairwise(sorted(self._members)))

    def _holds_alone(self, piece: Set[str], is_whole: bool) -> bool:
        """A link that was cut or vetoed may come to life, and then draw a listing away from the others."""
        touching = {pair: row for pair, row in self._outlook.matches.items() if not piece.isdisjoint(pair)}
        inside = [row for pair, row in touching.items() if self._members >= set(pair)]
        if any(row["is_cut"] or row["rule"] == "decision" for row in inside):
            return False
        cut = {one for pair, row in touching.items() if row["is_cut"] for one in pair}
        if is_whole:
            book = self._outlook.book
            return not cut or Outlook(book, cut).entity.keys().isdisjoint(itertools.chain(*book.pending))
        if cut or any(row["is_link"] and row["method"] == "manual" for row in touching.values()):
            return False
        return len(parts_of(piece, self._outlook.links, min_density=1)[min(piece)]) == len(piece)


def same(outlook: Outlook, a: str, b: str) -> Plan:
    """Join the whole entities of two listings."""
    ours, theirs = outlook.parts[a], outlook.parts[b]
    if ours == theirs:
        # A second verdict on a pending merge would outlast an Undo of the first.
        merged = [] if b in outlook.entity[a] else _across(outlook.said("same"), outlook.entity[a], outlook.entity[b])
        return Plan({merged[0] if merged else (a, b): "same"})
    ties = _Ties(outlook, ours | theirs)
    ties.along([(a, b)])
    cleared = [pair for pair in _across(outlook.said("different"), ours, theirs) if pair != (a, b)]
    verdicts = {(a, b): "same"} | dict.fromkeys(cleared, "undo") | ties.along_links()
    for side in (ours, theirs):
        verdicts |= ties.along(itertools.pairwise(sorted(side)))
    return Plan(verdicts)


def different(outlook: Outlook, a: str, b: str) -> Plan:
    """Take back the merges that join two listings. If more than that joins them, split `a` out."""
    if b in outlook.entity[a] and b in outlook.parts_after({(a, b): "undo"})[a]:
        return split(outlook, {a})
    verdicts = {(a, b): "different"}
    before, after = outlook.parts, outlook.parts_after(verdicts)
    cleared = [(c, d) for c, d in outlook.said("same", verdicts) if d in before[c] and d not in after[c]]
    return Plan(verdicts | dict.fromkeys(cleared, "undo"))


def split(outlook: Outlook, leaving: Set[str]) -> Plan:
    """Part `leaving` from the rest of their entity, who stay together and keep its merges."""
    rests = sorted(filter(None, (part - leaving for part in {outlook.parts[one] for one in leaving})), key=min)
    others = outlook.entity[min(leaving)].union(*rests) - leaving
    hung = _across(outlook.said("same"), leaving, others)
    if len(leaving) * len(others) <= MOST_PAIRS:
        # The first pair names the split, so it is of listings that matched.
        nearest_first = sorted(others, key=lambda one: _remoteness(outlook, min(leaving), one))
        apart = list(itertools.product(sorted(leaving), nearest_first))
    else:
        # Those who stay are one entity, so a verdict on any of them speaks for all.
        apart = [*itertools.product(sorted(leaving), map(min, rests)), *_across(outlook.matches, leaving, others)]
    tied: dict[Pair, str] = {}
    moved: dict[Pair, str] = {}
    for rest in rests:
        ties = _Ties(outlook, rest)
        tied |= ties.along_links()
        for leaver, other in hung:
            if other in rest:
                heirs = sorted(rest, key=lambda one: _remoteness(outlook, leaver, one))
                moved[leaver, other] = "different"
                moved |= _first(ties, ((heir, other) for heir in heirs))
        tied |= ties.rest()
    parted = dict.fromkeys((pair for pair in apart + hung if pair not in moved), "different")
    return Plan(tied | moved | parted, leaving, frozenset().union(*rests))


def overruled(outlook: Outlook, planner: Callable[[Outlook, str, str], Plan], a: str, b: str) -> list[Line]:
    """One line of each decision that this verdict would take back, for the page that offers it to show."""
    verdicts = planner(outlook, a, b).verdicts if outlook.verdicts else {}
    lines = ((outlook.verdicts.get(ordered(*pair)), verdict) for pair, verdict in verdicts.items())
    return list({line.actions[-1]: line for line, verdict in lines if line and line.verdict != verdict}.values())


def _remoteness(outlook: Outlook, leaver: str, other: str) -> tuple[bool, bool, str]:
    match = outlook.matches.get(ordered(leaver, other))
    return other not in outlook.entity[leaver], not match or match["method"] == "manual", other


def _first(ties: _Ties, pairs: Iterable[Pair]) -> dict[Pair, str]:
    return next(filter(None, (ties.along([pair]) for pair in pairs)), {})
