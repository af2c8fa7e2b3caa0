"""What a source sends, keys that fail, counts that come late and IDs that come back, through one story."""

import datetime as dt
import itertools
from types import SimpleNamespace

import pytest
from support import Home

from onelisting.intake import land_inbox
from onelisting.intake.retraction import retract
from onelisting.settings import load_settings

SURGEON = {"id": 1, "title": "Surgeon", "company": "Birch", "salary_min": 190000, "email": "theatre@birch.example"}
DISHWASHER = {"id": 1, "title": "Dishwasher", "company": "Birch"}


def jobs(source, ids, **columns):
    return [{"id": n, "title": f"Fitter {n}", "company": f"{source} works", **columns} for n in ids]


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("deliveries") / "home")
    complete = {name: {"complete": True} for name in ("emptied", "small", "resent", "cut")}
    home.settings({"sources": complete | {"told": {"delivers": "changes"}}})

    def deliver(source, day, ids, **columns):
        home.deliver(f"jobs/{source}/2026-{day}.csv", jobs(source, ids, **columns) or "id,title\n")

    deliver("feed", "01-05", range(24))
    deliver("feed", "01-06", [1], status="filled")
    deliver("feed", "03-01", [2], salary_min=30000)
    deliver("told", "01-05", [1])
    for day, ids in (("01-05", range(20)), ("01-06", range(20, 24)), ("01-07", range(24, 40)), ("03-01", [40])):
        deliver("search", day, ids)
    for source, size in (("emptied", 12), ("small", 4), ("resent", 12), ("cut", 12), ("partial", 3)):
        deliver(source, "03-01", range(size))
    deliver("history", "03-04", [1])
    deliver("misdated", "02-01", [1])
    deliver("misdated", "02-02", [1])
    deliver("former", "03-01", [1, 2])
    deliver("older", "03-01", [1])
    home.deliver("jobs/reuse/2026-03-01.csv", [SURGEON | {"posted_at": "2026-02-27"}])
    home.deliver("jobs/boards/2026-03-01.csv", jobs("boards", [1, 2], board="Nest"))
    home.deliver("jobs/shared/2026-03-01.csv", [SURGEON | {"company": "Alder"}, DISHWASHER | {"company": "Alder"}])
    home.deliver("jobs/doubt/2026-03-01.csv", [SURGEON | {"title": "Finance Manager", "company": "Ash"}])
    for day, ids in (("01-05", range(24)), ("01-06", range(24)), *((f"01-1{n}", [n]) for n in range(5))):
        deliver("dumps", day, ids, status="filled" * (len(ids) == 1))
    home.deliver("jobs/relet/2026-03-01.csv", [SURGEON | {"company": "Larch"}])
    deliver("coming", "03-01", [1], closed_at="2062-01-01")
    home.run()
    first = home.snapshot("first")

    for day in ("03-02", "03-03"):
        deliver("emptied", day, [])
    deliver("small", "03-02", [])
    deliver("resent", "03-01", range(11))
    deliver("cut", "03-01", range(2))
    deliver("partial", "03-01", range(2))
    for day in ("03-01", "03-02", "03-03"):
        deliver("history", day, [1, 2])
    deliver("misdated", "03-03", [1])
    home.deliver("jobs/later/2026-03-02.csv", jobs("former", [1, 2]))
    home.workspace.decisions_file.write_text("listing_a,listing_b,verdict\nresent:1,reuse:1,same\n")
    home.decide("reuse:1", "told:1", "same")
    home.deliver("jobs/doubt/2026-03-02.csv", [DISHWASHER | {"title": "Kitchen Manager", "company": "Ash"}])
    home.deliver("jobs/reuse/2026-03-03.csv", [DISHWASHER])
    home.deliver("jobs/boards/2026-03-02.csv", [DISHWASHER | {"board": "Roof", "company": "Elm"}])
    home.deliver("jobs/feed/late/2026-01-05T1200.csv", jobs("feed", [99]) + jobs("other", [98]))
    home.deliver(
        "jobs/newer/2026-03-02.csv", jobs("newer", "ab", url="https://newer.example/jobs/771203", title="Cook")
    )
    home.decide("boards:1", "boards:2", "same")
    home.deliver("jobs/relet/2026-03-02.csv", [DISHWASHER | {"company": "Larch"}])
    # As when a load is red: the new advert has landed, but a reviewer still sees the old one.
    land_inbox(home.workspace, load_settings(home.workspace), print)
    assert home.command("merge", "relet:1", "partial:0").exit_code == 0
    report = home.run()
    second = home.snapshot("second")

    home.decide("older:1", "newer:a", "same")
    assert home.command("merge", "relet:1", "partial:1").exit_code == 0
    (home.workspace.inbox / "jobs/former/2026-03-01.csv").unlink()
    assert home.command("rename", "former", "later").exit_code == 0
    merged = home.snapshot("merged")

    home.decide("older:1", "newer:a", "undo")
    for other in ("told:1", "resent:1"):
        home.decide("reuse:1", other, "undo")
    retract(home.workspace, "jobs/misdated/2026-03-03.csv")
    retract(home.workspace, "jobs/reuse/2026-03-03.csv")
    assert home.command("restate", "feed", "--to", "2026-01-06").exit_code == 0
    warnings = {warning["name"]: warning["message"] for warning in report.warnings}
    return SimpleNamespace(first=first, second=second, merged=merged, last=home, warnings=warnings)


def closings(home, source):
    return dict(home.query("select closed_reason, count(*) from listings where source = ? group by 1", source))


def problems(home, source):
    return home.query("select kind, detail from delivery_problems where source = ? order by all", source)


def counts(home, source):
    sql = "select strftime(day, '%m-%d'), sum(open_postings) from company_hiring_daily where source = ? group by 1"
    return dict(home.query(sql, source))


def test_what_a_source_delivers_is_worked_out_unless_it_is_set(story):
    delivers = dict(story.second.query("select source, delivers from source_stats"))
    assert [delivers[name] for name in ("feed", "told", "search", "history")] == [
        "changes",
        "changes",
        "samples",
        "snapshots",
    ]


def test_silence_means_unchanged_only_in_changes(story):
    assert closings(story.first, "feed") == {None: 23, "status": 1}
    assert closings(story.first, "search") == {None: 1, "stale": 40}
    assert closings(story.first, "dumps") == {None: 19, "status": 5}


def test_a_closing_that_has_yet_to_come_closes_nothing(story):
    assert closings(story.first, "coming") == {None: 1}


def test_only_snapshots_are_judged_by_size_and_rhythm(story):
    assert problems(story.second, "feed") == problems(story.second, "search") == []
    assert "no changes since 2026-01-05" in problems(story.second, "told")[0][1]


def test_a_second_empty_export_closes_nothing_but_a_small_board_may_empty(story):
    assert closings(story.second, "emptied") == {None: 12}
    assert story.warnings["no_export_shrank"].count("from 12 listings to 0") == 2
    assert closings(story.second, "small") == {"absent": 4}


def test_a_file_sent_again_without_a_row_closes_it_only_if_complete_and_not_cut_short(story):
    assert closings(story.second, "resent") == {None: 11, "absent": 1}
    assert closings(story.second, "cut") == {None: 12}
    assert closings(story.second, "partial") == {None: 3}
    [(_, detail)] = problems(story.second, "partial")
    assert "partial:2" in detail
    assert detail.endswith("onelisting retract jobs/partial/2026-03-01.csv --delivery 1")


def test_unlike_rows_under_one_id_are_named_and_give_nothing_to_each_other(story):
    assert "1 of its rows gave way to unlike rows with the same ID: 1 (row 2)" in problems(story.first, "shared")[0][1]
    job = story.first.golden("jobs", "shared:1")
    assert (job["title"], job["salary_min"], job["email"]) == ("Dishwasher", None, None)


def test_nothing_is_carried_to_the_advert_that_reuses_an_id(story):
    job = story.second.golden("jobs", "reuse:1")
    assert (job["salary_min"], job["email"], job["emails"], job["posted_at"]) == (None, None, None, None)
    assert job["first_seen_at"] == dt.datetime(2026, 3, 3)
    assert job["entity_id"] != story.first.entity_of()["reuse:1"] == story.last.entity_of()["reuse:1"]
    assert "reuse:1" in story.warnings["no_id_stands_for_unlike_rows"]
    assert story.second.query("select status from decisions where listing_a = 'reuse:1'") == [("lapsed",)]
    assert story.second.query(
        "select day(day), open_vacancies, new_vacancies, closed_vacancies from company_vacancies_daily"
        " where company = 'Birch' order by day"
    ) == [(1, 1, 0, 0), (2, 1, 0, 0), (3, 1, 1, 1), (4, 1, 0, 0)]


def test_a_verdict_is_about_the_advert_that_its_author_saw_whenever_the_files_landed(story):
    statuses = story.merged.query("select listing_b, status from decisions where listing_a = 'relet:1' order by line")
    assert statuses == [("partial:0", "lapsed"), ("partial:1", "applied")]
    assert frozenset({"relet:1", "partial:1"}) in story.merged.groups()


def test_a_verdict_with_no_time_on_a_reused_id_is_reported_and_not_used(story):
    assert "line 2: reuse:1 has named two adverts" in story.warnings["every_decision_applies"]
    assert frozenset({"reuse:1"}) in story.second.groups()


def test_an_advert_that_may_be_another_keeps_its_entity_but_not_its_values(story):
    job = story.second.golden("jobs", "doubt:1")
    assert (job["entity_id"], job["salary_min"], job["email"]) == (story.first.entity_of()["doubt:1"], None, None)


def test_an_entity_id_and_a_verdict_follow_a_listing_whose_key_changes(story):
    entity = story.second.entity_of()
    assert entity["boards:nest/1"] == entity["boards:nest/2"] == story.first.entity_of()["boards:1"]
    assert entity["boards:roof/1"] != entity["boards:nest/1"]
    assert ("boards:1", "boards:nest/1") in story.second.query("from listing_redirects")


def test_history_that_comes_after_a_newer_file_is_counted(story):
    assert counts(story.first, "history") == {}
    assert counts(story.second, "history") == {"03-01": 2, "03-02": 2, "03-03": 2}


def test_a_late_company_is_written_and_a_contradicted_count_waits_to_be_restated(story):
    sql = "select company_id, open_postings from company_hiring_daily where source = 'feed' and day = '2026-01-05'"
    assert dict(story.second.query(sql)) == {"feed works": 24, "other works": 1}
    assert "onelisting restate feed" in story.warnings["written_counts_still_hold"]
    assert dict(story.last.query(sql)) == {"feed works": 25, "other works": 1}
    corrections = story.last.records("from hiring_corrections where source = 'feed' order by day limit 3")
    assert [(row["status"], row["written_open"], row["open_postings"]) for row in corrections] == [
        ("restated", 24, 25),
        ("restated", 23, 24),
        ("contradicted", 23, 24),
    ]
    assert corrections[0]["cause"].startswith("restated by ")


def test_a_retraction_withdraws_the_days_that_its_file_closed(story):
    assert len(counts(story.second, "misdated")) > 20
    assert counts(story.last, "misdated") == counts(story.first, "misdated") == {"02-01": 1}


def test_a_source_that_took_over_from_another_is_noticed_and_can_be_joined_to_it(story):
    assert "onelisting rename former later" in story.warnings["no_source_is_another_renamed"]
    assert story.merged.query("select listing_id from listings where source in ('former', 'later') order by 1") == [
        ("later:1",),
        ("later:2",),
    ]
    assert story.merged.entity_of()["later:1"] == story.first.entity_of()["former:1"]
    assert story.merged.query("from entity_redirects where is_withdrawn") == story.second.query(
        "from entity_redirects where is_withdrawn"
    )
    assert counts(story.merged, "later") == {"03-01": 2}


def test_each_part_gets_its_own_id_back_when_a_merge_is_undone(story):
    before, merged, after = (
        [home.entity_of()[name] for name in ("older:1", "newer:a", "newer:b")]
        for home in (story.second, story.merged, story.last)
    )
    assert before[0] != before[1] == before[2]
    assert merged == [before[0]] * 3
    assert after == before
    assert story.last.query("select current_entity_id from entity_redirects where entity_id = ?", before[1]) == [
        (before[1],)
    ]


def test_companies_join_both_ways_and_vacancies_balance(story):
    home = story.last
    assert home.query("from company_hiring_daily anti join companies using (company_id)") == []
    assert home.query("from jobs anti join companies using (company_key)") == []
    days = home.query(
        "select sum(open_vacancies), sum(new_vacancies + found_vacancies + reposted_vacancies - closed_vacancies)"
        " from company_vacancies_daily group by day order by day"
    )
    assert [stock for stock, _ in days] == list(itertools.accumulate(flow for _, flow in days))
    assert [(days[-1][0],)] == home.query("select count(*) from jobs where is_open")
