import json
import sys

import pyarrow as pa
import pytest

from benchmarks import report
from benchmarks.process import measure
from benchmarks.scoring import score_members

MB = 10**6


def hold(megabytes, seconds):
    return f"import time; held = b'x' * {megabytes * MB}; time.sleep({seconds})"


def parent_of(child):
    return [sys.executable, "-c", f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"]


def test_memory_of_child_processes_counts_and_passing_the_cap_stops_the_run(tmp_path):
    usage = measure(parent_of(hold(150, 60) + "; print('survived')"), tmp_path / "log", cap_bytes=100 * MB)
    assert usage.failure == "passed the memory cap" and usage.peak_bytes > 100 * MB
    assert "survived" not in (tmp_path / "log").read_text()


@pytest.mark.parametrize(
    ("code", "timeout", "failure"),
    [("pass", 60, None), ("raise SystemExit(3)", 60, "exit status 3"), (hold(0, 60), 0, "stopped after 0 s")],
)
def test_how_a_process_ended_is_reported(tmp_path, code, timeout, failure):
    assert measure([sys.executable, "-c", code], tmp_path / "log", timeout=timeout).failure == failure


def test_f1_counts_pairs_and_a_missing_listing_stands_alone():
    truth = pa.table({"listing_id": list("abcdefg"), "entity": list("1112233")})
    members = pa.table({"listing_id": list("edcbaz"), "entity_id": list("yyyxxx")})
    assert score_members(truth, members) == {"precision": 2 / 4, "recall": 2 / 5, "f1": 4 / 9}


def result(name, seconds, **more):
    usual = {"cpu_seconds": 1, "peak_bytes": MB, "failure": None, "listings": 10**6, "scale": 1}
    return {"name": name, "seconds": seconds, "machine": "a laptop", "commit": "abc", **usual, **more}


def row(label, *results):
    table = report.markdown({each["name"]: each for each in results})
    return next(line for line in table.splitlines() if line.startswith(f"| {label}")).strip("| ").split(" | ")


@pytest.mark.parametrize(("seconds", "f1", "met"), [(60, 0.9, "yes"), (61, 0.95, "no"), (30, 0.89, "no")])
def test_matching_the_peer_takes_both_its_time_and_its_f1(seconds, f1, met):
    ours, peer = result("hotels large first", seconds, f1=f1), result("hotels large splink", 60, f1=0.9)
    assert row("first load, hotels (1M)", ours, peer)[-1] == met


@pytest.mark.parametrize("domain", report.DOMAINS)
@pytest.mark.parametrize(("seconds", "state", "met"), [(30, 114, "yes"), (31, 100, "no"), (10, 116, "no")])
def test_a_repeated_snapshot_is_judged_on_time_and_growth(domain, seconds, state, met):
    earlier = result(f"{domain} large first", 100), result(f"{domain} large changes", 20, state_bytes=100)
    snapshot = result(f"{domain} large snapshot", seconds, state_bytes=state)
    assert row(f"next day, the full snapshot with 2% changed, {domain}", *earlier, snapshot)[-1] == met


@pytest.mark.parametrize(("seconds", "state", "met"), [(25, 200, "yes"), (26, 100, "no"), (20, 201, "no")])
def test_day_90_is_judged_on_time_and_on_state_against_versions(seconds, state, met):
    early = result("hotels small day 5", 20, state_bytes=100, versions=1000)
    late = result("hotels small day 90", seconds, state_bytes=state, versions=2000)
    assert row("day 90 against day 5", early, late)[-1] == met


def test_a_day_that_is_not_compared_is_shown_only_if_it_failed():
    days = [result(f"hotels small day {day}", 9, failure="exit status 1" if day == 4 else None) for day in (5, 3, 4)]
    table = report.markdown({each["name"]: each for each in days})
    assert [each["name"] in table for each in days] == [True, False, True]


def test_a_failed_or_missing_run_never_meets_its_target():
    assert row("first load, jobs", result("jobs large first", 1, failure="exit status 1"))[-1] == "no"
    assert row("first load, jobs")[-1] == "not measured"


def test_the_latest_result_at_a_scale_stands(tmp_path):
    lines = result("demo", 30), result("demo", 10), result("demo", 5, scale=0.1)
    (tmp_path / "results").write_text("\n".join(map(json.dumps, lines)))
    assert report.latest_results(tmp_path / "results", 1)["demo"]["seconds"] == 10
