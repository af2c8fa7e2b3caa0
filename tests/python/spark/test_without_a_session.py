"""What can be checked with no Spark at all."""

import itertools
import re

import pyarrow as pa
import pytest
from click.testing import CliRunner

from benchmarks.spark import difference
from onelisting.cli import main
from onelisting.commands._options import DUCKDB_ONLY
from onelisting.pipeline.inputs import fingerprint, gather_inputs, run_settings
from onelisting.pipeline.runner import DuckDB
from onelisting.spark import tuning
from onelisting.spark.formats import check_table_format
from onelisting.spark.target import SparkTarget
from onelisting.workspace.decisions import read_decisions
from onelisting.workspace.errors import UserError
from python_udfs.runtime import spark_functions
from python_udfs.runtime.registry import all_udfs
from python_udfs.runtime.seeds import PROJECT_DIR

A_FILE = ["in.csv", "--domain", "jobs", "-o", "out.csv"]
ARGUMENTS = {"dedupe": A_FILE, "evaluate": [__file__], "explain": ["a:1", "b:1"], "match": A_FILE}


@pytest.mark.parametrize("name", DUCKDB_ONLY)
def test_a_command_that_reads_duckdb_says_so(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["--engine", "spark", name, *ARGUMENTS.get(name, [])])
    assert result.exit_code == 1
    assert f"`onelisting {name}` reads the DuckDB warehouse" in result.output


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--master", "local"], "--master needs --engine spark"),
        (["--engine", "spark", "--master", "local", "--remote", "sc://127.0.0.1:1"], "not both"),
        (["--engine", "spark", "--remote", "127.0.0.1"], "reads sc://host:port"),
        (["--engine", "spark", "--schema", "my listings"], "must be a letter"),
    ],
)
def test_options_that_make_no_sense_are_refused(home, options, words):
    result = home.command("run", *options)
    assert result.exit_code == 1
    assert words in result.output


def test_a_verdict_is_recorded_from_landing_alone(home, monkeypatch):
    monkeypatch.setenv("ONELISTING_ENGINE", "spark")
    home.deliver("hotels/a/2026-03-02.csv", [{"id": "1", "name": "Hotel Luna"}, {"id": "2", "name": "Luna"}])
    home.deliver("jobs/b/2026-03-02.csv", [{"id": "1", "title": "Cook"}])
    assert "There is no listing 'a:1'" in home.command("merge", "a:1", "a:2").output
    gather_inputs(home.workspace, run_settings(home.workspace), print)
    assert "never one entity" in home.command("merge", "a:1", "b:1").output
    assert home.command("merge", "a:1", "a:2").exit_code == 0
    assert [(made.listing_a, made.listing_b, made.verdict) for made in read_decisions(home.workspace)] == [
        ("a:1", "a:2", "same")
    ]


def test_each_place_to_publish_has_its_own_fingerprint():
    targets = [
        SparkTarget(),
        SparkTarget(schema="other"),
        SparkTarget("local[2]"),
        SparkTarget(remote="sc://127.0.0.1"),
    ]
    assert len({fingerprint({}, engine.salt) for engine in [DuckDB(), *targets]}) == 5


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"sources.default": "DELTA"}, "Delta"),
        ({"sources.default": "iceberg"}, "Iceberg"),
        ({"sources.default": "org.apache.hudi"}, "Hudi"),
        ({"catalog.spark_catalog": "org.apache.iceberg.spark.SparkSessionCatalog"}, "Iceberg"),
        ({"defaultCatalog": "lake", "catalog.lake": "org.apache.iceberg.spark.SparkCatalog"}, "Iceberg"),
    ],
)
def test_delta_iceberg_and_hudi_are_refused_by_name(settings, name):
    with pytest.raises(UserError, match=f"does not write {name} tables"):
        check_table_format({f"spark.sql.{key}": value for key, value in settings.items()}.get)


def test_a_users_own_settings_stand_and_a_large_load_keeps_sparks(tmp_path, monkeypatch):
    monkeypatch.setenv("SPARK_CONF_DIR", str(tmp_path))
    theirs = {"spark.sql.adaptive.enabled", "spark.driver.extraJavaOptions"}
    assert theirs <= tuning.defaults(100, is_local=True).keys()
    assert not theirs & tuning.defaults(tuning.MODEST + 1, is_local=True).keys()
    lines = "spark.sql.adaptive.enabled=true\n spark.driver.defaultJavaOptions -XX:+UseG1GC\n# spark.locality.wait 1\n"
    (tmp_path / "spark-defaults.conf").write_text(lines)
    assert not theirs & tuning.defaults(100, is_local=True).keys()
    assert "spark.locality.wait" in tuning.defaults(100, is_local=True)


def test_the_benchmark_fails_on_other_groups_or_missing_listings():
    together, apart = {frozenset("ab"), frozenset("c")}, {frozenset("a"), frozenset("b"), frozenset("c")}
    assert difference(together, together, 3) is None
    assert difference(together, apart, 3) == "3 groups are on one engine only, such as a"
    assert difference(together, together, 4) == "the groups hold 3 listings of 4"


MODELS = "".join(path.read_text(encoding="utf-8") for path in PROJECT_DIR.glob("models/**/*.sql"))
GUARDED = set(re.findall(r"\b(?:then|else)\s+(ol_\w+)\(", MODELS))


@pytest.mark.parametrize("name", sorted(GUARDED))
def test_a_function_bears_the_rows_that_its_case_would_keep_from_it(name):
    """Spark calls a function for every row, and only then chooses the branch."""
    udf = all_udfs()[name]
    rows = list(itertools.product(*(["12 main", None] if kind == pa.string() else [None] for kind in udf.takes)))
    columns = [pa.array(values, kind) for values, kind in zip(zip(*rows, strict=True), udf.takes, strict=True)]
    result = spark_functions.call(name, *columns)
    assert (len(result), result.type) == (len(rows), udf.returns)
