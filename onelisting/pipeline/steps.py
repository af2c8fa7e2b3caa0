"""The steps that the project's hooks take outside SQL, during one dbt command. See macros/hooks/."""

import datetime as dt
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import yaml

from onelisting.intake import drop_old_readings, land_inbox
from onelisting.pipeline import inputs
from onelisting.pipeline.baseline import Baseline
from onelisting.pipeline.builds import Builds, Node
from onelisting.pipeline.database import Database, own_schema
from onelisting.pipeline.feeds import Feed, check_variable_names, overlays
from onelisting.pipeline.inputs import Inputs
from onelisting.pipeline.ledger import PERMANENT_MODELS, Ledger
from onelisting.pipeline.other_columns import check_other_columns
from onelisting.pipeline.report import EXAMPLES_SHOWN, RunReport, explained, findings
from onelisting.pipeline.stamps import stamp_of
from onelisting.settings import Settings, load_settings
from onelisting.warehouse.editions import Edition
from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.escaping import printable
from onelisting.workspace.terminal import Progress

_GATE, _THIS_RUN = "model.onelisting.audited_run", "model.onelisting.this_run"
_GOLDEN_RULES = "source.onelisting.workspace.given_rules"
_GREEN = ("success", "pass", "warn")


@dataclass(frozen=True)
class Invocation:
    """What the start hook tells of the dbt command."""

    run_id: str
    started_at: str
    command: str
    is_empty: bool
    is_full_refresh: bool
    target: str
    schema: str
    nodes: list[dict[str, Any]]
    domains: list[str]
    chose_domains: bool
    has_verdicts: bool
    project_dir: str
    given_variables: list[str]
    settings: str
    is_package: bool
    lands_inbox: bool
    publishes: bool
    adopts_workspace: bool


@dataclass(frozen=True)
class Landed:
    """What `onelisting run` has gathered before it starts dbt."""

    inputs: Inputs
    seconds: float


class Steps:
    def __init__(
        self,
        invocation: Invocation,
        database: Database,
        workspace: Workspace,
        tell: Progress,
        landed: Landed | None = None,
        land_feed: Callable[[Settings, Feed, str], None] | None = None,
    ) -> None:
        self._run, self._database, self._workspace, self._tell = invocation, database, workspace, tell
        self._landed, self._land_feed = landed, land_feed
        self._inputs_schema, ledger_schema = (
            database.quoted(own_schema(invocation.schema, name)) for name in ("inputs", "ledger")
        )
        nodes = [Node(**node) for node in invocation.nodes]
        self._relations = {node.name: node.relation for node in nodes if node.kind == "model" and node.relation}
        self._ledger = Ledger(database, ledger_schema, invocation.run_id, self._relations)
        self._ledger.create()
        self.builds = Builds(database, ledger_schema, nodes)
        self._before_gate, self._after_gate = self.builds.ancestors(_GATE), self.builds.descendants(_GATE)
        entries = [f"model.onelisting.{model}" for model in PERMANENT_MODELS]
        self._permanent = {*entries}.union(*map(self.builds.ancestors, entries))
        self._entered: set[str] = set()
        self._has_committed = self._is_partial = False
        self._landing_seconds = 0.0
        # dbt builds several nodes at once.
        self._turn = threading.RLock()

    def belong_to(self, workspace_id: str) -> None:
        """Nothing that was built from another workspace stands."""
        if self.builds["workspace"].stamp != workspace_id:
            self.builds["workspace"].stamp, self.builds["landing"].stamp = workspace_id, ""
            self.builds.outdate("model.onelisting.deliveries")
            self.builds.save()

    def take(self, step: str, argument: Any) -> Any:
        if step == "start":
            return self.start()
        steps = (self.is_outdated, self.has_baseline, self.enter, self.land, self.commit, self.finish)
        return {take.__name__: take for take in steps}[step](argument)

    def start(self) -> None:
        check_variable_names(Path(self._run.project_dir), self._run.given_variables)
        variables = yaml.safe_load(self._run.settings)
        self._feeds = variables["onelisting_feeds"]
        self._settings = load_settings(self._workspace, overlays(variables["onelisting"], self._feeds))
        self._require_what_comes_before()
        with self._workspace.lock():
            if self._run.command == "freshness" and self._run.lands_inbox:
                land_inbox(self._workspace, self._settings, self._tell)
            given = self._landed.inputs if self._landed else self._read_inputs()
        self._database.expose(self._inputs_schema, given | {"invocation": pa.table({"run_id": [self._run.run_id]})})
        self._given = given
        self.builds[_GOLDEN_RULES].stamp = inputs.contents_stamp({"rules": given["given_rules"]})
        self._is_spent = self.builds[_THIS_RUN].is_up_to_date and self._ledger.holds_this_run()
        self._baseline = Baseline(self.builds, self._is_spent and not (self._run.is_empty or self._run.is_full_refresh))
        if self._run.command == "freshness":
            self._tell_freshness()

    def _read_inputs(self) -> Inputs:
        """A load under way keeps the landed rows that it began with. Only `deliveries` takes in others."""
        landed = inputs.landed_inputs(self._workspace, self._settings, self._tell, enrich=False)
        if self.builds["landing"].stamp not in ("", inputs.parts_stamp(landed)):
            landed = {"files": landed["files"]}
        return landed | inputs.workspace_inputs(self._workspace, self._settings)

    def _require_what_comes_before(self) -> None:
        nodes = self.builds.nodes.values()
        if self._run.command == "run" and any(n.kind == "seed" and not self._is_loaded(n) for n in nodes):
            raise UserError("onelisting's seeds are missing or have changed. Run `dbt seed` first, or use `dbt build`.")
        if self._run.command == "test" and not any(n.kind == "model" and self.builds[n.id].stamp for n in nodes):
            raise UserError("onelisting has built nothing to test yet. Run `dbt build`, or `dbt seed` and `dbt run`.")

    def _is_loaded(self, seed: Node) -> bool:
        return self.builds[seed.id].is_up_to_date and self.builds[seed.id].stamp == self.builds.stamp_now(seed)

    def _tell_freshness(self) -> None:
        latest = inputs.latest_exports(self._given, self._settings, self._run.domains)
        self._database.expose(self._inputs_schema, {"latest_exports": latest})
        if not latest:
            self._tell("No file or feed has landed yet, so nothing is fresh. Run `dbt build` first.")
        for row in latest.to_pylist():
            self._tell(f"The latest export of {row['folder']} is of {row['exported_at']:%Y-%m-%d %H:%M} UTC.")

    def land(self, relations: list[str]) -> None:
        started = time.monotonic()
        landed = self._landed.inputs if self._landed and not relations else self._land(relations)
        with self._workspace.lock():
            drop_old_readings(self._workspace.state)
        left_out = sorted(inputs.landed_domains(landed) - {*self._run.domains})
        if left_out and not self._run.chose_domains:
            raise UserError(
                f"The workspace holds {' and '.join(left_out)}, which no feed brings. Say which domains to build, "
                f"as in  onelisting_domains: [{', '.join([*self._run.domains, *left_out])}]"
            )
        with self._turn:
            self.builds["landing"].stamp = inputs.parts_stamp(landed)
            # A watermark holds only while every file below it stands as it was read.
            self.builds["readings"].stamp = stamp_of(
                self.builds["workspace"].stamp, inputs.last_rereading(landed), left_out
            )
            self._landing_seconds = time.monotonic() - started
            self.builds["intake"].seconds = self._landing_seconds + (self._landed.seconds if self._landed else 0)
            self._given, self._is_partial = self._given | landed, bool(left_out)
            self.builds.save(is_under_way=True)

    def _land(self, relations: list[str]) -> Inputs:
        is_loading = not self._run.is_empty
        with self._workspace.lock():
            if is_loading and self._run.lands_inbox:
                land_inbox(self._workspace, self._settings, self._tell)
            for feed, relation in zip(self._feeds, relations, strict=True):
                if is_loading and self._land_feed:
                    self._land_feed(self._settings, feed, relation)
            check_other_columns(self._workspace, self._settings)
            landed = inputs.landed_inputs(self._workspace, self._settings, self._tell, enrich=is_loading)
        self._database.expose(self._inputs_schema, landed)
        return landed

    def is_outdated(self, name: str) -> bool:
        with self._turn:
            return self.builds[name].basis != self._basis(self.builds.nodes[name])

    def has_baseline(self, _: None) -> bool:
        with self._turn:
            return self._baseline.stands(self._given)

    def _basis(self, node: Node) -> str:
        return stamp_of(self.builds.stamp_now(node), "watermarked" in node.tags and self.builds["readings"].stamp)

    def enter(self, name: str) -> None:
        """A model or seed is about to be built. It counts as built until `finish` says otherwise."""
        with self._turn:
            node, built = self.builds.nodes[name], self.builds[name]
            if node.kind == "seed" and self._is_loaded(node):
                return
            self._require_committed_ids(node)
            if self._is_spent and name in self._permanent:
                # What the last commit holds is being changed, which takes a run of its own.
                self.builds.outdate(_THIS_RUN)
                self._is_spent = False
            self.builds.outdate(name)
            self.builds["published"].is_up_to_date = False
            is_sound, basis = not self.builds.behind(node.parents), built.basis
            built.stamp = self.builds.stamp_now(node)
            built.is_up_to_date = node.kind == "seed" or (is_sound and not self._run.is_empty)
            if node.is_incremental:
                built.basis = self._basis(node) if is_sound or self._run.is_empty else ""
            if not self._entered or built.basis != basis:
                self.builds.save(is_under_way=True)
            self._entered.add(name)

    def _require_committed_ids(self, node: Node) -> None:
        is_gated = self._run.is_package and not self._run.is_empty and (node.id == _GATE or node.id in self._after_gate)
        if is_gated and (behind := self.builds.behind(self._before_gate | {_GATE} - {node.id})):
            raise UserError(
                f"The marts would show entity IDs that are not permanent, since {behind[0].name} is not up to date. "
                "Run a whole `dbt build`, or select your mart with all that it reads, as in  --select +my_mart"
            )

    def commit(self, objections: str) -> None:
        """In a package, before any mart is built."""
        if self._run.is_empty or self._ledger.holds_this_run():
            return
        if found := self._database.query(f"select * from ({objections}) as found order by 1 limit {EXAMPLES_SHOWN}"):
            raise UserError("\n".join(printable(row["problem"]) for row in found))
        self._ledger.append_entries()
        self._ledger.commit()
        self._has_committed = True

    def finish(self, outcomes: list[dict[str, Any]]) -> None:
        if self._run.command == "freshness":
            return
        self._note(outcomes)
        report = RunReport(
            status="published",
            run_id=self._run.run_id,
            started_at=f"{self._started_at:%Y-%m-%d %H:%M:%S}",
            failures=[explained(o, self._database.query) for o in outcomes if o["status"] in ("error", "fail")],
            warnings=[explained(o, self._database.query) for o in outcomes if o["status"] == "warn"],
            destination=self._database.destination,
        )
        # dbt itself shows only how many rows a test found.
        for line in findings(report, {outcome["name"] for outcome in outcomes if outcome["query"]}):
            self._tell(line)
        behind = self.builds.behind(self.builds.nodes)
        if self._run.is_empty or self._run.command == "seed":
            return
        if self._has_committed:
            self._record("published", report)
        if report.failures:
            if not self._has_committed:
                self._record("failed", report)
            replace(report, status="failed").save(self._workspace)
        elif not self.builds["published"].is_up_to_date:
            if not behind:
                self._publish(report)
            elif self._run.publishes:
                self._tell(_waiting_for(behind))

    def _note(self, outcomes: list[dict[str, Any]]) -> None:
        for outcome in outcomes:
            if (node := self.builds.nodes.get(outcome["id"])) and outcome["status"] != "skipped":
                built = self.builds[node.id]
                built.seconds = outcome["seconds"] - self._landing_seconds * (node.name == "deliveries")
                if outcome["status"] not in _GREEN:
                    self.builds.outdate(node.id)
                    built.stamp = built.stamp if node.is_incremental else ""
                elif node.kind == "test":
                    built.stamp = outcome["status"]
                    built.is_up_to_date = not self._run.is_empty and not self.builds.behind(node.parents)
        self._baseline.note(self._given, self._entered)
        self.builds.save()

    def _publish(self, report: RunReport) -> None:
        """The new warehouse is written in full before the commit, and moved into place after it.

        So a failure on the way leaves no mark, and no ID reaches an analyst before it is permanent.
        """
        is_due = not self._ledger.holds_this_run()
        if is_due:
            self._ledger.append_entries()
            self._record("published", report)
        if self._run.publishes:
            tables = [
                asdict(node) | {"patch": self._patch_of(node)} for node in self.builds.nodes.values() if node.columns
            ]
            edition = Edition(self._ledger.this_run_number(), self.builds["baseline"].stamp)
            self._database.stage(tables, edition)
        if is_due:
            self._ledger.commit()
        if self._run.publishes:
            self._database.release(edition)
            totals = self._database.query(f"select * from {self._relations['run_totals']} order by domain")
            replace(report, totals=totals, inputs_fingerprint=self._fingerprint()).save(self._workspace)
            self.builds["published"].is_up_to_date = True
            self.builds.save()
            self._tell(f"Published {report.destination or self._workspace.warehouse}")

    def _patch_of(self, node: Node) -> dict[str, Any] | None:
        dirty_set = self._relations.get(node.patch["dirty_set"]) if node.patch else None
        return node.patch | {"dirty_set": dirty_set} if node.patch and dirty_set else None

    def _fingerprint(self) -> str | None:
        """Only a load that this command made from the workspace alone can spare `onelisting run` its build."""
        is_whole = all(node.id in self._entered for node in self.builds.nodes.values() if node.kind == "model")
        is_plain = not (self._is_partial or self._feeds or self._run.has_verdicts)
        return inputs.fingerprint(self._given, self._database.salt) if is_whole and is_plain else None

    @property
    def _started_at(self) -> dt.datetime:
        return dt.datetime.fromisoformat(self._run.started_at)

    def _record(self, status: str, report: RunReport) -> None:
        nodes = self.builds.nodes.values()
        if status == "published":
            seconds = defaultdict(float, intake=self.builds["intake"].seconds)
            for node in nodes:
                seconds[node.stage] += self.builds[node.id].seconds
            self._ledger.record_timings(seconds)
        warned = (n.name for n in nodes if self.builds[n.id].stamp == "warn" and self.builds[n.id].is_up_to_date)
        self._ledger.record_run(
            started_at=self._started_at.replace(microsecond=0, tzinfo=None),
            status=status,
            seconds=(dt.datetime.now(dt.UTC) - self._started_at).total_seconds(),
            failed_tests=" ".join(failure["name"] for failure in report.failures),
            warned_tests=" ".join(sorted(warned)),
        )


def _waiting_for(behind: list[Node]) -> str:
    if unbuilt := [node for node in behind if node.kind != "test"]:
        return f"Nothing was published, since {unbuilt[0].name} is not up to date. Run `dbt build`."
    return f"Publishing waits for the tests: {len(behind)} still to pass on this build. Run `dbt test`."
