"""`decisions.csv` beside the published load: what stands, what is pending, and how to add to it or take back."""

import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from onelisting.intake.former_ids import present_ids
from onelisting.review.history import OPPOSITE, Action, History, Line, Pair
from onelisting.review.snapshot import Snapshot, remembered
from onelisting.workspace import Workspace
from onelisting.workspace.decisions import Decision, ordered, read_decisions, record_lines, written_name
from onelisting.workspace.errors import UserError

Outcome = tuple[str, str | None]
_TROUBLES = ("lapsed", "overruled", "unusable")


@remembered
def _published_lines(snapshot: Snapshot) -> dict[tuple[object, ...], Outcome]:
    sql = "select line, listing_a, listing_b, verdict, status, problem from decisions where line is not null"
    return {row[:4]: row[4:] for row in snapshot.tuples(sql)}


@remembered
def _present_ids(_: Snapshot, home: str) -> dict[str, str]:
    return present_ids(Workspace.at(home))


def _rekeyed(decisions: list[Decision], workspace: Workspace, snapshot: Snapshot) -> list[Decision]:
    """As in a run, a verdict follows a listing whose key has changed, unless another listing has its old ID."""
    named = {one for decision in decisions for one in (decision.listing_a, decision.listing_b) if one}
    present = _present_ids(snapshot, str(workspace.home)) if named else {}
    former = named & present.keys()
    former -= snapshot.lookup("entity_members", "listing_id", former, "listing_id").keys()
    ids: dict[str | None, str] = {one: present[one] for one in former}
    return [
        replace(one, listing_a=ids.get(one.listing_a, one.listing_a), listing_b=ids.get(one.listing_b, one.listing_b))
        if one.listing_a in ids or one.listing_b in ids
        else one
        for one in decisions
    ]


class Book(History):
    """The file at one moment, set against what one published load had read of it. Listings have their present IDs."""

    def __init__(self, workspace: Workspace, snapshot: Snapshot | None) -> None:
        decisions = read_decisions(workspace)
        published = _published_lines(snapshot) if snapshot else {}
        self.snapshot = snapshot
        self.unreadable = [decision for decision in decisions if decision.problem]
        self.last_line = decisions[-1].line if decisions else 0
        self._outcomes: dict[int, Outcome] = {
            one.line: outcome
            for one in decisions
            if (outcome := published.get((one.line, one.listing_a, one.listing_b, one.verdict)))
        }
        lapsed = {number for number, (status, _) in self._outcomes.items() if status == "lapsed"}
        super().__init__(_rekeyed(decisions, workspace, snapshot) if snapshot else decisions, lapsed)

    @cached_property
    def verdicts(self) -> dict[str, list[Line]]:
        """For each listing, the verdicts on it that stand and that a run can use."""
        found = defaultdict(list)
        for pair in self.written:
            if (line := self.verdict_on(pair)) and self._outcomes.get(line.number, ("",))[0] != "unusable":
                found[line.a].append(line)
                found[line.b].append(line)
        return dict(found)

    @cached_property
    def pending(self) -> dict[Pair, Line]:
        """The pairs whose verdict the next run will change. One decided and undone since the last is not among them."""
        found = {}
        for pair, lines in self.written.items():
            if lines[-1].number in self._outcomes:
                continue
            applied, word = self._applied(pair), self.last_word(pair)
            was = applied.verdict if applied and applied.number not in self._lapsed else "undo"
            if lines[-1].verdict != was:
                found[pair] = word if word and word.number not in self._outcomes else lines[-1]
        return found

    @cached_property
    def pending_actions(self) -> list[Action]:
        waiting = {action for line in self.pending.values() for action in line.actions}
        return [action for action in self.actions if action in waiting]

    @cached_property
    def standing_actions(self) -> list[Action]:
        standing = {line.action for lines in self.verdicts.values() for line in lines}
        standing |= {line.actions[-1] for lines in self.verdicts.values() for line in lines}
        return [action for action in self.actions if action in standing]

    @cached_property
    def disagreements(self) -> list[tuple[Line, Line]]:
        """The earlier and the later verdict of each, oldest first."""
        found = [(self.contradicted(pair), self.last_word(pair)) for pair, on in self.written.items() if len(on) > 1]
        return sorted(((was, now) for was, now in found if was and now), key=lambda lines: lines[1].number)

    def status(self, action: Action) -> Outcome:
        """One word for what became of `action`, and the problem that a run found with it, if any."""
        if action.undone_by:
            return "undone", None
        if action.lines[0].number in self._lapsed:
            return self._outcomes[action.lines[0].number]
        if action.reverses:
            lines = [line for line in action.lines if self.written[line.pair][-1] is line]
        else:
            lines = self.standing(action)
        if not lines:
            return "replaced", None
        if any(line.pair in self.pending for line in lines):
            return "pending", None
        if not any(line.number in self._outcomes for line in lines):
            return "no change", None
        outcomes = (self._outcomes[applied.number] for line in lines if (applied := self._applied(line.pair)))
        return next((outcome for outcome in outcomes if outcome[0] in _TROUBLES), ("applied", None))

    def _applied(self, pair: Pair) -> Line | None:
        return next((line for line in reversed(self.written[pair]) if line.number in self._outcomes), None)


class Ledger:
    """Hold `lock` from reading the book until what follows from it has been written."""

    def __init__(self, workspace: Workspace) -> None:
        self.lock = threading.RLock()
        self._workspace = workspace
        self._kept: tuple[object, Book] | None = None

    def book(self, snapshot: Snapshot | None) -> Book:
        path = self._workspace.decisions_file
        with self.lock:
            found = path.stat() if path.exists() else None
            stamp = (found and (found.st_mtime_ns, found.st_size), snapshot and snapshot.version)
            if self._kept is None or self._kept[0] != stamp:
                self._kept = (stamp, Book(self._workspace, snapshot))
            return self._kept[1]

    def decide(self, book: Book, verdicts: Mapping[Pair, str], by: str, knows: Callable[[Line], bool]) -> Action | None:
        """Write `verdicts` as one action, by someone who `knows` some earlier lines. A repeat writes nothing."""
        lines, is_new, by = [], False, written_name(by)
        for (a, b), verdict in verdicts.items():
            was = book.verdict_on(ordered(a, b))
            if was is None or was.verdict == verdict:
                is_settling = was and knows(was) and book.contradicted(was.pair)
                is_new |= bool(is_settling or was.action.by != by) if was else verdict != "undo"
                lines.append((by, a, b, verdict))
                continue
            is_new = True
            if knows(was):
                lines += [(by, a, b, word) for word in dict.fromkeys(["undo", verdict])]
            else:
                # Clearing a verdict to make way for another contradicts it, which its author should hear of.
                lines.append((by, a, b, OPPOSITE[was.verdict] if len(verdicts) > 1 else verdict))
        return self._write(book, lines) if is_new else None

    def undo(self, book: Book, action: Action, by: str) -> None:
        """Leave each pair as it would be had `action` never been taken."""
        reversal = book.reversal(action.subject)
        cleared = [(by, *pair, "undo") for pair in reversal]
        restored = [(one.action.by or "", one.a, one.b, one.verdict) for one in reversal.values() if one]
        self._write(book, cleared + [line for line in restored if line[-1] != "undo"])

    def _write(self, book: Book, lines: list[tuple[str, str, str, str]]) -> Action:
        named = {one for _, a, b, _ in lines for one in (a, b)}
        shown = book.snapshot.find("listings", "listing_id", named, "listing_id, exported_at") if book.snapshot else []
        time = record_lines(self._workspace, lines, {row["listing_id"]: row["exported_at"] for row in shown})
        for action in reversed(self.book(book.snapshot).actions):
            if action.at == time:
                return action
        raise UserError(f"{self._workspace.decisions_file} was changed by another program while this was saved.")
