"""Keeps the manifest and its Parquet parts, so that a crash at any moment leaves the last commit whole."""

import shutil
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import ValidationError

from onelisting.intake.rows import MB
from onelisting.intake.store.compaction import compact
from onelisting.intake.store.manifest import CELL, Manifest, Part
from onelisting.intake.store.writing import write_table
from onelisting.workspace.errors import UserError
from onelisting.workspace.files import flush_folder, replace_durably, replacing

MANIFEST = "landing/manifest.json"
_SMALL_PART_BYTES = MB
_HELD_BYTES = 128 * MB
_RESTORE = "Restore it from a backup, with the rest of state/"


def read_manifest(state: Path) -> Manifest:
    path = state / MANIFEST
    if not path.exists():
        if any(path.parent.glob("*.parquet")):
            raise UserError(f"{path} is missing, though files have landed. {_RESTORE}.")
        return Manifest()
    try:
        return Manifest.model_validate_json(path.read_bytes())
    except ValidationError:
        raise UserError(f"{path} is damaged. {_RESTORE}.") from None


def drop_old_readings(state: Path) -> None:
    """Delete the readings that the manifest no longer names, once no view reads them. The caller holds the lock."""
    named = {part.path for part in read_manifest(state).reading_parts()}
    for file in (state / "readings").glob("*.parquet"):
        if f"readings/{file.name}" not in named:
            file.unlink()


class KeyIndex:
    """Numbers distinct keys in the order in which they were first met."""

    def __init__(self, keys: np.ndarray) -> None:
        self._numbers = np.argsort(keys)
        self._sorted = keys[self._numbers]

    def add(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The number of each key, and the positions in `keys` of those that are new, in order."""
        distinct, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        places = np.searchsorted(self._sorted, distinct)
        is_known = places < len(self._sorted)
        is_known[is_known] = self._sorted[places[is_known]] == distinct[is_known]
        numbers = np.empty(len(distinct), np.int64)
        numbers[is_known] = self._numbers[places[is_known]]
        new = np.flatnonzero(~is_known)
        as_met = new[np.argsort(first[new])]
        numbers[as_met] = len(self._sorted) + np.arange(len(new))
        self._sorted = np.insert(self._sorted, places[new], distinct[new])
        self._numbers = np.insert(self._numbers, places[new], numbers[new])
        return numbers[inverse], first[as_met]


class Store:
    """New parts wait in memory or in `incoming/`, and move into place only if a commit names them."""

    def __init__(self, state: Path) -> None:
        self.state = state
        self.incoming = state / "incoming"
        self.manifest = read_manifest(state)
        self._committed = self.manifest.model_dump_json()
        self._held: dict[str, pa.Table] = {}
        self._held_bytes = 0
        self._unwritten: set[str] = set()
        self._last_shared: dict[str, tuple[str, pa.Table]] = {}
        self._staged: dict[str, Future[None]] = {}
        self._indexes: dict[tuple[str, str], KeyIndex] = {}
        # Compressing takes about as long as reading, and releases the interpreter, so it gets the second core.
        self._writer = ThreadPoolExecutor(1)

    def __enter__(self) -> "Store":
        shutil.rmtree(self.incoming, ignore_errors=True)
        for folder in (self.incoming, self.state / "landing", self.state / "readings"):
            folder.mkdir(parents=True, exist_ok=True)
        if not (self.state / MANIFEST).exists():
            self._write_manifest(self._committed)
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.shutdown(cancel_futures=True)
        shutil.rmtree(self.incoming, ignore_errors=True)

    @property
    def is_full(self) -> bool:
        return self._held_bytes > _HELD_BYTES

    def put(self, kind: str, table: pa.Table, has_repeats: bool = False) -> Part:
        """Keep `table`. `kind` is the start of its path, such as `landing/rows`."""
        part = Part(path=f"{kind}-{uuid.uuid4().hex[:20]}.parquet", rows=len(table), size=table.nbytes)
        if table.get_total_buffer_size() < _SMALL_PART_BYTES and not (self.is_full or has_repeats):
            self._hold(part, table)
            self._unwritten.add(part.path)
        else:
            # Waiting for all but the last write bounds the memory that queued tables take.
            for write in list(self._staged.values())[:-1]:
                write.result()
            self._staged[part.path] = self._writer.submit(write_table, table, self._draft(part.path), has_repeats)
        return part

    def has(self, part: Part) -> bool:
        return part.path in self._unwritten or part.path in self._staged or (self.state / part.path).exists()

    def get(self, part: Part, columns: Sequence[str] | None = None) -> pa.Table:
        """The part, or those of `columns` that it has."""
        if part.file_rows is None:
            return self._read(part, columns)
        # Deliveries are gone through in order, so the next is likely to be in the same file.
        if self._last_shared.get(part.kind, [None])[0] != part.path:
            self._last_shared[part.kind] = part.path, self._read(part, None)
        shared = self._last_shared[part.kind][1]
        own = shared.select(_present(columns, shared.column_names)).slice(part.start, part.rows)
        # A column of cells that are all null came with another delivery.
        names = [name for name in own.column_names if not name.startswith(CELL) or own[name].null_count < len(own)]
        return pa.table({name: pa.concat_arrays(own[name].chunks) for name in names})

    def _read(self, part: Part, columns: Sequence[str] | None) -> pa.Table:
        if part.path not in self._held:
            path = self.state / part.path
            if part.path in self._staged:
                self._staged[part.path].result()
                path = self._draft(part.path)
            try:
                with pq.ParquetFile(path, page_checksum_verification=True) as file:
                    if path.stat().st_size > _SMALL_PART_BYTES // 8 or self.is_full:
                        return file.read(_present(columns, file.schema_arrow.names), use_threads=False)
                    self._hold(part, file.read(use_threads=False))
            except (pa.ArrowInvalid, OSError) as error:
                remedy = _RESTORE if part.path.startswith("landing") else "Run `onelisting rebuild`"
                raise UserError(f"{path} cannot be read: {error}. {remedy}.") from None
        table = self._held[part.path]
        return table.select(_present(columns, table.column_names))

    def index(self, parts: list[Part], folder: str, column: str) -> KeyIndex:
        """The keys in `column` of a source's parts. The caller stores a row for each key that it adds."""
        if (folder, column) not in self._indexes:
            keys = [self.get(part, [column])[column].to_numpy() for part in parts]
            self._indexes[folder, column] = KeyIndex(np.concatenate([np.empty(0, np.int64), *keys]))
        return self._indexes[folder, column]

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Forget the parts that the block added to the manifest if it fails."""
        pools = [self.manifest.payloads, self.manifest.versions, self.manifest.outcomes]
        sizes = [{name: len(parts) for name, parts in pool.items()} for pool in pools]
        try:
            yield
        except Exception:
            for pool, before in zip(pools, sizes, strict=True):
                kept = {name: pool[name][:size] for name, size in before.items()}
                pool.clear()
                pool.update(kept)
            self._indexes.clear()
            raise

    def commit(self) -> None:
        manifest = self.manifest
        plans = {delivery.reading.plan for delivery in manifest.deliveries if delivery.reading}
        manifest.outcomes = {plan: parts for plan, parts in manifest.outcomes.items() if plan in plans}
        before = {part.path for part in manifest.landing_parts()} - self._unwritten - self._staged.keys()
        compact(self)
        named = {part.path for part in (*manifest.landing_parts(), *manifest.reading_parts())}
        left = {path for path in manifest.merged_away if (self.state / path).exists()}
        manifest.merged_away = sorted((left | before) - named)
        for path in self._unwritten & named:
            write_table(self._held[path], self._draft(path))
        for write in self._staged.values():
            write.result()
        for path in (self._unwritten | self._staged.keys()) & named:
            replace_durably(self._draft(path), self.state / path)
        self._held, self._held_bytes, self._unwritten, self._staged = {}, 0, set(), {}
        self._last_shared.clear()
        # Not even a power cut may undo these steps in another order.
        if manifest.merged_away:
            flush_folder(self.state / "landing")
        if (text := manifest.model_dump_json()) != self._committed:
            self._write_manifest(text)
        # Landing loses only files whose rows are in another. What a crash strands there is harmless, and stays.
        if manifest.merged_away:
            flush_folder(self.state / "landing")
        for path in manifest.merged_away:
            (self.state / path).unlink(missing_ok=True)

    def _hold(self, part: Part, table: pa.Table) -> None:
        self._held[part.path] = table
        self._held_bytes += table.get_total_buffer_size()

    def _draft(self, path: str) -> Path:
        return self.incoming / Path(path).name

    def _write_manifest(self, text: str) -> None:
        # An earlier release must not read this, so the state's version goes first.
        stamp, version = self.state / "format_version", f"{self.manifest.format_version}\n"
        if stamp.exists() and stamp.read_text() != version:
            with replacing(stamp) as draft:
                draft.write_text(version)
        with replacing(self.state / MANIFEST) as draft:
            draft.write_text(text, encoding="utf-8")
        self._committed = text


def _present(wanted: Sequence[str] | None, names: list[str]) -> list[str]:
    return names if wanted is None else [name for name in names if name in wanted]
