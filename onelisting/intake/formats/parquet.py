"""Reads Parquet, writing each value as the text that a CSV or JSON file would hold."""

from collections.abc import Iterator
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from onelisting.intake.formats.context import database
from onelisting.intake.rows import (
    BATCH_BYTES,
    MAX_NESTING,
    MB,
    Refusal,
    Rows,
    check_unpacked_size,
    distinct_names,
    is_fault_of_machine,
    too_deep,
    whole,
)
from onelisting.settings.columns import TEXT

_LARGEST_EXACT = 2**53
_ROWS_AT_ONCE = 4096
_SAMPLED_ROWS = 16


def read_parquet(path: Path) -> Iterator[Rows]:
    try:
        with path.open("rb") as stream, pq.ParquetFile(stream, buffer_size=MB, pre_buffer=False) as file:
            metadata, schema = file.metadata, file.schema_arrow
            groups = map(metadata.row_group, range(metadata.num_row_groups))
            check_unpacked_size(
                sum(max(group.total_byte_size, 16 * group.num_rows) for group in groups), path.stat().st_size
            )
            if any(_depth(kind) >= MAX_NESTING for kind in schema.types):
                raise too_deep()
            names, first = distinct_names(schema.names), 1
            for table in _tables(file):
                cells = {name: as_text(column) for name, column in zip(names, table.columns, strict=True)}
                yield Rows(first + np.arange(len(table)), cells)
                first += len(table)
    except (
        pa.ArrowInvalid,
        pa.ArrowNotImplementedError,
        duckdb.DataError,
        duckdb.NotSupportedError,
        UnicodeError,
        OSError,
    ) as error:
        if is_fault_of_machine(error):
            raise
        raise Refusal(f"it is damaged or cut short, and cannot be read as Parquet: {error}") from None


def _tables(file: pq.ParquetFile) -> Iterator[pa.Table]:
    waiting, size = [], 0
    # A long text that repeats is stored once, so only decoded rows tell how many fit in memory.
    sample = next(file.iter_batches(_SAMPLED_ROWS, use_threads=False), None)
    fitting = BATCH_BYTES * _SAMPLED_ROWS // (sample.get_total_buffer_size() + 1) if sample else 1
    for batch in file.iter_batches(min(_ROWS_AT_ONCE, fitting + 1), use_threads=True):
        batch.validate(full=True)
        waiting.append(batch)
        size += batch.get_total_buffer_size()
        if size > BATCH_BYTES:
            yield pa.Table.from_batches(waiting)
            waiting, size = [], 0
    yield pa.Table.from_batches(waiting, file.schema_arrow)


def _depth(kind: pa.DataType) -> int:
    return max((1 + _depth(kind.field(position).type) for position in range(kind.num_fields)), default=0)


def as_text(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    values = whole(column)
    if pa.types.is_dictionary(values.type):
        values = values.dictionary_decode()
    kind = values.type
    if values.null_count == len(values):
        return pa.nulls(len(values), TEXT)
    if pa.types.is_floating(kind):
        # A whole number that passed through a data frame must not come out as 1.2e+10.
        numbers = values.to_numpy(zero_copy_only=False)
        is_whole = (numbers == np.floor(numbers)) & (np.abs(numbers) <= np.float64(_LARGEST_EXACT))
        if not is_whole.any():
            return pa.array(numbers, mask=np.isnan(numbers)).cast(TEXT)
        wholes = pa.array(np.where(is_whole, numbers, 0).astype(np.int64), mask=~is_whole).cast(TEXT)
        return pc.coalesce(wholes, pa.array(numbers, mask=is_whole | np.isnan(numbers)).cast(TEXT))
    if pa.types.is_decimal(kind) and kind.scale > 0:
        return pc.replace_substring_regex(values.cast(TEXT), r"\.0+$|(\.\d*[1-9])0+$", r"\1")
    if pa.types.is_timestamp(kind):
        text = values.cast(pa.timestamp(kind.unit)).cast(pa.timestamp("us"), safe=False).cast(TEXT)
        text = pc.replace_substring(text, ".000000", "")
        return pc.binary_join_element_wise(text, "Z", "") if kind.tz else text
    if pa.types.is_nested(kind):
        return _by_duckdb("to_json(value)::varchar", values)
    try:
        return values.cast(TEXT) if not isinstance(kind, pa.BaseExtensionType) else _by_duckdb("value::varchar", values)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        # Bytes that are not text, such as a geometry.
        return _by_duckdb("value::varchar", values)


def _by_duckdb(expression: str, values: pa.Array) -> pa.Array:
    with database().cursor() as cursor:
        cursor.execute("set TimeZone = 'UTC'")
        cursor.register("cells", pa.table({"value": values}))
        return whole(cursor.sql(f"select {expression} from cells").to_arrow_table().column(0)).cast(TEXT)
