"""Reads a search or a feed to its end, storing each page before asking for the next.

Pages shift when a listing is edited or withdrawn, and some links advance each time that they are read. Either hides
listings, so a pass that nothing vouches for is followed by another, and the sweep delivers what any of them found.

There are at most three passes, and one that reaches `paging.total` is the last. Another follows:

- if a listing came on two pages, the pass fell short of the total, or there is no total and the source is `complete` or
  a feed of several pages. That goes on until a pass finds no new listing and its pages have not shifted again. After
  three, the first is a warning, and the second a warning or failure if all passes together fall short.
- if a link or cursor was retried or resumed, and gives other listings when asked once more. That goes on until a pass
  loses no page, and after three is a failure.

A listing met twice is kept once. It is known by the source's `columns.id`, else `id`, `ListingKey`, its detail page or
its content.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import NamedTuple

from onelisting.fetch.client import Client, Reply
from onelisting.fetch.details import page_address
from onelisting.fetch.errors import BadStatus, FetchError, Incomplete
from onelisting.fetch.keyset import Unkeyed, after_last
from onelisting.fetch.paging import Position, first_position, next_position, request_for
from onelisting.fetch.progress import Pass, Progress
from onelisting.fetch.reading import Record, digest_of, key_of, search_records, seconds_of, value_at
from onelisting.fetch.store import Store
from onelisting.settings.fetch import Fetch

# One empty or repeated page is often a hiccup, so it takes this many in a row to end a sweep.
BARREN_PAGES = 3
_MOST_PASSES = 3
# How servers refuse a filter or a page size.
_UNSUPPORTED = (400, 413, 422, 501)


class _Page(NamedTuple):
    reply: Reply | None
    records: list[Record]
    keys: set[str]
    is_fruitful: bool


@dataclass
class Search:
    """`must_be_whole` says that a missed listing would be closed, or never sent again."""

    fetch: Fetch
    id_path: str | None
    client: Client
    store: Store
    say: Callable[[str], None]
    must_be_whole: bool

    def read(self, progress: Progress) -> None:
        if progress.has_left_keys_for_links:
            self._page_by_link()
        if not progress.position and not progress.pages:
            self._begin_pass(progress, 1)
        try:
            self._read_pass(progress)
        except (Unkeyed, BadStatus) as error:
            is_refusal = isinstance(error, Unkeyed) or error.status in _UNSUPPORTED
            if not (is_refusal and self.fetch.paging.by == "key" and self.fetch.paging.next):
                raise
            self.say(f"following next links, since paging by key failed: {error}")
            progress.has_left_keys_for_links = True
            self._page_by_link()
            self.store.forget_records()
            self._begin_pass(progress, 1)
            self._read_pass(progress)
        while self._needs_another_pass(progress):
            self._begin_pass(progress, progress.this_pass.number + 1)
            self._read_pass(progress)
        if progress.total is not None and (count := self.store.record_count()) < progress.total:
            progress.doubt = f"the site counts {progress.total:,} listings, but its pages held {count:,}"

    def _page_by_link(self) -> None:
        self.fetch = self.fetch.model_copy(update={"paging": self.fetch.paging.model_copy(update={"by": "link"})})

    def _begin_pass(self, progress: Progress, number: int) -> None:
        self.store.forget_pass()
        progress.this_pass = Pass(number, progress.pages, self.store.record_count())
        progress.position = asdict(first_position(self.fetch, progress.bookmark))
        progress.previous = progress.doubt = None
        progress.save(self.store)

    def _needs_another_pass(self, progress: Progress) -> bool:
        this, by, count = progress.this_pass, self.fetch.paging.by, self.store.record_count()
        total, is_last = this.highest_total, this.number >= _MOST_PASSES
        if by == "key" or self._has_all(this):
            return False
        if this.has_skipped and (total is None or count < total):
            if is_last:
                raise Incomplete(f"Its next link moves on when it is retried, and {this.number} passes lost a page.")
            return True
        # Without a count, a listing that is withdrawn pulls another past the reader and leaves no sign.
        could_hide = self.must_be_whole and progress.pages > this.pages_before + 1
        # Pages that still move may have hidden the same listing twice. A site that always repeats one has not moved.
        is_settled = count == this.listings_before and (not this.has_moved or self.store.met_count() == count)
        if is_settled or not (this.has_moved or total is not None or could_hide):
            return False
        if is_last and this.has_moved:
            self.say(f"warning: listings kept moving between pages during {this.number} passes, so one may be missing")
        return not is_last

    def _read_pass(self, progress: Progress) -> None:
        paging, this, barren = self.fetch.paging, progress.this_pass, 0
        is_counted = paging.by in ("page", "offset")
        is_resumed = bool(progress.position and progress.previous)
        if is_resumed and progress.previous and is_counted:
            # Listings that were withdrawn during the pause have pulled unseen ones back onto the last page read.
            self._read_page(Position(**progress.previous), progress)
        while progress.position:
            if progress.pages - this.pages_before >= paging.max_pages:
                raise FetchError(f"There is no end after {paging.max_pages:,} pages. Check 'paging.max_pages'.")
            position = Position(**progress.position)
            reply, records, _, is_fruitful = self._read_surely(position, progress, is_resumed)
            barren, is_resumed = 0 if is_fruitful else barren + 1, False
            if paging.by == "key" and reply:
                first = first_position(self.fetch, progress.bookmark)
                following = after_last(self.fetch, first, position, reply, records)
            else:
                following = next_position(self.fetch, position, reply, records)
            if (is_counted and self._has_all(this)) or (following == position and not records):
                following = None
            elif following and barren >= BARREN_PAGES and (records or is_counted or self.fetch.feed):
                if not is_counted and not self.fetch.feed:
                    progress.doubt = "the site still offered a next page, but kept repeating listings"
                if is_counted and records and progress.pages == BARREN_PAGES:
                    self.say("warning: every page repeated the first. If there are more, check 'paging.param'.")
                following = None
            progress.pages += 1
            progress.previous, progress.position = progress.position, asdict(following) if following else None
            progress.save(self.store)
            if progress.pages % 50 == 0:
                self.say(f"{progress.pages:,} pages, {self.store.record_count():,} listings")

    def _has_all(self, this: Pass) -> bool:
        return this.highest_total is not None and self.store.met_count() >= this.highest_total

    def _read_surely(self, position: Position, progress: Progress, is_resumed: bool) -> _Page:
        """Ask again for a page that brought nothing, and for a link that may have been read before in vain."""
        this, is_link = progress.this_pass, self.fetch.paging.by in ("cursor", "link")
        may_advance = is_link and progress.previous is not None and not this.can_retry_links
        page = self._read_page(position, progress)
        was_retried = is_resumed or bool(page.reply and page.reply.was_retried)
        if page.is_fruitful and not (may_advance and was_retried):
            return page
        again = self._read_page(position, progress)
        was_retried |= bool(again.keys and again.reply and again.reply.was_retried)
        # Only a link that gives the same listings twice is known to have given them to the lost request too.
        if may_advance and was_retried:
            this.can_retry_links = bool(page.keys & again.keys)
            this.has_skipped |= not this.can_retry_links
        return (
            again._replace(is_fruitful=page.is_fruitful or again.is_fruitful) if again.keys or not page.keys else page
        )

    def _read_page(self, position: Position, progress: Progress) -> _Page:
        try:
            reply = self.client.send(request_for(self.fetch, position))
        except BadStatus as error:
            if error.is_gone and progress.previous and position.number is not None:
                return _Page(None, [], set(), False)
            raise
        records, this = search_records(reply, self.fetch), progress.this_pass
        if not records:
            return _Page(reply, [], set(), False)
        if self.fetch.paging.total:
            # The count moves during a sweep. Reaching its highest ends the sweep; missing its lowest is a loss.
            total = self._total(reply, self.fetch.paging.total)
            this.highest_total = max(total, this.highest_total or 0)
            progress.total = min(total, progress.total or total)
        kept = [self._keep(record, reply) for record in records]
        keys = {key for key, _ in kept}
        are_first = [self.store.meet(key) for key in keys]
        # A page that only repeats the one before is a hiccup or the end, and says nothing of the order.
        page = digest_of(sorted(keys))
        this.has_moved |= not all(are_first) and page != this.last_page
        this.last_page = page
        if self.fetch.feed:
            self.store.add_page(asdict(position), self._newest(records, self.fetch.feed.time, progress))
        # In a feed, a listing that comes again has changed again.
        has_changes = self.fetch.feed is not None and any(has_changed for _, has_changed in kept)
        return _Page(reply, records, keys, any(are_first) or has_changes)

    def _keep(self, record: Record, reply: Reply) -> tuple[str, bool]:
        """Its key, and whether it differs from what was stored."""
        details = self.fetch.details
        url = page_address(details, record, reply.url) if details else None
        key = key_of(record, self.id_path, url)
        watched = [value_at(record, path) for path in details.watch] if details and details.watch else record
        earlier = self.store.record(key)
        self.store.keep_record(key, record, url, digest_of([watched, details.model_dump()]) if details else "")
        return key, earlier != record

    @staticmethod
    def _total(reply: Reply, path: str) -> int:
        total = str(value_at(reply.json(), path))
        if not total.isdecimal():
            raise FetchError(f"The reply from {reply.url} has no count of listings at '{path}'.")
        return int(total)

    @staticmethod
    def _newest(records: list[Record], path: str, progress: Progress) -> float:
        times = [found for record in records if (found := seconds_of(value_at(record, path))) is not None]
        if not times:
            raise FetchError(f"No listing on a page of the feed has an ISO or epoch time at '{path}'.")
        # One listing dated in the future must not carry the bookmark past everything else.
        return min(max(times), progress.started_at)
