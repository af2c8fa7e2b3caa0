import pytest

from onelisting.spark.target import SparkTarget
from onelisting.workspace.errors import UserError

pytestmark = pytest.mark.spark


class Shop:
    """Publishes two tables that each hold one number."""

    def __init__(self, spark, schema):
        from onelisting.spark.publish import Publisher

        self.spark, self.schema = spark, schema
        self.publisher = Publisher(spark, SparkTarget(schema=schema))

    def stage(self, number):
        self.spark.sql(f"create or replace global temporary view audited as select {number} as n")
        table = {"relation": "global_temp.audited", "description": "It's a test.", "columns": {"n": "A number."}}
        self.publisher.stage([table | {"name": name} for name in ("a", "b")])

    def shown(self):
        return [self.spark.table(f"{self.schema}.{name}").first().n for name in ("a", "b")]

    def editions(self):
        return self.spark.sql(f"show schemas like '{self.schema}_onelisting_edition_*'").count()


def test_a_stopped_run_leaves_whole_tables_and_the_next_one_settles_them(cluster, monkeypatch):
    shop = Shop(cluster.spark, "stopped")
    shop.stage(1)
    shop.publisher.release()

    shop.stage(2)
    shop.publisher.recover()
    assert (shop.shown(), shop.editions()) == ([1, 1], 1)

    shop.stage(3)
    point = shop.publisher._point

    def point_one(*arguments, **options):
        point(*arguments, **options)
        raise InterruptedError

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(shop.publisher, "_point", point_one)
        shop.publisher.release()
    assert shop.shown() == [3, 1]
    shop.publisher.recover()
    assert (shop.shown(), shop.editions()) == ([3, 3], 1)


def test_a_name_that_someone_else_uses_is_left_alone(cluster):
    cluster.spark.sql("create schema theirs")
    cluster.spark.sql("create view theirs.b as select 7 as n")
    with pytest.raises(UserError, match=r"did not make: b\."):
        Shop(cluster.spark, "theirs").stage(1)
    assert cluster.rows("theirs.b") == [{"n": 7}]


def test_an_executor_with_other_code_is_refused(cluster, monkeypatch):
    from onelisting.spark import sources

    monkeypatch.setattr(sources, "installed_stamp", lambda: "another release")
    with pytest.raises(UserError, match="other functions or seeds"):
        sources.expose(cluster.spark, cluster.workspace, "probed", {})


def test_a_copied_workspace_does_not_write_to_the_originals_catalog(cluster, home):
    from onelisting.spark.session import _workspace_catalog

    home.workspace.spark_folder.mkdir(parents=True)
    (home.workspace.spark_folder / "made_in").write_bytes((cluster.workspace.spark_folder / "made_in").read_bytes())
    with pytest.raises(UserError, match="works only there"):
        _workspace_catalog(home.workspace)


def test_a_run_that_would_write_delta_stops_before_it_touches_the_catalog(cluster, home):
    home.deliver("hotels/a/2026-03-02.csv", [{"id": "1", "name": "Hotel Luna"}])
    cluster.spark.conf.set("spark.sql.sources.default", "delta")
    try:
        result = home.command("run", "--engine", "spark", "--schema", "lake")
    finally:
        cluster.spark.conf.unset("spark.sql.sources.default")
    assert (result.exit_code, "does not write Delta tables" in result.output) == (1, True)
    assert cluster.spark.sql("show schemas like 'lake*'").collect() == []
    assert not home.workspace.spark_folder.exists()
