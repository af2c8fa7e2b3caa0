"""A workspace that runs on two executors, each a process of its own."""

from support import Home

from onelisting.pipeline.inputs import gather_inputs, landed_domains, run_settings
from onelisting.pipeline.steps import Landed
from onelisting.spark.target import SparkTarget

TARGET = SparkTarget(master="local-cluster[2,1,1024]")

# Beside what the product sets for a tiny load: no table outlives the tests, and no data leaves the machine.
_QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m"
SMALL_DATA = {
    "spark.default.parallelism": 1,
    "spark.broadcast.compress": "false",
    "spark.shuffle.compress": "false",
    "spark.sql.lightweightPlanChangeValidation": "false",
    "spark.driver.memory": "2g",
    "spark.driver.extraJavaOptions": f"{_QUICK_JVM} -Xms2g -Xmn768m -Dderby.system.durability=test",
}


class SparkHome(Home):
    def run(self, expect=0, **options):
        return super().run(expect, engine=TARGET, **options)

    def build(self, *models):
        """Build only these. Returns each one's status by name."""
        from onelisting.spark.launcher import invoke_on_spark

        with self.workspace.lock():
            landed = Landed(gather_inputs(self.workspace, run_settings(self.workspace), print), seconds=0)
            # As a whole run gives them, so that the project is not parsed again.
            variables = {"onelisting_landed_domains": sorted(landed_domains(landed.inputs))}
            outcome = invoke_on_spark(self.workspace, TARGET, landed, ["run", "--select", *models], variables, print)
        assert outcome.exception is None, outcome.exception
        return {result.node.name: str(result.status) for result in outcome.result.results}

    def rows(self, table):
        """As DuckDB gives them: times are naive UTC."""
        rows = self.spark.table(table).toArrow().to_pylist()
        return [{name: _naive(value) for name, value in row.items()} for row in rows]


def _naive(value):
    return value.replace(tzinfo=None) if getattr(value, "tzinfo", None) else value
