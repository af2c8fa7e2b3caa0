"""Answers about files and frames that are in no inbox, read from the models of a scratch workspace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import yaml

from onelisting.answers.scratch import Given, Scratch, copy_of, empty_workspace
from onelisting.settings import Settings
from onelisting.settings.columns import DOMAINS
from onelisting.warehouse import identifier
from onelisting.workspace import Workspace
from onelisting.workspace.terminal import Progress
from python_udfs.runtime.seeds import PROJECT_DIR


@dataclass(frozen=True)
class Answer:
    """`rows` has one for each row that was read: the `position` of its file, its `row_number`, and what was found."""

    rows: pa.Table
    warnings: list[str]
    settings: Settings
    golden: pa.Table | None = None


def _query(name: str) -> str:
    folder = Path(__file__).parent
    return "".join((folder / f"{part}.sql").read_text(encoding="utf-8") for part in ("given_rows", name))


def _published_columns(table: str) -> list[str]:
    contract = yaml.safe_load((PROJECT_DIR / "models" / "marts" / "entities" / f"_{table}.yml").read_bytes())
    return [column["name"] for column in contract["models"][0]["columns"]]


def deduplicate(
    files: Sequence[Given], domain: str, golden: bool, settings: Path | Mapping[str, Any] | None, progress: Progress
) -> Answer:
    scratch = Scratch(lambda: empty_workspace(settings), files, domain, progress)
    names = DOMAINS[domain]
    records = [f"{names['prefix']}_records"] * golden
    with scratch.built(["memberships", *records]) as (build, warnings, in_force):
        columns = ", ".join(map(identifier, _published_columns(names["table"])))
        found = [build.sql(f"select {columns} from {name} order by primary_listing_id") for name in records]
        tables = [each.to_arrow_table() for each in found]
        return Answer(build.sql(_query("entities_of_rows")).to_arrow_table(), warnings, in_force, *tables)


def look_up(file: Given, domain: str, workspace: Workspace, progress: Progress, is_source_chosen: bool) -> Answer:
    """A name that was not chosen must not be taken for a source of the workspace, whose IDs would then match."""
    if not is_source_chosen:
        file = replace(file, source=f"{file.source} (looked up)")
    scratch = Scratch(lambda: copy_of(workspace), [file], domain, progress)
    with scratch.built(["open_questions", "link_evidence"]) as (build, warnings, in_force):
        return Answer(build.sql(_query("matches_of_rows")).to_arrow_table(), warnings, in_force)
