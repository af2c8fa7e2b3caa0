"""Brings an older landing as near as the inbox allows to the one that the warehouse was made from."""

import datetime as dt
from typing import Any

import pyarrow as pa

from onelisting.intake import land_inbox
from onelisting.intake.renaming import rename
from onelisting.intake.retraction import retract
from onelisting.intake.store import read_manifest
from onelisting.intake.store.manifest import Delivery
from onelisting.settings import load_settings
from onelisting.workspace import Workspace
from onelisting.workspace.terminal import Progress

Load = dict[str, Any]
# `step` is the last step of landing on the file that the warehouse shows; `first_run` is null if it has landed anew.
_KNOWN = pa.schema(dict.fromkeys(("arrival", "step", "first_run"), pa.int64()))


def _paired(loads: list[Load], deliveries: list[Delivery]) -> list[tuple[Load, Delivery | None]]:
    """The warehouse has no digests, so a file that has landed anew is taken for the latest of its name and length."""
    waiting = {(each.file, each.loaded_at): each for each in deliveries}
    exact = [waiting.pop((load["file"], load["loaded_at"]), None) for load in loads]
    anew = {(each.file, each.rows_read): each for each in reversed(waiting.values())}
    pairs = reversed(list(zip(loads, exact, strict=True)))
    return [(load, found or anew.pop((load["file"], load["rows_read"]), None)) for load, found in pairs][::-1]


def rename_again(workspace: Workspace, listing_redirects: dict[str, str], sources: set[str]) -> list[str]:
    """Rename each landed source whose listings the warehouse shows under another. Gives what to tell."""
    names = {former.partition(":")[0]: present.partition(":")[0] for former, present in listing_redirects.items()}
    gone = {each.source for each in read_manifest(workspace.state).deliveries} - sources
    for former in sorted(gone & names.keys()):
        rename(workspace, load_settings(workspace), former, names[former])
    return [
        f"Renamed {former} to {names[former]} again, as the warehouse shows it."
        for former in sorted(gone & names.keys())
    ]


def land_again(
    workspace: Workspace, loads: list[Load], published_at: dt.datetime, progress: Progress
) -> tuple[pa.Table, list[str]]:
    """Land the inbox, and retract as the warehouse shows. Gives the loads that have landed, and what to tell."""
    land_inbox(workspace, load_settings(workspace), progress)
    deliveries = read_manifest(workspace.state).deliveries
    known, notes = [], []
    for load, delivery in _paired(loads, deliveries):
        name, is_retracted = load["file"], load["status"] == "retracted"
        if not delivery:
            remedy = "It was retracted: do not deliver it again" if is_retracted else "Deliver it again"
            if (is_retracted or not load["is_superseded"]) and not (workspace.inbox / name).exists():
                notes.append(f"{name} ({load['rows_read']:,} rows) is neither in landing nor in the inbox. {remedy}.")
            continue
        # One that was made since the warehouse was is still to be applied.
        is_pending = any(each.at > published_at for each in delivery.retractions[-1:])
        if delivery.is_retracted != is_retracted and not is_pending:
            number = sum(each.file == name and each.arrival <= delivery.arrival for each in deliveries)
            [delivery] = retract(workspace, name, undo=not is_retracted, only=number)
            notes.append(f"{'Retracted' if is_retracted else 'Restored'} {name} again, as the warehouse shows it.")
        steps = [each.step for each in delivery.retractions if delivery.is_retracted == is_retracted]
        first_run = load["run_number"] if load["loaded_at"] == delivery.loaded_at else None
        known.append({"arrival": delivery.arrival, "step": max([delivery.arrival, *steps]), "first_run": first_run})
    return pa.Table.from_pylist(known, _KNOWN), notes
