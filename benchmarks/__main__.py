"""The command line of the benchmark."""

import contextlib
import importlib.metadata
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import click
import psutil

from benchmarks import report
from benchmarks.scenarios import SCENARIOS, Bench

ROOT = Path(__file__).parents[1]


def _machine(cores: int) -> str:
    """Keep this process and its children to `cores` cores where the system allows it, and describe what they have."""
    processor = platform.machine()
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
        cores = len(os.sched_getaffinity(0))
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        processor = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), processor)
    else:
        cores = os.cpu_count() or 1
    versions = [f"Python {platform.python_version()}"]
    for package in ("duckdb", "dbt-core", "splink"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            versions.append(f"{package} {importlib.metadata.version(package)}")
    memory = report.size(psutil.virtual_memory().total)
    return f"{cores} cores of {processor} with {memory}, {platform.system()}, {', '.join(versions)}"


def _commit() -> str:
    if not shutil.which("git"):
        return "unknown"
    described = subprocess.run(["git", "describe", "--always", "--dirty"], cwd=ROOT, capture_output=True, text=True)
    return described.stdout.strip() or "unknown"


@click.command(context_settings={"show_default": True})
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option("--scale", type=click.FloatRange(0, 20, min_open=True), default=1.0, help="Multiplies every size.")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=ROOT / ".bench",
    help="For generated data, workspaces, logs and results.jsonl.",
)
@click.option("--cores", type=click.IntRange(1), default=2, help="How many cores the contestants get (Linux only).")
@click.option("--memory-limit", default="2GB", help="ONELISTING_MEMORY_LIMIT in the run that is capped at 4 GB.")
@click.option("--timeout", type=click.FloatRange(1), default=1800.0, help="Seconds after which a process is stopped.")
@click.option("--keep", is_flag=True, help="Keep the workspaces, to look into them.")
@click.option("--prepare", is_flag=True, help="Only generate the data.")
@click.option("--report", "only_report", is_flag=True, help="Only print the tables, from earlier results.")
def main(
    scenarios: tuple[str, ...],
    scale: float,
    folder: Path,
    cores: int,
    memory_limit: str,
    timeout: float,
    keep: bool,
    prepare: bool,
    only_report: bool,
) -> None:
    """Run the named scenarios, or all of them, and print the latest results as Markdown.

    Scenarios that are named together share their loads. Use a machine that is doing nothing else.
    """
    chosen = [] if only_report else list(dict.fromkeys(scenarios or SCENARIOS))
    if not prepare and any(name.startswith("splink") for name in chosen) and not importlib.util.find_spec("splink"):
        raise click.ClickException("Splink is not installed. Use `make bench`, which installs the bench group.")
    workspaces = folder / f"workspaces-{os.getpid()}"
    bench = Bench(folder, workspaces, scale, memory_limit, timeout, {"machine": _machine(cores), "commit": _commit()})
    for name in chosen:
        for domain, size in SCENARIOS[name].datasets:
            bench.data(domain, size)
    if prepare:
        return
    try:
        for name in chosen:
            SCENARIOS[name].run(bench)
    finally:
        if not keep:
            shutil.rmtree(workspaces, ignore_errors=True)
    click.echo(report.markdown(report.latest_results(folder / "results.jsonl", scale)))
    if any(result["failure"] for result in bench.done.values()):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
