"""Writes a table as CSV, Parquet or xlsx, so that a spreadsheet shows listings' text and never runs it."""

import csv
import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa

from onelisting.workspace.errors import UserError
from onelisting.workspace.escaping import as_text
from onelisting.workspace.files import replacing

XLSX_ROWS = 1_048_575
XLSX_CELL_CHARACTERS = 32_767


def _flat_rows(rows: pa.RecordBatchReader) -> Iterator[list[Any]]:
    yield rows.schema.names
    for batch in rows:
        for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            yield [json.dumps(v, ensure_ascii=False, default=str) if isinstance(v, list | dict) else v for v in row]


def write_csv(rows: pa.RecordBatchReader, stream: TextIO, escape: Callable[[str], str] = as_text) -> None:
    csv.writer(stream).writerows([escape(v) if isinstance(v, str) else v for v in row] for row in _flat_rows(rows))


def _write_csv(rows: pa.RecordBatchReader, path: Path, escape: Callable[[str], str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_csv(rows, stream, escape)


def _write_parquet(rows: pa.RecordBatchReader, path: Path) -> None:
    import pyarrow.parquet as pq

    with path.open("wb") as stream, pq.ParquetWriter(stream, rows.schema, compression="zstd") as writer:
        for batch in rows:
            writer.write_batch(batch)


def _write_xlsx(rows: pa.RecordBatchReader, path: Path) -> None:
    import xlsxwriter

    options = {"constant_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    with xlsxwriter.Workbook(path, options | {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(_flat_rows(rows)):
            if number > XLSX_ROWS:
                raise UserError(f"A worksheet holds {XLSX_ROWS:,} rows and this table has more. Use .csv or .parquet.")
            for position, value in enumerate(row):
                # A cell's number is a double, which would round a longer integer.
                if isinstance(value, int) and abs(value) >= 10**15:
                    value = str(value)
                if not isinstance(value, str):
                    sheet.write(number, position, value)
                elif len(value) <= XLSX_CELL_CHARACTERS:
                    sheet.write_string(number, position, value)
                else:
                    raise UserError(
                        f"Row {number + 1} has a {rows.schema.names[position]} longer than the "
                        f"{XLSX_CELL_CHARACTERS:,} characters that a cell holds. Use .csv or .parquet."
                    )


def check_format(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".parquet", ".xlsx"):
        raise UserError(f"Cannot tell the format of {path}: end the name in .csv, .parquet, .xlsx.")


def write_table(table: pa.Table | pa.RecordBatchReader, path: Path, escape: Callable[[str], str] = as_text) -> None:
    """Write `table` in the format that the ending of `path` names. The file appears whole or not at all."""
    check_format(path)
    writers: dict[str, Callable[[pa.RecordBatchReader, Path], None]]
    writers = {".csv": partial(_write_csv, escape=escape), ".parquet": _write_parquet, ".xlsx": _write_xlsx}
    with replacing(path) as draft:
        writers[path.suffix.lower()](table.to_reader() if isinstance(table, pa.Table) else table, draft)
