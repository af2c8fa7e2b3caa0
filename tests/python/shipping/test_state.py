"""A state that is older, damaged or moved either works or is refused in one true line, and loses no published ID."""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import duckdb
import pytest
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt_common.exceptions import DbtRuntimeError
from habits.projects import ABBEY, HARBOUR, QUARRY
from pipeline.feed import golden_records, replayed
from support import Home

from onelisting.intake import land_inbox
from onelisting.intake.retraction import retract
from onelisting.pipeline.dbt_process import duckdb_session, invoke
from onelisting.pipeline.history import check_history
from onelisting.pipeline.recovery import recover
from onelisting.pipeline.report import RunReport
from onelisting.plugin import Plugin
from onelisting.review.launcher import Launcher
from onelisting.settings import load_settings
from onelisting.workspace.errors import UserError

LEDGER = "main_onelisting_ledger"
KEPT = ["entity_members", "entity_redirects", "entity_events", "company_hiring_daily"]
FITTERS = [{"id": name, "company": "Birch Works", "title": f"{name} fitter"} for name in ("Gas", "Shop", "Pipe")]


def kept(home):
    return {table: home.query(f"from {table} order by all") for table in KEPT}


def in_build(home, sql):
    with duckdb.connect(home.workspace.build_database) as build:
        return build.execute(sql).fetchall()


@contextmanager
def held_elsewhere(database):
    script = "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", script, database], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        yield


def refusal(result):
    [line] = result.output.splitlines()
    assert result.exit_code == 1
    return line


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """A workspace after its first run, and after a second with new files, a merge and two retractions."""
    folder = tmp_path_factory.mktemp("state")
    home = Home(folder / "second")
    home.deliver("jobs/a/2026-03-01.csv", FITTERS[:2])
    home.deliver("jobs/early/2026-03-01.csv", [{"id": "1", "company": "Elm", "title": "Cook"}])
    home.deliver("hotels/h/2026-03-01.csv", [HARBOUR, QUARRY])
    home.run()
    first = Home(shutil.copytree(home.path, folder / "first"))
    home.deliver("jobs/a/2026-03-02.csv", FITTERS)
    home.deliver("jobs/late/2026-03-02.csv", [{"id": "1", "company": "Oak", "title": "Welder"}])
    home.deliver("hotels/g/2026-03-02.csv", [HARBOUR, ABBEY])
    home.decide("h:1", "h:2", "same")
    land_inbox(home.workspace, load_settings(home.workspace), print)
    for name in ("jobs/early/2026-03-01.csv", "jobs/late/2026-03-02.csv"):
        retract(home.workspace, name)
    home.run()
    return SimpleNamespace(first=first, second=home)


@pytest.fixture
def home(runs, tmp_path):
    return Home(shutil.copytree(runs.second.path, tmp_path / "home"))


@pytest.fixture
def restored(runs, home):
    shutil.rmtree(home.workspace.state)
    shutil.copytree(runs.first.workspace.state, home.workspace.state)
    return home


def test_an_older_state_is_refused_before_anything_changes(runs, restored):
    manifest = restored.workspace.state / "landing" / "manifest.json"
    before = manifest.read_bytes(), restored.workspace.warehouse.read_bytes()
    for command in (["run"], ["run", "--force"], ["rebuild"]):
        assert "lacks the run that made the warehouse" in refusal(restored.command(*command))
    with duckdb_session(restored.workspace):
        assert "`onelisting recover`" in str(invoke(restored.workspace, ["build"], print).exception)
    assert manifest.read_bytes() == before[0]
    assert "`onelisting recover`" in restored.command("retract", "hotels/h/2026-03-01.csv").output
    assert restored.workspace.warehouse.read_bytes() == before[1]


def test_an_analyst_who_writes_to_the_warehouse_does_not_hide_it(restored):
    with held_elsewhere(restored.workspace.warehouse):
        assert "lacks the run" in refusal(restored.command("run"))


def test_a_database_that_another_build_holds_is_said_to_be_in_use_and_is_not_set_aside(home):
    path = home.workspace.build_database
    with held_elsewhere(path):
        for command in ("run", "recover"):
            assert "is in use by another run" in refusal(home.command(command))
        with pytest.raises(DbtRuntimeError, match="is in use by another run"):
            Plugin("in an installing project", {}).update_connection_config(DuckDBCredentials(path=str(path)), {})


def test_recover_keeps_ids_counts_and_retractions_and_a_lost_file_gets_its_ids_back(runs, restored):
    (restored.workspace.inbox / "hotels/g/2026-03-02.csv").unlink()
    result = restored.command("recover")
    assert result.exit_code == 0, result.output
    assert "hotels/g/2026-03-02.csv (2 rows) is neither in landing nor in the inbox. Deliver it" in result.output
    assert result.output.count("Retracted jobs/") == 2
    assert restored.entity_of().items() < runs.second.entity_of().items()

    restored.deliver("hotels/g/2026-03-02.csv", [HARBOUR, ABBEY])
    restored.run()
    assert kept(restored) == kept(runs.second)
    assert replayed(restored) == golden_records(restored)
    for table in ("runs", "run_metrics", "entity_changes", "membership_history"):
        assert set(map(repr, runs.second.query(f"from {table}"))) < set(map(repr, restored.query(f"from {table}")))


def test_a_state_that_went_its_own_way_is_refused_and_both_runs_are_kept(home):
    in_build(home, f"update {LEDGER}.commits set run_id = 'elsewhere' where run_number = 2")
    assert "lacks the run" in refusal(home.command("run"))
    recover(home.workspace, print)
    assert check_history(home.workspace)
    numbers = in_build(home, f"select run_number, run_id = 'elsewhere' from {LEDGER}.commits order by 1")
    assert numbers == [(1, False), (2, True), (3, False)]


def test_a_damaged_database_is_set_aside_and_made_again_from_the_warehouse(runs, home):
    damaged = home.workspace.build_database.read_bytes()[:20_000]
    home.workspace.build_database.write_bytes(damaged)
    for command in (["run"], ["rebuild"], ["explain", "h:1", "h:2"]):
        line = refusal(home.command(*command))
        assert "build.duckdb cannot be read" in line and "`onelisting recover`" in line
    assert home.command("recover").exit_code == 0
    assert [path.read_bytes() for path in home.workspace.state.glob("build-before-*")] == [damaged]
    assert kept(home) == kept(runs.second)
    for table in ("loads", "entity_changes", "membership_history"):
        assert home.query(f"from {table} order by all") == runs.second.query(f"from {table} order by all"), table


def test_damage_that_shows_only_when_a_block_is_read_names_the_remedy(home):
    blocks = "select distinct block_id from pragma_storage_info('main_onelisting.listing_states') where block_id >= 0"
    [(size,)] = in_build(home, "select block_size from pragma_database_size()")
    found = in_build(home, blocks)
    with home.workspace.build_database.open("r+b") as stream:
        for (block,) in found:
            stream.seek(block * size + size // 2)
            stream.write(b"rot")
    assert "`onelisting recover`" in refusal(home.command("explain", "h:1", "h:2"))
    recover(home.workspace, print)
    assert check_history(home.workspace)


def test_a_lost_state_is_refused_and_can_be_recovered(home):
    shutil.rmtree(home.workspace.state)
    assert "build.duckdb is missing" in refusal(home.command("run"))
    recover(home.workspace, print)
    assert check_history(home.workspace)


def test_recover_changes_nothing_if_no_ids_can_be_read(home):
    for path in (home.workspace.build_database, home.workspace.warehouse):
        path.write_text("junk")
    with pytest.raises(UserError, match="start with new IDs"):
        recover(home.workspace, print)
    assert home.workspace.build_database.read_text() == "junk"


def test_an_older_lost_or_unreadable_warehouse_is_published_again(runs, home):
    assert home.run().status == "unchanged"
    home.workspace.warehouse.unlink()
    assert not check_history(home.workspace)
    home.workspace.warehouse.write_text("junk")
    assert not check_history(home.workspace)
    assert "`onelisting run` publishes it again" in refusal(home.command("sql", "from listings"))
    shutil.copy(runs.first.workspace.warehouse, home.workspace.warehouse)
    home.workspace.warehouse.chmod(0o600)
    assert home.run().status == "published"
    assert (kept(home), home.workspace.warehouse.stat().st_mode & 0o777) == (kept(runs.second), 0o600)


def test_a_damaged_report_counts_as_none(home):
    sound = json.loads(home.workspace.last_run_file.read_bytes())
    changes = [{"status": "fine"}, {"more": 1}, {"totals": [{}]}, {"totals": None}, {"warnings": [{"name": "a"}]}]
    changes += [{"totals": [sound["totals"][0] | {"listings": "3"}]}, {"finished_at": 5}, {"failures": "no"}]
    shapes = [[], None, {}, {"status": "published"}, *(sound | change for change in changes)]
    assert RunReport.last(home.workspace)
    for content in [b"", b'{"status": "pub', b"\xff\xfe\x00", *(json.dumps(shape).encode() for shape in shapes)]:
        home.workspace.last_run_file.write_bytes(content)
        assert (RunReport.last(home.workspace), Launcher(home.workspace).last_run()) == (None, {}), content
    assert home.command("explain", "h:1", "h:2").exit_code == 0


def test_a_moved_workspace_explains_from_its_own_files(home, tmp_path):
    before = home.command("explain", "h:1", "g:1").output
    assert before.startswith("Same entity")
    for name in ("state/Zoë's [1]", "plain"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        home = Home(home.path.rename(tmp_path / name))
        assert home.command("explain", "h:1", "g:1").output == before
    assert home.command("sample", "--audit").exit_code == 0
    shutil.rmtree(home.workspace.state / "readings")
    assert "Run `onelisting run`" in refusal(home.command("explain", "h:1", "g:1"))
