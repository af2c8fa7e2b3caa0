"""A day of hotels, some decisions, and then a second day with all three domains, on both engines."""

import re
import shutil
from pathlib import Path

import pytest
from spark.cluster import TARGET
from support import Home

from onelisting.generate import NextDay, generate
from onelisting.pipeline.report import RunReport, summary
from onelisting.settings.columns import DOMAINS
from onelisting.warehouse import reading_build

pytestmark = pytest.mark.spark

SETTINGS = {
    "sources": {"careerpages": {"first_party": True}, "nestwatch": {"complete": True}},
    # So small that the order within a capped block decides which pairs are compared.
    "matching": {domain: {"max_block": 2, "block_neighbours": 1} for domain in DOMAINS},
}
# These tell of the run itself, by the clock.
OF_THE_RUN = {"runs", "run_metrics", "loaded_at", "happened_at", "decided_at"}
MAIN_TABLES = ["listings", "entity_members", "jobs", "properties", "hotels"]
BUILD = TARGET.build_schema


def deliver(home, domains, *then):
    home.settings(SETTINGS)
    for domain in domains:
        generate(home.workspace, domain, 60, days=1, seed=1, then=then)


def leave_half_an_append(cluster):
    """As a run leaves a cache if it is killed while Spark moves the new files into place."""
    from onelisting.spark.catalog import Marks

    Marks(cluster.workspace, BUILD).add("hotel_comparisons")
    cluster.spark.sql(f"insert into {BUILD}.hotel_comparisons select * from {BUILD}.hotel_comparisons")


def leave_an_unfinished_commit(cluster):
    """As a run leaves the ledger if it is killed between a task's end and its job's."""
    folder = cluster.workspace.spark_folder / "warehouse" / f"{TARGET.own_schema('ledger')}.db" / "commits"
    task = folder / "_temporary" / "0" / "task_20260101000000_0001_m_000000"
    task.mkdir(parents=True)
    shutil.copy(next(folder.glob("*.parquet")), task / "part-00000-killed.parquet")


@pytest.fixture(scope="module")
def duck(cluster, tmp_path_factory):
    duck = Home(tmp_path_factory.mktemp("duckdb"))
    for home in (duck, cluster):
        deliver(home, ["hotels"])
        home.run()
    duck.parted = min(sorted(group) for group in duck.groups() if len(group) == 2)
    loners = "select primary_listing_id from hotels where listing_count = 1 order by 1 limit 2"
    duck.joined = [listing_id for (listing_id,) in duck.query(loners)]
    leave_half_an_append(cluster)
    leave_an_unfinished_commit(cluster)
    for home, engine in ((duck, "duckdb"), (cluster, "spark")):
        assert home.command("split", *duck.parted, "--engine", engine).exit_code == 0
        assert home.command("merge", *duck.joined, "--engine", engine).exit_code == 0
        deliver(home, DOMAINS, NextDay("snapshot", 0.3))
        home.report = home.run()
    return duck


def comparable(rows):
    def cell(value):
        return round(value, 5) + 0.0 if isinstance(value, float) else value

    return sorted(([(name, cell(row[name])) for name in row if name not in OF_THE_RUN] for row in rows), key=repr)


@pytest.mark.parametrize("table", MAIN_TABLES)
def test_listings_groups_and_golden_records_are_those_of_duckdb(duck, cluster, table):
    expected = duck.records(f"from {table}")
    assert len(expected) > 20
    assert comparable(cluster.rows(f"main.{table}")) == comparable(expected)


def test_every_other_published_table_is_that_of_duckdb(duck, cluster):
    tables = {name for (name,) in duck.query("show tables")}
    assert {
        row.tableName for row in cluster.spark.sql("show tables in main").collect() if not row.isTemporary
    } == tables
    for table in sorted(tables - OF_THE_RUN - {*MAIN_TABLES}):
        assert comparable(cluster.rows(f"main.{table}")) == comparable(duck.records(f"from {table}")), table


def test_capped_blocks_give_the_pairs_that_they_give_on_duckdb(duck, cluster):
    assert {row["domain"] for row in duck.records("from capped_blocks")} == set(DOMAINS)
    with reading_build(duck.workspace) as build:
        expected = build.sql("from main_onelisting.candidates").to_arrow_table().to_pylist()
    assert comparable(cluster.rows(f"{BUILD}.candidates")) == comparable(expected)


def test_each_domain_has_duplicates_and_both_decisions_apply(duck, cluster):
    entity_of = {row["listing_id"]: row["entity_id"] for row in cluster.rows("main.entity_members")}
    assert len({entity_of[listing_id] for listing_id in duck.parted}) == 2
    assert len({entity_of[listing_id] for listing_id in duck.joined}) == 1
    assert {row["domain"] for row in cluster.rows("main.entities") if row["listing_count"] > 1} == set(DOMAINS)


def test_the_report_gives_the_same_totals_and_names_the_schema(duck, cluster):
    assert cluster.report.totals == duck.report.totals
    assert summary(cluster.report, cluster.workspace).endswith("Published the Spark schema main")
    assert not cluster.workspace.warehouse.exists()


def test_both_executors_took_part(duck, cluster):
    executors = cluster.spark.sparkContext._jsc.sc().statusStore().executorList(True)
    assert sum(executors.apply(n).completedTasks() > 0 for n in range(executors.size())) == 2


def test_what_a_killed_run_left_behind_does_not_count(duck, cluster):
    assert sorted(row["run_number"] for row in cluster.rows(f"{TARGET.own_schema('ledger')}.commits")) == [1, 2]
    pairs = [(row["key_a"], row["key_b"]) for row in cluster.rows(f"{BUILD}.hotel_comparisons")]
    assert len(pairs) == len(set(pairs)) > 0


def test_published_columns_keep_their_descriptions(duck, cluster):
    expected = duck.query("select column_name, comment from duckdb_columns() where table_name = 'entities'")
    assert [(row.col_name, row.comment) for row in cluster.spark.sql("describe main.entities").collect()] == expected


def test_nothing_new_on_one_engine_is_still_new_to_the_other(duck, cluster):
    assert cluster.run().status == "unchanged"
    assert Home(cluster.path).run().status == "published"
    assert RunReport.last(cluster.workspace).inputs_fingerprint != cluster.report.inputs_fingerprint


def test_a_table_whose_writing_stops_halfway_is_made_good(duck, cluster, monkeypatch):
    from dbt.adapters.spark.session import Cursor

    execute, table = Cursor.execute, f"{BUILD}.listings_current"
    folder = Path(cluster.workspace.spark_folder, "warehouse", f"{BUILD}.db", "listings_current")
    expected = comparable(cluster.rows(table))
    stray = next(folder.glob("*.parquet")).read_bytes()

    def leave_files_without_a_table(cursor, sql):
        if re.search(rf"create table {table}\b", sql):
            folder.mkdir()
            (folder / "part-killed.parquet").write_bytes(stray)
            raise RuntimeError("killed")
        execute(cursor, sql)

    with monkeypatch.context() as patch:
        patch.setattr(Cursor, "execute", leave_files_without_a_table)
        assert cluster.build("listings_current")["listings_current"] == "error"
    assert (folder / "part-killed.parquet").exists()
    assert cluster.build("listings_current")["listings_current"] == "success"
    assert comparable(cluster.rows(table)) == expected
