"""Reads dates and times into naive UTC. A date alone is 00:00 UTC, whatever the source's time zone.

The order of day and month is settled for a whole column, and the file's other date columns count as evidence.
`01.02.2026` is day first. `26-02-13` has its year last, unless more of the column's dates start than end with a year
within one of the export's; then it is in doubt, and null.
"""

import datetime as dt
import re
from contextlib import suppress
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from onelisting.intake.layouts import word_for
from onelisting.intake.rows import lengths, mask
from onelisting.intake.values.cells import where
from onelisting.settings.columns import TIME
from python_udfs.text import each_distinct

_DAY_AND_MONTH = (
    r"^(?:[A-Za-z]+\.?,? )?(?P<first>\d{1,2})(?P<mark>[/.-]) ?(?P<second>\d{1,2})[/.-] ?"
    r"(?P<year>\d{4}|\d{2})(?P<rest>$|\D.*)"
)
_YEAR_FIRST = re.compile(r"(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})日?(?!\d)(.*)")
_CLOCK = re.compile(
    r"(?<![\d+])T?(?P<hour>\d{1,2})(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?|(?= ?[ap]\.?m\b))"
    r" ?(?:(?P<half>[ap])\.?m\b\.?)? ?(?P<zone>[a-z]{1,5}\b)? ?"
    r"(?P<offset>[+-]\d{1,2}(?::?\d\d)?(?!\d))?(?: ?[(\[].*[)\]])?",
    re.IGNORECASE,
)
_EXCEL_EPOCH = dt.datetime(1899, 12, 30)
_UNIX_EPOCH = dt.datetime(1970, 1, 1)
_EXCEL_DAYS = (20_000, 80_000)
_EPOCH_SECONDS = (3e8, 5e9)
# Databases write the start or the end of their calendar to mean "never".
_EARLIEST, _LATEST = np.datetime64("1900-01-02", "us"), np.datetime64("2900-01-01", "us")
UNSETTLED = "unsettled"
NEVER = r"^(0|000[01]-0[01]-0[01].*|9999-.*|1970-01-01([ T]00:00.*)?|1900-01-01.*)$"


def orders_shown(cells: pa.Array) -> set[str]:
    """`dmy` and `mdy` if some value can be read only that way, and `either` if some value fits both."""
    cells = cells.filter(pc.match_substring_regex(cells, r"^(?:[A-Za-z]+\.?,? )?\d{1,2}[/.-] ?\d{1,2}[/.-]"))
    if not len(cells):
        return set()
    parts = pc.extract_regex(cells, _DAY_AND_MONTH).drop_null()
    first, second = (parts.field(name).cast(pa.int8()).to_numpy() for name in ("first", "second"))
    # No country writes the month first with dots.
    is_open = (first <= 12) & (second <= 12) & (first != second) & ~mask(pc.equal(parts.field("mark"), "."))
    shown = {
        "dmy": (first > 12) & (first <= 31) & (second <= 12),
        "mdy": (second > 12) & (second <= 31) & (first <= 12),
        "either": is_open,
    }
    return {order for order, rows in shown.items() if rows.any()}


def may_be_year_first(cells: pa.Array, year: int) -> bool:
    """Whether dates such as `26-02-13` start with a year near `year` more often than they end with one."""
    parts = pc.extract_regex(cells.unique(), _DAY_AND_MONTH).drop_null()
    first, last = (parts.field(name).cast(pa.int16()).to_numpy() for name in ("first", "year"))
    starts, ends = (np.abs(each % 100 - year % 100) <= 1 for each in (first, last))
    return bool((last <= 31).all() and starts.sum() > ends.sum())


def read_times(cells: pa.Array, order: str | None, zone: str | None) -> pa.Array:
    times = _read_iso(cells, zone)
    if times is None:
        times = each_distinct(cells, lambda text: parse_time(text, order, zone), TIME)
    values = times.to_numpy(zero_copy_only=False)
    is_real = (values >= _EARLIEST) & (values < _LATEST) & (values != np.datetime64(_UNIX_EPOCH))
    return pa.array(values, TIME, mask=~is_real)


def read_ends(cells: pa.Array, order: str | None, zone: str | None) -> pa.Array:
    """As `read_times`, but a date alone lasts to the last second of its day in `zone`."""
    times = read_times(cells, order, zone)
    is_midnight = mask(pc.equal(times, pc.floor_temporal(times, unit="day")))

    def end(text: str) -> dt.datetime | None:
        day = _moment(" ".join(text.split()), order)
        return parse_time(text if isinstance(day, dt.datetime) else f"{day}T23:59:59", order, zone)

    return where(is_midnight, cells, end, times)


def _read_iso(cells: pa.Array, zone: str | None) -> pa.Array | None:
    """The whole column at once, if it is all ISO 8601 with offsets or all without."""
    for kind in (TIME, pa.timestamp("us", "UTC")):
        with suppress(pa.ArrowInvalid):
            # A cast that fails is slow, so try a few cells first.
            cells.drop_null()[:8].cast(kind)
            times = cells.cast(kind)
            if kind == TIME and zone:
                local = pc.assume_timezone(times, zone, ambiguous="earliest")
                return pc.if_else(lengths(cells) > len("2026-03-02"), local.cast(TIME), times)
            return times.cast(TIME)
    return None


def parse_time(text: str, order: str | None = None, zone: str | None = None) -> dt.datetime | None:
    if len(text) > 100:
        return None
    try:
        moment = _moment(" ".join(text.split()), order)
        if not isinstance(moment, dt.datetime):
            return dt.datetime.combine(moment, dt.time()) if moment else None
        if moment.tzinfo is None and zone:
            moment = moment.replace(tzinfo=ZoneInfo(zone))
        return moment.astimezone(dt.UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        return None


def _moment(text: str, order: str | None) -> dt.date | None:
    if re.fullmatch(r"\d+([.,]\d+)?([eE]\+?\d+)?", text):
        return _from_number(text.replace(",", "."))
    if len(text) > len("2026-03-02"):
        with suppress(ValueError):
            return dt.datetime.fromisoformat(text)
    day: dt.date | None
    if found := _YEAR_FIRST.fullmatch(text):
        day, rest = dt.date(int(found[1]), int(found[2]), int(found[3])), found[4]
    elif found := re.match(_DAY_AND_MONTH, text):
        day, rest = _numeric_date(found, order), found["rest"]
    else:
        clock = _CLOCK.search(text)
        day, rest = _written_date(text.replace(clock[0], " ") if clock else text), clock[0] if clock else ""
    if day is None or not rest.strip(" .,Z"):
        return day
    clock = _CLOCK.search(rest)
    if clock is None or any(map(str.isdigit, rest.replace(clock[0], ""))):
        return None
    return dt.datetime.combine(day, _time_of_day(clock))


def _from_number(text: str) -> dt.date | None:
    digits = text.removesuffix(".0")
    if re.fullmatch(r"(19|20)\d{6}", digits):
        return dt.date.fromisoformat(digits)
    if re.fullmatch(r"20\d{10}(\d\d)?", digits):
        return dt.datetime.fromisoformat(f"{digits[:8]}T{digits[8:]}")
    number = float(text)
    if _EXCEL_DAYS[0] < number < _EXCEL_DAYS[1]:
        moment = _EXCEL_EPOCH + dt.timedelta(seconds=round(number * 86_400))
        return moment.date() if number.is_integer() else moment
    for in_a_second in (1, 1e3, 1e6, 1e9):
        if _EPOCH_SECONDS[0] < number / in_a_second < _EPOCH_SECONDS[1]:
            return (_UNIX_EPOCH + dt.timedelta(microseconds=round(number * (1e6 / in_a_second)))).replace(tzinfo=dt.UTC)
    return None


def _numeric_date(found: re.Match[str], order: str | None) -> dt.date | None:
    first, second, year = int(found["first"]), int(found["second"]), int(found["year"])
    if order == UNSETTLED:
        return None
    if order == "ymd" and year < 100:
        return dt.date(_full_year(first), second, year)
    if order not in ("dmy", "mdy"):
        if first <= 12 and second <= 12 and first != second and found["mark"] != ".":
            return None
        order = "mdy" if second > 12 else "dmy"
    day, month = (first, second) if order == "dmy" else (second, first)
    return dt.date(_full_year(year), month, day)


def _full_year(year: int) -> int:
    return year if year > 99 else year + (2000 if year < 69 else 1900)


def _written_date(text: str) -> dt.date | None:
    # The last month named is the month: in `mar. 3 juin` the first is Tuesday.
    months = [month for word in re.findall(r"[^\W\d_]+", text) if (month := word_for("month", word))]
    figures = re.findall(r"\d+", text)
    if not months or len(figures) != 2:
        return None
    day, year = reversed(figures) if len(figures[0]) == 4 else figures
    return dt.date(_full_year(int(year)), int(months[-1]), int(day)) if len(year) in (2, 4) else None


def _time_of_day(clock: re.Match[str]) -> dt.time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"].lower() == "p")
    zone = None
    if offset := clock["offset"]:
        digits = offset[1:].replace(":", "")
        hours, minutes = (digits, "0") if len(digits) <= 2 else (digits[:-2], digits[-2:])
        zone = dt.timezone(int(f"{offset[0]}1") * dt.timedelta(hours=int(hours), minutes=int(minutes)))
    elif clock["zone"] and clock["zone"].lower() not in ("uhr", "h"):
        hours_ahead = word_for("time_zone", clock["zone"])
        if hours_ahead is None:
            raise ValueError(clock["zone"])
        zone = dt.timezone(dt.timedelta(hours=float(hours_ahead)))
    second, microsecond = divmod(round(float((clock["second"] or "0").replace(",", ".")) * 1e6), 1_000_000)
    return dt.time(hour, int(clock["minute"] or 0), second, microsecond, zone)
