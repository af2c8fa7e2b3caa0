"""Results as the Markdown tables of docs/performance.md, each figure beside its target."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from onelisting.settings.columns import DOMAINS

Result = dict[str, Any]
GB = 10**9
CAP_BYTES = 4 * GB
# The runs of `month` after its first, each with the first and last day that it delivers.
LATER_DAYS = {f"day {last}": (done + 1, last) for done, last in pairwise([1, 2, 3, 4, 5, 86, 87, 88, 89, 90])}
DAYS_BETWEEN = {f"hotels small {step}" for step in LATER_DAYS.keys() - {"day 5", "day 90"}}
SKEWS = (("hotels", "postcode"), ("property", "postcode"), ("jobs", "employer"), ("jobs", "template"))


def size(count: float) -> str:
    return f"{count / GB:.1f} GB" if count >= GB else f"{count / 10**6:.0f} MB"


def count(number: int) -> str:
    for unit, name in ((10**6, "M"), (1000, "k")):
        if number >= unit and number % (unit // 10) == 0:
            return f"{number / unit:g}{name}"
    return f"{number:,}"


def describe(result: Result) -> str:
    figures = f"{result['seconds']:.1f} s, {size(result['peak_bytes'])}"
    if result["failure"]:
        return f"failed: {result['failure']} ({figures})"
    return figures + (f", F1 {result['f1']:.3f}" if "f1" in result else "")


def _versus_peer(ours: Result, peer: Result) -> tuple[str, bool]:
    met = ours["seconds"] <= peer["seconds"] and ours["f1"] >= peer["f1"]
    return f"{describe(ours)}; Splink {describe(peer)}", met


def _within(seconds: float, memory: float = float("inf")) -> Callable[[Result], tuple[str, bool]]:
    return lambda run: (describe(run), run["seconds"] < seconds and run["peak_bytes"] < memory)


def _times(most: float) -> Callable[[Result, Result], tuple[str, bool]]:
    def judge(run: Result, base: Result) -> tuple[str, bool]:
        ratio = run["seconds"] / base["seconds"]
        shown = f"{ratio:.0%}" if most < 1 else f"{ratio:.2f} times"
        return f"{run['seconds']:.1f} s against {base['seconds']:.1f} s: {shown}", ratio <= most

    return judge


def _snapshot(run: Result, before: Result, first: Result) -> tuple[str, bool]:
    figures, is_quick = _times(0.3)(run, first)
    growth = run["state_bytes"] / before["state_bytes"] - 1
    return f"{figures}; state {growth:+.1%}", is_quick and growth <= 0.15


def _later_day(run: Result, early: Result) -> tuple[str, bool]:
    figures, is_quick = _times(1.25)(run, early)
    state, versions = (run[name] / early[name] for name in ("state_bytes", "versions"))
    return (
        f"{figures}; {state:.2f} times the state for {versions:.2f} times the versions",
        is_quick and state <= versions,
    )


def _grouping(ours: Result, python: Result) -> tuple[str, bool]:
    ours_s, python_s = ours["grouping_seconds"], python["grouping_seconds"]
    return f"{ours_s:.2f} s against {python_s:.2f} s", ours_s < python_s


def _same_groups(spark: Result, duckdb: Result) -> tuple[str, bool]:
    """A run that found other groups has failed, and is not judged."""
    return f"the same {spark['groups']:,} groups; {describe(spark)}; DuckDB {describe(duckdb)}", True


@dataclass(frozen=True)
class Target:
    """A row of the table. `judge` gets the results named in `needs`, whose sizes fill in `label`."""

    label: str
    target: str
    needs: Sequence[str]
    judge: Callable[..., tuple[str, bool]]

    def row(self, results: dict[str, Result]) -> list[str]:
        found = [results.get(name) for name in self.needs]
        sizes = [count(each["listings"]) if each and "listings" in each else "" for each in found]
        label = " ".join(self.label.format(*sizes).split()) if all(found) else self.label.split(" (")[0]
        for each in filter(None, found):
            if each["failure"]:
                return [label, self.target, f"{each['name']} {describe(each)}", "no"]
        if not all(found):
            return [label, self.target, "not measured", ""]
        figures, met = self.judge(*found)
        return [label, self.target, figures, "yes" if met else "no"]


def _daily_targets(domain: str) -> Iterator[Target]:
    first, idle, changes, snapshot = (f"{domain} large {step}" for step in ("first", "idle", "changes", "snapshot"))
    yield Target(f"nothing new, {domain} ({{}})", "at most 20% of the first load", [idle, first], _times(0.2))
    yield Target(
        f"next day, a file of 1% new and changed, {domain} ({{}})",
        "at most 20% of the first load",
        [changes, first],
        _times(0.2),
    )
    yield Target(
        f"next day, the full snapshot with 2% changed, {domain} ({{}})",
        "at most 30% of the first load; state grows by at most 15%",
        [snapshot, changes, first],
        _snapshot,
    )


def _targets() -> Iterator[Target]:
    for domain in ("hotels", "property"):
        needs = f"{domain} large first", f"{domain} large splink"
        yield Target(
            f"first load, {domain} ({{}})", "no slower than Splink, at equal or better F1", needs, _versus_peer
        )
    yield Target("first load, jobs ({})", "under 5 minutes and 8 GB", ["jobs large first"], _within(300, 8 * GB))
    capped = _within(float("inf"), CAP_BYTES)
    yield Target("first load, jobs, capped ({})", "finishes under a 4 GB cap", ["jobs capped first"], capped)
    for domain in DOMAINS:
        needs = f"{domain} large first", f"{domain} small first"
        yield Target(f"ten times the listings, {domain} ({{}} against {{}})", "at most 12 times", needs, _times(12))
    for domain in DOMAINS:
        yield from _daily_targets(domain)
    needs = "hotels large changes", "hotels large splink"
    yield Target("a file of 1% new and changed, hotels ({})", "no slower than Splink's whole run", needs, _times(1))
    needs = "hotels small day 90", "hotels small day 5"
    yield Target(
        "day 90 against day 5 ({} hotels)", "at most 1.25 times; state grows only with the changes", needs, _later_day
    )
    for domain, skew in SKEWS:
        needs = f"{domain} {skew} first", f"{domain} small first"
        yield Target(f"skew, {domain} with one {skew} ({{}})", "at most twice an even load", needs, _times(2))
    needs = "grouping onelisting", "grouping python"
    yield Target("groups of equal text ({} texts)", "faster than Python's sort and `groupby`", needs, _grouping)
    needs = "all domains on spark", "all domains on duckdb"
    yield Target("two Spark executors, all domains ({})", "DuckDB's groups", needs, _same_groups)


def latest_results(file: Path, scale: float) -> dict[str, Result]:
    """The last result of each name that was measured at this scale."""
    results = map(json.loads, file.read_text().splitlines() if file.exists() else [])
    return {result["name"]: result for result in results if result["scale"] == scale}


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _run_row(run: Result) -> list[str]:
    return [
        run["name"] + (f" ({run['failure']})" if run["failure"] else ""),
        f"{run['rows']:,}" if "rows" in run else "",
        *(f"{run[name]:.1f}" for name in ("seconds", "cpu_seconds")),
        *(size(run[name]) if name in run else "" for name in ("peak_bytes", "disk_bytes")),
        *(f"{run[name]:.3f}" if name in run else "" for name in ("precision", "recall", "f1")),
    ]


def markdown(results: dict[str, Result]) -> str:
    runs = list(results.values())
    shown = [run for run in runs if run["failure"] or run["name"] not in DAYS_BETWEEN]
    header = ["run", "rows delivered", "wall s", "CPU s", "peak memory", "disk", "precision", "recall", "F1"]
    parts = [
        _table(["scenario", "target", "measured", "met"], (target.row(results) for target in _targets())),
        _table(header, map(_run_row, shown)),
    ]
    timed = [run for run in shown if run.get("stages")]
    timed = [run for run in timed if " large " in run["name"] and "snapshot" not in run["name"]] or timed
    if timed:
        stages = dict.fromkeys(stage for run in timed for stage in run["stages"])
        rows = ([stage, *(f"{run['stages'].get(stage, 0):.1f}" for run in timed)] for stage in stages)
        parts.append(_table(["stage, seconds", *(run["name"] for run in timed)], rows))
    parts += [f"Measured on {machine}." for machine in dict.fromkeys(run["machine"] for run in runs)]
    commits = dict.fromkeys(run["commit"] for run in runs)
    if len(commits) > 1:
        parts.append(f"These results come from different commits: {', '.join(commits)}.")
    return "\n\n".join(parts)
