"""Each test that gates publishing can fail, and a red build leaves analysts the last good warehouse."""

import functools
import shutil
import subprocess
import sys

import duckdb
import pytest
from support import Home

from onelisting.pipeline.report import RunReport

CURRENT = "main_onelisting.listings_current"
FITTERS = [{"id": name, "company": "Birch Works", "title": f"{name} fitter"} for name in ("Gas", "Shop", "Pipe")]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("gates") / "home")
    home.deliver("jobs/a/2026-03-01.csv", FITTERS)
    home.deliver("jobs/a/2026-03-02.csv", FITTERS)
    home.deliver("hotels/h/2026-03-01.csv", [{"id": "first", "name": "Quarry Lodge"}])
    home.run()
    return home


@pytest.fixture
def home(loaded, tmp_path):
    return Home(shutil.copytree(loaded.path, tmp_path / "home"))


def tamper(home, *statements):
    with duckdb.connect(home.workspace.build_database) as build:
        for statement in statements:
            build.execute(statement)


def failed(statuses):
    return {name for name, status in statuses.items() if status == "fail"}


def test_each_integrity_test_catches_its_fault(home):
    assert set(home.dbt("test").values()) <= {"pass", "success"}
    repeated = ["listing_states", "golden_records", "id_changes", "entity_ids", "memberships", "entity_members"]
    tamper(
        home,
        f"insert into {CURRENT} from {CURRENT} where listing_id = 'a:Gas'",
        f"delete from {CURRENT} where listing_id = 'a:Shop'",
        f"update {CURRENT} set version_key = 7 where listing_id = 'a:Pipe'",
        "update main_onelisting.deliveries set rows_read = 4 where source = 'h'",
        "update main_onelisting.job_postings_current set posting_id = null where posting_id = 'a:Gas'",
        "update main_onelisting.entity_redirects set current_entity_id = 'nowhere'",
        "update main_onelisting.company_hiring_daily set company_id = null",
        *(f"insert into main_onelisting.{name} from main_onelisting.{name}" for name in repeated),
    )
    keys = {
        "listings_current": "listing_id",
        "listings": "listing_id",
        "id_changes": "entity_id",
        "entity_ids": "entity_id",
    }
    assert failed(home.dbt("test")) == {f"unique_{model}_{column}" for model, column in keys.items()} | {
        *(f"{model}_has_no_repeated_or_null_key" for model in ("jobs", "hotels", "memberships")),
        "entity_members_has_no_repeated_or_null_key",
        "not_null_job_postings_current_posting_id",
        "company_hiring_daily_has_no_repeated_or_null_key",
        "every_current_version_has_landed",
        "every_redirect_leads_to_a_published_id",
        "landed_keys_equal_current_rows",
        "merging_again_changes_nothing",
        "rows_read_are_landed_or_rejected",
    }


def test_merging_again_is_seen_to_change_each_column(home):
    stale = {
        "exported_at": "'2026-02-01'",
        "first_seen_at": "'2026-04-01'",
        "last_seen_at": "'2026-02-01'",
        "posted_at": "null",
        "found_on_first_read": "null",
        "first_exported_at": "'2026-04-01'",
        "last_export_at": "'2026-02-01'",
        "arrival": "0",
    }
    rows = [{"id": name, "title": name, "posted_at": "2026-02-20", "found_on_first_read": True} for name in stale]
    home.deliver("jobs/z/2026-03-02.csv", rows)
    home.run()
    tamper(home, *(f"update {CURRENT} set {name} = {to} where listing_id = 'z:{name}'" for name, to in stale.items()))
    assert failed(home.dbt("test", "--select", "merging_again_changes_nothing"))
    [failure] = RunReport.last(home.workspace).failures
    assert {line.split()[0] for line in failure["message"].splitlines()} == {f"z:{name}" for name in stale}


def test_a_failed_test_keeps_the_last_warehouse_and_a_full_refresh_mends_it(home):
    published = home.workspace.warehouse.read_bytes()
    ids = home.entity_of()
    tamper(home, f"delete from {CURRENT} where listing_id = 'a:Shop'")
    report = home.run(expect=1, force=True)
    assert sorted(report.failures, key=str) == [
        {"name": "landed_keys_equal_current_rows", "message": "a:Shop is landed but not current"},
        {
            "name": "merging_again_changes_nothing",
            "message": "a:Shop would change if its latest files were merged again",
        },
    ]
    assert home.workspace.warehouse.read_bytes() == published

    shutil.rmtree(home.workspace.inbox)
    assert home.command("rebuild").exit_code == 0
    assert home.entity_of() == ids
    assert home.query("select status, list_sort(failed_tests) from runs order by started_at") == [
        ("published", None),
        ("failed", ["landed_keys_equal_current_rows", "merging_again_changes_nothing"]),
        ("published", None),
    ]


def test_delivery_problems_fail_a_strict_source_and_only_warn_for_another(home):
    more = [{"id": number, "title": f"Driver {number}"} for number in range(7)]
    home.deliver("jobs/a/2026-03-03.csv", [*FITTERS, *more, {"id": "", "title": "No key"}])
    home.deliver("jobs/a/2026-03-06.csv", FITTERS[:1])
    home.deliver("jobs/a/2026-03-07.csv", 'id,title\n1,"never closed\n')
    home.settings({"sources": {"a": {"strict": True}}})
    [failure] = home.run(expect=1).failures
    assert failure["name"] == "strict_sources_delivered_soundly"
    assert len(failure["message"].splitlines()) == 4
    assert home.query("select max(day(day)) from company_hiring_daily") == [(1,)]

    # The red build saw these days too. Had it written them, this file could no longer change them.
    home.deliver("jobs/a/more/2026-03-02.csv", [{"id": "Lift", "company": "Birch Works", "title": "Lift engineer"}])
    home.settings({})
    assert {warning["name"] for warning in home.run(expect=3).warnings} == {
        "no_file_was_refused",
        "no_row_was_rejected",
        "no_export_shrank",
        "no_export_is_missing",
    }
    assert home.query("select open_postings from company_hiring_daily where day = '2026-03-02'") == [(4,)]


def test_a_sudden_giant_cluster_or_collapse_fails_until_it_is_accepted(home):
    copy = {"name": "Harbour View Inn", "address": "3 Quay Street", "city": "Truro", "country": "GB"}
    home.deliver("hotels/h/2026-03-02.csv", [{"id": f"c{number}", **copy} for number in range(60)])
    home.decide("a:Gas", "a:Shop", "same")
    home.settings({"guards": {"entity_floor": 1}})
    [failure] = home.run(expect=1).failures
    assert "1 of the 3 entities of jobs were merged away" in failure["message"]
    assert "grew from 1 listings to 60. If that is right, put  guards: {accept_run: 2}" in failure["message"]

    home.settings({"guards": {"entity_floor": 1, "accept_run": 2}})
    home.run()
    assert home.query("select max(listing_count) from hotels") == [(60,)]


def test_only_a_load_that_is_built_whole_and_tested_publishes(home):
    dbt = functools.partial(home.dbt, onelisting_landed_domains=["hotels", "jobs"])
    published = home.workspace.warehouse.read_bytes()
    home.deliver("jobs/b/2026-03-02.csv", FITTERS)
    # The last commit is spent once part of what it holds is rebuilt, and a test does not vouch for stale models.
    partial = [["build", "--select", "entity_ids+"], ["run"], ["build", "--select", "+listings"], ["test"]]
    for command in (["seed"], *partial, ["build", "--empty"]):
        assert [name for name, status in dbt(*command).items() if status in ("error", "fail")] == [], command
        assert home.workspace.warehouse.read_bytes() == published, command
    dbt("build")
    assert home.query("select count(*) from listings") == [(7,)]


def test_an_analyst_who_holds_the_warehouse_open_does_not_stop_a_load(home):
    script = (
        "import duckdb, sys; db = duckdb.connect(sys.argv[1]); db.execute('create table notes as select 1');"
        "print(flush=True); input(); print(len(db.sql('from listings').fetchall()))"
    )
    arguments = [sys.executable, "-c", script, home.workspace.warehouse]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as analyst:
        analyst.stdout.readline()
        home.deliver("jobs/b/2026-03-02.csv", FITTERS)
        home.run()
        assert analyst.communicate("\n")[0].strip() == "4"
    assert home.query("select count(*) from listings") == [(7,)]
