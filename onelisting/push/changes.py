"""Finds the rows in which a published table and its copy differ.

A row is known by a hash of all its content, which the copy keeps beside it. So no table needs a key, and no bookmark
can be lost or go stale: a changed row is one hash that is gone and one that is new.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow as pa

from onelisting.warehouse import identifier, literal

ROW_HASH = "_row_hash"
IS_GONE = "_is_gone"
# dlt's names for DuckDB's types. Lists go as JSON, and anything else as text.
_KINDS = {
    "BIGINT": "bigint", "INTEGER": "bigint", "DOUBLE": "double", "BOOLEAN": "bool", "DATE": "date",
    "TIMESTAMP": "timestamp",
}  # fmt: skip


@dataclass(frozen=True)
class Changes:
    """`file` holds the new rows, and the hashes of those that are gone."""

    table: str
    columns: dict[str, str]
    file: Path
    rows: int
    new: int
    gone: int


def columns_of(warehouse: duckdb.DuckDBPyConnection, table: str) -> dict[str, str]:
    """The kind of each column, by name."""
    described = warehouse.execute(f"describe {identifier(table)}").fetchall()
    return {name: "json" if kind.endswith("[]") else _KINDS.get(kind, "text") for name, kind, *_ in described}


def _as_sent(column: str, kind: str) -> str:
    """PostgreSQL's text cannot hold NUL, so it becomes the replacement character."""
    without_nul = "replace({}::varchar, chr(0), chr(65533))".format
    return {
        "text": without_nul(column),
        "json": f"to_json(list_transform({column}, lambda item: {without_nul('item')}))::varchar",
        "timestamp": f"{column}::timestamptz",
    }.get(kind, column)


def find_changes(
    warehouse: duckdb.DuckDBPyConnection, table: str, held: Iterable[Sequence[str]], folder: Path
) -> Changes:
    """Set `table` against the hashes that its copy holds, which come in batches."""
    columns, file = columns_of(warehouse, table), folder / f"{table}.parquet"
    warehouse.execute("create or replace temp table theirs (hash varchar)")
    for hashes in held:
        warehouse.from_arrow(pa.table({"hash": pa.array(hashes, pa.string())})).insert_into("temp.main.theirs")
    # Numbering equal rows keeps each of them.
    warehouse.execute(f"""
        create or replace temp table ours as
        select place, md5(content || row_number() over (partition by content)) as hash
        from (select rowid as place, md5(to_json(whole_row)) as content from {identifier(table)} as whole_row);
        create or replace temp table new_rows as from ours anti join theirs using (hash);
        create or replace temp table gone_rows as from theirs anti join ours using (hash)
    """)
    values = (
        f"{_as_sent(f'published.{identifier(name)}', kind)} as {identifier(name)}" for name, kind in columns.items()
    )
    warehouse.execute(f"""
        copy (
            select {", ".join(values)}, new_rows.hash as {ROW_HASH}, false as {IS_GONE}
            from {identifier(table)} as published join new_rows on published.rowid = new_rows.place
            union all by name
            select hash as {ROW_HASH}, true as {IS_GONE} from gone_rows
        ) to {literal(file)} (format parquet, compression zstd, row_group_size 2048)
    """)
    [counts] = warehouse.execute(
        "select (select count(*) from ours), (select count(*) from new_rows), (select count(*) from gone_rows)"
    ).fetchall()
    return Changes(table, columns, file, *counts)
