"""One first load of all three domains on DuckDB and on two Spark executors, which must find the same groups."""

import shutil
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow.parquet

from benchmarks.datasets import ONELISTING, Dataset, deliver
from benchmarks.process import disk_bytes
from benchmarks.report import Result
from onelisting.settings.columns import DOMAINS
from onelisting.workspace import Workspace
from onelisting.workspace.extras import missing_modules

if TYPE_CHECKING:
    from benchmarks.scenarios import Bench

LISTINGS = 100_000
# Each executor is a process of its own, with one core and 2 GB.
OPTIONS = {"duckdb": [], "spark": ["--engine", "spark", "--master", "local-cluster[2,1,2048]"]}

Groups = set[frozenset[str]]


def _datasets(scale: float) -> list[Dataset]:
    share, rest = divmod(max(300, round(LISTINGS * scale)), len(DOMAINS))
    return [Dataset(domain, share + (number < rest)) for number, domain in enumerate(DOMAINS)]


def read_groups(file: Path) -> Groups:
    members = defaultdict(set)
    for row in pyarrow.parquet.read_table(file, columns=["entity_id", "listing_id"]).to_pylist():
        members[row["entity_id"]].add(row["listing_id"])
    return {frozenset(group) for group in members.values()}


def difference(expected: Groups, found: Groups, listings: int) -> str | None:
    """Why Spark's groups will not do, if they will not."""
    if unshared := expected ^ found:
        example = ", ".join(min(sorted(group) for group in unshared))
        return f"{len(unshared):,} groups are on one engine only, such as {example}"
    if (grouped := sum(map(len, found))) != listings:
        return f"the groups hold {grouped:,} listings of {listings:,}"
    return None


def _load(bench: "Bench", engine: str) -> tuple[Result, Groups]:
    name, datasets = f"all domains on {engine}", _datasets(bench.scale)
    workspace = Workspace(bench.workspaces / f"all-{engine}")
    rows = sum(deliver(dataset.prepare(bench.folder / "data"), workspace.home, 1, 1) for dataset in datasets)
    options = ["--home", str(workspace.home), *OPTIONS[engine]]
    result = bench.run(name, [*ONELISTING, "run", *options])
    result |= {"listings": sum(dataset.listings for dataset in datasets), "rows": rows}
    result["disk_bytes"] = disk_bytes(workspace.state, workspace.warehouse)
    file = workspace.home / "members.parquet"
    if not result["failure"]:
        exported = bench.run(f"{name} export", [*ONELISTING, "export", "entity_members", file, *options])
        result["failure"] = exported["failure"] and f"export: {exported['failure']}"
    return result, set() if result["failure"] else read_groups(file)


def compare_engines(bench: "Bench") -> None:
    if missing_modules("spark") or not shutil.which("java"):
        raise SystemExit("The spark scenario needs Java and the spark extra, which `make setup-all` installs.")
    duckdb, expected = _load(bench, "duckdb")
    bench.record(duckdb)
    if not duckdb["failure"]:
        spark, found = _load(bench, "spark")
        spark["failure"] = spark["failure"] or difference(expected, found, spark["listings"])
        bench.record(spark | {"groups": len(found)})
