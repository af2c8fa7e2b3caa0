"""Stores rows as delivered, and gives them back. A payload that a source repeats is stored once."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain

import numpy as np
import pyarrow as pa

from onelisting.intake.private import private_among, public_lines, without_private
from onelisting.intake.rows import Rows, check_width, take, whole
from onelisting.intake.store import Store
from onelisting.intake.store.hashing import row_keys
from onelisting.intake.store.manifest import CELL, SEMICOLONS, UNICODE, Delivery, Recoding
from onelisting.intake.store.recoding import recoded, recoded_name
from onelisting.settings.columns import TEXT

_BROKEN = "landing/broken"
_TEXT_FORMATS = {"csv", "json", "jsonl", "html", SEMICOLONS}


def land_rows(
    store: Store, delivery: Delivery, batches: Iterable[Rows], volatile: Callable[[list[str]], Collection[str]]
) -> None:
    """Store every row. `volatile` picks the columns that change daily, which stay out of the payload."""
    payloads = store.manifest.payloads.setdefault(delivery.folder, [])
    index = store.index(payloads, delivery.folder, "payload_key")
    for rows in batches:
        delivery.header = list(dict.fromkeys([*delivery.header, *rows.cells]))
        check_width(len(delivery.header))
        delivery.rows_read += len(rows) + len(rows.broken)
        if rows.broken:
            broken = dict(zip(("row_number", "problem", "text"), zip(*rows.broken, strict=True), strict=True))
            delivery.rows.append(store.put(_BROKEN, pa.table(broken)))
        if not len(rows):
            continue
        apart = volatile(list(rows.cells))
        filled = {name: cells for name, cells in rows.cells.items() if cells.null_count < len(rows)}
        steady = {name: cells for name, cells in filled.items() if name not in apart}
        keys = row_keys(steady, len(rows))
        numbers, new = index.add(keys)
        if len(new):
            table = pa.table({"payload_key": keys} | {CELL + name: cells for name, cells in steady.items()})
            payloads.append(store.put("landing/payloads", take(table, new)))
        daily = {CELL + name: cells for name, cells in filled.items() if name in apart}
        table = pa.table({"row_number": rows.numbers, "payload": numbers} | daily)
        delivery.rows.append(store.put("landing/rows", table))


def follow_encoding(store: Store, delivery: Delivery, encoding: str | None) -> None:
    """Have the file's header and rows read in `encoding` from now on, if they can be; or as they landed, for None."""
    if encoding == (delivery.recoding and delivery.recoding.encoding):
        return
    if delivery.recoding:
        delivery.header, delivery.recoding = delivery.recoding.landed_header, None
    if not encoding:
        return
    landed_as = delivery.encodings
    if landed_as is None:
        # Version 1 read all that was not Unicode as Windows-1252. Which it was shows only in whether this works.
        landed_as = {0: "cp1252"} if set(delivery.formats) <= _TEXT_FORMATS else {}
    recoding = delivery.recoding = Recoding(encoding=encoding, landed_as={}, landed_header=delivery.header)
    if set(landed_as.values()) - {UNICODE, encoding}:
        recoding.landed_as = landed_as
        if _can_be_read(LandedRows(store, delivery)):
            delivery.header = list(dict.fromkeys(recoded_name(name, recoding) for name in delivery.header))
        else:
            recoding.landed_as = {}


def _can_be_read(landed: "LandedRows") -> bool:
    try:
        deque(chain(landed.batches(np.arange(len(landed))), landed.broken(["row_number", "text"])), maxlen=0)
    except UnicodeError:
        return False
    return True


class LandedRows:
    """The rows of one delivery, from landing alone: in the encoding that is set, and without private fields."""

    def __init__(self, store: Store, delivery: Delivery) -> None:
        self._store = store
        self._parts = store.manifest.payloads.get(delivery.payload_folder, [])
        self._broken = [part for part in delivery.rows if part.path.startswith(_BROKEN)]
        empty = pa.schema({"row_number": pa.int64(), "payload": pa.int64()}).empty_table()
        sound = [store.get(part) for part in delivery.rows if not part.path.startswith(_BROKEN)]
        table = pa.concat_tables(sound or [empty], promote_options="default")
        self.numbers: np.ndarray = table["row_number"].to_numpy()
        self.payloads: np.ndarray = table["payload"].to_numpy()
        self._recoding = recoding = delivery.recoding if delivery.recoding and delivery.recoding.landed_as else None
        stored = recoding.landed_header if recoding else delivery.header
        names = {CELL + name: recoded_name(name, recoding) if recoding else name for name in stored}
        self._private = private_among(tuple(names.values()))
        self._names = {column: name for column, name in names.items() if name not in self._private}
        self._daily = table.select([column for column in table.column_names if column in self._names])
        self.daily = {self._names[column]: self._daily[column] for column in self._daily.column_names}

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def payload_count(self) -> int:
        """How many payloads there are, of any file, where this one's are stored."""
        return sum(part.rows for part in self._parts)

    def broken(self, columns: list[str]) -> Iterator[pa.Table]:
        """The rows that could not be split into cells, a part at a time."""
        for part in self._broken:
            table = self._store.get(part, columns)
            if "text" in columns:
                texts = whole(table["text"])
                if self._recoding:
                    texts = recoded(texts, table["row_number"].to_numpy(), self._recoding)
                table = table.set_column(columns.index("text"), "text", public_lines(texts, bool(self._private)))
            yield table

    def batches(
        self, positions: np.ndarray, columns: Collection[str] | None = None
    ) -> Iterator[tuple[np.ndarray, Rows]]:
        """The rows at `positions`, in the order in which they are stored, each batch with its own positions."""
        positions = positions[np.argsort(self.payloads[positions], kind="stable")]
        starts = np.cumsum([0, *(part.rows for part in self._parts)])
        bounds = np.searchsorted(self.payloads[positions], starts)
        wanted = [column for column, name in self._names.items() if columns is None or name in columns]
        waiting: list[pa.Table] = []
        done = 0
        for number in np.flatnonzero(np.diff(bounds)):
            stored = self._store.get(self._parts[number], ["payload_key", *wanted])
            # One payload can stand for any number of rows, so a part may have to be spread over several batches.
            step = max(len(stored), 1024)
            for start in range(bounds[number], bounds[number + 1], step):
                end = min(start + step, bounds[number + 1])
                waiting.append(take(stored, self.payloads[positions[start:end]] - starts[number]))
                if end - done >= 1024 or end == len(positions):
                    yield positions[done:end], self._joined(positions[done:end], waiting, wanted)
                    waiting, done = [], end

    def column_cells(self, columns: Collection[str]) -> Rows:
        """Some columns of every row, in the file's order."""
        everything = np.arange(len(self))
        found = list(self.batches(everything, columns)) if columns else []
        if not found:
            return Rows(self.numbers, {})
        order = np.empty(len(self), np.int64)
        order[np.concatenate([positions for positions, _ in found])] = everything
        cells = {
            name: pa.concat_arrays([rows.cells.get(name, pa.nulls(len(rows), TEXT)) for _, rows in found])
            for name in columns
        }
        return Rows(self.numbers, {name: take(column, order) for name, column in cells.items()})

    def _joined(self, positions: np.ndarray, tables: list[pa.Table], wanted: list[str]) -> Rows:
        numbers = self.numbers[positions]
        steady = pa.concat_tables(tables, promote_options="default").drop_columns("payload_key")
        stored = list(zip(steady.column_names, steady.columns, strict=True))
        stored += [
            (column, take(self._daily[column], positions)) for column in self._daily.column_names if column in wanted
        ]
        cells: dict[str, pa.Array] = {}
        for column, values in stored:
            own = without_private(recoded(whole(values), numbers, self._recoding) if self._recoding else whole(values))
            name = self._names[column]
            cells[name] = own.fill_null(cells[name]) if name in cells else own
        return Rows(numbers, cells)
