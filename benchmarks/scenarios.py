"""What is run. Scenarios that need the same load share it."""

import datetime as dt
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from benchmarks import scoring, spark
from benchmarks.datasets import ONELISTING, Dataset, deliver
from benchmarks.process import disk_bytes, measure
from benchmarks.report import CAP_BYTES, LATER_DAYS, SKEWS, Result, describe
from onelisting.intake.store import read_manifest
from onelisting.settings.columns import DOMAINS
from onelisting.workspace import Workspace

LARGE, SMALL, TEXTS = 1_000_000, 100_000, 400_000


def _published(workspace: Workspace) -> int | None:
    return workspace.warehouse.stat().st_mtime_ns if workspace.warehouse.exists() else None


@dataclass
class Bench:
    folder: Path
    workspaces: Path
    scale: float
    memory_limit: str
    timeout: float
    context: dict[str, Any]
    done: dict[str, Result] = field(default_factory=dict)

    def dataset(self, domain: str, size: str) -> Dataset:
        """`size` is large, small, or the name of a skew, which is small too."""
        listings = max(100, round((LARGE if size in ("large", "capped") else SMALL) * self.scale))
        if size in ("large", "capped"):
            return Dataset(domain, listings, then=("changes:0.01", "snapshot:0.02"))
        if (domain, size) in SKEWS:
            return Dataset(domain, listings, skew=size)
        return Dataset(domain, listings, then=("snapshot:0.02",) * 89 if domain == "hotels" else ())

    def data(self, domain: str, size: str) -> Path:
        return self.dataset(domain, size).prepare(self.folder / "data")

    def run(self, name: str, command: Sequence[str | Path], **limits: Any) -> Result:
        print(f"Running {name}", file=sys.stderr)
        log = self.log(name)
        usage = measure(command, log, timeout=self.timeout, **limits)
        if usage.failure:
            print(f"Its output is in {log}", file=sys.stderr)
        return {"name": name, **asdict(usage)}

    def log(self, name: str) -> Path:
        return self.folder / "logs" / f"{name.replace(' ', '-')}.log"

    def record(self, result: Result) -> None:
        result |= {"scale": self.scale, "finished_at": dt.datetime.now(dt.UTC).isoformat(timespec="seconds")}
        self.done[result["name"]] = result
        with (self.folder / "results.jsonl").open("a") as results:
            results.write(json.dumps(result | self.context) + "\n")
        print(f"  {describe(result)}", file=sys.stderr)

    def load(self, domain: str, size: str, step: str = "first", days: tuple[int, int] | None = (1, 1)) -> bool:
        """Deliver some days to the workspace of a data set, and time `onelisting run`. True if it succeeded."""
        name = f"{domain} {size} {step}"
        if name not in self.done:
            data, workspace = self.data(domain, size), Workspace(self.workspaces / f"{domain}-{size}")
            listings, rows = self.dataset(domain, size).listings, deliver(data, workspace.home, *days) if days else 0
            limits = {"cap_bytes": CAP_BYTES, "env": {"ONELISTING_MEMORY_LIMIT": self.memory_limit}}
            command = [*ONELISTING, "run", "--home", str(workspace.home)]
            published = _published(workspace)
            result = self.run(name, command, **(limits if size == "capped" else {}))
            result |= {"listings": listings, "rows": rows, "state_bytes": disk_bytes(workspace.state)}
            result["disk_bytes"] = disk_bytes(workspace.state, workspace.warehouse)
            if size == "capped":
                result["memory_limit"] = self.memory_limit
            if not result["failure"]:
                result |= scoring.score_warehouse(scoring.read_truth(data / "truth.csv", listings), workspace)
                pools = read_manifest(workspace.state).versions.values()
                result["versions"] = sum(part.rows for pool in pools for part in pool)
                # A run with nothing new publishes nothing, and the timings there are an earlier run's.
                if _published(workspace) != published:
                    result["stages"] = scoring.stage_seconds(workspace)
            self.record(result)
        return not self.done[name]["failure"]

    def peer(self, domain: str) -> None:
        data, home = self.data(domain, "large"), self.workspaces / f"{domain}-splink"
        listings, rows = self.dataset(domain, "large").listings, deliver(data, home, 1, 1)
        result = self.run(f"{domain} large splink", [sys.executable, "-m", "benchmarks.peer", domain, home])
        result |= {"listings": listings, "rows": rows, "disk_bytes": disk_bytes(*home.glob("*.parquet"))}
        if not result["failure"]:
            result |= scoring.score_peer(scoring.read_truth(data / "truth.csv", listings), home)
        self.record(result)

    def daily(self, domain: str) -> None:
        steps = {"first": (1, 1), "idle": None, "changes": (2, 2), "snapshot": (3, 3)}
        all(self.load(domain, "large", step, days) for step, days in steps.items())

    def month(self) -> None:
        """Days 5 and 90 each follow a build of everything by four days."""
        steps = {"first": (1, 1)} | LATER_DAYS
        all(self.load("hotels", "small", step, days) for step, days in steps.items())

    def grouping(self) -> None:
        texts = max(100, round(TEXTS * self.scale))
        inbox = self.data("jobs", "large") / "inbox"
        groups = {}
        for way in ("python", "onelisting"):
            name = f"grouping {way}"
            result = self.run(name, [sys.executable, "-m", "benchmarks.grouping", way, inbox, str(texts)])
            if not result["failure"]:
                result |= json.loads(self.log(name).read_text().splitlines()[-1])
                groups[way] = result.pop("group_sizes")
                if groups[way] != groups.get("python", groups[way]):
                    result["failure"] = "found other groups than Python"
            self.record(result)

    def demo(self) -> None:
        """The median of three, as it is short enough for a slow moment to decide it. A failure comes first."""
        runs = []
        for home in (self.workspaces / f"demo-{number}" for number in range(3)):
            runs.append(self.run("demo", [*ONELISTING, "demo", "--home", home]) | {"disk_bytes": disk_bytes(home)})
        runs.sort(key=lambda run: run["seconds"])
        self.record(next((run for run in runs if run["failure"]), runs[1]))


@dataclass(frozen=True)
class Scenario:
    """The data sets that it needs, and what it does. Without `action`, that is the first load of each."""

    datasets: tuple[tuple[str, str], ...]
    action: Callable[[Bench], None] | None = None

    def run(self, bench: Bench) -> None:
        if self.action:
            self.action(bench)
        else:
            for domain, size in self.datasets:
                bench.load(domain, size)


# Quick ones first, so that a fault shows early.
SCENARIOS = {
    "demo": Scenario((), Bench.demo),
    "small": Scenario(tuple((domain, "small") for domain in DOMAINS)),
    "hotels": Scenario((("hotels", "large"),)),
    "splink-hotels": Scenario((("hotels", "large"),), lambda bench: bench.peer("hotels")),
    "daily": Scenario((("hotels", "large"),), lambda bench: bench.daily("hotels")),
    "property": Scenario((("property", "large"),)),
    "splink-property": Scenario((("property", "large"),), lambda bench: bench.peer("property")),
    "daily-property": Scenario((("property", "large"),), lambda bench: bench.daily("property")),
    "jobs": Scenario((("jobs", "large"),)),
    "daily-jobs": Scenario((("jobs", "large"),), lambda bench: bench.daily("jobs")),
    "grouping": Scenario((("jobs", "large"),), Bench.grouping),
    "skew": Scenario(tuple(each for domain, skew in SKEWS for each in ((domain, "small"), (domain, skew)))),
    "month": Scenario((("hotels", "small"),), Bench.month),
    "capped": Scenario((("jobs", "capped"),)),
    "spark": Scenario((), spark.compare_engines),
}
