import csv
import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from onelisting.workspace.decisions import read_decisions, record, record_lines
from onelisting.workspace.errors import UserError

HEADER = "decided_at,decided_by,listing_a,listing_b,verdict"


def verdicts(home):
    return [(d.listing_a, d.listing_b, d.verdict) for d in read_decisions(home.workspace) if not d.problem]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}\n2026-03-02T09:00:00Z,me,a:1,b:2,same\n",
        f"\ufeff{HEADER}\r\n\r\n2026-03-02 10:00:00+01:00, me, a:1 , b:2, SAME\r\n,,,,\r\n",
        f"2026-03-02T09:00:00Z,me,a:1,b:2,same\n{HEADER}\n",
        'My decisions;;\nVerdict;Listing B;Listing A;Decided At\nsame;"b:2";a:1;2026-03-02 09:00',
    ],
)
def test_a_file_as_a_spreadsheet_saves_it_reads_and_appends_like_a_clean_one(home, text):
    home.workspace.decisions_file.write_bytes(text.encode())
    record(home.workspace, [("-a:1", 'b:"x", y;z', "different")], "me")
    assert verdicts(home) == [("a:1", "b:2", "same"), ("-a:1", 'b:"x", y;z', "different")]
    assert read_decisions(home.workspace)[0].decided_at == dt.datetime(2026, 3, 2, 9)


LINES = [("Zoë", "a:café", "b:2", "same"), ("José", "b:2", "a:café", "different"), ("me", "a:€1", "b:ü", "different")]


def saved(times, delimiter=",", top=""):
    rows = [HEADER.split(","), *((time, *line) for time, line in zip(times, LINES, strict=True))]
    return top + "".join(delimiter.join(row) + "\r\n" for row in rows)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig", "utf-8"])
@pytest.mark.parametrize(("delimiter", "top"), [(",", ""), (";", "sep=;\r\n"), ("\t", "")])
def test_a_file_from_excel_keeps_its_verdicts_and_stays_in_one_encoding(home, encoding, delimiter, top):
    path = home.workspace.decisions_file
    path.write_bytes(saved(["02/03/2026 09:30"] * 3, delimiter, top).encode(encoding))
    assert verdicts(home) == [line[1:] for line in LINES]
    path.chmod(0o600)
    record(home.workspace, [("a:Łódź", "b:é", "different")], "Zoë")
    assert verdicts(home) == [*(line[1:] for line in LINES), ("a:Łódź", "b:é", "different")]
    text = path.read_text("utf-16" if encoding == "utf-16" else "utf-8-sig")
    assert ("a:café" in text, "a:Łódź" in text, path.stat().st_mode & 0o777) == (True, True, 0o600)


def test_lines_that_another_program_added_in_its_own_encoding_are_read(home):
    content = saved([""] * 3).encode("cp1252") + ",me,a:Łódź,b:é,different\n".encode()
    home.workspace.decisions_file.write_bytes(content)
    assert verdicts(home) == [*(line[1:] for line in LINES), ("a:Łódź", "b:é", "different")]


@pytest.mark.parametrize(
    ("times", "days"),
    [
        (["2.3.2026", "1.3.2026 9:30", "03.03.2026 09:30:15"], ["03-02", "03-01", "03-03"]),
        (["02/03/2026 09:30", "13/03/2026 09:30", "2026-03-14"], ["03-02", "03-13", "03-14"]),
        (["3/2/2026 9:30 AM", "3/13/2026 1:00 PM", ""], ["03-02", "03-13", None]),
        (["02/03/2026 09:30", "01/03/2026 09:30", "03/03/2026"], [None, None, "03-03"]),
        (["30:00.0", "########", "0001-01-01T00:00+01:00"], [None, None, None]),
    ],
)
def test_a_local_time_is_read_if_the_column_leaves_no_doubt_and_never_voids_a_verdict(home, times, days):
    home.workspace.decisions_file.write_text(saved(times), encoding="utf-8")
    assert [d.decided_at and f"{d.decided_at:%m-%d}" for d in read_decisions(home.workspace)] == days
    assert len(verdicts(home)) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_torn_letter_leaves_the_accents_of_other_lines_alone(home, encoding):
    whole = saved([""] * 3)
    content = (whole + ",Zoë,a:é,b:1,same").encode(encoding)
    for length in range(len(whole.encode(encoding)), len(content)):
        home.workspace.decisions_file.write_bytes(content[:length])
        record(home.workspace, [("a:é", "b:4", "same")], "me")
        assert verdicts(home) == [*(line[1:] for line in LINES), ("a:é", "b:4", "same")]


def test_a_line_torn_at_any_byte_is_reported_and_harms_no_other(home):
    line = '2026-03-02T09:00:00Z,"Zoë, QA",a:1,b:2,different'.encode()
    for length in range(1, len(line)):
        home.workspace.decisions_file.write_bytes(f"{HEADER}\n".encode() + line[:length])
        record(home.workspace, [("a:3", "b:4", "same")], "me")
        assert [(d.line, bool(d.problem)) for d in read_decisions(home.workspace)] == [(2, True), (3, False)]


def test_reviewers_at_once_lose_nothing(home):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: record(home.workspace, [(f"a:{n}", "b:1", "same")], "me"), range(40)))
    assert len(set(verdicts(home))) == 40


def test_a_new_verdict_comes_after_one_that_is_dated_in_the_future(home):
    home.workspace.decisions_file.write_text(f"{HEADER}\n2999-01-01,me,a:1,b:2,same\n")
    record(home.workspace, [("a:1", "b:2", "undo")], "me")
    first, second = read_decisions(home.workspace)
    assert second.decided_at > first.decided_at


def test_a_file_that_gains_the_columns_of_what_was_seen_stays_a_table(home):
    path, exported_at = home.workspace.decisions_file, dt.datetime(2026, 3, 1, 6, 30)
    path.write_text(f"{HEADER}\n2026-03-02,me,a:1,b:2,same\n")
    record_lines(home.workspace, [("me", "a:3", "b:4", "same")], {"b:4": exported_at})
    assert [(d.seen_a, d.seen_b) for d in read_decisions(home.workspace)] == [(None, None), (None, exported_at)]
    assert [len(row) for row in csv.reader(path.read_text().splitlines())] == [7, 7, 7]


def test_one_column_of_times_settles_the_order_of_day_and_month_in_another(home):
    home.workspace.decisions_file.write_text(f"{HEADER},seen_a\n12/31/2026 10:04,me,a:1,b:2,same,12/3/2026 0:00\n")
    assert read_decisions(home.workspace)[0].seen_a == dt.datetime(2026, 12, 3)


def test_a_file_without_the_header_is_refused(home):
    home.workspace.decisions_file.write_text("a:1,b:2,same\n")
    with pytest.raises(UserError, match="header"):
        read_decisions(home.workspace)
