"""Takes pandas, Polars and Arrow frames by way of Parquet, and gives back the same kind."""

import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from onelisting.answers import Answer, deduplicate, look_up
from onelisting.answers.files import findings, free_name
from onelisting.answers.scratch import Given
from onelisting.intake.store.manifest import utc_now
from onelisting.workspace import Workspace
from onelisting.workspace.errors import ReadingWarning, UserError
from onelisting.workspace.terminal import Progress, shown_progress

_SOURCE = "frame"


def _kind(frame: Any) -> str:
    for kind in type(frame).__mro__:
        library = kind.__module__.partition(".")[0]
        if (library, kind.__name__) in (("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "Table")):
            return library
    raise TypeError(f"Expected a pandas or Polars DataFrame or an Arrow Table, not {type(frame).__name__}.")


def _from_pandas(column: Any) -> pa.Array:
    try:
        return pa.array(column, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        # Cells of several types, as from a spreadsheet.
        return pa.array(column.astype(object).map(str, na_action="ignore"), pa.string(), from_pandas=True)


def _as_texts(cells: Iterable[Any]) -> pa.Array:
    return pa.array([None if cell is None else str(cell) for cell in cells], pa.string())


def _from_polars(column: Any) -> pa.Array:
    try:
        return column.to_arrow()
    except pa.ArrowException:
        # A type that Arrow lacks, such as Int128.
        return _as_texts(column)


def _to_arrow(frame: Any, source: str) -> pa.Table:
    if _kind(frame) == "pyarrow":
        return frame
    if _kind(frame) == "polars":
        return pa.Table.from_arrays([_from_polars(column) for column in frame], frame.columns)
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    arrays, names = [], []
    for name, cells in [*((name, frame.index.get_level_values(name)) for name in named), *frame.items()]:
        names.append(str(name))
        try:
            arrays.append(_from_pandas(cells))
        except UnicodeError:
            raise UserError(f"{source}: the column {name!r} holds text that is not valid Unicode.") from None
    return pa.Table.from_arrays(arrays, names)


def _storable(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    try:
        pq.write_table(pa.table({"cells": column[:1]}), pa.BufferOutputStream())
    except pa.ArrowNotImplementedError:
        # A type that Parquet lacks, such as a category of intervals.
        return _as_texts(column.to_pylist())
    return column


def _like(frame: Any, table: pa.Table) -> Any:
    if _kind(frame) == "polars":
        import polars

        return polars.from_arrow(table)
    if _kind(frame) == "pandas":
        import pandas

        return table.to_pandas(types_mapper={pa.bool_(): pandas.BooleanDtype()}.get)
    return table


def _extended(frame: Any, answer: Answer, position: int) -> Any:
    found = findings(answer, position, np.arange(1, len(frame) + 1))
    taken = frame.column_names if _kind(frame) == "pyarrow" else list(frame.columns)
    found = found.rename_columns([free_name(name, taken) for name in found.column_names])
    added = _like(frame, found)
    if _kind(frame) == "pyarrow":
        return pa.Table.from_arrays([*frame.columns, *added.columns], schema=pa.schema([*frame.schema, *added.schema]))
    if _kind(frame) == "polars":
        return frame.hstack(added)
    return frame.assign(**{name: cells.array for name, cells in added.items()})


def _answered(frames: Mapping[str, Any], ask: Callable[[list[Given], Progress], Answer], verbose: bool) -> Answer:
    with _as_files(frames) as files, shown_progress() if verbose else nullcontext(lambda _: None) as progress:
        answer = ask(files, progress)
    for warning in answer.warnings:
        warnings.warn(warning, ReadingWarning, stacklevel=4)
    return answer


@contextmanager
def _as_files(frames: Mapping[str, Any]) -> Iterator[list[Given]]:
    if not frames or not all(isinstance(source, str) for source in frames):
        raise UserError("Give one frame, or a dict of one or more by the names of their sources.")
    with tempfile.TemporaryDirectory(prefix="onelisting-") as folder:
        files, taken_at = [], utc_now()
        for position, (source, frame) in enumerate(frames.items()):
            files.append(Given(Path(folder, f"{taken_at:%Y-%m-%dT%H%M%SZ}_part{position}.parquet"), source, source))
            table = _to_arrow(frame, source)
            pq.write_table(pa.Table.from_arrays([*map(_storable, table.columns)], table.column_names), files[-1].path)
        yield files


def dedupe_frames(given: Any, domain: str, golden: bool, settings: Mapping[str, Any] | None, verbose: bool) -> Any:
    frames = given if isinstance(given, Mapping) else {_SOURCE: given}
    answer = _answered(frames, lambda files, progress: deduplicate(files, domain, golden, settings, progress), verbose)
    if answer.golden is not None:
        if rejected := len(answer.rows) - answer.rows["rejected_reason"].null_count:
            warnings.warn(f"{rejected:,} rejected rows are in no record.", ReadingWarning, stacklevel=3)
        return _like(next(iter(frames.values())), answer.golden)
    found = {source: _extended(frame, answer, position) for position, (source, frame) in enumerate(frames.items())}
    return found if isinstance(given, Mapping) else found[_SOURCE]


def match_frame(frame: Any, domain: str, home: str | PathLike[str] | None, source: str | None, verbose: bool) -> Any:
    workspace = Workspace.at(Path(home) if home else None)
    frames = {source or _SOURCE: frame}
    answer = _answered(frames, lambda files, tell: look_up(files[0], domain, workspace, tell, bool(source)), verbose)
    return _extended(frame, answer, 0)
