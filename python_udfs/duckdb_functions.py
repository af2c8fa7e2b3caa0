"""Registers the functions on a DuckDB connection."""

import inspect
import time
from collections.abc import Callable

import duckdb
import pyarrow as pa
from duckdb.sqltypes import DuckDBPyType

from python_udfs.registry import Udf, all_udfs
from python_udfs.workers import call_in_worker

# A helper process takes about this long to start, so a function moves to one once it has cost as much here.
WORTH_A_WORKER_SECONDS = 1.0
SMALL_BATCH_ROWS = 1000
# A function that is quicker than this stays here, since sending its input would cost as much as it does.
SENDING_SECONDS_PER_BYTE = 4e-9


def _sql_type(connection: duckdb.DuckDBPyConnection, kind: pa.DataType) -> DuckDBPyType:
    return connection.from_arrow(pa.schema([("value", kind)]).empty_table()).types[0]


def _with_arity(udf: Udf) -> Callable[..., pa.Array]:
    """DuckDB counts a function's parameters, so `*columns` will not do."""
    seconds = 0.0

    def call(*columns: pa.ChunkedArray) -> pa.Array:
        nonlocal seconds
        if seconds > WORTH_A_WORKER_SECONDS:
            return call_in_worker(udf.name, columns)
        started = time.thread_time()
        result = udf(*columns)
        if len(result) >= SMALL_BATCH_ROWS:
            seconds += (
                time.thread_time() - started - sum(column.nbytes for column in columns) * SENDING_SECONDS_PER_BYTE
            )
        return result

    names = [inspect.Parameter(f"column_{n}", inspect.Parameter.POSITIONAL_OR_KEYWORD) for n in range(len(udf.takes))]
    call.__signature__ = inspect.Signature(names)  # type: ignore[attr-defined]
    return call


def register(connection: duckdb.DuckDBPyConnection) -> None:
    udfs = all_udfs().values()
    types = {kind: _sql_type(connection, kind) for kind in {k for udf in udfs for k in (*udf.takes, udf.returns)}}
    for udf in udfs:
        connection.create_function(  # type: ignore[call-overload]
            udf.name,
            _with_arity(udf),
            [types[kind] for kind in udf.takes],
            types[udf.returns],
            type="arrow",
            null_handling="special",
        )
