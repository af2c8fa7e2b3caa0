"""Everything the models read from a workspace, as tables that any engine can expose as dbt sources."""

import csv
import datetime as dt
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import pyarrow as pa

from onelisting.enrich import enriched_tables
from onelisting.intake import land_inbox, landed_tables
from onelisting.intake.labels import label_tables
from onelisting.intake.mapping import HIRING
from onelisting.intake.store.tables import ParquetFiles
from onelisting.intake.unread import unread_columns
from onelisting.pipeline.feeds import overlays
from onelisting.pipeline.other_columns import check_other_columns
from onelisting.pipeline.stamps import project_stamp, stamp_of
from onelisting.settings import Settings, load_settings
from onelisting.settings.columns import CONTENT_COLUMNS, FLAG, LIST, NUMBER, PROJECT_VARIABLES, TEXT, TIME
from onelisting.workspace import Workspace
from onelisting.workspace.decisions import read_decisions
from onelisting.workspace.errors import UserError
from onelisting.workspace.terminal import Progress
from python_udfs.text.columns import OTHER_COLUMN

Inputs = dict[str, pa.Table | ParquetFiles]


def _table(rows: Iterable[dict[str, Any]], **columns: pa.DataType) -> pa.Table:
    return pa.Table.from_pylist(list(rows), pa.schema(columns))


def _source_settings(workspace: Workspace, settings: Settings) -> pa.Table:
    with_counts = {folder.name for folder in (workspace.inbox / "hiring_daily").glob("*") if folder.is_dir()}
    rows = (
        {
            "source": name,
            "delivers": source.stated_delivery,
            "is_complete": source.complete,
            "is_first_party": source.first_party,
            "is_strict": source.strict,
            "trusted_for": source.trusted_for,
            "accept_before": source.accept_before,
            "has_counts_folder": name in with_counts,
        }
        for name in sorted(with_counts | settings.sources.keys())
        for source in [settings.source(name)]
    )
    flags = dict.fromkeys(("is_complete", "is_first_party", "is_strict", "has_counts_folder"), FLAG)
    return _table(rows, source=TEXT, delivers=TEXT, **flags, trusted_for=LIST, accept_before=pa.date32())


def _given_parameters(settings: Settings) -> pa.Table:
    guards = settings.guards.model_dump(exclude={"accept_run"})
    given: dict[str, dict[str, Any]] = {"all": {"stale_days": settings.stale_days, **guards}}
    for domain, matching in settings.matching.items():
        given[domain] = {"is_weighted": float(matching.profile == "weighted"), **(matching.model_extra or {})}
    rows = (
        {"domain": domain, "name": name, "value": value}
        for domain, values in given.items()
        for name, value in values.items()
        if value is not None
    )
    return _table(rows, domain=TEXT, name=TEXT, value=NUMBER)


def _tuned(path: Path, **columns: pa.DataType) -> pa.Table:
    if not path.exists():
        return _table([], **columns)
    try:
        with path.open(encoding="utf-8-sig", newline="") as stream:
            rows = [
                {name: float(row[name]) if kind == NUMBER else row[name] for name, kind in columns.items()}
                for row in csv.DictReader(stream)
            ]
    except (KeyError, TypeError, ValueError):
        raise UserError(f"{path} must have the columns {','.join(columns)}. Delete it, or tune again.") from None
    return _table(rows, **columns)


def _decision_lines(workspace: Workspace) -> pa.Table:
    # A line with no time counts as made when the latest one above it was.
    rows, latest = [], dt.datetime(1970, 1, 1)
    for decision in read_decisions(workspace):
        latest = max(latest, decision.decided_at or latest)
        rows.append(vars(decision) | {"ordered_at": decision.decided_at or latest})
    texts = dict.fromkeys(("decided_by", "listing_a", "listing_b", "verdict", "problem"), TEXT)
    times = dict.fromkeys(("decided_at", "ordered_at", "seen_a", "seen_b"), TIME)
    return _table(rows, line=pa.int64(), **times, **texts)


def _given_hard_rules(settings: Settings) -> pa.Table:
    rows = (
        {"domain": domain, "rule": name, "column_name": name if name in CONTENT_COLUMNS else OTHER_COLUMN + name}
        for domain, matching in settings.matching.items()
        for name in dict.fromkeys(matching.must_agree)
    )
    return _table(rows, domain=TEXT, rule=TEXT, column_name=TEXT)


def workspace_inputs(workspace: Workspace, settings: Settings) -> Inputs:
    """The settings, decisions and labels."""
    labelled_pairs, labelled_clusters = label_tables(workspace)
    golden_rules = ({"field": field, "rule": rule} for field, rule in sorted(settings.golden.items()))
    accepted = [{"run_number": settings.guards.accept_run}] if settings.guards.accept_run else []
    return {
        "labelled_pairs": labelled_pairs,
        "labelled_clusters": labelled_clusters,
        "source_settings": _source_settings(workspace, settings),
        "given_parameters": _given_parameters(settings),
        "given_rules": _table(golden_rules, field=TEXT, rule=TEXT),
        "given_hard_rules": _given_hard_rules(settings),
        "accepted_runs": _table(accepted, run_number=pa.int64()),
        "tuned_parameters": _tuned(workspace.tuned / "parameters.csv", domain=TEXT, name=TEXT, value=NUMBER),
        "tuned_weights": _tuned(workspace.tuned / "weights.csv", domain=TEXT, signal=TEXT, value=NUMBER, weight=NUMBER),
        "decision_lines": _decision_lines(workspace),
    }


def landed_inputs(workspace: Workspace, settings: Settings, progress: Progress, enrich: bool) -> Inputs:
    """What has landed, with its extras, of which the new ones are computed if `enrich`. The caller holds the lock."""
    unread = {"unread_columns": unread_columns(workspace, settings)}
    return {**landed_tables(workspace), **unread, **enriched_tables(workspace, settings, progress, compute=enrich)}


def run_settings(workspace: Workspace) -> Settings:
    return load_settings(workspace, overlays(PROJECT_VARIABLES.get("onelisting"), []))


def gather_inputs(workspace: Workspace, settings: Settings, progress: Progress) -> Inputs:
    """Land the inbox, and give every source table by name. The caller holds the workspace's lock."""
    land_inbox(workspace, settings, progress)
    check_other_columns(workspace, settings)
    return landed_inputs(workspace, settings, progress, enrich=True) | workspace_inputs(workspace, settings)


def of_files(inputs: Inputs, column: str) -> list[Any]:
    return cast(pa.Table, inputs["files"])[column].to_pylist()


def last_rereading(inputs: Inputs) -> int:
    """The step of landing at which a file was last retracted, restored or read anew."""
    return max(of_files(inputs, "reread_at_step") + of_files(inputs, "retracted_at_step"), default=0)


def _domain_of(folder: str) -> str:
    """Delivered daily counts go with jobs."""
    return "jobs" if folder == HIRING else folder


def landed_domains(inputs: Inputs) -> set[str]:
    """The domains of which a file has landed or been refused."""
    return {_domain_of(folder) for folder in of_files(inputs, "domain") if folder}


def latest_exports(inputs: Inputs, settings: Settings, domains: list[str]) -> pa.Table:
    """Each source's latest export, the oldest first. One that ended before its `accept_before` is left out."""
    latest: dict[str, dt.datetime] = {}
    for file in cast(pa.Table, inputs["files"]).to_pylist():
        if file["status"] == "landed" and _domain_of(file["domain"]) in domains:
            folder, accepted = f"{file['domain']}/{file['source']}", settings.source(file["source"]).accept_before
            if not accepted or file["exported_at"].date() >= accepted:
                latest[folder] = max(file["exported_at"], latest.get(folder, dt.datetime.min))
    rows = ({"folder": folder, "exported_at": time} for folder, time in latest.items())
    return _table(rows, folder=TEXT, exported_at=TIME).sort_by("exported_at")


def contents_stamp(inputs: Inputs) -> str:
    parts: list[object] = []
    for name, table in sorted(inputs.items()):
        if isinstance(table, ParquetFiles):
            parts.append([(path.name, path.stat().st_size) for path in table.paths])
        else:
            parts += [name, *(batch.serialize().to_pybytes() for batch in table.combine_chunks().to_batches())]
    return stamp_of(*parts)


def parts_stamp(inputs: Inputs) -> str:
    """Changes when rows land or are read anew."""
    return contents_stamp({name: table for name, table in inputs.items() if isinstance(table, ParquetFiles)})


def fingerprint(inputs: Inputs, salt: str) -> str:
    """Equal for two runs that would publish the same tables."""
    return stamp_of(project_stamp(), contents_stamp(inputs), salt)
