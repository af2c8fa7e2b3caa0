"""Reads landed files again when their settings, their source's keys or the readers have changed."""

from collections import defaultdict
from collections.abc import Iterator

from onelisting.intake.clashes import keying_needed
from onelisting.intake.former_ids import record_former_ids
from onelisting.intake.future import horizon
from onelisting.intake.reading import Lessons, gather_evidence, read_delivery, reading_signature
from onelisting.intake.recognition import recognise
from onelisting.intake.store import Store
from onelisting.intake.store.landing import follow_encoding
from onelisting.intake.store.manifest import Delivery, Keys, Part
from onelisting.settings import Settings, Source
from onelisting.workspace.terminal import Progress


def reread(store: Store, settings: Settings, report: Progress, everything: bool = False) -> None:
    """Nothing is committed meanwhile: the old readings are the only record of what each listing was called."""
    manifest = store.manifest
    old_parts = [part for parts in manifest.versions.values() for part in parts]
    is_whole = all(store.has(part) for part in manifest.reading_parts())
    if everything or not is_whole:
        everything, manifest.versions, manifest.outcomes = True, {}, {}
    folders = defaultdict(list)
    for delivery in manifest.deliveries:
        follow_encoding(store, delivery, settings.source(delivery.source).encoding)
        folders[delivery.folder].append(delivery)
    for files in folders.values():
        source = settings.source(files[0].source)
        _reread_source(store, files, source, old_parts if is_whole else [], everything, report)
    manifest.versions = {folder: parts for folder, parts in manifest.versions.items() if folder in folders}


def _outdated(files: list[Delivery], source: Source, lessons: Lessons) -> Iterator[Delivery]:
    """Of one source's files. Every run asks about all of them, and most have the same header."""
    signatures: dict[str, str] = {}
    for file in files:
        if (shape := repr((file.header, file.recoding))) not in signatures:
            signatures[shape] = reading_signature(file, source, lessons)
        reading = file.reading
        if (
            not reading
            or reading.settings != signatures[shape]
            or (reading.is_early and reading.exported_at <= horizon())
        ):
            yield file


def _reread_source(
    store: Store,
    files: list[Delivery],
    source: Source,
    old_parts: list[Part],
    everything: bool,
    report: Progress,
) -> None:
    manifest, before = store.manifest, [(file, file.reading) for file in files]
    known = manifest.keys.get(files[0].folder)
    keys = known or Keys()
    for file in files:
        gather_evidence(store, file, source)
    recognised = recognise(file for file in files if not file.is_retracted)
    # A file that landed a moment ago has been in no build, and has given no listing its name yet.
    built = [(file, old) for file, old in before if known is None or file.arrival <= known.step]
    lessons = Lessons(recognised, keys.keying)
    earlier = [file for file, _ in built]
    if any(_outdated(earlier, source, lessons)) or any(file.retracted_at_step > keys.step for file in earlier):
        # What called for finer keys may be gone.
        keys = Keys()
    lessons, tried = Lessons(recognised, keys.keying), None
    while lessons != tried:
        for file in files if everything and tried is None else _outdated(files, source, lessons):
            report(f"Reading {file.file} again")
            file.reading, _ = read_delivery(store, file, source, lessons)
        standing = [file for file in files if not (file.is_retracted or (file.reading and file.reading.is_early))]
        since = keys.step if tried is None else 0
        tried, lessons = lessons, Lessons(recognised, keying_needed(store, standing, since, source, lessons))
    changed = [file for file, old in built if not (old and file.reading and old.means_the_same(file.reading))]
    for file in changed:
        file.reread_at_step = manifest.next_step()
    if changed and old_parts and (named := [(file, old) for file, old in built if old]):
        record_former_ids(store, named, old_parts, manifest.step)
    step = max(max(file.arrival, file.retracted_at_step) for file in files)
    manifest.keys[files[0].folder] = Keys(keying=lessons.keying, step=step)
