"""Settings that suit a run's several hundred short queries. Each gives way to one in spark-defaults.conf.

Spark's own are made for long queries. Below some size, compiling and replanning a query costs more than it saves.

A `MODEST` run goes without whole-stage code generation, Java's optimising compiler and, on one machine, adaptive
execution. A `TINY` one goes without any code generation or adaptive execution, and shuffles into one partition.
"""

import os
import re
from pathlib import Path

# In landed versions of listings.
TINY, MODEST = 5_000, 150_000

_ALWAYS = {
    # With a class loader for each session, an executor asks the driver for each class that generated code names.
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.sql.codegen.cache.maxEntries": "2000",
    # Without Hadoop's native library, each file that is written starts a `chmod` process.
    "spark.hadoop.mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
    # It would write over the run's own progress.
    "spark.ui.showConsoleProgress": "false",
}
# On one machine nobody watches the web UI, for which each plan is put into words, or reads the executors' logs.
_UNWATCHED = {
    "spark.executor.syncLogLevel.enabled": "true",
    "spark.ui.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.maxPlanStringLength": "1000",
}
_MODEST = {
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.locality.wait": "0",
}
_TINY = {
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.leafNodeDefaultParallelism": "1",
}
# Java's optimising compiler would take half of all the time, on code that has finished when it is ready.
_QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"


def site_folder() -> Path | None:
    """Where Spark looks for its settings."""
    if folder := os.environ.get("SPARK_CONF_DIR"):
        return Path(folder)
    return Path(home, "conf") if (home := os.environ.get("SPARK_HOME")) else None


def _given_names() -> set[str]:
    """Some settings are needed before Java starts, when Spark cannot yet be asked for them."""
    folder = site_folder()
    if not folder or not (file := folder / "spark-defaults.conf").is_file():
        return set()
    return set(re.findall(r"^\s*(spark\.[^\s=:]+)", file.read_text(encoding="utf-8", errors="replace"), re.MULTILINE))


def defaults(versions: int | None, is_local: bool) -> dict[str, str]:
    """For a session that builds on this many versions; None is for an analyst's query, whose size is unknown."""
    given = _given_names()
    settings = _ALWAYS | (_UNWATCHED if is_local and "spark.ui.enabled" not in given else {})
    if versions is not None and versions <= MODEST:
        settings |= _MODEST | (_TINY if versions <= TINY else {})
        # On a cluster it is what keeps a query from running as 200 tasks, whatever the number of cores.
        if is_local or versions <= TINY:
            settings["spark.sql.adaptive.enabled"] = "false"
        for role in ("driver", "executor"):
            # Java refuses to start with two collectors, so ours are not mixed with the user's options.
            if f"spark.{role}.defaultJavaOptions" not in given:
                settings[f"spark.{role}.extraJavaOptions"] = _QUICK_JAVA
    return {name: value for name, value in settings.items() if name not in given}
