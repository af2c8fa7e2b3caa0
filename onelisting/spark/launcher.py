"""Runs dbt on a Spark session, and takes the steps that the plugin takes on DuckDB."""

import dataclasses
import json
from collections.abc import Sequence
from typing import Any, cast

import pyarrow as pa
import pyarrow.parquet as pq
from dbt.cli.main import dbtRunnerResult
from dbt_common.events.base_types import EventMsg
from dbt_common.exceptions import DbtRuntimeError
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from onelisting.intake.store.tables import ParquetFiles
from onelisting.pipeline.database import Rows
from onelisting.pipeline.dbt_process import invoke
from onelisting.pipeline.inputs import Inputs
from onelisting.pipeline.steps import Invocation, Landed, Steps
from onelisting.spark import catalog, sources
from onelisting.spark.errors import as_user_errors, brief
from onelisting.spark.formats import check_table_format
from onelisting.spark.publish import Publisher
from onelisting.spark.session import open_session
from onelisting.spark.target import SparkTarget
from onelisting.warehouse.editions import Edition
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.terminal import Progress
from python_udfs.runtime.spark_functions import register

# `spark__call_python` logs this before each step's name and arguments.
_STEP = "onelisting step: "


class _SparkDatabase:
    def __init__(self, spark: SparkSession, target: SparkTarget, progress: Progress) -> None:
        self._spark, self._publisher, self._progress = spark, Publisher(spark, target), progress
        self.destination: str | None = target.destination
        self.salt = target.salt

    def quoted(self, name: str) -> str:
        return f"`{name}`"

    def query(self, sql: str) -> Rows:
        return [row.asDict() for row in self._spark.sql(sql).collect()]

    def write(self, table: str, rows: pa.Table, replace: bool = False) -> None:
        self._spark.createDataFrame(rows).coalesce(1).write.insertInto(table, overwrite=replace)

    def expose(self, schema: str, inputs: Inputs) -> None:
        """The rest were exposed before dbt started."""
        self.write(f"{schema}.invocation", inputs["invocation"], replace=True)

    def stage(self, tables: list[dict[str, Any]], edition: Edition) -> None:
        self._progress("Copying the tables to publish")
        self._publisher.stage(tables)

    def release(self, edition: Edition) -> None:
        self._publisher.release()


@dataclasses.dataclass
class _Listener:
    """dbt calls this in a macro's own thread, so the macro waits for its step and fails with it."""

    spark: SparkSession
    workspace: Workspace
    target: SparkTarget
    landed: Landed
    progress: Progress
    steps: Steps = dataclasses.field(init=False)

    def __call__(self, event: EventMsg) -> None:
        try:
            if event.info.name == "JinjaLogDebug" and event.data.msg.startswith(_STEP):
                self._take(*json.loads(event.data.msg.removeprefix(_STEP)))
            elif event.info.name in ("NodeStart", "NodeFinished"):
                self._mark(event.data.node_info, is_starting=event.info.name == "NodeStart")
        except (UserError, OSError, PySparkException, Py4JError) as error:
            raise DbtRuntimeError(brief(str(error))) from error

    def _take(self, step: str, argument: Any, answer: str | None) -> None:
        if step == "start":
            database = _SparkDatabase(self.spark, self.target, self.progress)
            self.steps = Steps(Invocation(**argument), database, self.workspace, self.progress, self.landed)
        if step == "finish":
            argument = [outcome | {"message": brief(outcome["message"] or "")} for outcome in argument]
        reply = json.dumps({"answer": self.steps.take(step, argument)})
        if answer:
            self.spark.sql(f"create or replace temporary view {answer} as select {catalog.literal(reply)} as reply")

    def _mark(self, node: Any, is_starting: bool) -> None:
        """Parquet has no transactions, so a table is marked for as long as it may be changing."""
        if node.resource_type in ("model", "seed") and node.materialized != "view":
            marks = catalog.Marks(self.workspace, self.target.build_schema)
            if is_starting:
                marks.add(node.node_name)
            elif node.node_status in ("success", "skipped"):
                marks.remove(node.node_name)


def _versions(inputs: Inputs) -> int:
    return sum(pq.read_metadata(path).num_rows for path in cast(ParquetFiles, inputs["versions"]).paths)


def invoke_on_spark(
    workspace: Workspace,
    target: SparkTarget,
    landed: Landed,
    command: Sequence[str],
    variables: dict[str, object],
    progress: Progress,
) -> dbtRunnerResult:
    """Run one dbt command. The caller holds the workspace's lock."""
    with as_user_errors(), open_session(workspace, target, _versions(landed.inputs)) as spark:
        check_table_format(lambda name: spark.conf.get(name, None))
        register(spark)
        # Before dbt lists the catalog, which it does only once.
        inputs = landed.inputs | {"invocation": pa.table({"run_id": [""]})}
        sources.expose(spark, workspace, target.own_schema("inputs"), inputs)
        catalog.empty_schema(spark, target.own_schema("scratch"))
        catalog.Marks(workspace, target.build_schema).discard_marked(spark)
        Publisher(spark, target).recover()
        listener = _Listener(spark, workspace, target, landed, progress)
        variables = variables | {"onelisting_schema": target.schema}
        return invoke(workspace, command, progress, variables, "spark", [listener])
