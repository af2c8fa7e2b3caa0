"""Writing a file so that a crash leaves the old content or the new, never a part, and nobody gains access to it."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def copy_access(model: Path, path: Path) -> None:
    """Give `path` the mode and access list of `model`, and its owner and group as far as this user may."""
    wanted, found = model.stat(), path.stat()
    for owner in (wanted.st_uid, -1) if (wanted.st_uid, wanted.st_gid) != (found.st_uid, found.st_gid) else ():
        with suppress(OSError):
            os.chown(path, owner, wanted.st_gid)
    # Some file systems have no modes, and refuse to set one.
    with suppress(PermissionError):
        shutil.copystat(model, path)
        os.utime(path)
        if path.stat().st_gid != wanted.st_gid:
            # What one group was allowed must not pass to another.
            path.chmod(stat.S_IMODE(wanted.st_mode) & ~stat.S_IRWXG)


def replace_durably(written: Path, path: Path) -> None:
    """Flush `written` to disk, then move it over `path` in one step. Who may read `path` stays as it was."""
    with written.open("rb+") as stream:
        if path.exists():
            copy_access(path, written)
        os.fsync(stream.fileno())
    written.replace(path)


def flush_folder(folder: Path) -> None:
    """Make the moves into `folder` outlast a power cut, on the systems that have a way to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, in a private folder beside `path`; it becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", suffix=".tmp", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        yield draft
        replace_durably(draft, path)
