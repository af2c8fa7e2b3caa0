"""A day that redoes only what changed publishes what a build from nothing does, IDs and events included.

Set ONELISTING_MARKETS to try more random markets than one.
"""

import os
import shutil

import duckdb
import pytest
from pipeline import feed
from pipeline.market_days import MarketDays
from support import Home

from onelisting.intake.retraction import retract
from onelisting.warehouse import literal, open_build

DIRTY_SETS = [
    "reprofiled_listings",
    "reblocked_listings",
    "rescored_listings",
    "reclustered_listings",
    "changed_entities",
]
# So small that blocks are capped, values become common and caches are pruned daily, and so large that nothing is
# made anew for its size.
LIMITS = """domain,name,value
all,most_dirty_share,1
all,most_dead_share,0
jobs,max_block,4
jobs,block_neighbours,2
jobs,small_role,3
jobs,habit_jobs,3
property,max_block,4
property,block_neighbours,2
property,common_homes,3
hotels,max_block,4
hotels,block_neighbours,2
hotels,crowd_at,2
"""
CACHES = [
    *(f"{prefix}_{kind}" for prefix in ("job", "property", "hotel") for kind in ("normalised", "comparisons")),
    *("hotel_screenings", "job_summaries", "carried_values", "surviving_values", "golden_values"),
]
OF_THE_CLOCK = ["loaded_at", "happened_at", "started_at", "decided_at", "run_id", "seconds"]


def differences(patched, whole):
    """For each published table that differs, a few of the rows that only one of the two has."""
    with duckdb.connect() as both:
        for name, home in (("patched", patched), ("whole", whole)):
            both.execute(f"attach {literal(home.workspace.warehouse)} as {name} (read_only)")
        tables = both.sql("select table_name from duckdb_tables() where database_name = 'whole'").fetchall()
        assert len(tables) > 30
        found = {}
        for (table,) in tables:
            where = "where metric <> 'stage_seconds'" * (table == "run_metrics")
            a, b = (
                f"select columns(lambda name: name not in {OF_THE_CLOCK}) from {name}.{table} {where}"
                for name in ("patched", "whole")
            )
            if rows := both.sql(
                f"from (({a} except all {b}) union all ({b} except all {a})) order by 1 limit 4"
            ).fetchall():
                found[table] = rows
        return found


def sizes(home):
    """The rows of each dirty set, or None for everything."""
    with open_build(home.workspace) as build:
        return [build.sql(f"select nullif(count(#1), 0) from {name}").fetchall()[0][0] for name in DIRTY_SETS]


def cached(home):
    with open_build(home.workspace) as build:
        return {name: build.sql(f"select count(*) from {name}").fetchall()[0][0] for name in CACHES}


class Twins:
    def __init__(self, folder, seed, days):
        self.market = MarketDays(Home(folder / "market").workspace, seed, 900, days)
        self.homes = self.patched, self.whole = Home(folder / "patched"), Home(folder / "whole")
        self.judged = []
        self.settle({})
        self.deliver(0)
        self.patched.workspace.tuned.mkdir()
        (self.patched.workspace.tuned / "parameters.csv").write_text(LIMITS)
        self.patched.run()
        shutil.copytree(self.patched.path, self.whole.path, dirs_exist_ok=True)

    def settle(self, settings):
        sources = {"careerpages": {"first_party": True}, "nestwatch": {"complete": True}}
        for home in self.homes:
            home.settings({"stale_days": 2, "sources": sources} | settings)

    def deliver(self, day):
        verdicts = list(self.market.verdicts(self.whole.entity_of(), self.judged)) if day else []
        self.judged += [(a, b) for a, b, _ in verdicts]
        for home in self.homes:
            for name, rows in self.market.files[day].items():
                home.deliver(name, rows)
        for verdict in verdicts:
            self.whole.decide(*verdict)
        if verdicts:
            shutil.copy(self.whole.workspace.decisions_file, self.patched.workspace.decisions_file)

    def run(self):
        self.patched.run()
        self.whole.run(full_refresh=True)
        return differences(*self.homes)


@pytest.mark.parametrize("seed", range(int(os.environ.get("ONELISTING_MARKETS", "1"))))
def test_every_table_equals_that_of_a_build_from_nothing_after_each_day(tmp_path, seed):
    twins, stood = Twins(tmp_path, seed, days=6), {}
    for day in (1, 2, 3, 4):
        twins.deliver(day)
        if day == 2:
            twins.settle({"golden": {"title": "longest"}})
        elif day == 4 and seed % 2:
            for home in twins.homes:
                retract(home.workspace, min(twins.market.files[1]))
        elif day == 4:
            # As a run leaves it that is killed once it has patched the scores.
            twins.patched.dbt("run", "--select", "+likely_pairs")
        assert twins.run() == {}, f"day {day}"
        assert cached(twins.patched) == cached(twins.whole), f"day {day}"
        stood[day + 1] = feed.golden_records(twins.patched), twins.patched.entity_of()
        assert feed.replayed(twins.patched) == stood[day + 1][0], f"day {day}"
        listings = len(twins.whole.entity_of())
        assert [size and size < listings for size in sizes(twins.patched)] == [True if day % 2 else None] * len(
            DIRTY_SETS
        )
    assert {run: feed.as_of(twins.patched, run) for run in stood} == stood
    changes = {change for (change,) in twins.patched.query("select change from entity_changes")}
    assert changes == {"created", "updated", "closed", "reopened", "merged", "split", "removed"}

    twins.deliver(5)
    twins.patched.dbt("run", "--select", "+rescored_listings")
    with duckdb.connect(twins.patched.workspace.build_database) as build:
        build.execute("delete from main_onelisting.rescored_listings where version_key % 4 = 0")
    twins.patched.dbt("build", "--exclude", "+rescored_listings", "--indirect-selection", "cautious")
    twins.patched.dbt("test")
    twins.whole.run(full_refresh=True)
    assert "matches" in differences(*twins.homes), "A dirty set that is too small must show."
