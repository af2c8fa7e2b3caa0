"""Draws pairs for a person to label: the most informative ones, or an audit of the published entities.

Informative pairs skip those in `labels.csv` or `decisions.csv`, those that a hard rule forbids, and repeats of one
question. An audit sets a cluster's primary listing against its weakest other members.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from rapidfuzz import fuzz, process

from onelisting.intake.labels import Labels, read_labels
from onelisting.measure.build import Build
from onelisting.measure.candidates import Candidates
from onelisting.measure.listings import Listing, summary
from onelisting.measure.model import logit
from onelisting.measure.truth import UNKNOWN, Truth
from onelisting.workspace.errors import UserError

MEMBERS_SHOWN = 10
SCORED_NEIGHBOURS = 2
PAIRS_FOR_ONE_ENTITY = 2


class Question(NamedTuple):
    listing_a: str
    listing_b: str | None
    audit: str | None = None
    item: int | None = None


def informative(
    build: Build, domains: Sequence[str], entity_of: Mapping[str, str], known: Labels, size: int, seed: int
) -> list[Question]:
    """Unlabelled pairs near each domain's threshold, shared evenly between domains, in shuffled order."""
    random = np.random.default_rng(seed)
    streams = [
        _most_doubtful(build.candidates(domain), build.parameter(domain, "match_at"), entity_of, known, random)
        for domain in domains
    ]
    drawn = list(islice(filter(None, chain.from_iterable(zip_longest(*streams))), size))
    return [drawn[index] for index in random.permutation(len(drawn))]


def _most_doubtful(
    candidates: Candidates, match_at: float, entity_of: Mapping[str, str], known: Labels, random: np.random.Generator
) -> Iterator[Question]:
    distance = np.abs(logit(candidates.score.clip(1e-9, 1 - 1e-9)) - logit(np.clip(match_at, 0.01, 0.99)))
    # Sorting with Gumbel noise draws without replacement, each pair with odds of exp(-distance).
    order = np.argsort(distance - random.gumbel(size=len(distance)), kind="stable")
    is_open = Truth.of(known, candidates.ids).judge(candidates.a, candidates.b) == UNKNOWN
    asked: set[frozenset[str]] = set()
    uses: Counter[str] = Counter()
    for index in order[is_open[order]]:
        a, b = sorted((candidates.ids[candidates.a[index]], candidates.ids[candidates.b[index]]))
        # Two large entities are joined by many pairs that all ask the same question.
        entities = frozenset((entity_of.get(a, a), entity_of.get(b, b)))
        is_fresh = entities not in asked and all(uses[entity] < PAIRS_FOR_ONE_ENTITY for entity in entities)
        if is_fresh and not candidates.rule_against(index):
            asked.add(entities)
            uses.update(entities)
            yield Question(a, b)


def audit(build: Build, members: pa.Table, size: int, seed: int) -> list[Question]:
    """`size` clusters and `size` unmatched listings, drawn evenly from `members`, which is entity_members."""
    random = np.random.default_rng(seed)
    in_order = members.sort_by([("is_primary", "descending"), ("confidence", "ascending"), ("listing_id", "ascending")])
    entities = in_order.group_by(["domain", "entity_id"], use_threads=False).aggregate([("listing_id", "list")])
    groups = sorted(zip(entities["listing_id_list"].to_pylist(), entities["domain"].to_pylist(), strict=True))

    def draw(pool: list[tuple[list[str], str]]) -> list[tuple[list[str], str]]:
        return [pool[index] for index in random.permutation(len(pool))[:size]]

    questions = []
    for item, ((primary, *others), _) in enumerate(draw([group for group in groups if len(group[0]) > 1]), start=1):
        questions += [Question(primary, other, "cluster", item) for other in others[:MEMBERS_SHOWN]]
    alone = draw([group for group in groups if len(group[0]) == 1])
    nearest: dict[str, list[str]] = {}
    for domain in {domain for _, domain in alone}:
        nearest |= _nearest(build, domain, [listing for (listing,), own in alone if own == domain])
    for item, ((listing,), _) in enumerate(alone, start=1):
        shown = [Question(listing, other, "unmatched", item) for other in nearest[listing]]
        questions += shown or [Question(listing, None, "unmatched", item)]
    return questions


def _nearest(build: Build, domain: str, listings: list[str]) -> dict[str, list[str]]:
    """Each listing's best-scored candidates, and the nearest by name among the rest, which shows what blocking lost."""
    candidates = build.candidates(domain)
    texts = build.search_texts(domain)
    nearest: dict[str, list[str]] = {}
    for listing in listings:
        own = candidates.position(listing)
        if own is None:
            nearest[listing] = []
            continue
        rows = np.flatnonzero((candidates.a == own) | (candidates.b == own))
        rows = rows[np.argsort(-candidates.score[rows], kind="stable")]
        others = (candidates.a[rows] + candidates.b[rows] - own).tolist()
        found = others[:SCORED_NEIGHBOURS]
        if texts[own]:
            similar = process.extract(texts[own], texts, scorer=fuzz.ratio, limit=SCORED_NEIGHBOURS + 2)
            found += [index for _, _, index in similar if index not in (own, *found)][:1]
        nearest[listing] = [candidates.ids[index] for index in found]
    return nearest


def require_replaceable(path: Path) -> None:
    """An earlier sample may be drawn again in place, but not one with answers, and no other file."""
    if not path.exists():
        return
    try:
        is_blank = not read_labels(path).is_answered
    except UserError:
        is_blank = False
    if not is_blank:
        raise UserError(f"{path} exists and is not a blank sample. Name another file, or move this one away.")


def sheet(questions: Sequence[Question], listings: Mapping[str, Listing]) -> pa.Table:
    """One row for each question, with like cells side by side. Scores are left out, since they would sway a label."""
    rows = []
    for a, b, kind, item in questions:
        row: dict[str, str | int | None] = {"audit": kind, "item": item} if kind else {}
        row |= {"listing_a": a, "listing_b": b, "is_match": None}
        first, second = summary(listings.get(a, {})), summary(listings.get(b or "", {}))
        for name in first:
            row |= {f"{name}_a": first[name] or None, f"{name}_b": second[name] or None}
        rows.append(row)
    schema = pa.schema((name, pa.int32() if name == "item" else pa.string()) for name in rows[0])
    return pa.Table.from_pylist(rows, schema)
