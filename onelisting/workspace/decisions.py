"""`decisions.csv`: people's verdicts on pairs of listings, appended safely and read as people edit it."""

import codecs
import csv
import datetime as dt
import io
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import chardet
from filelock import FileLock

from onelisting.workspace import Workspace
from onelisting.workspace.errors import UserError
from onelisting.workspace.escaping import as_text, from_text
from onelisting.workspace.files import replacing
from onelisting.workspace.local_times import read_times

COLUMNS = ("decided_at", "decided_by", "listing_a", "listing_b", "verdict")
# The latest export of each listing that the person could see, which tells its advert from a later one under its ID.
SEEN = ("seen_a", "seen_b")
VERDICTS = ("same", "different", "undo")
_TIMES = ("decided_at", *SEEN)
_DELIMITERS = ",;\t|"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_TICK = dt.timedelta(microseconds=1)


@dataclass(frozen=True)
class Decision:
    line: int
    decided_at: dt.datetime | None
    seen_a: dt.datetime | None
    seen_b: dt.datetime | None
    decided_by: str | None
    listing_a: str | None
    listing_b: str | None
    verdict: str | None
    problem: str | None


@dataclass(frozen=True)
class _Sheet:
    """The file as it was last saved, perhaps by a spreadsheet with its own separator and order of columns."""

    header: list[str]
    delimiter: str
    header_line: int
    lines: list[tuple[int, str]]


def ordered(a: str, b: str) -> tuple[str, str]:
    """A pair of listings, the same whichever is named first."""
    return (a, b) if a < b else (b, a)


def _cells(line: str, delimiter: str) -> list[str]:
    return [from_text(cell.strip()) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _saved(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _encoding(content: bytes) -> str:
    return chardet.detect(content, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def _decoded(saved: bytes) -> str:
    """Line by line, so that a letter which a crash cut in half, or a line from another program, harms no other."""
    pieces = [saved] if saved.startswith(_UTF16_MARKS) else saved.splitlines(keepends=True)
    return "".join(piece.decode("ascii" if piece.isascii() else _encoding(piece), "replace") for piece in pieces)


def _sheet(workspace: Workspace) -> _Sheet | None:
    path = workspace.decisions_file
    numbered = enumerate(re.split(r"\r\n?|\n", _decoded(_saved(path))), 1)
    lines = [(number, line) for number, line in numbered if line.strip(_DELIMITERS + ' "\0')]
    if not lines:
        return None
    for position, (number, line) in enumerate(lines):
        for delimiter in _DELIMITERS:
            header = [cell.lower().replace(" ", "_") for cell in _cells(line, delimiter)]
            if set(COLUMNS[2:]) <= set(header):
                # Above the header may stand a title or, once the file has been sorted, the decisions themselves.
                above = [entry for entry in lines[:position] if sum(map(bool, _cells(entry[1], delimiter))) > 1]
                return _Sheet(header, delimiter, number, above + lines[position + 1 :])
    raise UserError(f"{path} must be text that starts with the header {','.join(COLUMNS)}")


def _decision(number: int, row: dict[str, str], times: Mapping[str, dt.datetime | None]) -> Decision:
    decided_at, seen_a, seen_b = (times[row.get(column, "")] for column in _TIMES)
    by, a, b, verdict = (row.get(column) or None for column in COLUMNS[1:])
    verdict, problem = verdict and verdict.lower(), None
    if not (a and b and verdict):
        problem = "the line is incomplete: it needs listing_a, listing_b and verdict"
    elif verdict not in VERDICTS:
        problem = f"verdict '{verdict}' is not one of {', '.join(VERDICTS)}"
    elif a == b:
        problem = "it names the same listing twice"
    return Decision(number, decided_at, seen_a, seen_b, by, a, b, verdict, problem)


def read_decisions(workspace: Workspace) -> list[Decision]:
    """Every line, in file order. Each is parsed alone, so that a torn one cannot swallow those after it."""
    if not (sheet := _sheet(workspace)):
        return []
    rows = {
        number: dict(zip(sheet.header, _cells(line, sheet.delimiter), strict=False)) for number, line in sheet.lines
    }
    # A spreadsheet rewrites all times alike, so each helps to read the others. One that cannot be read counts as none.
    texts = list({row.get(column, "") for row in rows.values() for column in _TIMES})
    times = dict(zip(texts, read_times(texts), strict=True))
    return [_decision(number, row, times) for number, row in rows.items()]


def _append(path: Path, sheet: _Sheet | None, columns: list[str], lines: str) -> None:
    """The file is written anew if its header gains `columns`, or to stay in one encoding that can hold any ID."""
    saved = _saved(path)
    pieces = re.split(r"(\r\n?|\n)", _decoded(saved))
    if sheet:
        pieces[2 * (sheet.header_line - 1)] += "".join(sheet.delimiter + column for column in columns)
        for number, _ in sheet.lines:
            pieces[2 * (number - 1)] += sheet.delimiter * len(columns)
    text = "".join(pieces)
    text += "\n" * (text[-1:] not in ("", "\n")) + lines
    # Excel takes UTF-8 without a mark for Windows-1252.
    content = text.encode("utf-16" if saved.startswith(_UTF16_MARKS) else "ascii" if text.isascii() else "utf-8-sig")
    if content.startswith(saved):
        with path.open("ab") as stream:
            stream.write(content[len(saved) :])
            stream.flush()
            os.fsync(stream.fileno())
    else:
        with replacing(path.resolve()) as draft:
            draft.write_bytes(content)


def written_name(name: str) -> str:
    """A name as the file holds it."""
    return " ".join(name.split())


def record(workspace: Workspace, verdicts: Iterable[tuple[str, str, str]], decided_by: str) -> None:
    """Append one person's verdicts, each as (listing_a, listing_b, verdict)."""
    record_lines(workspace, [(decided_by, *verdict) for verdict in verdicts], {})


def record_lines(
    workspace: Workspace, lines: Iterable[tuple[str, str, str, str]], seen: Mapping[str, dt.datetime]
) -> dt.datetime:
    """Append lines as (decided_by, listing_a, listing_b, verdict). Returns the time they share, once on disk."""
    workspace.open_state()
    with FileLock(workspace.state / "decisions.lock"):
        sheet = _sheet(workspace)
        header = sheet.header if sheet else []
        # The time and the name tell one action from the next, and a file that was begun by hand may lack them.
        missing = [column for column in COLUMNS + SEEN if column not in header]
        # The latest verdict stands, so a new one must not sort before one that was dated in a zone ahead of UTC.
        times = [made.decided_at + _TICK for made in read_decisions(workspace) if made.decided_at]
        now = max([dt.datetime.now(dt.UTC).replace(tzinfo=None), *times])
        stamp = now.isoformat(timespec="microseconds") + "Z"
        text = io.StringIO()
        writer = csv.writer(text, delimiter=sheet.delimiter if sheet else ",", lineterminator="\n")
        if not sheet:
            writer.writerow(missing)
        for decided_by, a, b, verdict in lines:
            if verdict not in VERDICTS or a == b or any(end in a + b for end in "\r\n"):
                raise UserError(f"A decision needs two different listing IDs and one of {', '.join(VERDICTS)}.")
            exports = (seen[one].isoformat() + "Z" if one in seen else "" for one in (a, b))
            row = dict(zip(COLUMNS + SEEN, (stamp, written_name(decided_by), a, b, verdict, *exports), strict=True))
            writer.writerow(as_text(row.get(column, "")) for column in header + missing)
        _append(workspace.decisions_file, sheet, missing, text.getvalue())
    return now
