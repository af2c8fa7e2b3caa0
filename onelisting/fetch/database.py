"""Reads a SQL query. It is one statement, so it sees one state of the database and has no pages to shift."""

import datetime as dt
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import sqlalchemy as sql

from onelisting.fetch.engines import engine_for, url_of, words_of
from onelisting.fetch.errors import FetchError
from onelisting.fetch.progress import Progress
from onelisting.fetch.reading import Record, id_paths, key_of, seconds_of
from onelisting.fetch.secrets import Secrets
from onelisting.fetch.store import Store
from onelisting.settings.fetch import Feed, Fetch

_ROWS_AT_A_TIME = 1000


@dataclass
class Query:
    fetch: Fetch
    id_path: str | None
    store: Store
    is_for_keys: bool

    def read(self, progress: Progress) -> None:
        feed, newest = None if self.is_for_keys else self.fetch.feed, None
        for record in self._records(progress.bookmark):
            self.store.keep_record(key_of(record, self.id_path), record, None, "")
            if feed and (value := record[feed.time]) is not None:
                kind, number = _measured(value, feed)
                # One row dated in the future must not carry the bookmark past everything else.
                if kind == "number" or number <= progress.started_at + 1:
                    newest = max(newest or (number, kind), (number, kind))
        if newest:
            self.store.add_page({"kind": newest[1]}, newest[0])

    def _records(self, bookmark: dict[str, Any] | None) -> Iterator[Record]:
        fetch, secrets = self.fetch, Secrets([self.fetch.database, self.fetch.params], only_in_messages=True)
        in_rows = Secrets(fetch.params)
        if not (url := url_of(fetch.database, secrets)):
            raise FetchError("'database' is not an address such as postgresql://user:${PASSWORD}@host/name.")
        try:
            with engine_for(url, fetch.timeout) as engine, engine.connect() as connection:
                rows = connection.execute(
                    self._statement(connection, secrets.filled(fetch.params), bookmark),
                    execution_options={"yield_per": _ROWS_AT_A_TIME},
                )
                for row in rows.mappings():
                    text = json.dumps(dict(row), default=_plain)
                    yield in_rows.hidden(json.loads(text, parse_constant=lambda not_a_number: None))
        except (sql.exc.SQLAlchemyError, OSError, ImportError, TypeError) as error:
            raise FetchError(secrets.hidden(f"The query failed: {words_of(error)}")) from None

    def _statement(self, connection: sql.Connection, params: dict[str, Any], bookmark: dict[str, Any] | None) -> Any:
        # The line break ends a closing comment.
        text = sql.text(self.fetch.query.strip().rstrip(";") + "\n")
        bound: Any = [sql.bindparam(name, value, expanding=isinstance(value, list)) for name, value in params.items()]
        everything: Any = sql.select(sql.text("*")).select_from(text.bindparams(*bound).columns().subquery("listings"))
        names = list(connection.execute(everything.where(sql.false())).keys())
        feed = self.fetch.feed
        if feed and feed.time not in names:
            raise FetchError(f"The query has no column '{feed.time}'. Its columns are: {', '.join(names)}.")
        if self.is_for_keys and (ids := [path for path in id_paths(self.id_path) if path in names]):
            return everything.with_only_columns(*map(sql.column, ids))
        if not (feed and bookmark):
            return everything
        cursor: Any = sql.column(feed.time)
        return everything.where((cursor >= _since(bookmark, feed)) | cursor.is_(None))


def _measured(value: Any, feed: Feed) -> tuple[str, float]:
    """The kind of a cursor's value, which the bookmark must be bound as, and its size."""
    if isinstance(value, int | float):
        return "number", float(value)
    try:
        return "zoned" if dt.datetime.fromisoformat(value).tzinfo else "local", seconds_of(value) or 0
    except (TypeError, ValueError):
        raise FetchError(f"The column '{feed.time}' holds neither times nor numbers.") from None


def _since(bookmark: dict[str, Any], feed: Feed) -> dt.datetime | int:
    """A little before the bookmark, which is a rounded number, so that no row that ties with it is left out."""
    kind, newest = bookmark["position"]["kind"], bookmark["newest"]
    if kind == "number":
        return math.floor(math.nextafter(newest, -math.inf))
    since = dt.datetime.fromtimestamp(newest - 1, dt.UTC) - dt.timedelta(feed.overlap_days)
    return since if kind == "zoned" else since.replace(tzinfo=None)


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == int(value) else float(value)
    if isinstance(value, bytes | memoryview):
        return value.hex()
    return value.isoformat() if isinstance(value, dt.date | dt.time) else str(value)
