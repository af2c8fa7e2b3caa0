"""Times every page of the review app over HTTP, on any workspace that has a published warehouse.

    python benchmarks/review_pages.py WORKSPACE [--repeats 10] [--limit-ms 300]

The app is served from a scratch workspace that links to the warehouse, so no decision reaches the real one.
Exits with 1 if any page's median is over the limit.
"""

import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlencode

import click
import duckdb

from onelisting.warehouse import open_warehouse
from onelisting.workspace import Workspace

Request = tuple[str, dict[str, str | list[str]] | None]
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def requests_to_time(connection: duckdb.DuckDBPyConnection, repeats: int) -> dict[str, list[Request]]:
    """Several requests for each kind of page, about different rows wherever the page is about a row."""

    def sample(query: str) -> list[tuple[str, ...]]:
        return connection.sql(f"select * from ({query}) as found order by hash(found) limit {repeats}").fetchall()

    def get(path: str, **parameters: str) -> Request:
        return f"{path}?{urlencode(parameters)}", None

    entities = sample("select entity_id, label from entities where listing_count > 1 and label is not null")
    largest = sample(f"select entity_id from entities order by listing_count desc, entity_id limit {repeats}")
    listings = sample("select listing_id, url from entity_members")
    matched = sample("select listing_a, listing_b from matches")
    doubtful = sample("select listing_a, listing_b, entity_a, entity_b from review_queue")
    phones = sample("select phone from listings where phone is not null")
    names = [label[:200] for _, label in entities]
    urls = [url for _, url in listings if url]
    sources = sample("select source from source_stats")
    return {
        "overview": [get("/", domain=domain) for (domain,) in sample("select distinct domain from source_stats")] * 3,
        "queue": [get("/queue")] * repeats,
        "decide, and the next pair": [
            ("/decide", {"listing": [quote(a), quote(b)], "verdict": "same", "back": "/queue", "next": "/queue"})
            for a, b, _, _ in doubtful
        ],
        "pair": [get("/pair", a=a, b=b) for a, b in matched],
        "entity": [get(f"/entity/{entity_id}") for entity_id, _ in entities],
        "largest entities": [get(f"/entity/{entity_id}") for (entity_id,) in largest],
        "listing": [get("/listing", id=listing_id) for listing_id, _ in listings],
        "merge": [get("/merge", entity=a, other=b) for _, _, a, b in doubtful],
        "search by text": [get("/search", q=name) for name in names],
        "search with a wrong letter": [get("/search", q=f"{name[:-3]}x{name[-2:]}") for name in names],
        "search without spaces": [get("/search", q=name.replace(" ", "")) for name in names],
        "search with an extra word": [get("/search", q=f"{name} central") for name in names],
        "search by many words": [get("/search", q=" ".join(names[n:] + names[:n])[:300]) for n in range(len(names))],
        "search by text, filtered": [get("/search", q=name, min_size="2", order="weakest") for name in names],
        "search by a common letter": [get("/search", q=letter) for letter in "eatins"],
        "search by ID": [get("/search", q=listing_id) for listing_id, _ in listings],
        "search by URL": [get("/search", q=url) for url in urls],
        "search by a tracked URL": [get("/search", q=f"{url}{'&' if '?' in url else '?'}utm_id=1") for url in urls],
        "search by an unknown URL": [get("/search", q=url.replace("://", "://mirror.")) for url in urls],
        "search by part of an ID": [get("/search", q=listing_id[-6:]) for listing_id, _ in listings],
        "search by phone": [get("/search", q=phone) for (phone,) in phones],
        "search by source": [get("/search", source=source) for (source,) in sources],
        "list of the largest": [get("/search", order="largest")] * repeats,
        "list of the weakest": [get("/search", order="weakest", min_size="2")] * repeats,
        "decisions": [get("/decisions")] * repeats,
        "runs": [get("/runs")] * repeats,
    }


@contextmanager
def served(warehouse: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        Workspace.at(scratch).warehouse.symlink_to(warehouse)
        command = [sys.executable, "-m", "onelisting", "review", "--home", scratch, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                yield next(word for word in server.stdout.readline().split() if word.startswith("http://")).rstrip("/")
            finally:
                server.terminate()


def milliseconds(address: str, request: Request) -> float:
    """From sending a request to the last byte of its page, redirects included. An error page raises."""
    path, form = request
    started = time.perf_counter()
    with _OPENER.open(address + path, urlencode(form, doseq=True).encode() if form else None) as response:
        response.read()
    return 1000 * (time.perf_counter() - started)


@click.command(help=__doc__)
@click.argument("home", type=click.Path(exists=True, file_okay=False))
@click.option("--repeats", default=10, show_default=True)
@click.option("--limit-ms", default=300, show_default=True)
def main(home: str, repeats: int, limit_ms: int) -> None:
    workspace = Workspace.at(home)
    with open_warehouse(workspace) as connection:
        listings, entities = connection.sql("select sum(listing_count), count(*) from entities").fetchall()[0]
        requests = requests_to_time(connection, repeats)
    click.echo(f"{listings:,} listings in {entities:,} entities")
    medians = []
    with served(workspace.warehouse) as address:
        waited = milliseconds(address, ("/search?q=index-1", None))
        click.echo(f"Once for each load, the search indexes: {waited:,.0f} ms\n")
        click.echo("| page | requests | median, ms | slowest, ms |\n|---|--:|--:|--:|")
        for name, batch in requests.items():
            if times := [milliseconds(address, request) for request in batch]:
                medians.append(statistics.median(times))
                click.echo(f"| {name} | {len(times)} | {medians[-1]:.0f} | {max(times):.0f} |")
            else:
                click.echo(f"| {name} | 0 | nothing to show in this warehouse | |")
    sys.exit(max(medians) > limit_ms)


if __name__ == "__main__":
    main()
