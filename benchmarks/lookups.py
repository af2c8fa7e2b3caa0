"""`onelisting match` on some of the large workspace's own rows, as if another site had sent them."""

from typing import TYPE_CHECKING

import pyarrow.parquet

from benchmarks.datasets import ONELISTING
from benchmarks.report import LOOKUP_ROWS

if TYPE_CHECKING:
    from benchmarks.scenarios import Bench


def look_up(bench: "Bench") -> None:
    bench.daily("hotels")
    delivered = pyarrow.parquet.read_table(min(bench.data("hotels", "large").glob("inbox/*/*/*.parquet")))
    asked, answered = (bench.workspaces / f"{name}.parquet" for name in ("asked", "answered"))
    options = ["--domain", "hotels", "--home", str(bench.workspaces / "hotels-large"), "--out", str(answered)]
    for rows in LOOKUP_ROWS:
        pyarrow.parquet.write_table(delivered.slice(0, rows), asked)
        result = bench.run(f"hotels large lookup {rows}", [*ONELISTING, "match", asked, *options])
        if not result["failure"]:
            decisions = pyarrow.parquet.read_table(answered)["decision"].to_pylist()
            result |= {"rows": len(decisions), "matched": decisions.count("match")}
        bench.record(result | {"listings": bench.dataset("hotels", "large").listings})
