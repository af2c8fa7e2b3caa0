import io
import sys
import time

import duckdb
import pytest

from onelisting.commands.sql import _preview
from onelisting.warehouse.reader import DuckDBReader
from onelisting.workspace.escaping import one_line, printable
from onelisting.workspace.terminal import echo, shown_progress, table


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("text", "shown"),
    [("a\x1b[2J\x9b", r"a\x1b[2J\x9b"), ("a\r\n\tb", r"a\r\n\tb"), ("\u202eab\u2028\udce9", r"\u202eab\u2028\udce9")],
)
def test_what_could_steer_a_terminal_is_spelt_out_once(text, shown):
    assert printable(text) == printable(shown) == shown


@pytest.mark.parametrize("text", ["東京\u3000駅", "1\xa0200 €", "خانه\u200cها", r"C:\inbox"])
def test_ordinary_text_is_printed_as_it_is(text):
    assert printable(text) == text


def test_prose_is_put_on_one_line_and_cut():
    assert one_line("A\x1b barn\n\nwith a view", 12) == "A barn with…"


def test_a_message_keeps_its_lines(capsys):
    echo("failed:\n  \x1b[2J")
    assert capsys.readouterr().out == "failed:\n  \\x1b[2J\n"


def test_tables_align_wide_letters_and_escape_terminal_codes():
    assert table(["name", "n"], [["東京", 1200], ["a\x1b[2Jb", None]]).splitlines() == [
        "  name           n",
        "  東京       1,200",
        r"  a\x1b[2Jb      -",
    ]


def test_a_table_neither_interprets_nor_cuts_its_cells(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("FORCE_COLOR", "1")
    cells = ["[bold]a[/nothing]", "site:house:1", "a:two  spaces " + "x" * 500]
    assert table(["[red]id"], [[cell] for cell in cells]).splitlines() == [f"  {cell}" for cell in ["[red]id", *cells]]


def test_a_table_with_no_header_and_no_rows_is_empty():
    assert table(["", ""], []) == ""


def test_a_query_on_a_terminal_folds_its_cells_and_names_what_it_leaves_out(monkeypatch):
    monkeypatch.setenv("COLUMNS", "36")
    query = "select i as n, chr(27) || '[b]' as t, repeat('x', 30) as id, null as the_last from range(500) as t(i)"
    lines = _preview(DuckDBReader(duckdb.connect()).preview(query, 101)).splitlines()
    assert lines[:3] == [" n  t        id", r" 0  \x1b[b]  " + "x" * 23, " " * 13 + "x" * 7]
    assert lines[-2:] == ["No room for 1 more column: the_last", "The first 100 rows. A pipe or file gets them all."]


def test_progress_in_a_log_is_a_plain_line_at_most_every_second(capsys, monkeypatch):
    now = 0.0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    with shown_progress() as progress:
        for step in range(4):
            now = step * 0.6
            progress(f"[{step}/3] \x1b")
    assert capsys.readouterr().err.splitlines() == [r"   0 s  [0/3] \x1b", r"   1 s  [2/3] \x1b"]


def test_progress_on_a_terminal_shows_its_message_as_text_and_then_clears_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Terminal())
    with shown_progress() as progress:
        progress("[/b] :house: \x07")
    shown = sys.stderr.getvalue()
    assert r"s  [/b] :house: \x07" in shown and shown.endswith("\x1b[2K")
