"""Loads some files into a workspace that lasts only as long as the question."""

import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import yaml

from onelisting.intake import land_file, landed_tables
from onelisting.intake.reading import KEYED_BY_CONTENT
from onelisting.intake.store.manifest import utc_now
from onelisting.intake.values.path_times import time_in_path
from onelisting.pipeline import inputs, runner
from onelisting.pipeline.history import check_history
from onelisting.pipeline.other_columns import check_other_columns
from onelisting.settings import Settings, load_settings
from onelisting.settings.columns import DOMAINS
from onelisting.warehouse import open_build
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.ownership import require_own_database
from onelisting.workspace.terminal import Progress

# dbt runs one command at a time in a process.
_TURN = threading.Lock()
_SECONDS_UNTIL_ABANDONED = 24 * 3600
_NOT_FOR_A_LOAD = shutil.ignore_patterns("lookups", "logs", "spark", "fetch", "push", "lock", "build-before-*")
_SHARED_IDS = """
    select source from listings_current where listing_id in (
        select listing_id from overwritten_rows where is_another union all select listing_id from lives
    )
"""
_PROBLEMS = """
    select given.shown, problems.detail
    from delivery_problems as problems
    inner join given on problems.source = given.source and coalesce(problems.file = given.file, true)
    where problems.kind in ('reading', 'unread_columns', 'shared_id')
    order by given.position, problems.detail
"""


@dataclass(frozen=True)
class Given:
    """A file, the source that it counts as, and what messages call it."""

    path: Path
    source: str
    shown: str


@contextmanager
def empty_workspace(settings: Path | Mapping[str, Any] | None) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory(prefix="onelisting-") as folder:
        workspace = Workspace.at(folder)
        if isinstance(settings, Path):
            shutil.copyfile(settings, workspace.settings_file)
        elif settings:
            workspace.settings_file.write_text(yaml.safe_dump(dict(settings)), encoding="utf-8")
        try:
            load_settings(workspace)
        except UserError as error:
            origin = str(settings) if isinstance(settings, Path) else "The argument settings"
            raise UserError(str(error).replace(str(workspace.settings_file), origin)) from None
        yield workspace


def _link_or_copy(source: str, target: str) -> None:
    """A Parquet part never changes, so the copy can share it."""
    try:
        (os.link if source.endswith(".parquet") else shutil.copyfile)(source, target)
    except OSError:
        shutil.copyfile(source, target)


@contextmanager
def copy_of(original: Workspace) -> Iterator[Workspace]:
    """The workspace as its last run left it, without its inbox. A run must wait only while it is copied."""
    require_own_database(original)
    if not original.build_database.exists():
        raise UserError(f"{original.home} has nothing to match against yet. Put files in its inbox and run it.")
    load_settings(original)
    lookups = original.state / "lookups"
    lookups.mkdir(exist_ok=True)
    for left in lookups.iterdir():
        if time.time() - left.stat().st_mtime > _SECONDS_UNTIL_ABANDONED:
            shutil.rmtree(left, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=lookups) as folder:
        copy = Workspace.at(folder)
        with original.lock():
            check_history(original)
            shutil.copytree(original.state, copy.state, ignore=_NOT_FOR_A_LOAD, copy_function=_link_or_copy)
        for path in filter(Path.exists, (original.settings_file, original.decisions_file, original.tuned)):
            (shutil.copytree if path.is_dir() else shutil.copyfile)(path, copy.home / path.name)
        # That a source has this folder is one of its settings.
        for counts in filter(Path.is_dir, original.inbox.glob("hiring_daily/*")):
            (copy.home / counts.relative_to(original.home)).mkdir(parents=True)
        yield copy


@dataclass(frozen=True)
class Scratch:
    open_workspace: Callable[[], AbstractContextManager[Workspace]]
    files: Sequence[Given]
    domain: str
    progress: Progress

    def __post_init__(self) -> None:
        if self.domain not in DOMAINS:
            raise UserError(f"The domain must be one of {', '.join(DOMAINS)}. It is {self.domain!r}.")

    @contextmanager
    def built(self, models: list[str]) -> Iterator[tuple[duckdb.DuckDBPyConnection, list[str], Settings]]:
        """The database once `models` are built, with the files in `given`; the doubts in reading them; the settings.

        A new source whose IDs turn out to stand for unlike rows is loaded again, with each row for itself.
        """
        mistrusted: set[str] = set()
        while True:
            with _TURN, self.open_workspace() as workspace, workspace.lock():
                new_sources = self._load(workspace, [*models, "delivery_problems"], mistrusted)
                with open_build(workspace) as build:
                    clashing = {source for (source,) in build.sql(_SHARED_IDS).fetchall()} & new_sources - mistrusted
                    if not clashing:
                        build.register("given", self._given())
                        yield build, self._warnings(build), inputs.run_settings(workspace)
                        return
            mistrusted |= clashing

    def _name(self, file: Given) -> str:
        return f"{self.domain}/{file.source}/{file.path.name}"

    def _given(self) -> pa.Table:
        return pa.Table.from_pylist(
            [
                {"position": position, "file": self._name(file), "source": file.source, "shown": file.shown}
                for position, file in enumerate(self.files)
            ]
        )

    def _warnings(self, build: duckdb.DuckDBPyConnection) -> list[str]:
        found = ((shown, line) for shown, detail in build.sql(_PROBLEMS).fetchall() for line in detail.split("\n"))
        return [f"{shown}: {line}" for shown, line in found if line != KEYED_BY_CONTENT]

    def _load(self, workspace: Workspace, models: list[str], mistrusted: set[str]) -> set[str]:
        """Returns the sources that the workspace did not have. One that it has is read just as a load reads it."""
        settings, now = inputs.run_settings(workspace), utc_now()
        known = inputs.of_files(landed_tables(workspace), "source")
        new_sources = {file.source for file in self.files} - {*known}
        keyed = {
            name: settings.source(name).model_copy(update={"keyed_by": "row" if name in mistrusted else "id_or_row"})
            for name in new_sources
        }
        lenient = settings.model_copy(update={"sources": settings.sources | keyed})
        for file in self.files:
            self.progress(f"Reading {file.shown}")
            source = settings.source(file.source)
            exported_at = None if time_in_path(file.path.name, source.date_order, source.timezone) else now
            try:
                land_file(workspace, lenient, file.path, self.domain, file.source, file.path.name, exported_at)
            except UserError as error:
                raise UserError(str(error).replace(self._name(file), file.shown, 1)) from None
        check_other_columns(workspace, lenient)
        landed = inputs.landed_inputs(workspace, lenient, self.progress, enrich=True)
        runner.build_part(workspace, landed | inputs.workspace_inputs(workspace, settings), models, self.progress)
        return new_sources
