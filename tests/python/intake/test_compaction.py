"""Merging parts changes how many files there are, and nothing else."""

import datetime as dt
import json
import random
import shutil
import signal
import subprocess
import sys

import pytest
from intake.dock import Dock, json_lines

from onelisting.intake import drop_old_readings, landed_tables, reread_all
from onelisting.intake.renaming import rename
from onelisting.intake.retraction import retract
from onelisting.intake.store import MANIFEST, compaction, read_manifest


def day(number):
    return dt.date(2026, 3, 1) + dt.timedelta(number)


def files_of(number):
    """An edit, a new listing, a broken and a rejected row, and columns that come and go."""
    seen = day(number) if number % 2 else ""
    rows = f"1,Cook,{seen},\n2,Baker {number},,\n{number + 3},Chef,,{'x' * (number % 3)}\n,Nobody,,\n9,a,b,c,d\n"
    return {
        f"jobs/a/{day(number)}.csv": f"id,title,last_seen_at,note{number % 2}\n{rows}",
        f"hiring_daily/a/{day(number)}.csv": f"company_id,day,open_postings\nc,{day(number)},{number}\n",
    }


def land_days(dock, numbers):
    for number in numbers:
        dock.land(files_of(number))
        drop_old_readings(dock.workspace.state)
    return dock


def contents(dock):
    tables = [dock.rows(), dock.table("rejected_rows"), dock.table("hiring_counts")]
    tables.append([row | {"loaded_at": None, "reason": None} for row in dock.table("files")])
    return [sorted(json.dumps(row, default=str, sort_keys=True) for row in table) for table in tables]


def parts(dock, pattern="*/*.parquet"):
    return {path.relative_to(dock.workspace.state).as_posix() for path in dock.workspace.state.glob(pattern)}


@pytest.fixture
def unmerged(monkeypatch):
    def call(action, *arguments):
        with monkeypatch.context() as patch:
            patch.setattr(compaction, "_FEWEST_FILES", 999)
            return action(*arguments)

    return call


def read_from_landing_alone(dock):
    shutil.rmtree(dock.workspace.inbox)
    shutil.rmtree(dock.workspace.state / "readings")
    dock.land()


def rebuild(dock):
    reread_all(dock.workspace, dock.settings, lambda _: None)


def retract_two_and_restore_one(dock):
    for number, undo in ((1, False), (2, False), (1, True)):
        retract(dock.workspace, f"jobs/a/{day(number)}.csv", undo=undo)
    dock.land()


def map_a_column(dock):
    dock.sources = {"a": {"columns": {"company": "note1"}}}
    dock.land()


def read_one_file_anew(dock):
    path = dock.workspace.state / MANIFEST
    manifest = json.loads(path.read_bytes())
    manifest["deliveries"][3]["reading"]["settings"] = "outdated"
    path.write_text(json.dumps(manifest))
    dock.land()


def rename_and_use_the_name_again(dock):
    dock.sources = {"b": dock.sources["a"]}
    rename(dock.workspace, dock.settings, "a", "b")
    land_days(dock, range(8, 11))


def test_merged_parts_give_what_unmerged_ones_do_whatever_happens_next(tmp_path, unmerged):
    merged, plain = land_days(Dock(tmp_path / "a"), range(7)), unmerged(land_days, Dock(tmp_path / "b"), range(7))
    assert (len(parts(merged)), len(parts(plain))) == (13, 70)
    assert contents(merged) == contents(plain)
    for step in (read_one_file_anew, retract_two_and_restore_one, map_a_column, rebuild,
                 read_from_landing_alone, rename_and_use_the_name_again):  # fmt: skip
        step(merged)
        unmerged(step, plain)
        assert contents(merged) == contents(plain), step.__name__


def test_a_row_that_is_only_sent_again_takes_under_a_bit(dock):
    chance = random.Random(0)
    rows = [f"{chance.getrandbits(40)},Cook\n" for _ in range(5000)]

    def land(numbers):
        for number in numbers:
            rows.pop(chance.randrange(len(rows)))
            dock.put(f"jobs/a/{day(number)}.csv", "id,title\n" + "".join(rows))
        drop_old_readings(dock.land().workspace.state)
        return dock.state_size()

    before = land(range(4))
    assert land(range(4, 16)) - before < 12 * len(rows) / 8


def test_a_full_file_is_not_written_again_and_a_run_with_nothing_new_writes_none(dock, monkeypatch):
    monkeypatch.setattr(compaction, "_FULL_REPEATING_BYTES", 400)
    full = parts(land_days(dock, range(4)), "readings/observations-*")
    assert len(full) == 1
    assert full < parts(land_days(dock, range(4, 8)), "readings/observations-*")
    assert len(parts(dock, "readings/observations-*")) == 2
    before = parts(dock)
    assert parts(dock.land()) == before


def test_parts_with_few_columns_in_common_stay_apart(dock, monkeypatch):
    monkeypatch.setattr(compaction, "_FULL_BYTES", 2000)
    for number in range(4):
        rows = [{"id": n, "title": "Cook"} | {f"c{number}_{k}": "x" for k in range(20)} for n in range(10)]
        dock.put(f"jobs/a/{day(number)}.jsonl", json_lines(*rows))
    assert [len(parts(dock.land(), f"landing/{kind}-*")) for kind in ("payloads", "rows")] == [4, 1]


def test_the_readings_that_views_were_given_stay_until_they_are_dropped(dock):
    given = landed_tables(land_days(dock, range(3)).workspace)["observations"].paths
    dock.land(files_of(3))
    assert [path.exists() for path in given] == [True] * 3
    drop_old_readings(dock.workspace.state)
    assert [path.exists() for path in given] == [False] * 3


def test_a_damaged_old_part_is_kept_and_stops_no_load(dock):
    damaged = read_manifest(land_days(dock, range(3)).workspace.state).deliveries[0].rows[0].path
    (dock.workspace.state / damaged).write_bytes(b"torn")
    assert list(land_days(dock, [3]).statuses().values()) == ["landed"] * 8
    assert (dock.workspace.state / damaged).read_bytes() == b"torn"


def test_a_landing_of_format_2_is_merged_and_marked_as_format_3(dock, unmerged):
    def as_format_2(found):
        return {name: found[name] for name in ("path", "rows")} if "file_rows" in found else found

    before, state = contents(unmerged(land_days, dock, range(5))), dock.workspace.state
    manifest = json.loads((state / MANIFEST).read_bytes(), object_hook=as_format_2) | {"format_version": 2}
    del manifest["merged_away"]
    (state / MANIFEST).write_text(json.dumps(manifest))
    (state / "format_version").write_text("2\n")
    assert len(parts(dock.land(), "landing/*.parquet")) == 5
    assert (state / "format_version").read_text() == "3\n"
    rebuild(dock)
    assert contents(dock) == before


KILLER = """
import os, pathlib, shutil, signal, sys
from onelisting.intake import drop_old_readings, land_inbox
from onelisting.settings import Settings
from onelisting.workspace import Workspace

home = pathlib.Path(sys.argv[1])
for steps in range(99):
    copy = shutil.copytree(home, home.with_name(f"killed-{steps}"))
    if (child := os.fork()) == 0:
        left = iter(range(steps))
        def fatal(step):
            def take(*paths, **options):
                step(*paths, **options)
                if next(left, None) is None:
                    os.kill(os.getpid(), signal.SIGKILL)
            return take
        os.replace, os.unlink = fatal(os.replace), fatal(os.unlink)
        land_inbox(Workspace.at(copy), Settings(), lambda _: None)
        drop_old_readings(copy / "state")
        os._exit(0)
    if os.waitpid(child, 0)[1] != signal.SIGKILL:
        break
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_a_kill_after_any_move_or_deletion_of_a_merge_loses_and_doubles_nothing(dock, tmp_path):
    for number in range(3):
        dock.land({f"jobs/a/{day(number)}.csv": f"id,title\n1,Cook\n2,Baker {number}\n"})
    dock.put(f"jobs/a/{day(3)}.csv", "id,title\n1,Cook\n2,Chef\n")
    old = parts(dock)
    subprocess.run([sys.executable, "-c", KILLER, dock.workspace.home], check=True)
    copies, titles = [Dock(home) for home in tmp_path.glob("killed-*")], dock.land().column("title")
    assert {tuple(copy.column("title")) for copy in copies} == {tuple(titles[:6]), tuple(titles)}
    assert {len(old & parts(copy)) for copy in copies} == set(range(len(old) + 1))
    for copy in copies:
        rebuild(copy.land())
        drop_old_readings(copy.workspace.state)
        assert (copy.column("title"), old & parts(copy)) == (titles, set())
