"""The project as a package, under the real `dbt` command."""

import json
import shutil

import duckdb
import pytest
import yaml
from habits.projects import ABBEY, HARBOUR, QUARRY, Shop

COPIES = [HARBOUR | {"id": f"c{number}"} for number in range(60)]


def new_shop(path):
    shop = Shop(path)
    shop.deliver([HARBOUR, QUARRY])
    return shop


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A copy of the shop after its first build. A workspace knows its database's path, so all tests use that one."""
    shop = new_shop(tmp_path_factory.mktemp("package") / "shop")
    shop.dbt("build")
    return shop.path.rename(shop.path.with_name("saved"))


@pytest.fixture
def shop(saved):
    """It is parsed, but not built."""
    shutil.rmtree(saved.with_name("shop"), ignore_errors=True)
    shop = new_shop(saved.with_name("shop"))
    (shop.path / "target").mkdir()
    shutil.copy(saved / "target" / "partial_parse.msgpack", shop.path / "target")
    return shop


@pytest.fixture
def built(shop, saved):
    shutil.copytree(saved, shop.path, dirs_exist_ok=True)


def test_an_id_that_dbt_run_shows_is_permanent_and_a_sudden_change_never_becomes_so(shop):
    shop.dbt("seed")
    shop.dbt("run")
    first = shop.ids()
    # An ID is made from an entity's first listing, which this one becomes.
    shop.deliver([HARBOUR | {"id": "0"}, HARBOUR, QUARRY])
    shop.dbt("run")
    assert shop.ids() == first | {"own:0": first["own:1"]}
    shop.dbt("test")

    second = shop.ids()
    shop.deliver([HARBOUR, QUARRY, *COPIES])
    assert "guards: {accept_run: 3}" in shop.dbt("run", is_green=False)
    assert shop.ids() == second
    assert "would show entity IDs that are not permanent" in shop.dbt("run", "-s", "entity_members", is_green=False)
    assert shop.query("select status, run_number from runs order by started_at")[:3] == [
        ("published", 1),
        ("published", 2),
        ("failed", None),
    ]


def test_selecting_a_mart_brings_the_gating_tests_and_commits(shop):
    shop.dbt("build", "--select", "+my_mart")
    first = shop.ids()
    gates = ["clusters_did_not_change_suddenly", "no_forbidden_pair_shares_an_entity", "merging_again_changes_nothing"]
    assert [shop.statuses().get(name) for name in gates] == ["pass"] * 3

    shop.deliver([HARBOUR | {"id": "0"}, HARBOUR, QUARRY, *COPIES])
    shop.dbt("build", "--select", "+my_mart", is_green=False)
    assert (shop.statuses()["clusters_did_not_change_suddenly"], shop.ids()) == ("fail", first)

    shop.configure(onelisting={"guards": {"accept_run": 2}})
    shop.dbt("retry")
    assert (len(shop.ids()), set(shop.ids().values())) == (63, set(first.values()))


@pytest.mark.usefixtures("built")
def test_another_database_gets_its_own_workspace_and_is_refused_this_one(shop):
    shop.deliver([ABBEY], target="dev")
    profiles = yaml.safe_load((shop.path / "profiles.yml").read_text())
    profiles["shop"]["outputs"]["dev"] |= {"schema": "PR-7", "threads": 4}
    shop.write("profiles.yml", yaml.safe_dump(profiles))
    refusal = shop.dbt("build", "--target", "dev", is_green=False, ONELISTING_HOME=str(shop.home.path))
    assert f"belongs to {shop.path / 'prod.duckdb'}" in refusal
    assert "workspace-dev" in shop.dbt("build", "--target", "dev")
    assert shop.query('select listing_id from "PR-7_onelisting".listings', target="dev") == [("own:3",)]
    assert "belongs to" in shop.home.command("run").output

    first = shop.ids()
    shop.path = shop.path.rename(shop.path.with_name("moved"))
    shop.dbt("build")
    assert shop.ids() == first


@pytest.mark.usefixtures("built")
def test_the_database_reads_alone_and_a_domain_without_listings_is_not_built(shop, tmp_path):
    nodes = json.loads((shop.path / "target" / "manifest.json").read_text())["nodes"].values()
    marts = [node["name"] for node in nodes if "published" in node["tags"] and node["resource_type"] == "model"]
    assert not {"job_normalised", "property_scores", "hiring_days_due"} & shop.statuses().keys()
    [current] = [node["config"] for node in nodes if node["name"] == "listings_current"]
    assert (current["incremental_strategy"], current["unique_key"]) == ("merge", "listing_id")

    shipped = shutil.copy(shop.path / "prod.duckdb", tmp_path / "for_analysts.duckdb")
    shutil.rmtree(shop.path)
    with duckdb.connect(shipped, read_only=True) as database:
        rows = {name: len(database.sql(f"from main_onelisting.{name}").fetchall()) for name in marts}
    assert len(rows) == 38
    assert [rows[name] for name in ("hotels", "listings", "runs", "jobs", "company_hiring_daily")] == [2, 2, 1, 0, 0]


def test_settings_come_from_variables_and_verdicts_from_a_model(shop):
    shop.feed(compleet=True)
    assert "did you mean 'complete'?" in shop.dbt("build", is_green=False)
    shop.feed(complete=True)
    shop.configure(onelisting={"stale_dais": 3})
    assert "did you mean 'stale_days'?" in shop.dbt("build", is_green=False)
    assert "did you mean 'onelisting_verdicts'?" in shop.dbt("seed", "--vars", "onelisting_verdict: x", is_green=False)

    shop.write(
        "models/my_verdicts.sql",
        """
        select a.listing_id as listing_a, b.listing_id as listing_b, 'Same' as verdict
        from {{ ref('onelisting', 'listings') }} as a
        inner join {{ ref('onelisting', 'listings') }} as b
            on (a.other_columns ->> 'licence') = (b.other_columns ->> 'licence')
        """,
    )
    shop.configure(onelisting={"golden": {"licence": "best"}}, onelisting_verdicts="my_verdicts")
    rows = [HARBOUR | {"licence": "L1"}, QUARRY | {"licence": "L1"}, ABBEY | {"licence": "L2"}]
    shop.deliver(rows)
    shop.dbt("build")
    assert shop.query("select listing_count, other_columns from hotels order by 1") == [
        (1, '{"licence":"L2"}'),
        (2, '{"licence":"L1"}'),
    ]
    assert shop.query("select decided_by, status from decisions") == [("my_verdicts", "applied")]

    shop.home.decide("own:1", "own:2", "different")
    shop.dbt("build", "--select", "my_verdicts+")
    ids = shop.ids()
    assert len(set(ids.values())) == 3

    shop.deliver(rows[:2])
    shop.dbt("build", "--select", "contracts+")
    assert shop.ids() == ids
    assert shop.query("select listing_id, closed_reason from listings where not is_open") == [("own:3", "absent")]
    assert "MERGE INTO" in next((shop.path / "target" / "run").rglob("listings_current.sql")).read_text()


@pytest.mark.usefixtures("built")
def test_models_may_move_to_another_schema_but_not_share_one_and_a_lost_database_is_noticed(shop):
    ids = shop.ids()
    shop.write(
        "macros/schemas.sql",
        "{% macro generate_schema_name(custom, node) %}{{ custom or target.schema }}{% endmacro %}",
    )
    shop.dbt("build")
    assert dict(shop.query("select listing_id, entity_id from onelisting.entity_members")) == ids

    profiles = yaml.safe_load((shop.path / "profiles.yml").read_text())
    profiles["shop"]["outputs"]["dev"] |= {"path": "prod.duckdb", "schema": "mine"}
    shop.write("profiles.yml", yaml.safe_dump(profiles))
    assert "would build in the same tables" in shop.dbt("build", "--target", "dev", is_green=False)

    (shop.path / "prod.duckdb").unlink()
    assert "Restore it from a backup" in shop.dbt("build", is_green=False)
    shop.dbt("seed", "--vars", "onelisting_adopt_workspace: true")
    shop.dbt("run")
    assert dict(shop.query("select listing_id, entity_id from onelisting.entity_members")).keys() == ids.keys()
