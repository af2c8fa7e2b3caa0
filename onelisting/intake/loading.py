"""Lands new files. The caller holds the lock."""

import datetime as dt
import itertools
import re
import time
from collections.abc import Iterator
from pathlib import Path

from onelisting.intake.formats import Context, read_file
from onelisting.intake.future import TooEarly, refusal_of_export
from onelisting.intake.inbox import FOLDERS, InboxFile, list_inbox, placed, stamp, with_clashes
from onelisting.intake.mapping import COUNT_COLUMNS, HIRING, known_names, map_columns
from onelisting.intake.reading import Lessons, gather_evidence, read_delivery, settings_signature
from onelisting.intake.recognition import recognise
from onelisting.intake.rejects import Rejects
from onelisting.intake.renaming import with_renamed_folders
from onelisting.intake.rereading import reread
from onelisting.intake.rows import MB, Refusal, Rows, one_ahead
from onelisting.intake.store import Store
from onelisting.intake.store.hashing import file_digest, file_key, signature
from onelisting.intake.store.landing import follow_encoding, land_rows
from onelisting.intake.store.manifest import Delivery, Keys, Reading, Refused, utc_now
from onelisting.settings import Settings, Source
from onelisting.settings.columns import CONTENT_COLUMNS
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.terminal import Progress

_SECONDS_BETWEEN_COMMITS = 20
_SECONDS_BETWEEN_REPORTS = 3
# Without an ID or a URL, it takes one of these and something more to look like listings.
_TELLING_COLUMNS = {"title", "name", "description", "address", "price", "latitude", "area_m2", "area_sqft"}
# What a cell may hold, and the name of a column does not.
_VALUE = re.compile(r"^\W*\d|://|\d{3}|.{60}")
_CONTACT_COLUMNS = {"email", "phone", "status"}


class _StillChanging(Exception):
    """The file was written to while it was being read."""


def land_inbox(workspace: Workspace, settings: Settings, progress: Progress) -> None:
    """Land every new file of the inbox. A refused file is recorded, and does not stop the others."""
    with Store(workspace.state) as store:
        loader = _Loader(store, settings, progress)
        loader.reread()
        manifest = store.manifest
        files = with_clashes(list_inbox(workspace.inbox), manifest.deliveries)
        files = with_renamed_folders(workspace.inbox, files, manifest.deliveries)
        names = {file.name for file in files}
        manifest.refused = {name: refused for name, refused in manifest.refused.items() if name in names}
        manifest.seen = {name: seen for name, seen in manifest.seen.items() if name in names}
        for number, file in enumerate(files, start=1):
            loader.offer(file, f"{number:,} of {len(files):,}")
        loader.reread()
        store.commit()


def reread_all(workspace: Workspace, settings: Settings, progress: Progress) -> None:
    """Make every typed reading again from landing alone."""
    with Store(workspace.state) as store:
        _Loader(store, settings, progress).reread(everything=True)
        store.commit()


def land_file(
    workspace: Workspace,
    settings: Settings,
    path: Path,
    domain: str,
    source: str,
    name: str,
    exported_at: dt.datetime | None = None,
) -> None:
    """Land a file from anywhere as if it were `inbox/<domain>/<source>/<name>`. Raises UserError if it is refused."""
    if domain not in FOLDERS:
        raise UserError(f"Cannot land {name}: the domain must be one of {', '.join(FOLDERS)}.")
    if not source or "/" in source:
        raise UserError(f"{source!r} cannot name a source, which must be a folder's name.")
    if exported_at and exported_at.tzinfo:
        exported_at = exported_at.astimezone(dt.UTC).replace(tzinfo=None)
    folder = f"{domain}/{source}/"
    with Store(workspace.state) as store:
        loader = _Loader(store, settings, lambda _: None)
        loader.reread()
        [file] = with_clashes([placed(Path(path), folder + name.removeprefix(folder))], store.manifest.deliveries)
        try:
            loader.land(file, exported_at)
        except Refusal as refusal:
            raise UserError(f"{file.name} was refused: {refusal}") from None
        loader.reread()
        store.commit()


def new_delivery(file: InboxFile, digest: str) -> Delivery:
    return Delivery(
        file_key=file_key(file.name, digest),
        file=file.name,
        digest=digest,
        domain=file.domain or "",
        source=file.source or "",
        modified_at=dt.datetime.fromtimestamp(int(file.path.stat().st_mtime), dt.UTC).replace(tzinfo=None),
        loaded_at=utc_now(),
    )


def store_rows(store: Store, delivery: Delivery, path: Path, source: Source, progress: Progress) -> None:
    context = Context(known_names(source), store.incoming, path.stat().st_size, source.encoding)

    def batches() -> Iterator[Rows]:
        found = read_file(path, delivery.file, context)
        for rows in one_ahead(found) if context.packed_bytes > MB else found:
            yield rows
            progress(f"{delivery.rows_read:,} rows read")

    land_rows(store, delivery, batches(), lambda header: map_columns(header, delivery.domain, source).volatile)
    delivery.formats, delivery.notes, delivery.warnings = context.formats, context.notes, context.warnings
    delivery.encodings = context.encodings
    follow_encoding(store, delivery, source.encoding)


def check_header(delivery: Delivery, source: Source) -> None:
    """Refuse a file whose columns are not those of listings."""
    mapping = map_columns(delivery.header, delivery.domain, source, recognise([delivery]))
    found = mapping.rules.keys()
    if delivery.domain == HIRING:
        is_usable = {"company_id", "day"} <= found and bool(found & set(COUNT_COLUMNS))
        problem = f"daily counts need company_id, day and one of {', '.join(COUNT_COLUMNS)}"
    else:
        content = (found & CONTENT_COLUMNS.keys()) - _CONTACT_COLUMNS
        is_bare = "status" in found or len(delivery.header) == len(found)
        is_keyed = any(key in found and (content or mapping.chosen_by[key] != "values") for key in ("url", "id"))
        is_keyed &= "url" in found or bool(content) or is_bare
        is_usable = is_keyed or (
            len({rule.places for name in content for rule in mapping.rules[name][:1] if rule.places}) > 1
            and bool(content & _TELLING_COLUMNS)
        )
        problem = "it does not look like listings"
    if delivery.header and not is_usable:
        shown = ", ".join(repr(name[:30]) for name in delivery.header[:8]) + ", …" * (len(delivery.header) > 8)
        if 3 * sum(bool(_VALUE.search(name)) for name in delivery.header) >= len(delivery.header):
            raise Refusal(f"it has no header row: its first row is {shown}. Add a row that names the columns")
        raise Refusal(f"{problem}: its columns are {shown}. `onelisting inspect` shows how to map them")


def check_reading(delivery: Delivery, reading: Reading, rejected: Rejects) -> None:
    if reading.is_early:
        raise TooEarly(refusal_of_export(reading.exported_at))
    if rejected.are_most_of(delivery.rows_read):
        reason, numbers = max(rejected.by_reason().items(), key=lambda each: len(each[1]))
        hints = "".join(f"; {each}" for each in reading.warnings if each.startswith(("day:", "the settings")))
        raise Refusal(
            f"{len(rejected):,} of its {delivery.rows_read:,} rows would be rejected, "
            f"such as row {numbers[0]}: {reason}{hints}"
        )


class _Loader:
    def __init__(self, store: Store, settings: Settings, progress: Progress) -> None:
        self._store, self._settings, self._progress = store, settings, progress
        self._manifest = store.manifest
        self._by_name: dict[str, list[Delivery]] = {}
        for delivery in store.manifest.deliveries:
            self._by_name.setdefault(delivery.file, []).append(delivery)
        self._file_keys = {delivery.file_key for delivery in store.manifest.deliveries}
        self._committed_at, self._reported_at = time.monotonic(), -float("inf")

    def reread(self, everything: bool = False) -> None:
        reread(self._store, self._settings, self._report, everything)

    def offer(self, file: InboxFile, position: str) -> None:
        """Land the file unless it is known, and record the refusal if there is one."""
        manifest, attempt = self._manifest, None
        earlier = manifest.refused.pop(file.name, None)
        try:
            if not file.path.is_file():
                raise Refusal(file.problem or "it is a link to nothing, or not an ordinary file")
            seen = stamp(file.path)
            if manifest.seen.get(file.name) == seen:
                return
            if not file.problem:
                attempt = signature(seen, settings_signature(self._settings.source(file.source or "")))
                if earlier and earlier.attempt == attempt:
                    raise Refusal(earlier.reason)
                self._report(f"Landing {file.name} ({position})", always=file.path.stat().st_size > 20 * MB)
            self.land(file)
            manifest.seen[file.name] = seen
        except _StillChanging:
            self._progress(f"{file.name} is still being written, so it is left for the next run")
        except (Refusal, PermissionError, FileNotFoundError) as error:
            if isinstance(error, OSError) and error.filename != str(file.path):
                raise
            if not isinstance(error, FileNotFoundError):
                reason = str(error) if isinstance(error, Refusal) else "it cannot be opened: permission denied"
                refused = Refused(domain=file.domain, source=file.source, reason=reason, refused_at=utc_now())
                refused.attempt = attempt if type(error) is Refusal else None
                is_same = earlier and (earlier.reason, earlier.attempt) == (reason, refused.attempt)
                manifest.refused[file.name] = earlier if earlier and is_same else refused
        self._commit_now_and_then()

    def land(self, file: InboxFile, exported_at: dt.datetime | None = None) -> None:
        earlier = self._by_name.get(file.name, [])
        if file.problem and not earlier:
            raise Refusal(file.problem)
        before = stamp(file.path)
        delivery = new_delivery(file, file_digest(file.path))
        # A content that has been replaced lands again when it comes back. A retracted one never does.
        standing = [each for each in earlier if not each.is_retracted]
        if delivery.digest in {each.digest for each in [*standing[-1:], *(e for e in earlier if e.is_retracted)]}:
            return
        if file.problem:
            raise Refusal(file.problem)
        spare_keys = (file_key(file.name, f"{delivery.digest}/{number}") for number in itertools.count(2))
        while delivery.file_key in self._file_keys:
            delivery.file_key = next(spare_keys)
        delivery.stated_exported_at = exported_at
        source = self._settings.source(delivery.source)
        with self._store.attempt():
            try:
                store_rows(
                    self._store, delivery, file.path, source, lambda done: self._report(f"  {file.name}: {done}")
                )
            except Refusal:
                if stamp(file.path) == before:
                    raise
            if stamp(file.path) != before:
                raise _StillChanging
            # Whether a file is refused depends on it alone. It is read again if its source's other files show more.
            gather_evidence(self._store, delivery, source)
            check_header(delivery, source)
            keys = self._manifest.keys.get(delivery.folder, Keys())
            lessons = Lessons(recognise([delivery]), keys.keying)
            delivery.reading, rejected = read_delivery(self._store, delivery, source, lessons)
            check_reading(delivery, delivery.reading, rejected)
        delivery.arrival = self._manifest.next_step()
        self._manifest.keys[delivery.folder] = keys
        self._manifest.deliveries.append(delivery)
        self._by_name[file.name] = [*earlier, delivery]
        self._file_keys.add(delivery.file_key)

    def _commit_now_and_then(self) -> None:
        if self._store.is_full or time.monotonic() - self._committed_at > _SECONDS_BETWEEN_COMMITS:
            self._store.commit()
            self._committed_at = time.monotonic()

    def _report(self, line: str, always: bool = False) -> None:
        if always or time.monotonic() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self._progress(line)
            self._reported_at = time.monotonic()
