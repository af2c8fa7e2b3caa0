"""Tables and progress for the terminal.

rich is given only `Text`, in which it reads no markup or emoji codes. It is imported late, since most commands never
need it.
"""

import io
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import click

from onelisting.workspace.escaping import printable, printable_lines

if TYPE_CHECKING:
    from rich.table import Table

Progress = Callable[[str], None]

_GAP = 2
_UNLIMITED_WIDTH = 1_000_000
# Rather than fold a column narrower than this, leave out the last ones.
_NARROWEST_COLUMN = 20


def echo(text: str, err: bool = False) -> None:
    """Print lines that may quote delivered text."""
    click.echo(printable_lines(text), err=err)


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def table(header: Sequence[str], rows: Iterable[Sequence[Any]], right: Sequence[int] = ()) -> str:
    """An indented table that never cuts or wraps a cell. Columns of numbers, and those in `right`, align right."""
    body = [list(row) for row in rows]
    numbers = [at for at in range(len(header)) if any(isinstance(row[at], int | float) for row in body)]
    grid = _grid(header, [[_shown(value) for value in row] for row in body], [*right, *numbers])
    return "\n".join(f"  {line}".rstrip() for line in _lines(grid, _UNLIMITED_WIDTH))


def fitted_table(header: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[int], width: int) -> str:
    """A table within `width`. Long cells are folded, and the columns for which there is no room are named below."""
    from rich.cells import cell_len

    cells = [[printable_lines(cell) for cell in row] for row in rows]
    needs = [min(max(map(cell_len, column)), _NARROWEST_COLUMN) + _GAP for column in zip(header, *cells, strict=True)]
    count = max(1, sum(end <= width + _GAP for end in accumulate(needs)))
    lines = _lines(_grid(header[:count], [row[:count] for row in cells], right), width)
    if hidden := header[count:]:
        lines.append(f"No room for {counted(len(hidden), 'more column')}: {printable(', '.join(hidden))}")
    return "\n".join(lines)


def _shown(value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "-"
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else printable(str(value))


def _grid(header: Sequence[str], rows: Iterable[Sequence[str]], right: Sequence[int]) -> "Table":
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, padding=(0, _GAP, 0, 0), pad_edge=False, show_header=any(header))
    for at, name in enumerate(header):
        grid.add_column(Text(printable(name)), justify="right" if at in right else "left", overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid


def _lines(grid: "Table", width: int) -> list[str]:
    from rich.console import Console

    page = io.StringIO()
    Console(file=page, width=width, force_terminal=False, force_jupyter=False, color_system=None).print(grid)
    return [line.rstrip() for line in page.getvalue().splitlines()]


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """On standard error: one line that rewrites itself on a terminal; in a log, a line at most every second."""
    started = time.monotonic()
    latest, logged_at = "", -math.inf

    def line() -> str:
        return f"{time.monotonic() - started:4.0f} s  {printable(latest)}"

    def note(message: str) -> None:
        nonlocal latest
        latest = message

    def log(message: str) -> None:
        nonlocal logged_at
        note(message)
        if time.monotonic() - logged_at >= 1:
            logged_at = time.monotonic()
            click.echo(line(), err=True)

    if not sys.stderr.isatty():
        yield log
        return

    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    console = Console(stderr=True)
    with Live(
        console=console,
        get_renderable=lambda: Text(line(), no_wrap=True, overflow="ellipsis"),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ):
        # A run that is killed would leave the cursor hidden.
        console.show_cursor()
        yield note if console.is_interactive else log
