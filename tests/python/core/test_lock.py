"""One process changes a workspace at a time, and anyone may look at whether one is."""

import fcntl
import json
from dataclasses import fields
from types import SimpleNamespace

import duckdb
import pytest

from onelisting.workspace import lock
from onelisting.workspace.errors import UserError


def test_looking_at_a_new_workspace_writes_nothing(home):
    assert (home.workspace.is_in_use(), list(home.path.iterdir())) == (False, [])


def test_a_run_waits_for_a_look_however_long_and_a_look_is_taken_for_no_run(home, monkeypatch):
    home.workspace.open_state()
    seen = []
    with (home.workspace.state / "lock").open("w") as look:
        fcntl.flock(look, fcntl.LOCK_SH)

        def wait(_):
            seen.append(home.workspace.is_in_use())
            if len(seen) == 50:
                look.close()

        monkeypatch.setattr(lock, "time", SimpleNamespace(sleep=wait))
        with home.workspace.lock():
            assert (seen, home.workspace.is_in_use()) == ([False] * 50, True)
    assert not home.workspace.is_in_use()


def test_a_run_does_not_wait_for_another(home):
    home.workspace.open_state()
    with (home.workspace.state / "lock").open("w") as other:
        fcntl.flock(other, fcntl.LOCK_EX)
        with pytest.raises(UserError, match="Another run is using"), home.workspace.lock():
            pass


@pytest.mark.parametrize(("settings", "starts"), [({}, True), ({"stale_dayz": 3}, False)])
def test_dbt_in_a_package_holds_the_workspace_from_its_first_hook_to_its_last(home, tmp_path, settings, starts):
    from onelisting.pipeline.steps import Invocation
    from onelisting.plugin import Plugin

    (tmp_path / "dbt_project.yml").write_text("name: shop")
    invocation = dict.fromkeys((field.name for field in fields(Invocation)), "") | {
        "started_at": "2026-03-01T00:00:00+00:00",
        "command": "seed",
        "schema": "main",
        "project_dir": str(tmp_path),
        "settings": json.dumps({"onelisting": settings, "onelisting_feeds": []}),
    }
    with duckdb.connect() as connection:
        Plugin("onelisting", {"home": str(home.path)}).configure_connection(connection)

        def take(step, argument):
            [(answer,)] = connection.execute("select ol_step(?, ?)", [step, json.dumps(argument)]).fetchall()
            return "answer" in json.loads(answer), home.workspace.is_in_use()

        assert take("start", invocation) == (starts, starts)
        if starts:
            assert take("finish", []) == (True, False)
