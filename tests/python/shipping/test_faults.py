"""After any fault the warehouse is whole, and the next run ends where an undisturbed one does."""

import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import Home

from onelisting.generate import generate
from onelisting.workspace.interrupts import INTERRUPTED

TABLES = ["listings", "entity_members", "entity_redirects", "jobs", "hotels", "matches", "company_hiring_daily"]


def contents(home):
    return {table: home.query(f"from {table} order by all") for table in TABLES}


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    """A workspace with one day published and two more waiting, and what an undisturbed run makes of it."""
    folder = tmp_path_factory.mktemp("faults")
    source, waiting = Home(folder / "source"), Home(folder / "waiting")
    for domain in ("jobs", "hotels"):
        generate(source.workspace, domain, 80, days=3, seed=2)
    later = shutil.ignore_patterns("2026-03-03*", "2026-03-04*")
    shutil.copytree(source.workspace.inbox, waiting.workspace.inbox, ignore=later)
    waiting.run()
    shutil.copytree(source.workspace.inbox, waiting.workspace.inbox, dirs_exist_ok=True)
    waiting.decide(*sorted(max(waiting.groups(), key=lambda g: (len(g), sorted(g))))[:2], "different")
    calm = Home(shutil.copytree(waiting.path, folder / "calm"))
    calm.run()
    assert contents(calm) != contents(waiting)
    return SimpleNamespace(waiting=waiting, before=contents(waiting), after=contents(calm))


def faulty_run(home, fault, point, count=1, delay=0.0):
    script = Path(__file__).with_name("faulty_run.py")
    arguments = [sys.executable, script, home.path, fault, point, count, delay]
    return subprocess.run(list(map(str, arguments)), capture_output=True, text=True, start_new_session=True)


def test_sigkill_during_intake_build_and_publishing(days, tmp_path):
    home = Home(shutil.copytree(days.waiting.path, tmp_path / "home"))
    chance = random.Random(8)
    points = [("intake", chance.randint(1, 6), chance.random() / 100) for _ in range(3)]
    points += [("build", chance.randint(5, 90), chance.random() / 10)]
    # The last one falls between the commit of IDs and the moving of the new file into place.
    for point in [*points, ("stage", 1, chance.random() / 10), ("release", 1, 0)]:
        assert faulty_run(home, "kill", *point).returncode == -signal.SIGKILL, point
        assert contents(home) == days.before, point
    home.run()
    assert contents(home) == days.after


def test_ctrl_c_ends_a_run_with_one_line(days, tmp_path):
    home = Home(shutil.copytree(days.waiting.path, tmp_path / "home"))
    for point in [("intake", 1), ("build", 10)]:
        result = faulty_run(home, "interrupt", *point)
        said = [line for line in (result.stdout + result.stderr).splitlines() if " s  " not in line]
        assert (result.returncode, said) == (-signal.SIGINT, [INTERRUPTED]), point
        assert contents(home) == days.before, point


def test_a_full_disk_during_intake_build_and_publishing(days, tmp_path):
    home = Home(shutil.copytree(days.waiting.path, tmp_path / "home"))
    for point in [("intake", 2), ("build", 20), ("stage", 1)]:
        result = faulty_run(home, "fill", *point)
        assert result.returncode == 1, point
        assert "File too large" in result.stdout + result.stderr, point
        assert "Traceback" not in result.stderr, result.stderr
        assert contents(home) == days.before, point
    home.run()
    assert contents(home) == days.after


def test_a_moved_workspace_with_a_torn_decision_while_another_run_holds_it(days, tmp_path):
    home = Home(shutil.copytree(days.waiting.path, tmp_path / """Zoë's "café" [1] 100% #2"""))
    with home.workspace.decisions_file.open("a") as stream:
        stream.write("2026-03-04T10:00:00Z,me,hirewire:1")
    with home.workspace.lock():
        second = subprocess.run([sys.executable, "-m", "onelisting", "run", "--home", home.path], capture_output=True)
    assert (second.returncode, b"Another run is using" in second.stderr) == (1, True)
    assert contents(home) == days.before

    assert "every_decision_applies" in [warning["name"] for warning in home.run().warnings]
    assert contents(home) == days.after


def test_a_path_that_duckdb_cannot_write_to_is_refused(tmp_path):
    result = Home(tmp_path / "why?").command("run")
    assert (result.exit_code, "a path with a ? in it" in result.output) == (1, True)


def test_the_state_carries_its_format_version_and_a_newer_one_is_refused(days, tmp_path):
    home = Home(shutil.copytree(days.waiting.path, tmp_path / "home"))
    stamp = home.workspace.state / "format_version"
    assert stamp.read_text() == "3\n"
    stamp.write_text("4\n")
    result = home.command("run")
    assert (result.exit_code, "format version 4, newer than version 3" in result.output) == (1, True)
