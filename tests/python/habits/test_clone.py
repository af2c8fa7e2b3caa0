"""A clone of the project, under the real `dbt` command."""

import datetime as dt
import json

import duckdb
import pytest
from habits.projects import ABBEY, HARBOUR, QUARRY, Clone

CACHES = ["listings_current", "hotel_normalised", "hotel_comparisons", "surviving_values", "golden_values"]


@pytest.fixture
def clone(tmp_path):
    clone = Clone(tmp_path / "clone")
    clone.home.deliver("hotels/a/2026-03-01.csv", [HARBOUR, QUARRY])
    clone.home.deliver("hotels/b/2026-03-01.csv", [HARBOUR])
    return clone


def test_run_says_what_it_needs_and_waits_for_the_tests_which_publish_what_it_built(clone):
    assert "Run `dbt seed` first" in clone.dbt("run", is_green=False)
    clone.dbt("seed")
    assert "Publishing waits for the tests" in clone.dbt("run")
    assert not clone.home.workspace.warehouse.exists()

    clone.home.deliver("hotels/a/2026-03-02.csv", [HARBOUR, QUARRY, ABBEY])
    clone.home.decide("a:1", "b:1", "different")
    assert "Published" in clone.dbt("test")
    assert clone.home.groups() == {frozenset({"a:1", "b:1"}), frozenset({"a:2"})}
    first = clone.home.entity_of()

    clone.dbt("run")
    clone.dbt("test")
    assert len(clone.home.groups()) == 4
    assert first.items() - clone.home.entity_of().items() == {("b:1", first["b:1"])}
    assert clone.home.query("select run_number, status, listings from runs order by 1") == [
        (1, "published", 3),
        (2, "published", 4),
    ]


def test_a_green_retry_of_a_red_build_commits_and_publishes(clone):
    clone.write("tests/data/weather.sql", "select 1 as problem where '{{ env_var('WEATHER', 'fine') }}' = 'stormy'")
    clone.dbt("build", is_green=False, WEATHER="stormy")
    assert not clone.home.workspace.warehouse.exists()
    clone.dbt("retry")
    assert clone.home.query("select status, failed_tests, entities from runs order by started_at") == [
        ("failed", ["weather"], None),
        ("published", None, 2),
    ]

    clone.home.deliver("hotels/b/2026-03-02.csv", [HARBOUR | {"id": f"c{number}"} for number in range(60)])
    assert "guards: {accept_run: 2}" in clone.dbt("build", is_green=False)
    clone.home.settings({"guards": {"accept_run": 2}})
    clone.dbt("retry")
    assert clone.home.query("select run_number, largest_cluster from runs where run_number = 2") == [(2, 62)]


def test_an_edit_remakes_only_what_depends_on_it_and_a_failed_run_drops_nothing(clone):
    def in_build(*statements):
        with duckdb.connect(clone.home.workspace.build_database) as build:
            return [build.execute(statement).fetchall() for statement in statements][-1]

    def kept():
        return {name for (name,) in in_build("select table_name from duckdb_tables() where comment = 'kept'")}

    def edit(model, text):
        [path] = (clone.path / "models").rglob(f"{model}.sql")
        before = path.read_text()
        path.write_text(before + text)
        return lambda: path.write_text(before)

    every_table = "select table_name from information_schema.tables where table_schema = 'main_onelisting' order by 1"
    clone.dbt("build")
    ids, tables = clone.home.entity_of(), in_build(every_table)
    in_build(*(f"comment on table main_onelisting.{name} is 'kept'" for name in CACHES))

    edit("entities", "-- A remark, for which no build below may drop a cache.\n")
    undo = edit("clusters", "and now for something that is not SQL")
    clone.dbt("build", is_green=False)
    assert (in_build(every_table), kept()) == (tables, set(CACHES))

    undo()
    path = clone.path / "models" / "marts" / "operations" / "_operations.yml"
    contract = path.read_text()
    path.write_text(contract.replace("rows_read, data_type: bigint", "rows_read, data_type: string"))
    assert "enforced contract" in clone.dbt("run", "--select", "loads", is_green=False)
    path.write_text(contract)
    edit("hotel_normalised", "-- A remark.\n")
    clone.dbt("build")
    assert kept() == set(CACHES) - {"hotel_normalised", "hotel_comparisons"}
    assert clone.home.entity_of() == ids


def test_freshness_works_before_any_build_and_one_stale_source_fails_it(tmp_path):
    clone, today = Clone(tmp_path / "clone"), dt.datetime.now(dt.UTC).date()
    assert "Run `dbt build` first" in clone.dbt("source", "freshness", is_green=False)
    clone.home.deliver(f"hotels/prompt/{today}.csv", [HARBOUR])
    clone.dbt("source", "freshness")

    long_ago = today - dt.timedelta(days=9)
    clone.home.deliver(f"hotels/idle/{long_ago}.csv", [QUARRY])
    assert f"hotels/idle is of {long_ago}" in clone.dbt("source", "freshness", is_green=False)
    [result] = json.loads((clone.path / "target" / "sources.json").read_text())["results"]
    assert (result["status"], result["max_loaded_at"][:10]) == ("error", str(long_ago))
    clone.home.settings({"sources": {"idle": {"accept_before": today}}})
    clone.dbt("source", "freshness")
