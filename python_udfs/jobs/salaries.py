"""Works out the annual salary that is published. Unlike the pay that matching compares, it is null where in doubt.

- An amount in a text needs a label such as "salary", an hourly period, or a line of its own.
- The advert's own annual figure comes before a converted rate. A scale, or a range for each region, gives its lowest
  and highest, and `Up to £40k` one end only.
- With no period, an amount is annual from 20,000, and hourly from 10 to 100 if it has decimals.
- A year's pay outside 10,000 to 1,000,000, or a range whose top is over four times its bottom, is null.
- `$` is the row's currency or that of the job's one country, if that is a dollar.

The words and limits are the `pay_…` rows of `job_vocabulary.csv`. A `pay_limits` row holds the least, the surely annual
and the most, so rupees, yen and the like have limits of their own.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import pyarrow as pa

from python_udfs.jobs.pay_amounts import threshold
from python_udfs.jobs.pay_mentions import MENTIONS, Mention, mentions
from python_udfs.places import places_from_key
from python_udfs.runtime.registry import row_udf
from python_udfs.text import fold, vocabulary

SALARY = pa.struct({"low": pa.float64(), "high": pa.float64(), "currency": pa.string()})
_LONGEST_SALARY = 300


class Salary(NamedTuple):
    low: float | None
    high: float | None
    currency: str | None


@lru_cache(maxsize=1 << 16)
def _local_currency(places: str | None) -> str | None:
    from babel.core import get_global

    countries = {place.areas[0][:2] for place in places_from_key(places or "") if place.areas}
    # `get_territory_currencies` would read the clock.
    used = get_global("territory_currencies")
    codes = {
        code for country in countries for code, _, end, is_tender in used.get(country, ()) if is_tender and not end
    }
    return codes.pop() if len(codes) == 1 else None


def _for_a_year(mention: Mention, currency: str | None, local: str | None) -> Salary | None:
    if mention.currencies:
        codes = mention.currencies.split()
        currency = codes[0] if len(codes) == 1 else next((code for code in (currency, local) if code in codes), None)
    # Where the currency is not shown, its likeliest one still says what size is plausible.
    likely = currency or (mention.currencies or local or "").partition(" ")[0]
    limits = vocabulary("pay_limits")
    least, surely_yearly, most = map(float, limits.get(fold(likely), limits["any"]).split())
    ends = [end for end in mention[:2] if end is not None]
    low, high, period = min(ends), max(ends), mention.period
    if not period and low >= surely_yearly:
        period = "year"
    elif not period and mention.has_cents and fold(likely) not in limits:
        period = (
            "hour" if threshold("least unnamed hourly") <= low <= high <= threshold("most unnamed hourly") else None
        )
    times = float(vocabulary("periods_in_year").get(period or "", 0))
    if not least <= low * times <= high * times <= min(most, low * times * threshold("widest range")):
        return None
    return Salary(mention.low and round(low * times, 2), mention.high and round(high * times, 2), currency)


def _salary(stated: list[Mention], currency: str | None, places: str | None) -> Salary | None:
    """The span of all that is stated in the first currency, as for several regions or grades."""
    local = _local_currency(places)
    read = [(salary, each.period) for each in stated if (salary := _for_a_year(each, currency, local))]
    read = [(salary, period) for salary, period in read if salary.currency in (read[0][0].currency, None)]
    # An advert's own figure for a year knows the hours, which a converted rate only assumes.
    salaries = [salary for salary, period in read if period == "year"] or [salary for salary, _ in read]
    ends = [end for salary in salaries for end in salary[:2] if end]
    if not ends or max(ends) > min(ends) * threshold("widest range"):
        return None
    lows, highs, _ = zip(*salaries, strict=True)
    return Salary(min(ends) if any(lows) else None, max(ends) if any(highs) else None, read[0][0].currency)


@row_udf([MENTIONS, pa.string(), pa.string()], SALARY)
def salary_in_text(stated: list[dict[str, Any]] | None, currency: str | None, places: str | None) -> Salary | None:
    return _salary([Mention(**mention) for mention in stated or ()], currency, places)


@row_udf([pa.string(), pa.float64(), pa.float64(), *[pa.string()] * 3], SALARY)
@lru_cache(maxsize=1 << 14)
def salary_in_columns(
    text: str | None,
    low: float | None,
    high: float | None,
    period: str | None,
    currency: str | None,
    places: str | None,
) -> Salary | None:
    """The numbers come first. `text` may give the period and currency that they lack, or stand in for them."""
    written = mentions(text[:_LONGEST_SALARY], is_salary=True) if text else []
    written = [mention._replace(period=mention.period or period) for mention in written]
    if not (low or high):
        return _salary(written, currency, places)
    given = Mention(low or None, high or None, period, None, any(end % 1 for end in (low, high) if end))
    if written:
        given = given._replace(period=period or written[0].period, currencies=currency or written[0].currencies)
    return _salary([given], currency, places) or _salary(written, currency, places)
