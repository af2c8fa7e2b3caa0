"""Finds entities by a URL, a phone number or part of an ID, read as matching reads them."""

import re
from urllib.parse import unquote

import numpy as np
import pyarrow as pa

from onelisting.review.snapshot import Snapshot, remembered
from onelisting.review.word_index import MEMBERS
from python_udfs.text.phones import phone_key
from python_udfs.text.urls import clean_url, identify, parse_link, read_url, url_key

URL_COLUMNS = ("url", "canonical_url", "apply_url", "website")
# Shorter IDs and runs of digits occur everywhere by chance.
FEWEST_CHARACTERS = 5
MOST_URLS_READ = 200
_SCHEME = re.compile("https?://", re.IGNORECASE)
_PHONE = re.compile(r"(?:tel\W*)?[\d\s()+./‐-―－-]+(?:(?:x|ext)\W*\d+)?", re.IGNORECASE)


@remembered
def key_table(snapshot: Snapshot) -> str:
    """One row for each listing, with its IDs and URLs as one text, and the digits of its phone."""
    phones = snapshot.arrow("select distinct phone from listings where phone is not null")["phone"].combine_chunks()
    return snapshot.keep(
        "listing_keys",
        f"""
        select
            entity_row,
            listing_row,
            lower(concat_ws(' ', listing_id, {", ".join(URL_COLUMNS)})) as ids,
            concat_ws(' ', regexp_replace(phone, '\\D', '', 'g'), phone_key) as digits
        from {MEMBERS} as members left join phones using (phone)
        """,
        phones=pa.table({"phone": phones, "phone_key": phone_key(phones)}),
    )


def _identity(url: str | None) -> str | None:
    return url_key(url) or clean_url(url)


def by_url(snapshot: Snapshot, url: str) -> np.ndarray:
    """The entities with a listing at this URL, however either side spells it.

    Reading every stored URL would add many seconds to each load, so only those that hold this one's words are read.
    """
    if not (identity := _identity(url)):
        return np.arange(0)
    issuer = reading[1] if (reading := read_url(url)) else ""
    # A system such as Greenhouse has a name that its URLs need not hold.
    spelled = identity if "." in issuer.partition("/")[0] else identity.removeprefix(issuer.partition("/")[0])
    runs = re.findall("[a-z0-9]+", unquote(spelled.removeprefix("https://")).lower())
    runs = sorted(set(runs), key=lambda run: (run.isalpha(), -len(run), run))[:6] or [""]
    candidates = snapshot.tuples(
        f"""
        select listing_row, entity_row from {key_table(snapshot)} where {" and ".join(["contains(ids, ?)"] * len(runs))}
        order by regexp_matches(ids, ?) desc, strlen(ids), listing_row limit {MOST_URLS_READ}
        """,
        [*runs, rf"\b{runs[0]}\b"],
    )
    listings = snapshot.at("listings", [row for row, _ in candidates], ", ".join(URL_COLUMNS))
    is_same = [identity in map(_identity, listing.values()) for listing in listings]
    return np.array([row for _, row in candidates], np.int64)[is_same]


def _phone_digits(text: str) -> str | None:
    digits = "".join(str(int(sign)) for sign in text if sign.isdecimal())
    if len(digits) < FEWEST_CHARACTERS or not _PHONE.fullmatch(text):
        return None
    return phone_key(pa.array([text]))[0].as_py() or digits


def is_key(text: str) -> bool:
    """Whether `text` is a phone number or a page's URL, of which half would mean nothing."""
    return bool(_phone_digits(text) or url_key(text) or _SCHEME.match(text))


def by_part(snapshot: Snapshot, text: str) -> np.ndarray:
    """The entities with these digits in a phone number, or this text in an ID or URL, or this URL's ID in one."""
    conditions = {}
    if digits := _phone_digits(text):
        conditions["contains(digits, ?)"] = [digits]
    if link := parse_link(text):
        own_id = found.id if (found := identify(link)) else ""
        is_telling = len(own_id) >= FEWEST_CHARACTERS and any(map(str.isdigit, own_id))
        part = (own_id if is_telling else link.host + link.rest).lower()
        conditions["contains(ids, ?) and regexp_matches(ids, '\\b' || regexp_escape(?) || '(\\W|$)')"] = [part, part]
    elif len(text) >= FEWEST_CHARACTERS and not text.isalpha() and " " not in text:
        conditions["contains(ids, ?)"] = [text.lower()]
    if not conditions:
        return np.arange(0)
    sql = f"select entity_row from {key_table(snapshot)} where {' or '.join(conditions)}"
    return snapshot.numbers(sql, [value for values in conditions.values() for value in values])
