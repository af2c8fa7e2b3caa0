"""The lines of `decisions.csv` as the actions that people took.

A run reads only the latest line of each pair. The rest is told by the order of the lines that share a time:

- An Undo clears each pair under the name of who pressed it, then repeats any earlier verdict under its author's name.
- A verdict that knowingly replaces its opposite clears the pair first. Without that, the two are a disagreement.
- A split has the listing that leaves as `listing_a`. If a merge hung on it, the next line hangs that on one that stays.
"""

import datetime as dt
import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from onelisting.workspace.decisions import Decision, ordered

Pair = tuple[str, str]
OPPOSITE = {"same": "different", "different": "same"}


@dataclass(eq=False)
class Line:
    """An action's last word on one pair. It holds until any of its `actions` is undone, of which the first wrote it."""

    number: int
    a: str
    b: str
    verdict: str
    actions: list["Action"]
    is_knowing: bool

    @property
    def pair(self) -> Pair:
        return ordered(self.a, self.b)

    @property
    def action(self) -> "Action":
        return self.actions[0]


@dataclass(eq=False)
class Action:
    """What one click or command wrote. `reverses` is the action that an Undo took back, or brought back."""

    id: str
    by: str | None
    at: dt.datetime | None
    lines: list[Line] = field(default_factory=list)
    carried: list[Line] = field(default_factory=list)
    reverses: "Action | None" = None
    undone_by: "Action | None" = None

    @property
    def subject(self) -> "Action":
        return self.reverses or self

    @property
    def lead(self) -> Line:
        """The line that says what was asked for. The others only make it come true."""
        lines = self.subject.lines
        moving = {cut for cut, following in itertools.pairwise(lines) if len(following.actions) > 1}
        return min(lines, key=lambda line: (line.verdict != "different", line in moving))

    @property
    def is_split(self) -> bool:
        """A split parts some listing from several. A Different that overturns a merge parts two separate pairs."""
        parted = [(line.a, line.b) for line in self.subject.lines if line.verdict == "different"]
        return any(len(set(side)) < len(side) for side in zip(*parted, strict=True))

    @property
    def leaving(self) -> set[str]:
        return {line.a for line in self.subject.lines if line.verdict == "different"}


def _pair_of(decision: Decision) -> Pair:
    return ordered(decision.listing_a or "", decision.listing_b or "")


def _in_turn(decisions: list[Decision]) -> list[Decision]:
    """The order in which a run takes the lines: by time, a line without one coming after all those above it."""
    latest = itertools.accumulate((decision.decided_at or dt.datetime.min for decision in decisions), max)
    turns = {decision.line: decision.decided_at or time for decision, time in zip(decisions, latest, strict=True)}
    return sorted((one for one in decisions if not one.problem), key=lambda decision: turns[decision.line])


def _clicks(decisions: list[Decision]) -> Iterator[tuple[list[Decision], set[Pair]]]:
    """The lines of each action, and the pairs that it cleared."""
    run: list[Decision] = []
    cleared: set[Pair] = set()
    for decision in decisions:
        if run and not (
            decision.decided_at
            and decision.decided_at == run[0].decided_at
            and (decision.decided_by == run[0].decided_by or _pair_of(decision) in cleared)
        ):
            yield run, cleared
            run, cleared = [], set()
        run.append(decision)
        if decision.verdict == "undo":
            cleared.add(_pair_of(decision))
    if run:
        yield run, cleared


def _said(line: Line | None) -> tuple[str, str | None] | None:
    return (line.verdict, line.action.by) if line and line.verdict != "undo" else None


class History:
    """`lapsed` holds the numbers of the lines that were about an earlier advert, which no Undo may bring back."""

    def __init__(self, decisions: list[Decision], lapsed: Collection[int] = ()) -> None:
        self.actions: list[Action] = []
        self.written: dict[Pair, list[Line]] = defaultdict(list)
        self._lapsed = lapsed
        for run, cleared in _clicks(_in_turn(decisions)):
            self._add(run, cleared)

    def last_word(self, pair: Pair) -> Line | None:
        """The line that decides `pair`, which may be one that clears it."""
        return next(self._holding(pair), None)

    def verdict_on(self, pair: Pair) -> Line | None:
        line = self.last_word(pair)
        return line if _said(line) else None

    def has_lapsed(self, pair: Pair) -> bool:
        """Whether the last line on `pair` is a verdict on an earlier advert."""
        lines = self.written.get(pair)
        return bool(lines and lines[-1].number in self._lapsed and _said(lines[-1]))

    def contradicted(self, pair: Pair) -> Line | None:
        """The verdict that the standing one replaced without its author knowing."""
        later, earlier, *_ = *self._holding(pair), None, None
        if not (later and earlier) or later.is_knowing or earlier.verdict != OPPOSITE.get(later.verdict):
            return None
        # A `same` that only held an entity together was nobody's judgement of that pair.
        return earlier if earlier.verdict == earlier.actions[-1].lead.verdict else None

    def standing(self, action: Action) -> list[Line]:
        return [line for line in action.lines + action.carried if self.last_word(line.pair) is line]

    def moved(self, action: Action) -> Line | None:
        """Where a merge stands now, if a split has hung it on other listings."""
        return next((line for line in action.carried if self.last_word(line.pair) is line), None)

    def replaced_by(self, action: Action) -> list[Line]:
        """The verdicts that `action` overturned. A merge that it only moved is not among them."""
        earlier = self.reversal(action)
        return [
            was
            for line in action.lines
            if (was := earlier.get(line.pair)) and was.verdict not in ("undo", line.verdict)
            if not self.moved(was.actions[-1])
        ]

    def reversal(self, action: Action) -> dict[Pair, Line | None]:
        """The pairs that change if `action` is undone, or brought back once it is, each with its last word then."""
        pairs = [line.pair for line in action.lines + action.carried]
        after = {pair: next(self._holding(pair, reversing=action), None) for pair in pairs}
        return {pair: line for pair, line in after.items() if line is not self.last_word(pair)}

    def can_undo(self, action: Action) -> bool:
        is_in_force = action.undone_by is None and (action.reverses is None or action.reverses.undone_by is action)
        return is_in_force and bool(self.reversal(action.subject))

    def to_undo_first(self, action: Action) -> Action | None:
        """The latest action that stands on what `action` did, so that undoing this one alone would spoil it.

        A merge that came back would hang on a listing that has since been split out, and take it along.
        """
        returning = [
            line
            for line in self.reversal(action.subject).values()
            if line and (line.verdict == "same" or action.reverses)
        ]
        for later in reversed(self.actions[self.actions.index(action) + 1 :]):
            for line, back in itertools.product(self.standing(later), returning):
                if line.verdict != back.verdict and {line.a, line.b} & {back.a, back.b}:
                    return later
        return None

    def _holding(self, pair: Pair, reversing: Action | None = None) -> Iterator[Line]:
        for line in reversed(self.written.get(pair, ())):
            is_live = all((action.undone_by is None) != (action is reversing) for action in line.actions)
            if is_live and not line.action.reverses and line.number not in self._lapsed:
                yield line

    def _add(self, run: list[Decision], cleared: set[Pair]) -> None:
        action = Action(f"{run[0].line}@{run[0].decided_at}", run[0].decided_by, run[0].decided_at)
        last = {_pair_of(decision): decision for decision in run}
        action.lines = [
            Line(one.line, one.listing_a or "", one.listing_b or "", one.verdict or "", [action], pair in cleared)
            for pair, one in last.items()
        ]
        if cleared == last.keys() and (subject := self._reversed_by(last)):
            action.reverses = subject
            if subject.undone_by:
                subject.undone_by.undone_by, subject.undone_by = action, None
            else:
                subject.undone_by = action
        else:
            for cut, following in itertools.pairwise(action.lines):
                was = self.verdict_on(cut.pair)
                if was and (was.verdict, cut.verdict, following.verdict) == ("same", "different", "same"):
                    cut.is_knowing = True
                    following.actions.append(was.actions[-1])
                    was.actions[-1].carried.append(following)
        self.actions.append(action)
        for line in action.lines:
            self.written[line.pair].append(line)

    def _reversed_by(self, last: dict[Pair, Decision]) -> Action | None:
        """The action for which an Undo would write just these lines."""
        said = {pair: None if one.verdict == "undo" else (one.verdict, one.decided_by) for pair, one in last.items()}
        for line in reversed(self.written.get(next(iter(last)), ())):
            for action in reversed(line.actions):
                if not action.reverses and said == {pair: _said(one) for pair, one in self.reversal(action).items()}:
                    return action
        return None
