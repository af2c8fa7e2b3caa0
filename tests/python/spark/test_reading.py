"""`sql` and `export` on the same small table in both engines."""

import duckdb
import pyarrow.parquet as pq
import pytest
from spark.cluster import TARGET
from support import Home

from onelisting.spark.target import SparkTarget

pytestmark = pytest.mark.spark

ON_SPARK = ("--engine", "spark", "--schema", "shelf")
HOMES = """
    select cast(n as bigint) as n, title, cast(price as double) as price, price > 0 as is_priced,
        cast('2026-03-08 02:30:00.25' as timestamp) as seen_at, cast('2026-03-08' as date) as day, {tags} as tags
    from (values (1, '=Corner flat', -1.5), (2, 'l’été; "à" deux', null)) as given (n, title, price)
"""


@pytest.fixture(scope="module")
def duck(cluster, tmp_path_factory):
    cluster.spark.sql("create schema shelf")
    cluster.spark.sql("create table shelf.homes as " + HOMES.format(tags="array('a', title)"))
    duck = Home(tmp_path_factory.mktemp("shelf"))
    with duckdb.connect(duck.workspace.warehouse) as connection:
        connection.execute("create table homes as " + HOMES.format(tags="['a', title]"))
    return duck


@pytest.mark.parametrize(
    "query",
    [
        "\n-- The last first.\nselect *, n as `n`, null as `a.b` from homes order by 1 desc; -- That is all.",
        "with few as (select title from homes where title = '; -- x') select * from few",
        " /* Nothing. */ ",
    ],
)
def test_sql_prints_what_it_does_on_duckdb(duck, cluster, query):
    result, expected = cluster.command("sql", query, *ON_SPARK), duck.command("sql", query.replace("`", '"'))
    assert (result.exit_code, expected.exit_code) == (0, 0), result.output
    assert result.stdout == expected.stdout


def test_a_terminal_gets_the_same_first_rows(duck, cluster):
    from onelisting.spark.reader import reading
    from onelisting.warehouse import querying
    from onelisting.warehouse.reader import DuckDBReader

    query = "select n, title, price, is_priced, seen_at, n from homes order by 1 desc"
    with reading(cluster.workspace, SparkTarget(TARGET.master, schema="shelf")) as spark:
        found = spark.preview(query, 1)
    with querying(duck.workspace) as connection:
        assert found == DuckDBReader(connection).preview(query, 1)
    assert len(found.rows) == 1


def test_sql_describes_a_table(duck, cluster):
    assert "seen_at,timestamp" in cluster.command("sql", "describe homes", *ON_SPARK).stdout


def test_an_export_has_the_same_types_and_values(duck, cluster, tmp_path):
    assert cluster.command("export", "Homes", tmp_path / "spark.parquet", *ON_SPARK).exit_code == 0
    assert duck.command("export", "Homes", tmp_path / "duck.parquet").exit_code == 0
    found, expected = (pq.read_table(tmp_path / f"{name}.parquet").sort_by("n") for name in ("spark", "duck"))
    assert found.equals(expected)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sql", "from nowhere"], "nowhere"),
        (["sql", "select n from homes where n = = 1"], "error at or near"),
        (["sql", "select cast(title as int) from homes where n = 1"], "'=Corner flat'"),
        (["sql", "drop table homes"], "read-only"),
        (["sql", "with again as (select * from homes) insert into homes select * from again"], "read-only"),
        (["export", "home", "out.csv"], "There is no table 'home'. Choose from: homes."),
        (["export", "homes", "out.pdf"], "Cannot tell the format"),
    ],
)
def test_a_wrong_query_or_export_is_a_message_and_changes_nothing(duck, cluster, arguments, words):
    for result in (cluster.command(*arguments, *ON_SPARK), duck.command(*arguments)):
        assert (result.exit_code, words in result.output) == (1, True), result.output
    assert len(cluster.rows("shelf.homes")) == 2


def test_a_schema_that_was_never_published_says_so(cluster, home):
    for result in (
        cluster.command("sql", "select 1", "--engine", "spark", "--schema", "unused"),
        home.command("export", "jobs", "jobs.csv", "--engine", "spark"),
    ):
        assert (result.exit_code, "There is nothing in the Spark schema" in result.output) == (1, True)
    assert not home.workspace.spark_folder.exists()
