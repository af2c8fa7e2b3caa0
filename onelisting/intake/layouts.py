"""What the seeds in `seeds/layouts` say: publishers' layouts, column aliases, and words that stand for values.

In `layouts.csv`, `recognised_by` lists the columns that must be present (`a + b + no c`), and the first row that fits
wins. `layout_columns.csv` has the rules: for each row of a file, the first rule that gives a value fills the column.
Rules that name no layout apply to files that have none. A rule's fields are:

- `column_name`: our column; or `(other)` to keep aliases off a column, `(redundant)` to leave it out of
  `other_columns`, `(volatile)` for one that changes daily and should not make a new version, or `(private)` for one
  that stays in landing.
- `read_from`: a column or dotted path; `a + b` to join texts or lists; `a + b * 0.5` to add numbers; `'text'` for a
  constant.
- `only_if`: `path ~ pattern` or `path !~ pattern`, joined by ` & `.
- `cleaning`: `unescape`, `drop_filler`, `first_item`, `last_segment` or `place_name`. `spaced` joins with spaces.
  `matching_items` applies `only_if` to each item of a list, and sorts them by `Order`.

Aliases also fill the rows that a layout or a better alias leaves empty, except for IDs. `value_words.csv` holds the
words for months, periods, currencies, floors and the like.
"""

import re
from functools import cache

from python_udfs.runtime.seeds import read_seed
from python_udfs.text.columns import name_key

# As in `€/m2` and `Price per sq ft`.
RATE_BY_AREA = re.compile(
    r"(/|(?<![a-z])(per|par|pro|por|by|za)(?![a-z])|[€$£])\W*_?(m2|m²|m$|sq|ft|qm|mq|area)", re.IGNORECASE
)


@cache
def words(kind: str) -> dict[str, str]:
    """The terms of one kind, each with the value that it stands for."""
    return {
        name_key(term) or term: row["value"]
        for row in read_seed("value_words")
        if row["kind"] == kind
        for term in row["terms"].split("|")
    }


def word_for(kind: str, text: str) -> str | None:
    return words(kind).get(name_key(text) or text.strip())


@cache
def aliases(domain: str) -> dict[str, list[str]]:
    """The other names of each of our columns in one domain, best first."""
    found: dict[str, list[str]] = {}
    for scope in (domain, "all"):
        for row in read_seed("column_aliases"):
            if row["domain"] == scope:
                found.setdefault(row["column_name"], []).extend(row["aliases"].split("|"))
    return found


def layout_rules(layout: str) -> list[dict[str, str]]:
    return [row for row in read_seed("layout_columns") if row["layout"] == layout]
