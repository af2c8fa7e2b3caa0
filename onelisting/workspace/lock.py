"""The lock that lets one process change a workspace's state, and a look at it that stops no run."""

import time
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from onelisting.workspace.errors import UserError

IN_USE = "Another run is using"


def is_held(path: Path) -> bool | None:
    """None where the system cannot tell. A look shares the lock for an instant, so it takes no other look for a run."""
    try:
        import fcntl

        with path.open("rb") as stream:
            fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except (ImportError, OSError):
        return None
    return False


class StateLock(FileLock):  # type: ignore[misc,valid-type]
    """Refuses if another process holds it, and waits if others are only looking."""

    def __enter__(self) -> Self:
        path = Path(self.lock_file)
        while True:
            try:
                self.acquire()
            except Timeout:
                if is_held(path) is not False:
                    raise UserError(f"{IN_USE} {path.parents[1]}. Try again when it has finished.") from None
                time.sleep(0.01)
            else:
                return self
