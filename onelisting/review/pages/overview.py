"""The overview: what each domain holds, where it came from, and how the latest runs went."""

from typing import Any

from flask import Blueprint, render_template, request

from onelisting.review import charts, context
from onelisting.review.pages.runs import recent_runs
from onelisting.review.snapshot import Row, Snapshot, remembered
from onelisting.settings.columns import DOMAINS

pages = Blueprint("overview", __name__)

SIZE_BANDS = [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 10), (11, 20), (21, 50), (51, None)]
SHOWN_OVERLAPS = 10
SHOWN_SOURCES = 50
SHOWN_DAYS = 730


@remembered
def totals(snapshot: Snapshot) -> dict[str, Row]:
    found = snapshot.rows(
        "select domain, sum(listing_count)::bigint as listings, count(*) as entities from entities group by domain"
    )
    return {row["domain"]: row for domain in DOMAINS for row in found if row["domain"] == domain}


def _size_histogram(snapshot: Snapshot, domain: str) -> list[Row]:
    sizes = snapshot.tuples("select listing_count, count(*) from entities where domain = ? group by all", [domain])
    return [
        {
            "name": f"{low}+" if high is None else f"{low}–{high}" if high > low else str(low),
            "low": low,
            "high": high,
            "entities": sum(count for size, count in sizes if low <= size <= (high or size)),
        }
        for low, high in SIZE_BANDS
    ]


def _overlaps(snapshot: Snapshot, domain: str) -> list[Row]:
    """Each pair of sources with an entity in common, from the pair with the most, and the share that is of each."""
    return snapshot.rows(
        """
        select
            max(shared_entities) as entities,
            list({'source': source, 'share': share} order by share desc, source) as sides
        from source_overlap where domain = ? and shared_entities > 0
        group by least(source, other_source), greatest(source, other_source)
        order by entities desc, max(share) desc, sides
        """,
        [domain],
    )


@remembered
def _figures(snapshot: Snapshot, domain: str) -> dict[str, Any]:
    days = snapshot.tuples(
        "select day::timestamp, total_open, unique_open from open_listings_daily where domain = ? "
        "order by day desc limit ?",
        [domain, SHOWN_DAYS],
    )[::-1]
    lines = {"Total": [(day, total) for day, total, _ in days], "Unique": [(day, unique) for day, _, unique in days]}
    sources = snapshot.rows("select * from source_stats where domain = ? order by listings desc, source", [domain])
    overlaps = _overlaps(snapshot, domain)
    return {
        "daily": charts.over_time(lines, from_zero=True),
        "sizes": _size_histogram(snapshot, domain),
        "sources": sources[:SHOWN_SOURCES],
        "source_count": len(sources),
        "overlaps": overlaps[:SHOWN_OVERLAPS],
        "overlap_count": len(overlaps),
    }


@pages.get("/")
def show() -> str:
    snapshot = context.snapshot()
    domains = totals(snapshot)
    domain = request.args.get("domain")
    if domain not in domains:
        domain = next(iter(domains), None)
    figures = _figures(snapshot, domain) if domain else {}
    return render_template("overview.html", domains=domains, domain=domain, runs=recent_runs(snapshot)[:5], **figures)
