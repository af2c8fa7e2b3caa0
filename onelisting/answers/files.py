"""Gives files back with what was found for each row."""

import re
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from onelisting.answers import Answer
from onelisting.answers.scratch import Given
from onelisting.intake.formats import Context, read_file
from onelisting.intake.formats.parquet import as_text as written
from onelisting.intake.mapping import known_names
from onelisting.intake.rows import distinct_names
from onelisting.settings import Source
from onelisting.settings.columns import TEXT
from onelisting.workspace.errors import UserError
from onelisting.workspace.escaping import as_text

_PACKED_ENDING = re.compile(r"(\.\w+)?(\.gz|\.zip)?$", re.IGNORECASE)
# A negative number or a phone number begins like a formula, but can call nothing.
_FIGURES = re.compile(r"[-+\d\s.,()/]+([eE][-+]?\d+)?")


def as_sources(paths: Sequence[Path]) -> list[Given]:
    """Each file is a source, named after it; after its folder too, where that tells two apart."""
    stems = [_PACKED_ENDING.sub("", path.name, count=1) or path.name for path in paths]
    names: list[str] = []
    for path, stem in zip(paths, stems, strict=True):
        if not path.is_file():
            raise UserError(f"There is no file {path}.")
        name = (f"{path.resolve().parent.name}-{stem}" if stems.count(stem) > 1 else stem).replace(":", "-")
        names.append(f"{name}-{len(names) + 1}" if name in names else name)
    return [Given(path, name, str(path)) for path, name in zip(paths, names, strict=True)]


def own_text(cell: str) -> str:
    """A CSV cell as it came, unless a spreadsheet could run it."""
    return cell if _FIGURES.fullmatch(cell) else as_text(cell)


def free_name(name: str, taken: Collection[object]) -> str:
    """A column of the user's is never replaced, nor hidden from a reader that ignores case."""
    while name in {str(each).strip().lower() for each in taken}:
        name = f"onelisting_{name}"
    return name


def findings(answer: Answer, position: int, row_numbers: np.ndarray) -> pa.Table:
    """What was found for these rows of one file, in their order. Intake skips an empty row."""
    rows = answer.rows.filter(pc.field("position") == position)
    places = pc.index_in(pa.array(row_numbers, pa.int64()), rows["row_number"].combine_chunks())
    found = rows.drop_columns(["position", "row_number"]).take(places)
    reasons = pc.if_else(places.is_null(), "it is empty", found["rejected_reason"])
    return found.drop_columns("rejected_reason").append_column("rejected_reason", reasons)


def _own_rows(path: Path, source: Source) -> tuple[pa.Table, np.ndarray, pa.Array]:
    """The file's own columns, each row's number, and the text of each row that cannot be split into cells."""
    with path.open("rb") as stream:
        if stream.read(4) == b"PAR1":
            table = pq.ParquetFile(stream).read().replace_schema_metadata()
            names = distinct_names(table.column_names)
            return table.rename_columns(names), np.arange(1, len(table) + 1), pa.nulls(len(table), TEXT)
    tables, numbers, texts = [pa.table({})], [np.empty(0, np.int64)], [pa.nulls(0, TEXT)]
    with tempfile.TemporaryDirectory() as scratch:
        context = Context(known_names(source), Path(scratch), path.stat().st_size, source.encoding)
        for rows in read_file(path, path.name, context):
            # A table with no columns would lose its length.
            tables += [pa.table(rows.cells), pa.table({"": pa.nulls(len(rows.broken))})]
            numbers += [rows.numbers, np.array([row.number for row in rows.broken], np.int64)]
            texts += [pa.nulls(len(rows), TEXT), pa.array([row.text for row in rows.broken], TEXT)]
    order = np.argsort(np.concatenate(numbers), kind="stable")
    table = pa.concat_tables(tables, promote_options="default")
    table = table.select([name for name in table.column_names if name])
    return table.take(order), np.concatenate(numbers)[order], pa.chunked_array(texts).take(order)


def _stacked(tables: list[pa.Table]) -> pa.Table:
    """A column whose type differs between files becomes text."""
    kinds: dict[str, set[pa.DataType]] = {}
    for field in (field for table in tables for field in table.schema if field.type != pa.null()):
        kinds.setdefault(field.name, set()).add(field.type)
    alike = (
        pa.table({name: written(t[name]) if len(kinds.get(name, ())) > 1 else t[name] for name in t.column_names})
        for t in tables
    )
    return pa.concat_tables(alike, promote_options="default")


def with_findings(files: Sequence[Given], answer: Answer) -> pa.Table:
    """Every row of the files, in order: its own columns, then ours."""
    own, added = [], []
    for position, file in enumerate(files):
        table, numbers, texts = _own_rows(file.path, answer.settings.source(file.source))
        found = findings(answer, position, numbers)
        if len(files) > 1:
            found = found.add_column(0, "source", pa.repeat(file.source, len(found)))
        own.append(table)
        added.append(found.append_column("rejected_row", texts))
    table, ours = _stacked(own), pa.concat_tables(added)
    for name in ours.column_names:
        if name != "rejected_row" or ours[name].null_count < len(ours):
            table = table.append_column(free_name(name, table.column_names), ours[name])
    return table
