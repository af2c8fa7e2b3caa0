"""Starts or joins a Spark session that has the project's settings."""

import os
import shutil
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyspark.sql import SparkSession

import python_udfs
from onelisting.spark import tuning
from onelisting.spark.target import SparkTarget
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.files import replacing

# Hadoop reads the first six as patterns, and the others end a path in its addresses or Derby's.
_NOT_IN_PATHS = "*?[]{}\\:;"

_SETTINGS = {
    # dbt-spark turns this off in any case.
    "spark.sql.ansi.enabled": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.timestampType": "TIMESTAMP_LTZ",
    "spark.sql.parquet.outputTimestampType": "TIMESTAMP_MICROS",
    # Else `${...}` inside a string would be replaced.
    "spark.sql.variable.substitute": "false",
}


def has_own_catalog(target: SparkTarget) -> bool:
    """Whether the catalog is the one embedded in the workspace."""
    folders = (tuning.site_folder(), os.environ.get("HADOOP_CONF_DIR"))
    return not (target.remote or any(Path(folder, "hive-site.xml").exists() for folder in folders if folder))


def _workspace_catalog(workspace: Workspace) -> dict[str, str]:
    folder = workspace.spark_folder
    # The metastore holds absolute paths, so a copy of a workspace would write to the original's tables.
    made_in = folder / "made_in"
    if not made_in.exists():
        with replacing(made_in) as draft:
            draft.write_text(str(workspace.home), encoding="utf-8")
    if (home := made_in.read_text(encoding="utf-8")) != str(workspace.home):
        raise UserError(
            f"The Spark catalog in {folder} was made in {home} and works only there. "
            "Move the workspace back, or delete that folder to start again with new entity IDs."
        )
    return {
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.hadoop.javax.jdo.option.ConnectionURL": f"jdbc:derby:{folder / 'metastore'};create=true",
    }


def _start(workspace: Workspace, target: SparkTarget, versions: int | None) -> SparkSession:
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise UserError("Spark needs Java 17 or later. Install it, or set JAVA_HOME.")
    master = target.master or "local[*]"
    builder = SparkSession.builder.master(master).appName("onelisting").enableHiveSupport()
    # A failure reaches the user through the run's report.
    builder = builder.config("spark.log.level", "FATAL")
    builder = builder.config(map={**tuning.defaults(versions, is_local=master.startswith("local"))})
    if has_own_catalog(target):
        builder = builder.config(map={**_workspace_catalog(workspace)})
    # Defaults, which the environment and spark-defaults.conf override.
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault("SPARK_DRIVER_MEMORY", "4g")
    if master.startswith("local"):
        package_root = str(Path(python_udfs.__file__).parents[1])
        builder = builder.config("spark.executorEnv.PYTHONPATH", package_root)
        builder = builder.config("spark.driver.host", "127.0.0.1")
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    spark = builder.getOrCreate()
    # Else Derby leaves its log in the current folder.
    spark.sparkContext._jvm.System.setProperty("derby.stream.error.file", os.devnull)  # type: ignore[union-attr]
    if master.startswith("local") and not spark.conf.get("spark.sql.shuffle.partitions", None):
        # Adaptive execution joins small partitions, and without it there is no call for spare ones.
        for_each_core = 2 if spark.conf.get("spark.sql.adaptive.enabled") == "true" else 1
        spark.conf.set("spark.sql.shuffle.partitions", for_each_core * spark.sparkContext.defaultParallelism)
    return spark


def _connect(address: str) -> SparkSession:
    from pyspark.sql.connect.client.retries import DefaultPolicy

    # dbt asks for the session again at each statement, with no address.
    os.environ["SPARK_REMOTE"] = address
    spark = SparkSession.builder.getOrCreate()
    # The client would keep trying a wrong address for ten minutes.
    patient = spark.client.get_retry_policies()
    spark.client.set_retry_policies([DefaultPolicy(max_retries=4)])
    spark.sql("select 1").collect()
    spark.client.set_retry_policies(patient)
    return spark


@contextmanager
def open_session(workspace: Workspace, target: SparkTarget, versions: int | None = None) -> Iterator[SparkSession]:
    """The session that dbt will find, tuned for that many landed versions.

    One that the caller has already started is used, and left running.
    """
    if found := [character for character in _NOT_IN_PATHS if character in workspace.home.as_posix()]:
        raise UserError(f"Spark cannot read a path that holds {' '.join(found)}. Rename {workspace.home}.")
    # The functions take and give Arrow, never pandas.
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    # dbt asks for Hive support at each statement, which only the server can choose.
    warnings.filterwarnings("ignore", "Failed to set spark.sql.catalogImplementation")
    running = SparkSession.getActiveSession()
    if running:
        spark = running
    elif target.remote:
        spark = _connect(target.remote)
    else:
        spark = _start(workspace, target, versions)
    try:
        for name, value in _SETTINGS.items():
            spark.conf.set(name, value)
        # A write commits every finished task that it finds under its attempt's number, those of a killed run too.
        spark.conf.set("mapreduce.job.application.attempt.id", int(time.time()) % 2**31)
        yield spark
    finally:
        if not running:
            spark.stop()
