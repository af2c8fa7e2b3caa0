"""One published warehouse file, held open with whatever has been worked out from it."""

import functools
import threading
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import duckdb
import numpy as np
import pyarrow as pa

from onelisting.warehouse import open_warehouse
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError

Row = dict[str, Any]
T = TypeVar("T")

_ROWID_BITS = np.uint64(0xFFFFFFFF)
_HASH = f"(hash({{}}) & {~_ROWID_BITS}::ubigint)"


class Snapshot:
    """A load replaces the file rather than writing to it, so holding it open blocks nothing and it never changes."""

    def __init__(self, workspace: Workspace, version: str) -> None:
        self.version = version
        self.remembered: dict[tuple[Any, ...], Any] = {}
        self.locks: dict[tuple[Any, ...], threading.Lock] = {}
        self._connection = open_warehouse(workspace)
        self._catalog = self._connection.sql("select current_database()").fetchall()[0][0]

    def tuples(self, sql: str, values: Any = ()) -> list[tuple[Any, ...]]:
        with self._cursor() as cursor:
            return cursor.execute(sql, values).fetchall()

    def rows(self, sql: str, values: Any = ()) -> list[Row]:
        with self._cursor() as cursor:
            found = cursor.execute(sql, values).fetchall()
            names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in found]

    def at(self, table: str, positions: Iterable[int], columns: str = "*") -> list[Row]:
        """The rows of `table` with these rowids, in that order."""
        wanted = list(positions)
        if not wanted:
            return []
        # DuckDB skips straight to the rows of a subquery, but reads every column in full for a plain list.
        sql = f"select rowid, {columns} from {table} where rowid in (select unnest(?::bigint[]))"
        found = {row.pop("rowid"): row for row in self.rows(sql, [wanted])}
        return [found[position] for position in wanted]

    def find(self, table: str, key: str, values: Iterable[str], columns: str = "*") -> list[Row]:
        """The rows of `table` whose `key`, which must be among `columns`, is one of `values`."""
        wanted = set(values)
        if not wanted:
            return []
        index = key_index(self, table, key)
        starts = self.numbers(f"select {_HASH.format('unnest(?::varchar[])')}", [list(wanted)])
        spans = zip(index.searchsorted(starts), index.searchsorted(starts | _ROWID_BITS, "right"), strict=True)
        positions = sorted({position for low, high in spans for position in (index[low:high] & _ROWID_BITS).tolist()})
        return [row for row in self.at(table, positions, columns) if row[key] in wanted]

    def lookup(self, table: str, key: str, values: Iterable[str], columns: str = "*") -> dict[str, Row]:
        """`find` for a key that is unique, with each row under its value."""
        return {row[key]: row for row in self.find(table, key, values, columns)}

    def numbers(self, sql: str, values: Any = ()) -> np.ndarray:
        with self._cursor() as cursor:
            [column] = cursor.execute(sql, values).fetchnumpy().values()
        return np.asarray(column, np.uint64)

    def arrow(self, sql: str) -> pa.Table:
        with self._cursor() as cursor:
            return cursor.sql(sql).to_arrow_table()

    def keep(self, name: str, sql: str, **given: pa.Table) -> str:
        """Hold the result of `sql`, which may read the `given` tables, in memory. Returns its name in queries."""
        with self._cursor() as cursor:
            for alias, table in given.items():
                cursor.register(alias, table)
            cursor.execute(f"create table memory.main.{name} as {sql}")
        return f"memory.main.{name}"

    def _cursor(self) -> duckdb.DuckDBPyConnection:
        return self._connection.cursor().execute(f'use "{self._catalog}"')


def remembered(function: Callable[..., T]) -> Callable[..., T]:
    """Work `function(snapshot, …)` out once for each published file, and forget it with that file."""

    @functools.wraps(function)
    def call(snapshot: Snapshot, *arguments: str) -> T:
        key = (function, *arguments)
        with snapshot.locks.setdefault(key, threading.Lock()):
            if key not in snapshot.remembered:
                snapshot.remembered[key] = function(snapshot, *arguments)
            return snapshot.remembered[key]

    return call


@remembered
def key_index(snapshot: Snapshot, table: str, key: str) -> np.ndarray:
    """For each row, half a hash of its key above its rowid, sorted.

    The published file has no indexes, and scanning a million IDs for each of a page's ten look-ups takes a second.
    """
    return np.sort(
        snapshot.numbers(f"select {_HASH.format(key)} | rowid::ubigint from {table} where {key} is not null")
    )


class Published:
    """Gives each request the newest file. An older one closes when the last request that reads it ends."""

    def __init__(self, workspace: Workspace, prepare: Callable[[Snapshot], None]) -> None:
        self._workspace = workspace
        self._prepare = prepare
        self._lock = threading.Lock()
        self._snapshot: Snapshot | None = None

    def version(self) -> str:
        """A stamp that changes with every load, and is empty before the first."""
        try:
            found = self._workspace.warehouse.stat()
        except FileNotFoundError:
            return ""
        return f"{found.st_ino:x}-{found.st_mtime_ns:x}"

    def newest(self) -> Snapshot | None:
        with self._lock:
            version = self.version()
            if not version:
                self._snapshot = None
            elif self._snapshot is None or self._snapshot.version != version:
                try:
                    self._snapshot = Snapshot(self._workspace, version)
                except duckdb.Error as error:
                    raise UserError(f"{self._workspace.warehouse} cannot be opened: {error}") from None
                threading.Thread(target=self._prepare, args=[self._snapshot], daemon=False).start()
            return self._snapshot
