"""Turns stored values into the words that pages show."""

import datetime as dt
import re
from functools import cache
from urllib.parse import quote

from onelisting.review.snapshot import Row
from onelisting.workspace.terminal import counted
from python_udfs.entities.clusters import DECISION, LONG_CHAIN
from python_udfs.runtime.seeds import read_seed
from python_udfs.text.labels import FACTS, label_from_facts
from python_udfs.text.prose import plain_text

LONGEST_TEXT = 20_000
_WEB_URL = re.compile(r"https?://[^\s/\\][^\x00-\x1f\x7f]*", re.IGNORECASE)
_NAMES = {
    "url": "URL",
    "canonical_url": "Canonical URL",
    "apply_url": "Apply URL",
    "company_id": "Company ID",
    "photo_urls": "Photos",
    "phones": "All phones",
    "emails": "All emails",
    "is_remote": "Remote",
    "expires_at": "Expires",
    "bias": "Before any evidence",
}


def name(identifier: str) -> str:
    return _NAMES.get(identifier) or identifier.replace("_", " ").capitalize()


def hindrance(rule: str | None) -> str:
    """What kept a likely pair apart."""
    known = {None: "kept apart", DECISION: "kept apart by a decision", LONG_CHAIN: "too thin a link between two groups"}
    return known.get(rule) or f"forbidden by the rule “{str(rule).replace('_', ' ')}”"


def number(value: float | None) -> str:
    return "–" if value is None else f"{value:,.2f}".removesuffix(".00")


def percent(share: float | None) -> str:
    """Never rounds to all or nothing, which would read as certainty."""
    if share is None:
        return "–"
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def length(metres: float) -> str:
    return f"{metres:.0f} m" if round(metres) < 1000 else f"{metres / 1000:,.1f}".removesuffix(".0") + " km"


def day(moment: dt.date | None) -> str:
    return f"{moment.day} {moment:%b %Y}" if moment else "–"


def days_to(start: dt.datetime | None, end: dt.datetime | None) -> str:
    """A span of days that names a shared month or year once: 2–5 Mar 2026."""
    if not start or not end or start.date() == end.date():
        return day(start or end)
    if start.year != end.year:
        return f"{day(start)} – {day(end)}"
    return f"{start.day}–{day(end)}" if start.month == end.month else f"{start.day} {start:%b} – {day(end)}"


def minute(moment: dt.datetime | str | None) -> str:
    try:
        moment = dt.datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    except ValueError:
        return str(moment)
    return f"{day(moment)}, {moment:%H:%M}" if moment else "–"


def is_web_url(url: str | None) -> bool:
    return bool(url and _WEB_URL.fullmatch(url))


def web_urls(urls: list[str] | None) -> list[str]:
    return [url for url in urls or [] if is_web_url(url)]


def label(record: Row) -> str:
    given = record.get("name") or record.get("title")
    return given or label_from_facts(*map(record.get, FACTS)) or record["listing_id"]


def _ends_in(address: str | None, part: str | None) -> bool:
    """Whether an address has this town or postcode already, after its street."""
    rest = (address or "").partition(",")[2].replace(",", " ")
    return bool(part) and f" {part} ".casefold() in f" {rest} ".casefold()


def place(record: Row) -> str:
    street = _joined(", ", record.get("address"), record.get("unit") and f"unit {record['unit']}")
    town = record.get("city") or record.get("postcode")
    where = record.get("location") or _joined(", ", street, None if _ends_in(street, town) else town)
    return _joined(" · ", record.get("company"), where)


def readable(description: str) -> str:
    """A description as matching reads it, without markup, and with its paragraphs kept."""
    lines = (plain_text(description[:LONGEST_TEXT]) or "").splitlines()
    shown = "\n".join(line.strip() for line in lines if line.strip())
    return shown + (" […]" if len(description) > LONGEST_TEXT else "")


@cache
def fields(domain: str) -> list[str]:
    """A domain's golden fields, with those that tell two listings apart ahead of the long and the clerical."""
    own = [row["field"] for row in read_seed("survivorship") if domain in row["domains"].split()]
    first = ["name", "title", "company", "location", "address", "price", "salary", "area", "coordinates"]
    last = ["advertiser", "reference", "phone", "phones", "email", "emails", "website", "amenities"]
    last += ["company_id", "board", "expires_at", "url", "canonical_url", "apply_url", "description", "photo_urls"]
    # Each listing is shown with its own URL, so the list of them all would add nothing.
    middle = [field for field in own if field not in [*first, *last, "urls"]]
    return [field for field in first + middle + last if field in own]


def _joined(separator: str, *parts: str | None) -> str:
    return separator.join(part for part in parts if part)


def money(amount: str, currency: str | None, period: str | None) -> str:
    return _joined(" ", amount, currency, period and f"per {period}")


def describe(record: Row, field: str) -> str:
    """One golden field of a listing or a golden record as text, empty if unknown."""
    get = record.get
    match field, get(field):
        case "address", street:
            town = _joined(" ", *(part for part in (get("postcode"), get("city")) if not _ends_in(street, part)))
            return _joined(", ", street, get("unit") and f"unit {get('unit')}", town, get("region"), get("country"))
        case "coordinates", _ if get("latitude") is not None and get("longitude") is not None:
            return f"{get('latitude'):.5f}, {get('longitude'):.5f}"
        case "price", price:
            amount = None if price is None else money(number(price), get("currency"), get("price_period"))
            return _joined(", ", amount, get("offer_type") and f"for {get('offer_type')}")
        case "salary", None:
            ends = dict.fromkeys(number(end) for end in (get("salary_min"), get("salary_max")) if end is not None)
            return money(" – ".join(ends), get("currency"), get("salary_period")) if ends else ""
        case "area", _:
            sizes = [(get("area_m2"), "m²"), (get("area_sqft"), "sq ft")]
            return " / ".join(f"{round(size, 1):,g} {unit}" for size, unit in sizes if size is not None)
        case "phones" | "emails", [_]:
            return ""  # A lone one is the phone or email already shown.
        case "description", str(text):
            return readable(text)
        case _, None:
            return ""
        case _, bool(flag):
            return "yes" if flag else "no"
        case _, float(amount):
            return f"{amount:g}"
        case _, dt.date() as moment:
            return day(moment)
        case _, list(items):
            return _joined(", ", *items)
    return str(record[field])[:LONGEST_TEXT]


def form_id(listing_id: str) -> str:
    """The counterpart of `context.posted_ids`."""
    return quote(listing_id, safe=":")


_OF_VALUES = (name, hindrance, number, counted, percent, day, days_to, minute, is_web_url, web_urls, form_id)
FILTERS = {function.__name__: function for function in (*_OF_VALUES, label, place, describe)}
