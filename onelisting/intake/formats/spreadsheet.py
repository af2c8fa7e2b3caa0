"""Reads the sheets of an xlsx workbook that hold listings."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import fastexcel
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onelisting.intake.formats.context import Context
from onelisting.intake.formats.headers import HEAD_ROWS, find_header, is_notice
from onelisting.intake.formats.parquet import as_text
from onelisting.intake.rows import Refusal, Rows, distinct_names, mask
from onelisting.intake.values.cells import where
from onelisting.settings.columns import TEXT

_MAX_CELLS = 30_000_000
_FILLED_CELL = re.compile(rb'\br="([A-Z]{1,7})(\d{1,10})"[^>/]*>')
_ROWS_IN_A_BATCH = 20_000


def check_extent(archive: zipfile.ZipFile) -> None:
    """A sheet is held in memory as a full rectangle, so one stray cell far away could exhaust it."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            cells = np.array(_FILLED_CELL.findall(archive.read(name)) or [(b"A", b"1")])
            letters = max(np.unique(cells[:, 0]), key=lambda column: (len(column), column))
            width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
            if width * cells[:, 1].astype(np.int64).max() > _MAX_CELLS:
                raise Refusal(f"a sheet spans more than {_MAX_CELLS:,} cells, which is the limit")


def read_workbook(path: Path, context: Context) -> Iterator[Iterator[Rows]]:
    """The rows of each sheet whose header is about as well known as the best one's."""
    try:
        book = fastexcel.read_excel(path.read_bytes())
        sheets = [(name, columns) for name in book.sheet_names if (columns := _cells(book, name))]
    except fastexcel.FastExcelError as error:
        raise Refusal(f"it is damaged, and cannot be read as a workbook: {str(error).splitlines()[0]}") from None
    if not sheets:
        raise Refusal("it is empty")
    heads = [_head(columns) for _, columns in sheets]
    scores = [context.recognised(head[find_header(head, context)]) for head in heads]
    best = scores.index(max(scores))
    for position, ((name, columns), head, score) in enumerate(zip(sheets, heads, scores, strict=True)):
        if position == best or (score > 1 and 4 * score >= 3 * max(scores)):
            yield _rows(columns, head, context)
        else:
            context.notes.append(f"the sheet '{name}'")
            if score > 1 or len(columns) >= len(sheets[best][1]):
                context.warnings.append(
                    f"the sheet '{name}' was not read, as its headers are less known than those of "
                    f"'{sheets[best][0]}'; if it holds listings, save it as a file of its own"
                )


def _cells(book: fastexcel.ExcelReader, name: str) -> list[pa.Array]:
    sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
    if sheet.visible != "visible" or not sheet.height:
        return []
    texts = sheet.to_arrow().columns
    # Asked for text, the library rounds numbers to nine decimals, so those are read a second time as numbers.
    numbers = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_arrow().columns
    columns = []
    for position, (text, number) in enumerate(zip(texts, numbers, strict=True)):
        text = text.cast(TEXT)
        is_rounded = mask(pc.match_substring_regex(text, r"^-?(0|\d+\.\d{4,})$")) & mask(number.is_valid())
        text = pc.if_else(is_rounded, as_text(number), text)
        is_long = mask(pc.match_substring_regex(text, r"^\d{16,}$"))
        if is_long.any():
            # A number cell keeps 15 digits, so a longer one must not pass for an exact ID. Text gives no boolean.
            flags = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="boolean").to_arrow().column(position)
            text = where(is_long & mask(flags.is_valid()), text, lambda digits: f"{int(digits):.15E}", text)
        # A workbook does not tell a time of day from that time on its day zero, nor a date from its midnight.
        text = pc.replace_substring_regex(text, r"^1899-12-31 (\d\d:[\d:.]+)$", r"\1")
        columns.append(pc.replace_substring_regex(text, r"^(\d{4}-\d\d-\d\d) 00:00:00$", r"\1"))
    return columns


def _head(columns: list[pa.Array]) -> list[list[str]]:
    return [
        list(row) for row in zip(*(column[:HEAD_ROWS].fill_null("").to_pylist() for column in columns), strict=True)
    ]


def _rows(columns: list[pa.Array], head: list[list[str]], context: Context) -> Iterator[Rows]:
    above = find_header(head, context)
    header, first = head[above], above + 1
    while first < len(head) and (not any(head[first]) or is_notice(head[first], header)):
        first += 1
    context.notes += [" ".join(row).strip() for row in head[:above] + head[above + 1 : first] if any(row)]
    rows = Rows(1 + np.arange(len(columns[0])), dict(zip(distinct_names(header), columns, strict=True)))
    for start in range(first, max(len(rows), first + 1), _ROWS_IN_A_BATCH):
        yield rows.take(np.arange(start, min(start + _ROWS_IN_A_BATCH, len(rows))))
