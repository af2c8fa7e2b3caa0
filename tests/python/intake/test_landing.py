"""Nothing is lost or doubled, whatever happens to the inbox, the settings or the process."""

import datetime as dt
import errno
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from intake.dock import Dock, json_lines, parquet

from onelisting.intake import land_file, loading, reread_all, store
from onelisting.intake.retraction import retract
from onelisting.workspace.errors import UserError

COOK = "id,title\n1,Cook\n"
BAKER = "id,title\n1,Baker\n"
DAY = "jobs/a/2026-03-02.csv"


def test_an_empty_workspace_has_empty_tables(dock):
    assert [dock.table(name) for name in ("files", "observations", "versions", "rejected_rows", "hiring_counts")] == [
        []
    ] * 5


def test_a_file_is_its_path_and_its_content(dock):
    dock.land({DAY: COOK}).land({DAY: COOK}).land({"jobs/a/copy-2026-03-02.csv": COOK}).land({DAY: BAKER})
    assert [(row["arrival"], row["is_superseded"]) for row in dock.table("files")] == [
        (1, True),
        (2, False),
        (3, False),
    ]
    assert dock.column("title") == ["Cook", "Cook", "Baker"]


def test_an_unchanged_file_is_not_opened_again(dock, monkeypatch):
    dock.land({DAY: COOK, "jobs/a/bad.csv": "a,b\n1,2\n"})
    before = dock.table("files")
    monkeypatch.setattr(loading, "file_digest", None)
    assert dock.land().table("files") == before


def test_an_edit_that_keeps_size_and_modification_time_is_noticed(dock):
    before = dock.put(DAY, COOK).stat()
    dock.land()
    os.utime(dock.put(DAY, COOK.replace("Cook", "Chef")), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert dock.land().column("title") == ["Cook", "Chef"]


def test_the_export_time_comes_from_the_column_then_the_path_then_the_file(dock):
    os.utime(dock.put("jobs/c/latest.csv", COOK), (1772446500, 1772446500))
    dock.land(
        {
            DAY: "id,title,exported_at\n1,Cook,2026-03-05T10:00Z\n2,Cook,2026-03-04\n3,Cook,\n",
            "jobs/b/dt=2026-03-03/0.csv": COOK,
        }
    )
    days = [(3, 5, 10), (3, 4), (3, 5, 10), (3, 3), (3, 2, 10, 15)]
    assert dock.column("exported_at") == [dt.datetime(2026, *day) for day in days]
    assert ["modification time" in (row["warnings"] or "") for row in dock.table("files")] == [False, False, True]


def test_a_row_is_keyed_by_its_id_then_the_id_in_its_url_then_its_url(dock):
    rows = [
        "12.0,",
        ",https://www.indeed.com/viewjob?jk=0123456789abcdef&from=x",
        "null,http://x.example/cook/?utm_source=a",
        "1.23457E+17,",
    ]
    dock.land({DAY: "id,url\n" + "\n".join(rows) + "\n"})
    assert dock.column("listing_id") == ["a:12", "a:0123456789abcdef", "a:https://x.example/cook"]
    assert "rounded by a spreadsheet" in dock.table("rejected_rows")[0]["reason"]


def test_a_file_without_id_or_url_is_keyed_by_content(dock):
    dock.land(
        {
            "hotels/a/2026-03-02.csv": "name,city\nAlba,Rome\nAlba,Bari\n",
            "hotels/a/2026-03-03.jsonl": json_lines({"City": "Rome", "name": "Alba"}),
        }
    )
    first, second, again = dock.column("listing_id")
    assert first == again != second
    assert all("keyed by content" in row["warnings"] for row in dock.table("files"))


def test_a_changed_mapping_takes_effect_when_the_inbox_is_gone(dock):
    records = [{"id": 1, "no": "x", "title": "Flat", "fin": {"loyer": "1 880 $"}}, {"no": "y", "title": "Loft"}]
    dock.land({"property/a/2026-03-02.jsonl": json_lines(*records), "jobs/b/2026-03-02.csv": COOK})
    assert len(dock.table("rejected_rows")) == 1
    shutil.rmtree(dock.workspace.inbox)
    dock.sources = {"a": {"columns": {"id": "NO", "price": "fin.loyer"}}, "b": {"date_order": "dmy"}}
    dock.land()
    assert [(row["listing_id"], row.get("price")) for row in dock.rows()] == [
        ("b:1", None),
        ("a:x", 1880),
        ("a:y", None),
    ]
    assert dock.table("rejected_rows") == []
    assert [row["reread_at_step"] for row in dock.table("files")] == [0, 3]


def test_a_column_that_was_kept_out_of_the_payload_can_be_mapped_later(dock):
    dock.land({f"jobs/a/2026-03-0{day}.csv": f"id,title,scraped_at\n1,Cook,2026-03-0{day}\n" for day in (2, 3)})
    dock.sources = {"a": {"columns": {"posted_at": "scraped_at"}}}
    assert dock.land().column("posted_at") == [dt.datetime(2026, 3, 2), dt.datetime(2026, 3, 3)]


def test_a_mapped_column_keeps_its_own_meaning_unless_it_is_switched_off(dock):
    dock.sources = {"a": {"columns": {"id": "link", "title": "name", "region": ""}}}
    [row] = dock.land({"hotels/a/x.csv": "link,name,state\nhttps://x.example/a,Alba,new\n"}).content()
    assert (row["url"], row["name"], row["title"]) == ("https://x.example/a", "Alba", "Alba")
    assert (row.get("region"), row["other_columns"]) == (None, '{"state":"new"}')


def test_a_mapping_to_a_missing_column_is_reported(dock):
    dock.sources = {"a": {"columns": {"company": "firm"}}}
    assert "company from 'firm', which the file lacks" in dock.land({DAY: COOK}).file["warnings"]


def test_a_refused_file_is_tried_again_when_it_or_the_settings_change(dock):
    dock.land({DAY: "no,quoi\n1,Cook\n", "jobs/a/2026-03-03.csv": 'id,title\n1,"Cook\n', "jobs/a/gone.csv": "x"})
    assert set(dock.statuses().values()) == {"refused"}
    (dock.workspace.inbox / "jobs/a/gone.csv").unlink()
    assert dock.land({"jobs/a/2026-03-03.csv": COOK}).statuses() == {DAY: "refused", "jobs/a/2026-03-03.csv": "landed"}
    dock.sources = {"a": {"columns": {"id": "no", "title": "quoi"}}}
    assert set(dock.land().statuses().values()) == {"landed"}


def test_misplaced_files_are_refused_and_hidden_ones_ignored(dock):
    ignored = [".DS_Store", "~$book.xlsx", "x.csv.part", "x.csv.crdownload", "_SUCCESS", ".cache/x.csv", "x.csv~"]
    misplaced = ["x.csv", "jobs/x.csv", "cars/a/x.csv", "jobs/a:b/x.csv"]
    dock.land(dict.fromkeys([*misplaced, *(f"jobs/a/{name}" for name in ignored)], COOK))
    assert dock.statuses() == dict.fromkeys(misplaced, "refused")


def test_a_source_name_stays_with_the_domain_in_which_it_landed(dock):
    dock.land({"property/a/x.csv": COOK}).land({"jobs/a/x.csv": COOK, "jobs/b/x.csv": COOK, "hotels/b/x.csv": COOK})
    assert [name for name, status in dock.statuses().items() if status == "landed"] == ["property/a/x.csv"]
    assert "also used by property" in next(
        row["reason"] for row in dock.table("files") if row["file"] == "jobs/a/x.csv"
    )
    retract(dock.workspace, "property/a/x.csv")
    assert dock.land().statuses()["jobs/a/x.csv"] == "landed"
    with pytest.raises(UserError, match="jobs uses the source name"):
        retract(dock.workspace, "property/a/x.csv", undo=True)


def test_daily_counts_land_beside_a_sources_listings(dock):
    dock.sources = {"a": {"columns": {"title": "title"}, "timezone": "Asia/Tokyo"}}
    counts = "Company_ID,Date,open_postings,new_postings\n"
    counts += '007,2026-03-01,"1,200",3\nb,2026-03-01T00:00+01:00,4,\n,2026-03-01,1,1\n'
    dock.land({DAY: COOK, "hiring_daily/a/2026-03-02.csv": counts})
    found = [list(row.values())[2:] for row in dock.table("hiring_counts")]
    assert found == [["007", dt.date(2026, 3, 1), 1200, 3, None], ["b", dt.date(2026, 3, 1), 4, None, None]]
    assert [(row["row_number"], row["reason"]) for row in dock.table("rejected_rows")] == [(4, "it has no company_id")]


def test_a_snapshot_delivered_again_stores_little_more_than_its_changes(dock):
    chance = random.Random(0)
    texts = [chance.randbytes(400).hex() for _ in range(3000)]

    def snapshot(day):
        rows = [f"{n},{text}{day if n % 50 == 0 else ''},2026-03-0{day}T08:00\n" for n, text in enumerate(texts)]
        return {f"jobs/a/2026-03-0{day}.csv": "id,description,last_seen_at\n" + "".join(rows)}

    first = dock.land(snapshot(2)).state_size()
    assert dock.land(snapshot(3)).state_size() < 1.05 * first
    assert len(dock.table("versions")) == 3060
    assert [row["description"] for row in dock.rows()[3000:3002]] == [texts[0] + "3", texts[1]]


def test_readings_are_made_again_from_landing_in_a_moved_workspace(dock, tmp_path):
    dock.land({DAY: "id,title\n1,Cook\n2,a,b\n3,Chef\n", "jobs/a/2026-03-03.csv": COOK})
    before = [dock.rows(), dock.table("files"), dock.table("rejected_rows")]
    shutil.rmtree(dock.workspace.inbox)
    moved = Dock(dock.workspace.home.rename(tmp_path / "moved"))
    reread_all(moved.workspace, moved.settings, lambda _: None)
    assert [moved.rows(), moved.table("files"), moved.table("rejected_rows")] == before
    shutil.rmtree(moved.workspace.state / "readings")
    assert [moved.land().rows(), moved.table("files"), moved.table("rejected_rows")] == before


def test_a_lost_manifest_stops_the_run_and_deletes_nothing(dock):
    size = dock.land({DAY: COOK}).state_size()
    (dock.workspace.state / store.MANIFEST).unlink()
    with pytest.raises(UserError, match="Restore it from a backup"):
        dock.land()
    assert dock.state_size() == size


def test_keys_never_change_between_releases(dock):
    dock.land({DAY: "id,title,description,salary_min,labels,posted_at,is_remote\n1,Cook,Soup,10,a|b,2026-03-01,yes\n"})
    [version] = dock.table("versions")
    assert (dock.file["file_key"], version["version_key"], version["description_key"]) == (
        3497911180856437038,
        6248268716531875494,
        -7160481760690369702,
    )


@pytest.mark.parametrize("failing", ["write_table", "replace_durably", "replacing"])
def test_a_full_disk_is_an_error_and_not_a_refusal(dock, monkeypatch, failing):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    dock.land({DAY: COOK})
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(store, failing, full)
        dock.land({"jobs/a/2026-03-03.parquet": parquet([{"id": 1, "title": "Baker"}])})
    assert dock.statuses() == {DAY: "landed"}
    assert dock.land().column("title") == ["Cook", "Baker"]


KILLER = """
import os, pathlib, shutil, signal, sys
from onelisting.intake import land_inbox
from onelisting.settings import Settings
from onelisting.workspace import Workspace

home, move = pathlib.Path(sys.argv[1]), os.replace
for moves in range(99):
    copy = shutil.copytree(home, home.with_name(f"killed-{moves}"))
    if (child := os.fork()) == 0:
        left = iter(range(moves))
        def fatal(*paths):
            move(*paths)
            if next(left, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)
        os.replace = fatal
        land_inbox(Workspace.at(copy), Settings(sources={"a": {"country": "FR"}}), lambda _: None)
        os._exit(0)
    if os.waitpid(child, 0)[1] != signal.SIGKILL:
        break
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_a_kill_after_any_step_of_a_commit_loses_and_doubles_nothing(dock, tmp_path):
    dock.land({DAY: COOK}).put("jobs/a/2026-03-03.csv", "id,title\n1,Cook\n2,Baker\n")
    subprocess.run([sys.executable, "-c", KILLER, dock.workspace.home], check=True)
    copies = [Dock(home) for home in tmp_path.glob("killed-*")]
    assert {tuple(copy.column("country")) for copy in copies} == {(None,), ("FR",) * 3}
    for copy in copies:
        copy.sources = {"a": {"country": "FR"}}
        assert [(row["title"], row["country"]) for row in copy.land().rows()] == [
            ("Cook", "FR"),
            ("Cook", "FR"),
            ("Baker", "FR"),
        ]


def test_a_file_that_grows_while_it_is_read_waits_for_the_next_run(dock, monkeypatch):
    digest = loading.file_digest
    with monkeypatch.context() as patch:
        patch.setattr(loading, "file_digest", lambda path: (digest(path), dock.put(DAY, COOK + "2,Baker\n"))[0])
        assert dock.land({DAY: COOK}).table("files") == []
    assert dock.land().column("title") == ["Cook", "Baker"]


def test_a_file_from_elsewhere_lands_once_under_the_given_name(dock, tmp_path):
    (path := tmp_path / "model.tmp").write_bytes(parquet([{"id": 1, "title": "Cook"}]))
    for _ in range(2):
        land_file(dock.workspace, dock.settings, path, "jobs", "a", "model.parquet", dt.datetime(2026, 3, 2))
    assert (dock.land().file["file"], dock.file["exported_at"]) == ("jobs/a/model.parquet", dt.datetime(2026, 3, 2))
    with pytest.raises(UserError, match="also used by jobs"):
        land_file(dock.workspace, dock.settings, path, "hotels", "a", "model.parquet")


def test_a_retraction_is_on_the_record_reversible_and_not_undone_by_the_inbox(dock):
    dock.land({DAY: COOK}).land({DAY: BAKER})
    retract(dock.workspace, str(dock.workspace.inbox / DAY), only=2)
    first, second = dock.land({DAY: BAKER}).table("files")
    assert (first["is_superseded"], second["status"], second["retracted_at_step"]) == (False, "retracted", 3)
    assert second["reason"].startswith("retracted by ")
    assert [len(retract(dock.workspace, DAY)) for _ in range(2)] == [1, 0]
    retract(dock.workspace, DAY, undo=True)
    assert [(row["status"], row["retracted_at_step"]) for row in dock.table("files")] == [("landed", 5), ("landed", 6)]


@pytest.mark.parametrize(
    ("name", "message"), [("2026-03-02.csv", f"Did you mean {DAY}"), ("jobs/a/bad.csv", "was refused")]
)
def test_only_a_landed_file_can_be_retracted(dock, name, message):
    dock.land({DAY: COOK, "jobs/a/bad.csv": ""})
    with pytest.raises(UserError, match=message):
        retract(dock.workspace, name)


ROW = st.fixed_dictionaries(
    {"id": st.sampled_from(["1", "2", "3", None]), "title": st.just("Flat")},
    optional={
        "price": st.sampled_from(["1.234", "9,5", "9.5", "soon"]),
        "posted_at": st.sampled_from(["01/02/2026", "13/02/2026", "02/13/2026"]),
        "last_seen_at": st.sampled_from(["2026-03-01", "2026-03-02"]),
    },
)


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(st.lists(st.lists(ROW, min_size=1, max_size=4), min_size=2, max_size=4), st.randoms())
def test_a_file_reads_the_same_whatever_landed_before_it(exports, chance):
    files = {f"property/a/2026-03-0{day}.jsonl": json_lines(*rows) for day, rows in enumerate(exports, start=1)}

    def outcome(*docks):
        rows = [row for each in docks for row in each.rows() + each.table("rejected_rows")]
        rows += [[row["file"], row["status"], row["warnings"]] for each in docks for row in each.table("files")]
        return sorted(json.dumps(row, default=str) for row in rows)

    with tempfile.TemporaryDirectory() as folder:
        alone = [Dock(f"{folder}/{number}").land({name: files[name]}) for number, name in enumerate(files)]
        together = Dock(f"{folder}/together")
        for name in chance.sample(list(files), len(files)):
            together.put(name, files[name])
            if chance.random() < 0.5:
                together.land()
        assert outcome(together.land()) == outcome(*alone)
