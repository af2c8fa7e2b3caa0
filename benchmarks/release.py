"""A first load by the last release, from this clone's history and in today's environment."""

import io
import subprocess
import tarfile
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.datasets import ONELISTING, deliver

if TYPE_CHECKING:
    from benchmarks.scenarios import Bench

RELEASE = "c25a50f"


def first_load(bench: "Bench", domain: str) -> None:
    code, home = bench.workspaces / "release", bench.workspaces / f"{domain}-release"
    archive = subprocess.run(["git", "archive", RELEASE], cwd=Path(__file__).parents[1], capture_output=True)
    if archive.returncode:
        raise SystemExit(f"The release scenarios need a clone whose history holds {RELEASE}.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(code)
    rows = deliver(bench.data(domain, "large"), home, 1, 1)
    # Else Python would take today's package from the current folder.
    only_the_release = {"PYTHONPATH": str(code), "PYTHONSAFEPATH": "1"}
    result = bench.run(f"{domain} large release", [*ONELISTING, "run", "--home", home], env=only_the_release)
    bench.record(result | {"listings": bench.dataset(domain, "large").listings, "rows": rows})
