"""What `sql` and `export` ask of the published tables on any engine, and DuckDB's answers."""

from dataclasses import dataclass
from typing import Protocol

import duckdb
import pyarrow as pa

from onelisting.warehouse import identifier

_BATCH_ROWS = 50_000
_NUMBER_TYPES = ("int", "integer", "float", "double", "decimal")


@dataclass(frozen=True)
class Preview:
    """The first rows of a result, with each value in the engine's own words."""

    columns: list[str]
    are_numbers: list[bool]
    rows: list[tuple[str | None, ...]]


class Reader(Protocol):
    """A statement that has no result gives None."""

    def table_names(self) -> list[str]: ...

    def table(self, name: str) -> pa.RecordBatchReader: ...

    def rows(self, query: str) -> pa.RecordBatchReader | None: ...

    def preview(self, query: str, most_rows: int) -> Preview | None: ...


def _without_last_comments(query: str) -> str:
    """DuckDB cannot select from a query that has a comment after its semicolon. Its tokens are placed in bytes."""
    end = None
    for start, kind in reversed(duckdb.tokenize(query)):
        if kind != duckdb.token_type.comment:
            break
        end = start
    return query.encode()[:end].decode()


class DuckDBReader:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def table_names(self) -> list[str]:
        return [name for (name,) in self._connection.sql("show tables").fetchall()]

    def table(self, name: str) -> pa.RecordBatchReader:
        return self._connection.sql(f"from {identifier(name)}").to_arrow_reader(_BATCH_ROWS)

    def rows(self, query: str) -> pa.RecordBatchReader | None:
        result = self._connection.sql(_without_last_comments(query))
        if result is None:
            return None
        # Arrow has no readable form of an interval or a UUID.
        columns = [
            f"#{number}{'::varchar' * (kind.id in ('interval', 'uuid'))} as {identifier(name)}"
            for number, (name, kind) in enumerate(zip(result.columns, result.types, strict=True), 1)
        ]
        return result.select(", ".join(columns)).to_arrow_reader()

    def preview(self, query: str, most_rows: int) -> Preview | None:
        result = self._connection.sql(_without_last_comments(query))
        if result is None:
            return None
        as_text = result.select(", ".join(f"#{number}::varchar" for number in range(1, len(result.columns) + 1)))
        are_numbers = [kind.id.endswith(_NUMBER_TYPES) for kind in result.types]
        return Preview(result.columns, are_numbers, as_text.limit(most_rows).fetchall())
