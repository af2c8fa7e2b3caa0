"""Has dlt load the changes into a schema of their own, which no reader looks at."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import dlt
import sqlalchemy as sql

from onelisting.push.changes import IS_GONE, ROW_HASH, Changes

_ROWS_AT_A_TIME = 1000


def stage(engine: sql.Engine, schema: str, changes: Sequence[Changes], folder: Path) -> None:
    """`schema` must not exist. Each push has a new pipeline, so nothing that a killed one left is ever loaded."""
    if engine.driver == "pg8000":
        sql.event.listen(engine, "do_executemany", _copy)
    with _confined_to(folder):
        destination = dlt.destinations.sqlalchemy(engine, max_rows_per_insert=_ROWS_AT_A_TIME)
        pipeline = dlt.pipeline("onelisting", str(folder / "pipelines"), destination=destination, dataset_name=schema)
        pipeline.extract([_resource(each) for each in changes], loader_file_format="parquet")
        pipeline.normalize()
        pipeline.load(workers=1)


@contextmanager
def _confined_to(folder: Path) -> Iterator[None]:
    """dlt would send telemetry, log rows that fail, put off Ctrl-C, use the home folder and rename columns."""
    settings = {
        "RUNTIME__DLTHUB_TELEMETRY": "false",
        "RUNTIME__LOG_LEVEL": "CRITICAL",
        "RUNTIME__INTERCEPT_SIGNALS": "false",
        "DLT_PROJECT_DIR": str(folder),
        "DLT_DATA_DIR": str(folder),
        "SCHEMA__NAMING": "direct",
    }
    before = {name: os.environ[name] for name in settings if name in os.environ}
    os.environ.update(settings)
    try:
        yield
    finally:
        for name in settings:
            del os.environ[name]
        os.environ.update(before)


def _resource(changes: Changes) -> Any:
    kinds = changes.columns | {ROW_HASH: "text", IS_GONE: "bool"}
    # Lists are JSON already, and dlt would encode them again.
    columns: Any = {name: {"data_type": "text" if kind == "json" else kind} for name, kind in kinds.items()}
    file = dlt.mark.with_file_import(str(changes.file), "parquet", changes.new + changes.gone)
    return dlt.resource([file], name=changes.table, columns=columns)


def _copy(cursor: Any, statement: str, rows: Sequence[Sequence[Any]], context: Any) -> bool:
    """pg8000 would wait for the server after each row of an insert, so send them as one COPY."""
    if not context.isinsert:
        return False
    target = statement.removeprefix("INSERT INTO ").partition(" VALUES ")[0]
    cursor.execute(f"copy {target} from stdin", stream=["".join("\t".join(map(_field, row)) + "\n" for row in rows)])
    return True


def _field(value: Any) -> str:
    if value is None:
        return r"\N"
    return str(value).replace("\\", r"\\").replace("\t", r"\t").replace("\n", r"\n").replace("\r", r"\r")
