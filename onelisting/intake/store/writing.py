"""How a table is written as Parquet."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from onelisting.intake.rows import MB

_COUNTING_COLUMNS = ("row_number", "payload")
_FILTERED_COLUMNS = ("file_key", "domain", "source")
# Each snapshot repeats nearly all that the one before it has in these, and as a rule in the same order.
_REPEATED_COLUMNS = ("payload", "version_key")
# The lowest level of zstd that looks back 4 MB, which is the keys of half a million rows.
_FAR_SIGHTED = 9


def write_table(table: pa.Table, path: Path, has_repeats: bool = False) -> None:
    """If it `has_repeats`, each column is one page, within which zstd stores a repeated stretch as a reference."""
    names = table.column_names
    repeated = [name for name in names if has_repeats and name in _REPEATED_COLUMNS]
    counting = [name for name in names if name in _COUNTING_COLUMNS and name not in repeated]
    layout: dict[str, Any] = {"row_group_size": 128 * 1024}
    if repeated:
        layout = {"row_group_size": len(table), "max_rows_per_page": len(table), "data_page_size": 64 * MB}
        layout["compression_level"] = dict.fromkeys(repeated, _FAR_SIGHTED)
    with pa.OSFile(str(path), "wb") as sink:
        pq.write_table(
            table,
            sink,
            compression="zstd",
            use_dictionary=[name for name in names if name not in counting + repeated and _repeats(table[name])],
            column_encoding=dict.fromkeys(counting, "DELTA_BINARY_PACKED"),
            write_statistics=[name for name in names if name in _FILTERED_COLUMNS],
            write_page_checksum=True,
            store_schema=False,
            **layout,
        )


def _repeats(column: pa.ChunkedArray) -> bool:
    """Whether a dictionary is worth building, going by the start of the column."""
    sample = 1024
    if len(column) < sample or pa.types.is_list(column.type):
        return False
    return len(column.slice(0, sample).unique()) < sample * 0.9
