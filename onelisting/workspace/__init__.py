"""Where things are in a user's workspace, and the lock that lets one process change its state."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import BaseFileLock

from onelisting.workspace.errors import UserError
from onelisting.workspace.files import replacing
from onelisting.workspace.lock import StateLock, is_held

FORMAT_VERSION = 3


@dataclass(frozen=True)
class Workspace:
    home: Path

    @classmethod
    def at(cls, home: str | Path | None = None) -> Self:
        """The workspace at `home`, else at ONELISTING_HOME, else at ./workspace."""
        return cls(Path(home or os.environ.get("ONELISTING_HOME") or "workspace").expanduser().resolve())

    @property
    def inbox(self) -> Path:
        return self.home / "inbox"

    @property
    def settings_file(self) -> Path:
        return self.home / "onelisting.yml"

    @property
    def decisions_file(self) -> Path:
        return self.home / "decisions.csv"

    @property
    def labels_file(self) -> Path:
        return self.home / "labels.csv"

    @property
    def tuned(self) -> Path:
        return self.home / "tuned"

    @property
    def warehouse(self) -> Path:
        return self.home / "warehouse.duckdb"

    @property
    def state(self) -> Path:
        return self.home / "state"

    @property
    def build_database(self) -> Path:
        return self.state / "build.duckdb"

    @property
    def spark_folder(self) -> Path:
        return self.state / "spark"

    @property
    def fetch_folder(self) -> Path:
        return self.state / "fetch"

    @property
    def push_folder(self) -> Path:
        return self.state / "push"

    @property
    def last_run_file(self) -> Path:
        return self.state / "last_run.json"

    def open_state(self) -> None:
        """Create the state folder if it is missing, and refuse one that a later release wrote."""
        if "?" in str(self.home):
            raise UserError(f"DuckDB cannot write to a path with a ? in it. Move or rename {self.home}.")
        stamp = self.state / "format_version"
        if not stamp.exists():
            with replacing(stamp) as draft:
                draft.write_text(f"{FORMAT_VERSION}\n")
        found = stamp.read_text().strip()
        if not found.isdecimal():
            raise UserError(
                f"{stamp} should hold a format version, such as {FORMAT_VERSION}. Restore it from a backup."
            )
        if int(found) > FORMAT_VERSION:
            raise UserError(
                f"The state in {self.state} has format version {found}, newer than version {FORMAT_VERSION}, "
                "which this release reads. Upgrade onelisting."
            )

    def lock(self) -> BaseFileLock:
        """The lock on the state, for a `with` block. One process may enter it more than once."""
        self.open_state()
        return StateLock(self.state / "lock", timeout=0, thread_local=False, is_singleton=True)

    def is_in_use(self) -> bool:
        """Whether a run, or another command that needs the state to itself, holds the lock. Writes nothing."""
        return bool(is_held(self.state / "lock"))
