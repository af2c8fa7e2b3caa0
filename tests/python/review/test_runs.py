"""Runs, wherever they were started, and the page before the first."""

import shlex
import sys
import time

import duckdb
import pytest
from click.testing import CliRunner
from review.pages import press, texts, visit
from review.world import HOSTILE
from support import Home

from onelisting.cli import main
from onelisting.commands import demo
from onelisting.pipeline.report import RunReport
from onelisting.review.launcher import Launcher
from onelisting.workspace import Workspace


def state(client):
    return client.get("/status").json["run"]["state"]


def test_a_run_from_elsewhere_shows_and_pressing_run_meanwhile_starts_nothing(client, loaded):
    before = visit(client, "/runs")
    with loaded.workspace.lock():
        page = press(client, before, "Run")
        assert texts(page, "#latest-run h2") == ["Running"]
        assert "Started elsewhere" in page.css_first("#latest-run").text()
        assert "already going" in page.css_first(".notice").text()
        assert visit(client, "/queue").body.attributes["data-state"] == "running"
    assert state(client) == "idle"
    assert not (loaded.workspace.state / "review_run.log").exists()


def test_a_run_that_another_beats_to_the_lock_is_no_failure(app, client, loaded):
    launcher, gate = app.extensions["onelisting"].launcher, loaded.path / "gate"
    script = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)\nimport onelisting.cli as c"
    launcher.command = [sys.executable, "-c", f"{script}\nc.main()", "run", "--home", str(loaded.path)]
    client.post("/runs")
    with loaded.workspace.lock():
        gate.touch()
        while launcher.progress()["seconds"] is not None:
            time.sleep(0.02)
        assert state(client) == "running"
    assert state(client) == "idle"


def test_a_failure_from_elsewhere_shows_with_its_cause_even_before_the_first_load(make_app, home):
    home.settings({"stale_dayz": 3})
    home.run(expect=1)
    client = make_app(home.workspace).test_client()
    assert texts(visit(client, "/"), ".note.bad") == ["The latest run failed. See why"]
    assert "did you mean 'stale_days'" in visit(client, "/runs").css_first("#latest-run").text()


def test_refused_files_come_first_and_once_and_every_page_counts_them(make_app, loaded, reader):
    with duckdb.connect(loaded.workspace.warehouse) as connection:
        connection.execute("update loads set status = 'refused', reason = ? where source = 'beta'", [HOSTILE])
    warnings = [{"name": name, "message": "beta"} for name in ("no_export_shrank", "no_file_was_refused")]
    RunReport("published", warnings=warnings).save(loaded.workspace)
    client = make_app(loaded.workspace).test_client()
    page = visit(client, "/runs")
    assert texts(page, "main h2")[0] == "1 file refused"
    assert texts(page, "#refused p") == [f"hotels/beta/2026-03-03.csv{HOSTILE}"]
    assert texts(page, "#latest-run code") == ["no_export_shrank"]
    for each, counts in ((client, ["1"]), (reader, [])):
        assert texts(visit(each, "/queue"), ".count.refused:not([hidden])") == counts
        assert len(visit(each, "/").css("#some-refused")) == len(counts)


@pytest.mark.parametrize("own_file", [None, "onelisting.yml", "inbox/jobs/a/b.csv", "state/owner.json"])
def test_the_demo_that_the_empty_page_offers_fills_the_page_that_it_names(make_app, tmp_path, monkeypatch, own_file):
    home, filled = Home(tmp_path / "Zoë's listings"), []
    if own_file:
        (home.path / own_file).parent.mkdir(parents=True, exist_ok=True)
        (home.path / own_file).touch()
    monkeypatch.setattr(demo, "_fill", lambda workspace: filled.append(str(workspace.home)))
    monkeypatch.setattr(demo, "run_and_tell", lambda workspace: 1)
    page = visit(make_app(home.workspace).test_client(), "/")
    first, *others = map(shlex.split, page.css_first("#demo").text().splitlines())
    CliRunner().invoke(main, first[1:], catch_exceptions=False)
    if own_file:
        assert others == [["onelisting", "review", "--home", *filled, "--port", "0"]]
        assert filled != [str(home.path)]
    else:
        assert (filled, others) == ([str(home.path)], [])


def finished(launcher):
    while (progress := launcher.progress())["state"] == "running":
        time.sleep(0.02)
    return progress


@pytest.mark.parametrize(("code", "state"), [(0, "published"), (3, "published"), (1, "failed")])
def test_a_run_is_judged_by_its_exit_code_and_only_one_goes_at_a_time(tmp_path, code, state):
    launcher, gate = Launcher(Workspace(tmp_path)), tmp_path / "gate"
    script = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.01)\nprint('done'); exit({code})"
    launcher.command = [sys.executable, "-c", script]
    assert (launcher.start(), launcher.start(), launcher.progress()["state"]) == (True, False, "running")
    gate.touch()
    assert finished(launcher) == {"state": state, "lines": ["done"], "seconds": 0}


def test_a_run_that_ends_while_its_page_is_drawn_leaves_a_page_that_will_reload(client, monkeypatch):
    states = iter(["running"])
    monkeypatch.setattr(Launcher, "progress", lambda _: {"state": next(states, "published"), "lines": [], "seconds": 1})
    page = client.get("/runs").text
    assert "<h2>Running</h2>" in page
    assert 'data-state="running"' in page
