"""What the code of format version 1 stored opens with its IDs and counts."""

import os
import shutil
import subprocess
import sys

import pytest
from habits.projects import ABBEY, HARBOUR, QUARRY, ROOT, Shop, copy_project

from onelisting.generate import NextDay, generate
from onelisting.settings.columns import DOMAINS

FORMAT_1 = "c25a50f"
# What matching does not bear on, which each release improves.
KEPT = ["listings", "company_hiring_daily", "job_postings_current", "job_postings_landing", "loads", "decisions"]
ADDED_TO = ["runs", "run_metrics", "entity_events"]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = shutil.which("git") and subprocess.run(["git", "archive", FORMAT_1], cwd=ROOT, capture_output=True).stdout
    if not archive:
        pytest.skip("the code of format version 1 is in the git history")
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def run_release(release, home):
    command = [sys.executable, "-m", "onelisting", "run", "--home", home.path]
    subprocess.run(command, cwd=release, env=os.environ | {"PYTHONPATH": str(release)}, check=True)


def test_a_workspace_keeps_its_listings_counts_and_ids_and_goes_on_from_them(release, home):
    def deliver(*then):
        for domain in DOMAINS:
            generate(home.workspace, domain, 150, days=3, seed=4, churn=0.3, then=then)

    deliver()
    run_release(release, home)
    home.decide(*[row[0] for row in home.query("select primary_listing_id from hotels order by 1 limit 2")], "same")
    run_release(release, home)
    before = home.snapshot("before")
    assert before.query("select count(*) from entity_redirects where entity_id <> current_entity_id") == [(1,)]
    assert len(before.query("from company_hiring_daily")) > 20

    assert home.run().status == "published"
    for (table,) in before.query("show tables"):
        columns = ", ".join(f'"{column[0]}"' for column in before.query(f"describe {table}"))
        old, new = (each.query(f"select {columns} from {table} order by all") for each in (before, home))
        assert table not in KEPT or old == new, table
        assert table not in ADDED_TO or set(map(repr, old)) <= set(map(repr, new)), table
    old, new = before.entity_of(), home.entity_of()
    unmoved = [listing for group in before.groups() & home.groups() for listing in group]
    assert len(unmoved) > 0.8 * len(old)
    assert [listing for listing in unmoved if new[listing] != old[listing]] == []
    redirects = dict(home.query("select entity_id, current_entity_id from entity_redirects"))
    assert {redirects[entity] for (entity,) in before.query("select entity_id from entity_redirects")} <= {
        *new.values()
    }

    deliver(NextDay("snapshot", 0.3))
    home.run()
    assert set(before.query("from company_hiring_daily")) < set(home.query("from company_hiring_daily"))
    assert set(before.entity_of().values()) < {row[0] for row in home.query("select entity_id from entity_redirects")}


def test_ids_decisions_and_counts_outlive_keys_that_change(release, home):
    def advert(number, title, **columns):
        return {"id": number, "title": title, "company": "Birch", **columns}

    page = "https://jobs.example/welder-771203?n_pos="
    home.deliver("jobs/mixed/2026-03-01.csv", [advert(1, "Cook", board="Nest"), advert(2, "Baker", board="Nest")])
    home.deliver("jobs/mixed/2026-03-02.csv", [advert(1, "Driver", board="Roof")])
    home.deliver("jobs/search/2026-03-01.csv", [{"url": f"{page}1", "title": "Welder"}])
    home.deliver("jobs/search/2026-03-02.csv", [{"url": f"{page}2", "title": "Florist"}])
    home.deliver("jobs/typo/2026-03-01.csv", [advert(1, "Roofer")])
    home.deliver("jobs/typo/2026-03-02.csv", [advert(1, "Roofer")])
    home.deliver("jobs/typo/2062-03-04.csv", [advert(1, "Roofer")])
    verdict = f"decided_at,listing_a,listing_b,verdict\n2026-03-03,mixed:2,search:{page}2,same\n"
    home.workspace.decisions_file.write_text(verdict)
    run_release(release, home)
    before = home.snapshot("before")
    old = before.entity_of()

    home.run(expect=3)
    new, redirects = home.entity_of(), dict(home.query("select entity_id, current_entity_id from entity_redirects"))
    assert set(new) == {"mixed:nest/1", "mixed:nest/2", "mixed:roof/1", "search:771203", "typo:1"}
    assert new["mixed:roof/1"] == old["mixed:1"] != new["mixed:nest/1"]
    assert new["mixed:nest/2"] == new["search:771203"] == redirects[old["mixed:2"]] == redirects[old[f"search:{page}2"]]
    assert redirects[old[f"search:{page}1"]] in new.values()
    assert home.query("select status from decisions") == [("applied",)]
    written = "from company_hiring_daily where day < '2026-03-02' order by all"
    assert home.query("from company_hiring_daily order by all") == before.query(written)


def test_an_installing_project_keeps_its_workspace_though_another_target_runs_first(release, tmp_path):
    shop = Shop(tmp_path / "shop")
    package = shop.path / "dbt_packages" / "onelisting"
    shutil.rmtree(package)
    shutil.copytree(release, package)
    shop.deliver([HARBOUR, QUARRY])
    shop.dbt("build", PYTHONPATH=str(release))
    ids = shop.ids()

    shutil.rmtree(package)
    copy_project(package)
    shop.deliver([ABBEY], target="dev")
    assert "workspace-dev" in shop.dbt("build", "--target", "dev")
    shop.deliver([HARBOUR | {"id": "0"}, HARBOUR])
    shop.dbt("build")
    assert shop.ids() == ids | {"own:0": ids["own:1"]}
