"""Runs: starting one, following it, and what earlier ones loaded."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from werkzeug.wrappers import Response

from onelisting.review import context
from onelisting.review.pages.pairs import open_questions
from onelisting.review.snapshot import Row, Snapshot, remembered

pages = Blueprint("runs", __name__)


@remembered
def recent_runs(snapshot: Snapshot) -> list[Row]:
    return snapshot.rows("select * from runs order by started_at desc limit 30")


@remembered
def _recent_files(snapshot: Snapshot) -> list[Row]:
    return snapshot.rows("select * from loads where status != 'refused' order by loaded_at desc, file limit 50")


@remembered
def _refused_files(snapshot: Snapshot) -> list[Row]:
    return snapshot.rows("select file, reason from loads where status = 'refused' order by loaded_at desc, file")


@remembered
def _rejections(snapshot: Snapshot) -> list[Row]:
    return snapshot.rows(
        "select file, reason, count(*) as row_count, min(row_number) as first_row from rejected_rows "
        "group by file, reason order by row_count desc, file, reason limit 20"
    )


def current_status() -> dict[str, Any]:
    snapshot = context.newest()
    return {
        "version": snapshot.version if snapshot else "",
        "pending": len(context.book().pending_actions),
        "queue": open_questions(snapshot, "") if snapshot else 0,
        "refused": len(_refused_files(snapshot)) if snapshot else 0,
        "run": context.services().launcher.progress(),
    }


@pages.get("/status")
def status() -> dict[str, Any]:
    return current_status()


@pages.get("/runs")
def show() -> str:
    launcher, snapshot = context.services().launcher, context.newest()
    progress = launcher.progress()
    return render_template(
        "runs.html",
        progress=progress,
        # The page reloads when the state differs from this one, and the run may end before the bar is drawn.
        shown_state=progress["state"],
        last=launcher.last_run(),
        runs=recent_runs(snapshot) if snapshot else [],
        refused=_refused_files(snapshot) if snapshot else [],
        files=_recent_files(snapshot) if snapshot else [],
        rejections=_rejections(snapshot) if snapshot else [],
    )


@pages.post("/runs")
def start() -> Response:
    if not context.services().launcher.start():
        context.tell("A run is already going. Decisions made since it began wait for the next one.")
    return redirect(url_for("runs.show"), 303)
