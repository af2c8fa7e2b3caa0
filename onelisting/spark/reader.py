"""Reads the published schema for `sql` and `export`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext

import pyarrow as pa
from pyspark.errors import ParseException
from pyspark.logger import PySparkLogger
from pyspark.sql import DataFrame, SparkSession, types

from onelisting.spark.errors import as_user_errors
from onelisting.spark.session import has_own_catalog, open_session
from onelisting.spark.target import SparkTarget
from onelisting.warehouse.reader import Preview
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError

_BLANK = r"(?:\s|--[^\n]*+|/\*.*?\*/)*+"
_OPENING = re.compile(
    rf"{_BLANK}(?P<explain>explain\s+(?:(?:extended|codegen|cost|formatted)\s+)?)?{_BLANK}(?P<word>\w+|.?)",
    re.IGNORECASE | re.DOTALL,
)
# Quoted text and comments are matched whole, so that a semicolon in them is passed over.
_ENDING = re.compile(
    rf"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|`[^`]*+`|--[^\n]*+|/\*.*?\*/|(?P<semicolons>(?:;{_BLANK})+\Z)""",
    re.DOTALL,
)
_QUERY_WORDS = ("select", "with", "from", "values", "table", "(")
_READ_ONLY = "The published tables are read-only. Give one query, or one `show`, `describe` or `explain`."


def _plain(kind: types.DataType) -> types.DataType:
    """The type that DuckDB would hand over: a time has no zone, and what Arrow has no readable form of is text."""
    if isinstance(kind, types.ArrayType):
        return types.ArrayType(_plain(kind.elementType))
    if isinstance(kind, types.MapType):
        return types.MapType(_plain(kind.keyType), _plain(kind.valueType))
    if isinstance(kind, types.StructType):
        return types.StructType([types.StructField(field.name, _plain(field.dataType)) for field in kind])
    if isinstance(kind, types.TimestampType):
        return types.TimestampNTZType()
    has_no_form = kind.simpleString().startswith(("interval", "variant", "void"))
    return types.StringType() if has_no_form else kind


def _numbered(result: DataFrame) -> DataFrame:
    """A result's own names may repeat, or hold any character."""
    return result.toDF(*(f"c{number}" for number in range(len(result.columns))))


def _streamed(result: DataFrame) -> pa.RecordBatchReader:
    """One partition at a time. `toArrow` would hold the whole result, and an iterator of rows is slow."""

    def pack(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, batch.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as stream:
                stream.write_batch(batch)
            yield pa.record_batch({"packed": [sink.getvalue().to_pybytes()]})

    numbered = _numbered(result)
    plain = numbered.select(*(numbered[field.name].cast(_plain(field.dataType)) for field in numbered.schema))
    fields = zip(result.columns, plain.limit(0).toArrow().schema.types, strict=True)
    schema = pa.schema(list(fields))
    batches = (
        pa.RecordBatch.from_arrays(batch.columns, schema=schema)
        for row in plain.mapInArrow(pack, "packed binary").toLocalIterator()
        for batch in pa.ipc.open_stream(row.packed)
    )
    return pa.RecordBatchReader.from_batches(schema, batches)


class SparkReader:
    def __init__(self, spark: SparkSession) -> None:
        self._spark = spark

    def table_names(self) -> list[str]:
        return sorted(row.tableName for row in self._spark.sql("show tables").collect() if not row.isTemporary)

    def table(self, name: str) -> pa.RecordBatchReader:
        return _streamed(self._spark.table(f"`{name}`"))

    def rows(self, query: str) -> pa.RecordBatchReader | None:
        result = self._result(query)
        return None if result is None else _streamed(result)

    def preview(self, query: str, most_rows: int) -> Preview | None:
        result = self._result(query)
        if result is None:
            return None
        numbered = _numbered(result)
        found = numbered.select(*(numbered[name].cast("string") for name in numbered.columns)).take(most_rows)
        are_numbers = [isinstance(field.dataType, types.NumericType) for field in result.schema]
        return Preview(result.columns, are_numbers, [tuple(row) for row in found])

    def _result(self, statement: str) -> DataFrame | None:
        """Spark has no read-only session, and runs a command as soon as it is given one."""
        statement = _ENDING.sub(lambda found: "" if found["semicolons"] else found[0], statement)
        opening = _OPENING.match(statement)
        assert opening
        word = opening["word"].lower()
        if not (word or opening["explain"]):
            return None
        if word in ("show", "describe", "desc"):
            return self._spark.sql(statement)
        if word not in _QUERY_WORDS:
            raise UserError(_READ_ONLY)
        # `with` and `from` may lead to an `insert`, but only a query can stand in brackets.
        try:
            result = self._spark.sql(f"({statement[opening.start('word') :]}\n)")
        except ParseException as error:
            if re.search(r"'(insert|update|delete|merge)'", str(error).strip().splitlines()[0], re.IGNORECASE):
                raise UserError(_READ_ONLY) from None
            raise
        return self._spark.sql(statement) if opening["explain"] else result


@contextmanager
def reading(workspace: Workspace, target: SparkTarget) -> Iterator[SparkReader]:
    """A query that fails is a message and not a traceback."""
    nothing_yet = UserError(
        f"There is nothing in {target.destination} yet. Put files in the inbox and run `onelisting run --engine spark`."
    )
    is_embedded = has_own_catalog(target)
    if is_embedded and not workspace.spark_folder.exists():
        raise nothing_yet
    # PySpark would print each error a second time, as JSON.
    for name in ("SQLQueryContextLogger", "DataFrameQueryContextLogger"):
        PySparkLogger.getLogger(name).disabled = True
    # The embedded metastore serves one process at a time.
    with workspace.lock() if is_embedded else nullcontext(), as_user_errors(), open_session(workspace, target) as spark:
        if not spark.catalog.databaseExists(target.schema):
            raise nothing_yet
        before, reader = spark.catalog.currentDatabase(), SparkReader(spark)
        spark.catalog.setCurrentDatabase(target.schema)
        # Else a cast that fails would give null, where DuckDB gives an error. The next run turns it off again.
        spark.conf.set("spark.sql.ansi.enabled", "true")
        try:
            if not reader.table_names():
                raise nothing_yet
            yield reader
        finally:
            spark.catalog.setCurrentDatabase(before)
