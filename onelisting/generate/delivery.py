"""Putting generated files into a workspace, without replacing anything that is there."""

import datetime as dt
import filecmp
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from onelisting.generate import formats
from onelisting.generate.draws import Whole
from onelisting.generate.homes import Homes
from onelisting.generate.hotels import Hotels
from onelisting.generate.jobs import Jobs
from onelisting.generate.market import FIRST_DAY, Market, NextDay
from onelisting.generate.phrases import at, cat
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.files import replace_durably
from onelisting.workspace.terminal import Progress

World = Jobs | Homes | Hotels
WORLDS: dict[str, type[World]] = {"jobs": Jobs, "property": Homes, "hotels": Hotels}
FILE_FORMATS = ("mixed", "csv", "jsonl", "parquet")
MOST_LISTINGS, MOST_DAYS, MOST_CHURN = 20_000_000, 366, 0.5
MIXED_UP_TO = 50_000
BATCH_ROWS = 16_384
TRUTH_COLUMNS = ["listing_id", "entity"]


@dataclass(frozen=True)
class Generated:
    files: list[Path]
    rows: int
    listings: int
    entities: int
    truth: Path


def generate(
    workspace: Workspace,
    domain: str,
    listings: int,
    days: int = 1,
    seed: int = 0,
    *,
    file_format: str | None = None,
    skew: str | None = None,
    churn: float = 0.05,
    then: Sequence[NextDay] = (),
    progress: Progress = lambda message: None,
) -> Generated:
    """Write `days` daily snapshots that hold exactly `listings` distinct listings, and add those to truth.csv.

    The days in `then` follow with further listings. They leave the earlier files as they were, so a call may be
    repeated with more of them.
    """
    file_format = file_format or ("mixed" if listings <= MIXED_UP_TO else "parquet")
    _check(domain, listings, days, file_format, skew, [NextDay("snapshot", churn), *then])
    kind, key = WORLDS[domain], f"{domain}-{seed}"
    market = Market(key, kind.sources, listings, days, churn, then)
    world = kind(key, listings, len(market.born), skew)

    exports = {}
    for day in range(len(market.days)):
        for number, source in enumerate(kind.sources):
            ending = source.file_format if file_format == "mixed" else file_format
            exports[workspace.inbox / domain / source.name / f"{FIRST_DAY + dt.timedelta(day)}.{ending}"] = day, number
    for source in kind.sources:
        for found in sorted((workspace.inbox / domain / source.name).glob("[!.]*")):
            if found not in exports:
                raise _in_the_way(found)

    workspace.home.mkdir(parents=True, exist_ok=True)
    truth, rows = workspace.home / "truth.csv", 0
    # Everything is drafted first, so that a refusal or an interruption leaves the workspace as it was.
    with tempfile.TemporaryDirectory(prefix=".generating-", dir=workspace.home) as folder:
        drafts, files = {}, []
        for path, (day, number) in exports.items():
            shown = market.export(day, number)
            if not len(shown):
                continue
            progress(f"Writing {path.relative_to(workspace.inbox).as_posix()}: {len(shown):,} rows")
            draft = Path(folder, f"{day}-{number}{path.suffix}")
            formats.write(draft, _tables(world, market, day, shown))
            if not path.exists():
                drafts[path] = draft
            elif not filecmp.cmp(draft, path, shallow=False):
                raise _in_the_way(path)
            files.append(path)
            rows += len(shown)
        drafts[truth] = _extended_truth(truth, Path(folder, truth.name), market)
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_durably(draft, path)
    return Generated(files, rows, len(market.entity), len(market.born), truth)


def _check(domain: str, listings: int, days: int, file_format: str, skew: str | None, kinds: list[NextDay]) -> None:
    if domain not in WORLDS:
        raise UserError(f"Unknown domain '{domain}'. Choose from {', '.join(WORLDS)}.")
    if file_format not in FILE_FORMATS:
        raise UserError(f"Unknown format '{file_format}'. Choose from {', '.join(FILE_FORMATS)}.")
    if skew not in (None, *WORLDS[domain].skews):
        raise UserError(f"The skew of {domain} can be {' or '.join(WORLDS[domain].skews)}, not '{skew}'.")
    if not 1 <= listings <= MOST_LISTINGS:
        raise UserError(f"The number of listings must be from 1 to {MOST_LISTINGS:,}.")
    if not 1 <= days <= MOST_DAYS - len(kinds) + 1:
        raise UserError(f"The number of days must be from 1 to {MOST_DAYS}.")
    if not all(0 <= day.churn <= MOST_CHURN for day in kinds):
        raise UserError(f"A day's churn must be a share from 0 to {MOST_CHURN}, such as 0.02.")
    expected = listings * np.prod([1 + day.churn / 2 for day in kinds[1:]])
    if expected > 2 * MOST_LISTINGS:
        raise UserError(f"The further days would take the listings past {MOST_LISTINGS:,}. Ask for fewer.")


def _in_the_way(path: Path) -> UserError:
    return UserError(
        f"{path} is already there, and is not what these options generate. Nothing was written. "
        "Use another workspace with --home."
    )


def _tables(world: World, market: Market, day: int, listings: Whole) -> Iterator[pa.Table]:
    edits = market.edit_counts(day)
    for start in range(0, len(listings), BATCH_ROWS):
        batch = market.batch(day, listings[start : start + BATCH_ROWS], edits)
        yield pa.table(world.render(batch) | batch.closing)


def _extended_truth(truth: Path, draft: Path, market: Market) -> Path:
    """Draft truth.csv: what it holds now, byte for byte, and then the listings that it lacks."""
    source = at([each.name for each in market.sources], market.source)
    ids = cat(source, ":", market.source_ids(np.arange(len(market.entity))))
    rows = pa.table([ids, cat(f"{market.seed}-", market.entity)], names=TRUTH_COLUMNS)
    if truth.exists() and truth.stat().st_size:
        known = _read_truth(truth)
        stated = known["entity"].take(pc.index_in(ids, known["listing_id"]))
        if pc.any(pc.not_equal(stated, rows["entity"])).as_py():
            raise _in_the_way(truth)
        rows = rows.filter(pc.is_null(stated))
        shutil.copy(truth, draft)
    else:
        draft.write_bytes(",".join(TRUTH_COLUMNS).encode())
    with draft.open("rb+") as stream:
        # Readers refuse a file that mixes line endings.
        ending = "\r\n" if stream.readline().endswith(b"\r\n") else "\n"
        stream.seek(-1, 2)
        if stream.read(1) != b"\n":
            stream.write(ending.encode())
        for batch in rows.to_batches(BATCH_ROWS):
            stream.write("".join(cat(batch["listing_id"], ",", batch["entity"], ending).to_pylist()).encode())
    return draft


def _read_truth(truth: Path) -> pa.Table:
    as_text = pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(TRUTH_COLUMNS, pa.string()))
    advice = f"{truth} is not a CSV file of listing_id,entity, so nothing can be added to it. Move it away first."
    try:
        known = pyarrow.csv.read_csv(truth, convert_options=as_text)
        if known.column_names == TRUTH_COLUMNS:
            return known
    except (pa.ArrowInvalid, UnicodeDecodeError):
        raise UserError(advice) from None
    raise UserError(advice)
