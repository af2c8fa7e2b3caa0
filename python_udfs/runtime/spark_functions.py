"""Registers the functions on a Spark session. Each executor runs them from its own installed copy of this package."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from python_udfs.runtime.registry import all_udfs
from python_udfs.runtime.seeds import SEEDS_DIR

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def call(name: str, *columns: pa.Array) -> pa.Array:
    udf = all_udfs()[name]
    result = udf(*columns)
    # Spark takes neither a chunked array nor a near type, as DuckDB does.
    return (result.combine_chunks() if isinstance(result, pa.ChunkedArray) else result).cast(udf.returns)


def _by_name(name: str) -> Callable[..., pa.Array]:
    """Only the name is sent to the executors, whose vocabularies then stay loaded between batches."""

    def function(*columns: pa.Array) -> pa.Array:
        return call(name, *columns)

    return function


def installed_stamp() -> str:
    """Equal wherever the functions and their seeds are the same."""
    digest = hashlib.sha256()
    for path in (*sorted(Path(__file__).parents[1].rglob("*.py")), *sorted(SEEDS_DIR.rglob("*.csv"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def register(spark: "SparkSession") -> None:
    # `all_udfs` imports this module on every engine.
    from pyspark.sql.functions import arrow_udf
    from pyspark.sql.pandas.types import from_arrow_type

    def stamps(rows: pa.Array) -> pa.Array:
        return pa.repeat(installed_stamp(), len(rows))

    spark.udf.register("ol_installed_stamp", arrow_udf(stamps, "string"))  # type: ignore[call-overload]
    for udf in all_udfs().values():
        spark.udf.register(udf.name, arrow_udf(_by_name(udf.name), from_arrow_type(udf.returns)))  # type: ignore[call-overload]
