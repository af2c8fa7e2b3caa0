"""A workspace belongs to one database: its own `state/build.duckdb`, or one that `state/owner.json` names."""

import itertools
import json
import os
import re
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path

from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.files import replacing

_ADOPT = "run once with --vars '{onelisting_adopt_workspace: true}'"


@dataclass(frozen=True)
class Claimant:
    """A database outside the workspace, and the target schema in it."""

    # None if it is in memory.
    path: Path | None
    schema: str
    # The workspace that it was last built from. A database of format version 1 may have commits and no such record.
    workspace_id: str
    has_commits: bool

    @property
    def has_unrecorded_workspace(self) -> bool:
        return self.has_commits and not self.workspace_id


@dataclass(frozen=True)
class Owner:
    workspace_id: str
    # Relative to the workspace, so that the two can be moved or copied together.
    database: str | None
    schema: str

    def path(self, workspace: Workspace) -> Path | None:
        return (workspace.home / self.database).resolve() if self.database else None

    def describe(self, workspace: Workspace) -> str:
        return f"{self.path(workspace) or 'an in-memory database'} (schema {self.schema})"

    def is_of(self, workspace: Workspace, claimant: Claimant) -> bool:
        path = self.path(workspace)
        # A database that has moved is still the owner. A copy of one is not.
        has_moved = self.workspace_id == claimant.workspace_id and not (path and path.exists())
        return self.schema == claimant.schema and (path == claimant.path or has_moved)


def _file(workspace: Workspace) -> Path:
    return workspace.state / "owner.json"


def owner_of(workspace: Workspace) -> Owner | None:
    path = _file(workspace)
    try:
        return Owner(**json.loads(path.read_bytes())) if path.exists() else None
    except (TypeError, ValueError):
        raise UserError(f"{path} is damaged. Delete it, and in the project that owns the workspace {_ADOPT}.") from None


def is_unused(workspace: Workspace) -> bool:
    """Whether it has no settings, files, warehouse or owner."""
    marks = (workspace.settings_file, workspace.warehouse, _file(workspace))
    return not any(map(Path.exists, marks)) and not any(map(Path.is_file, workspace.inbox.rglob("*")))


def require_own_database(workspace: Workspace) -> None:
    """For a build in the workspace's own database."""
    if owner := owner_of(workspace):
        raise UserError(
            f"The workspace {workspace.home} belongs to {owner.describe(workspace)}, which has its entity IDs. "
            "Run `dbt build` in that project, or use another workspace."
        )


def _is_owned_by(workspace: Workspace, claimant: Claimant) -> bool:
    owner = owner_of(workspace)
    return bool(owner and owner.is_of(workspace, claimant))


def _other_owner(workspace: Workspace, claimant: Claimant) -> str | None:
    if owner := owner_of(workspace):
        return None if owner.is_of(workspace, claimant) else owner.describe(workspace)
    if claimant.has_unrecorded_workspace:
        return None
    if workspace.build_database.exists():
        return str(workspace.build_database)
    return "the database that landed its rows" if (workspace.state / "landing").exists() else None


def default_workspace(claimant: Claimant, target: str) -> Workspace:
    """./workspace for the first database that uses it, and ./workspace-<target> for each other."""
    first = Workspace.at("workspace")
    for folder in sorted(Path.cwd().glob("workspace*/")):
        if _is_owned_by(Workspace.at(folder), claimant):
            return Workspace.at(folder)
    if claimant.has_unrecorded_workspace:
        # Its history is there, so an empty workspace would silently lose it.
        return first
    name = "workspace-" + re.sub(r"\W", "_", target)
    others = map(Workspace.at, itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2))))
    return next(each for each in itertools.chain([first], others) if not _other_owner(each, claimant))


def claim(workspace: Workspace, claimant: Claimant, adopts: bool) -> str:
    """Record the claimant as the owner, or refuse it. Returns the workspace's ID."""
    with workspace.lock():
        if (other := _other_owner(workspace, claimant)) and not adopts:
            raise UserError(
                f"The workspace {workspace.home} belongs to {other}, and its rows must not reach another database. "
                "Give this target a `home` of its own in the plugin's config. "
                f"To hand the workspace, or a copy of it, over to this database, name it and {_ADOPT}."
            )
        before = owner_of(workspace)
        is_new = claimant.path and not (claimant.workspace_id or claimant.has_commits)
        if before and is_new and (workspace.state / "landing").exists() and not adopts:
            raise UserError(
                f"{claimant.path} has lost the entity IDs and daily counts that were made from {workspace.home}. "
                f"Restore it from a backup. To start with new IDs, delete {workspace.state} or, to keep the landed "
                f"history, {_ADOPT}."
            )
        database = os.path.relpath(claimant.path, workspace.home) if claimant.path else None
        owner = Owner(before.workspace_id if before else uuid.uuid4().hex, database, claimant.schema)
        if owner != before:
            with replacing(_file(workspace)) as draft:
                draft.write_text(json.dumps(asdict(owner), indent=1), encoding="utf-8")
        return owner.workspace_id
