"""Random reviewing of random listings, with each decision set against what a run's own clustering makes of it."""

import datetime as dt
import itertools
import random
import uuid

import pytest

from onelisting.review import plans
from onelisting.review.ledger import Ledger
from onelisting.review.outlook import Outlook
from onelisting.review.snapshot import Snapshot
from onelisting.workspace.decisions import ordered, read_decisions
from python_udfs.entities.clusters import Link, RuleValue, cluster
from python_udfs.entities.rules import Value

IDS = [f"s:{number:02}" for number in range(12)]


class Market:
    """Sparse matches, and units that a hard rule keeps apart, so that many links are cut."""

    def __init__(self, chance):
        pairs = [pair for pair in itertools.combinations(IDS, 2) if chance.random() < 0.22]
        self.scored = {
            pair: (chance.uniform(0.9, 1), chance.choice(["fuzzy", "fuzzy", "identifier"])) for pair in pairs
        }
        self.units = {one: chance.choice("abc") for one in IDS if chance.random() < 0.4}

    def is_vetoed(self, pair):
        return len({self.units[one] for one in pair if one in self.units}) == 2


class Run(Snapshot):
    """What the models `pairs`, `split_components` and `links` would publish."""

    def __init__(self, market, workspace):
        self.version, self.remembered, self.locks = uuid.uuid4().hex, {}, {}
        self.lines = read_decisions(workspace)
        latest = {ordered(one.listing_a, one.listing_b): one.verdict for one in self.lines}
        different = [pair for pair, verdict in latest.items() if verdict == "different"]
        allowed = {pair: link for pair, link in market.scored.items() if not market.is_vetoed(pair)}
        links = {pair: link for pair, link in allowed.items() if pair not in different}
        links |= {pair: (1, "confirmed" if pair in allowed else "manual") for pair in latest if latest[pair] == "same"}
        split = cluster(
            [Link(*map(IDS.index, pair), *link) for pair, link in links.items()],
            [RuleValue(IDS.index(one), "unit", "disjoint", "", Value((unit,))) for one, unit in market.units.items()],
            [tuple(map(IDS.index, pair)) for pair in different],
            0.3,
            dict(enumerate(IDS)),
        )
        ids = {one: split.clusters.get(key, key) for key, one in enumerate(IDS)}
        self.entity = {one: frozenset(other for other in IDS if ids[other] == ids[one]) for one in IDS}
        cuts = {(IDS[a], IDS[b]): rule for (a, b), rule in split.cuts.items()}
        self.overruled = {pair for pair in cuts if latest.get(pair) == "same"}
        self.tables = {"entity_members": [{"listing_id": one, "entity_id": ids[one]} for one in IDS], "matches": []}
        self.tables["listings"] = [{"listing_id": one, "exported_at": dt.datetime(2026, 3, 1)} for one in IDS]
        for pair, (score, method) in (market.scored | links).items():
            rule = cuts.get(pair) if pair in links else "decision" if pair in different else "unit"
            method = "manual" if latest.get(pair, "undo") != "undo" else method
            row = {"score": score, "method": method, "rule": rule, "is_link": not rule, "is_cut": pair in cuts}
            self.tables["matches"].append({"listing_a": pair[0], "listing_b": pair[1], **row})

    def find(self, table, key, values, columns="*"):
        wanted = set(values)
        return [row for row in self.tables[table] if row[key] in wanted]

    def tuples(self, sql, values=()):
        return [(one.line, one.listing_a, one.listing_b, one.verdict, "applied", None) for one in self.lines]


def verdicts(book):
    return {line.pair: (line.verdict, line.action.by) for lines in book.verdicts.values() for line in lines}


@pytest.mark.parametrize("most_pairs", [plans.MOST_PAIRS, 1])
# In the last two, a pending split sets free a link to an entity that is then merged.
@pytest.mark.parametrize("seed", [*range(30), 132, 266])
def test_every_split_and_merge_comes_true_and_undo_takes_back_just_that(home, monkeypatch, seed, most_pairs):
    monkeypatch.setattr(plans, "MOST_PAIRS", most_pairs)
    chance, ledger = random.Random(seed), Ledger(home.workspace)
    market = Market(chance)
    published = Run(market, home.workspace)
    for step in range(8):
        book, (a, b) = ledger.book(published), chance.sample(IDS, 2)
        outlook = Outlook(book, [a, b])
        members = sorted(outlook.entity[a])
        if is_split := len(members) > 1 and chance.random() < 0.6:
            plan = plans.split(outlook, set(chance.sample(members, chance.randrange(1, len(members)))))
        else:
            plan = plans.same(outlook, a, b)
        action = ledger.decide(book, plan.verdicts, f"reviewer {step}", lambda line: chance.random() < 0.5)
        after = Run(market, home.workspace)
        assert after.overruled == set()
        if is_split:
            for leaver in plan.leaving:
                assert after.entity[leaver].isdisjoint(set(members) - plan.leaving | plan.staying)
                stayers = outlook.parts[leaver] - plan.leaving
                assert len({after.entity[one] for one in stayers}) <= 1
        elif outlook.parts[a] != outlook.parts[b]:
            assert outlook.parts[a] | outlook.parts[b] <= after.entity[a]
        if chance.random() < 0.25:
            ledger.undo(ledger.book(published), action, "someone else")
            assert verdicts(ledger.book(published)) == verdicts(book)
            assert ledger.book(published).status(ledger.book(published).actions[-2]) == ("undone", None)
        elif chance.random() < 0.5:
            published = after
