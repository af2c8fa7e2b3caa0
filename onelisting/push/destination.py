"""The user's schema, within the one transaction of a push.

A table's comment names the run that it was pushed from. That tells our tables from the user's own and from another
workspace's, and it is dropped and restored together with the rows.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sql
from sqlalchemy.dialects.postgresql import JSONB

from onelisting.push.changes import IS_GONE, ROW_HASH, Changes
from onelisting.workspace.errors import UserError

_MARK = "Pushed by onelisting from run "
_HASHES_AT_A_TIME = 50_000
_TYPES: dict[str, Any] = {
    "bigint": sql.BigInteger(),
    "bool": sql.Boolean(),
    "date": sql.Date(),
    "double": sql.Double(),
    "json": sql.JSON().with_variant(JSONB(), "postgresql"),
    "text": sql.Text(),
    "timestamp": sql.DateTime(timezone=True),
}


class Destination:
    def __init__(self, connection: sql.Connection, schema: str) -> None:
        self._connection, self._schema = connection, schema
        self._is_postgres = connection.dialect.name == "postgresql"
        self.staging = f"onelisting_staging_{schema}"

    def lock(self) -> None:
        """Keep other pushes out. The server lets go when the transaction ends, however that comes about."""
        if not self._is_postgres:
            return
        # This connection waits while dlt loads on another, and must see what that one commits.
        self._connection.exec_driver_sql("set transaction isolation level read committed")
        self._connection.exec_driver_sql("set local idle_in_transaction_session_timeout = 0")
        key = sql.cast(zlib.crc32(self.staging.encode()), sql.BigInteger)
        if not self._connection.scalar(sql.select(sql.func.pg_try_advisory_xact_lock(key))):
            raise UserError(f"Another push is writing to '{self._schema}'. Try again when it has finished.")

    def pushed_run(self, table: str) -> str | None:
        """The run that the table was pushed from, or None if there is no such table. Refuses one that is not ours."""
        inspector, name = sql.inspect(self._connection), f"{self._schema}.{table}"
        if not inspector.has_table(table, self._schema):
            return None
        mark = re.search(rf"{_MARK}(\S+)", inspector.get_table_comment(table, self._schema)["text"] or "")
        if not mark:
            raise UserError(
                f"The destination has a table {name} that no push made, and it is left as it is. "
                "Rename it, or set another push.dataset."
            )
        referring = sql.text("select conrelid::regclass::text from pg_constraint where confrelid = to_regclass(:name)")
        if self._is_postgres and (other := self._connection.scalar(referring, {"name": self._quoted(table)})):
            raise UserError(
                f"{other} has a foreign key to {name}. A push deletes each changed row before it inserts it again, "
                f"which could delete rows of {other}. Drop the foreign key."
            )
        return mark[1]

    def hashes(self, table: str, columns: dict[str, str]) -> Iterator[Sequence[str]]:
        """Of the rows that can stay, in batches."""
        if self._missing_columns(table, columns):
            return
        query = sql.select(self._table(table, columns).c[ROW_HASH])
        with self._connection.execute(query, execution_options={"yield_per": _HASHES_AT_A_TIME}) as found:
            yield from found.scalars().partitions()

    def apply(self, changes: Changes, run_id: str) -> None:
        run, table = self._connection.execute, self._table(changes.table, changes.columns)
        self._fit(table, changes.columns)
        names = table.c.keys()
        staged = sql.table(changes.table, *map(sql.column, [*names, IS_GONE]), schema=self.staging)
        if changes.gone:
            run(table.delete().where(table.c[ROW_HASH].in_(sql.select(staged.c[ROW_HASH]).where(staged.c[IS_GONE]))))
        if changes.new:
            values = sql.select(*(sql.cast(staged.c[name], table.c[name].type) for name in names))
            run(table.insert().from_select(names, values.where(sql.not_(staged.c[IS_GONE]))))
        if self._connection.scalar(sql.select(sql.func.count()).select_from(table)) != changes.rows:
            raise UserError(f"Something else changed {table.fullname} during the push, which is undone. Push again.")
        table.comment = _MARK + run_id
        run(sql.schema.SetTableComment(table))

    def drop_staging(self, connection: sql.Connection) -> None:
        if sql.inspect(connection).has_schema(self.staging):
            for name in sql.inspect(connection).get_table_names(self.staging):
                sql.Table(name, sql.MetaData(), schema=self.staging).drop(connection)
            connection.execute(sql.schema.DropSchema(self.staging))

    def _fit(self, table: sql.Table, columns: dict[str, str]) -> None:
        """Create the table, or add the columns that it lacks; it is altered, so that views and grants stay."""
        if not sql.inspect(self._connection).has_schema(self._schema):
            self._connection.execute(sql.schema.CreateSchema(self._schema))
        # Asked again, since the user may have made a table of this name while the changes were staged.
        if self.pushed_run(table.name) is None:
            table.create(self._connection)
        elif missing := self._missing_columns(table.name, columns):
            self._connection.execute(table.delete())
            for name in missing:
                column = sql.schema.CreateColumn(table.c[name]).compile(self._connection)
                self._connection.exec_driver_sql(f"alter table {self._quoted(table.name)} add column {column}")

    def _missing_columns(self, table: str, columns: dict[str, str]) -> list[str]:
        inspector = sql.inspect(self._connection)
        found = inspector.get_columns(table, self._schema) if inspector.has_table(table, self._schema) else []
        return [name for name in (*columns, ROW_HASH) if name not in {column["name"] for column in found}]

    def _table(self, name: str, columns: dict[str, str]) -> sql.Table:
        return sql.Table(
            name,
            sql.MetaData(),
            *(sql.Column(column, _TYPES[kind]) for column, kind in columns.items()),
            sql.Column(ROW_HASH, sql.String(32), primary_key=True),
            schema=self._schema,
        )

    def _quoted(self, table: str) -> str:
        return self._connection.dialect.identifier_preparer.format_table(self._table(table, {}))
