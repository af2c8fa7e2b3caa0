"""The record of what has landed. Replacing this one file is what commits a change.

Format version 3 keeps these files in `state/landing/`:

- `manifest.json`: `deliveries` has each file's name, XXH3-128 digest, times, header, encodings, retractions and `rows`
  parts, and `payloads` the ordered payload parts of each `<domain>/<source>`. With `renames`, `restatements` and
  `former_ids`, that is all that cannot be derived.
- `payloads-*.parquet`: each distinct row of a source, once, as `payload_key` (XXH3-64) and a text column `cell:<name>`
  for each delivered column. Empty cells are null, and nested values are JSON.
- `rows-*.parquet`: for each delivered row, `row_number`, `payload`, and `cell:<name>` for the columns that change
  daily, such as `last_seen_at`. `payload` counts from 0 through the source's payload parts, in order.
- `former_ids-*.parquet`: `former_listing_id`, `listing_id` and `step`, for each key that has changed.
- `broken-*.parquet`: `row_number`, `problem` and `text` of the rows that could not be split into cells.

A part is the `rows` rows from `start` on in the file at `path`, which is relative to `state/`. Files never change, and
count only once the manifest names them. Those that `compaction` merges are deleted after it names the new one.
"""

import datetime as dt
from typing import Literal, NamedTuple

from pydantic import BaseModel

from python_udfs.text.urls import Detail

# Keeps a delivered column from clashing with one of the store's own.
CELL = "cell:"
UNICODE = "unicode"
# Noted among a file's formats, since spreadsheets write them where the decimal mark is a comma.
SEMICOLONS = "semicolons"


class Part(BaseModel):
    """Rows in a Parquet file that never changes. Its path is relative to the state folder."""

    path: str
    rows: int
    # Its bytes in memory; 0 until measured.
    size: int = 0
    # In a file that several deliveries share: where its rows start, and how many the file has.
    start: int = 0
    file_rows: int | None = None

    @property
    def kind(self) -> str:
        return self.path.rpartition("-")[0]


class Retraction(BaseModel):
    action: Literal["retract", "restore"]
    by: str
    at: dt.datetime
    step: int


class Rename(BaseModel):
    former_source: str
    source: str
    by: str
    at: dt.datetime
    step: int


class Restatement(BaseModel):
    """A request to write a source's daily counts again, from what is known now."""

    source: str
    first_day: dt.date
    last_day: dt.date
    by: str
    at: dt.datetime
    step: int


class Keying(BaseModel, frozen=True):
    """What a source's IDs need besides themselves to tell its listings apart."""

    by_board: bool = False
    # The board of the rows that name none.
    unnamed_board: str | None = None
    url_detail: Detail = Detail.ID


class Keys(BaseModel):
    keying: Keying = Keying()
    # The keying suits all that the source's files said up to this step.
    step: int = 0


class Evidence(NamedTuple):
    """How many of a file's first values at one path fit one of our columns, and how many cannot belong to it."""

    ours: str
    path: tuple[str, ...]
    # Lower is better. An alias has -1.
    rank: float
    is_sure: bool
    values: int
    fits: int
    misfits: int


class Reading(BaseModel):
    """What the rows of one file mean under the present settings. It can always be made again."""

    settings: str
    plan: str
    result: str
    exported_at: dt.datetime
    rows_landed: int
    rows_rejected: int
    warnings: list[str]
    tables: dict[str, Part]
    # Its export lay in the future when it was read.
    is_early: bool = False

    def means_the_same(self, other: "Reading") -> bool:
        return (self.result, self.is_early) == (other.result, other.is_early)


class Recoding(BaseModel):
    """How the setting `encoding` applies to a file that has landed."""

    encoding: str
    # As `Delivery.encodings`; empty if the file stays as it landed.
    landed_as: dict[int, str]
    landed_header: list[str]


class Delivery(BaseModel):
    """One path with one content."""

    file_key: int
    file: str
    digest: str
    domain: str
    source: str
    # The folder whose payloads hold its rows, if its source has been renamed since.
    landed_in: str | None = None
    modified_at: dt.datetime
    loaded_at: dt.datetime
    stated_exported_at: dt.datetime | None = None
    arrival: int = 0
    formats: list[str] = []
    header: list[str] = []
    # Each table's encoding, by the number of the row before it. Version 1 did not record them.
    encodings: dict[int, str] | None = None
    recoding: Recoding | None = None
    notes: list[str] = []
    warnings: list[str] = []
    rows_read: int = 0
    rows: list[Part] = []
    retractions: list[Retraction] = []
    reread_at_step: int = 0
    reading: Reading | None = None
    evidence: list[Evidence] = []
    # The settings under which it was gathered.
    evidence_settings: str = ""

    @property
    def folder(self) -> str:
        return f"{self.domain}/{self.source}"

    @property
    def payload_folder(self) -> str:
        return self.landed_in or self.folder

    @property
    def retracted_at_step(self) -> int:
        """When it was last retracted or restored; 0 if never."""
        return self.retractions[-1].step if self.retractions else 0

    @property
    def is_retracted(self) -> bool:
        return bool(self.retractions) and self.retractions[-1].action == "retract"


class Refused(BaseModel):
    domain: str | None
    source: str | None
    reason: str
    refused_at: dt.datetime
    # What the file and the settings were at the time; None for a reason that is looked into on every run.
    attempt: str | None = None


class Manifest(BaseModel):
    format_version: Literal[1, 2, 3] = 3
    step: int = 0
    deliveries: list[Delivery] = []
    payloads: dict[str, list[Part]] = {}
    renames: list[Rename] = []
    restatements: list[Restatement] = []
    # Each ID that a listing had before its key changed.
    former_ids: Part | None = None
    # Files of landing that the last commit merged into others, and then deleted unless it was killed.
    merged_away: list[str] = []
    # The rest can be worked out again from the above and the inbox.
    keys: dict[str, Keys] = {}
    versions: dict[str, list[Part]] = {}
    outcomes: dict[str, list[Part]] = {}
    refused: dict[str, Refused] = {}
    seen: dict[str, str] = {}

    def model_post_init(self, _: object) -> None:
        if self.format_version == 1:
            # Version 1 took a file that had gone back to an earlier content for one that had landed.
            self.seen = {}
        self.format_version = 3

    def next_step(self) -> int:
        self.step += 1
        return self.step

    def landing_parts(self) -> list[Part]:
        groups = [*self.payloads.values(), *(delivery.rows for delivery in self.deliveries)]
        return [part for group in groups for part in group] + ([self.former_ids] if self.former_ids else [])

    def reading_parts(self) -> list[Part]:
        tables = [list(each.reading.tables.values()) for each in self.deliveries if each.reading]
        return [part for group in [*self.versions.values(), *self.outcomes.values(), *tables] for part in group]


def utc_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC).replace(tzinfo=None)
