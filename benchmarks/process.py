"""Running a command as a whole process, and watching the memory of everything it starts."""

import contextlib
import os
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

SAMPLE_SECONDS = 0.05
# Finding children reads the whole process table, which would cost the measured process a part of a core.
SAMPLES_FOR_EACH_SEARCH = 10
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    failure: str | None


class _Watcher(threading.Thread):
    """Samples the resident memory of a process tree, and kills the tree when it passes a limit."""

    def __init__(self, pid: int, cap_bytes: float, timeout: float) -> None:
        super().__init__(daemon=True)
        self.root, self.cap_bytes, self.timeout = psutil.Process(pid), cap_bytes, timeout
        self.peak_bytes, self.timed_out, self.finished = 0, False, threading.Event()
        self.cpu_seconds: dict[psutil.Process, float] = {}

    def tree(self) -> list[psutil.Process]:
        try:
            return [self.root, *self.root.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def kill(self) -> None:
        for process in self.tree():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()

    def run(self) -> None:
        deadline = time.monotonic() + self.timeout
        while True:
            tree = self.tree()
            for process in tree:
                with contextlib.suppress(psutil.NoSuchProcess):
                    self.cpu_seconds[process] = sum(process.cpu_times()[:2])
            for _ in range(SAMPLES_FOR_EACH_SEARCH):
                self.peak_bytes = max(self.peak_bytes, sum(map(_resident_bytes, tree)))
                self.timed_out = time.monotonic() > deadline
                if self.timed_out or self.peak_bytes > self.cap_bytes:
                    return self.kill()
                if self.finished.wait(SAMPLE_SECONDS):
                    return None


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0


def measure(
    command: Sequence[str | Path],
    log: Path,
    env: Mapping[str, str] | None = None,
    cap_bytes: float = float("inf"),
    timeout: float = float("inf"),
) -> Usage:
    """Run a command to its end, with its output in `log`. Passing the cap or the timeout is a failure."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as output:
        started = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | dict(env or {}))
        watcher = _Watcher(child.pid, cap_bytes, timeout)
        watcher.start()
        try:
            _, status, used = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
        except BaseException:
            watcher.kill()
            raise
        finally:
            watcher.finished.set()
            watcher.join()
    child.returncode = os.waitstatus_to_exitcode(status)

    # The kernel's high-water mark catches a spike between samples, but a child starts with its parent's mark.
    is_own_mark = used.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak = max(watcher.peak_bytes, used.ru_maxrss * MAXRSS_BYTES * is_own_mark)
    failure = None
    if peak > cap_bytes:
        failure = "passed the memory cap"
    elif watcher.timed_out:
        failure = f"stopped after {timeout:.0f} s"
    elif child.returncode:
        failure = f"exit status {child.returncode}"
    # The kernel counts only the children that were waited for, and nobody waits for Spark's Java.
    cpu_seconds = max(used.ru_utime + used.ru_stime, sum(watcher.cpu_seconds.values()))
    return Usage(seconds, cpu_seconds, peak, failure)


def disk_bytes(*paths: Path) -> int:
    """The size of some files and folders. A file with several hard links counts once."""
    files = (file.stat() for path in paths for file in (path, *path.rglob("*")) if file.is_file())
    return sum({found.st_ino: found.st_size for found in files}.values())
