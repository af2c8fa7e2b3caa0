"""Starts `onelisting run` for the Run button, and reports how the latest run is going, whoever started it."""

import subprocess
import sys
import threading
import time
from dataclasses import asdict
from typing import Any

from onelisting.pipeline.report import RunReport
from onelisting.workspace import Workspace
from onelisting.workspace.lock import IN_USE

SHOWN_LINES = 200
# 3 is a run that published although a refused file is in the inbox.
PUBLISHED_CODES = (0, 3)


class Launcher:
    def __init__(self, workspace: Workspace, engine: str | None = None) -> None:
        self.command = [sys.executable, "-P", "-u", "-m", "onelisting", "run", "--home", str(workspace.home)]
        self.command += ["--engine", engine] if engine else []
        self._workspace = workspace
        self._log = workspace.state / "review_run.log"
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._started = 0.0

    def start(self) -> bool:
        """Start a run, unless one is under way."""
        with self._lock:
            if (self._process and self._process.poll() is None) or self._workspace.is_in_use():
                return False
            self._workspace.open_state()
            # A file and not a pipe, which would stall the run whenever no page was reading it.
            with self._log.open("wb") as log:
                self._process = subprocess.Popen(self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
            self._started = time.monotonic()
            return True

    def last_run(self) -> dict[str, Any]:
        """What the latest run recorded of itself, whoever started it."""
        last = RunReport.last(self._workspace)
        return asdict(last) if last else {}

    def progress(self) -> dict[str, Any]:
        """The state (idle, running, published or failed). Only a run that was started here has lines and seconds."""
        with self._lock:
            code, lines = self._process.poll() if self._process else None, self._output()
            if self._process and code is None:
                return {"state": "running", "lines": lines, "seconds": round(time.monotonic() - self._started)}
            if self._workspace.is_in_use():
                return {"state": "running", "lines": [], "seconds": None}
            if code is None or self._has_given_way(lines):
                state = "failed" if self.last_run().get("status") == "failed" else "idle"
                return {"state": state, "lines": [], "seconds": None}
            if code < 0:
                lines.append(f"The run was stopped by signal {-code}.")
            return {"state": "published" if code in PUBLISHED_CODES else "failed", "lines": lines, "seconds": 0}

    def _output(self) -> list[str]:
        is_written = self._process and self._log.exists()
        return self._log.read_text("utf-8", "replace").splitlines()[-SHOWN_LINES:] if is_written else []

    def _has_given_way(self, lines: list[str]) -> bool:
        """Whether a run from elsewhere took the lock while ours was starting, or has ended since ours did."""
        if any(line.startswith(f"Error: {IN_USE}") for line in lines):
            return True
        record = self._workspace.last_run_file
        return record.exists() and self._log.exists() and record.stat().st_mtime_ns > self._log.stat().st_mtime_ns
