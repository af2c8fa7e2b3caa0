"""Recognises columns by their words and their values together.

Each file's first rows give evidence. A source's mapping comes from the sum of its files' evidence, so it is the
same for all of them, in whatever order they came.

A path's words are those of `seeds/layouts/column_words.csv`, seen through wrappers, common prefixes, boxes such as
`{"value": 3}`, lists of named facts and GeoJSON. A word such as `agent`, `previous` or `deposit` rules a path out, and
an unknown word leaves it a guess. The values must fit too:

- An `id` or `url` is in nearly every row, and mostly distinct. An ID that is named after its portal must also stand in
  the URL, or be the only key.
- A number lies in its range in `seeds/layouts/usual_values.csv`. A unit in its value, its name or a field beside it
  counts. Without one, a source's areas are square metres if some are at most 200 or its prices are in euros, and
  otherwise square feet if some are 700 or more.
- An `address` is an address, or a street with its number. A district serves if there is neither, and no town.
- A currency or period is a known word, best beside the amount or in its name.

Values also refute a name or alias that most of them do not fit, such as a `link` that reads `View`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from onelisting.intake.mapping import (
    COLUMN_TYPES,
    HIRING,
    Mapping,
    Place,
    Recognised,
    columns_of,
)
from onelisting.intake.recognition.evidence import UNNAMED
from onelisting.intake.recognition.rules import rules_for
from onelisting.intake.store.manifest import Delivery, Evidence
from onelisting.settings.columns import NUMBER, WHOLE

_STAND_INS = 3
_TELLING_SHARE = 0.1
# The column whose value may serve this one too.
_SHARED = {"street": "address", "url": "apply_url"}
_FEWEST_VALUES = 5
_TRUSTED_ALONE = ("id", "url", "title", "price", "salary", "location")
_NUMBERS = {name for name, kind in COLUMN_TYPES.items() if kind in (NUMBER, WHOLE)}


def _summed(evidence: Iterable[Evidence]) -> list[Evidence]:
    """The best named first."""
    totals: dict[tuple[str, tuple[str, ...], bool], Evidence] = {}
    for each in evidence:
        key = (each.ours, each.path, each.rank < 0)
        if other := totals.get(key):
            counts = (a + b for a, b in zip(each[-3:], other[-3:], strict=True))
            each = Evidence(each.ours, each.path, min(each.rank, other.rank), each.is_sure or other.is_sure, *counts)
        totals[key] = each
    return sorted(totals.values(), key=lambda each: (each.rank, each.path, each.ours))


def recognise(deliveries: Iterable[Delivery]) -> Recognised:
    """What these files, of one source, show together."""
    deliveries = list(deliveries)
    totals = _summed(each for delivery in deliveries for each in delivery.evidence)
    vetoed = frozenset((each.ours, _place(each)) for each in totals if each.rank < 0 and 2 * each.misfits > each.values)
    used = {each.path: each.ours for each in totals if each.rank < 0 and (each.ours, _place(each)) not in vetoed}
    places: dict[str, list[Place]] = defaultdict(list)
    guesses: dict[str, Place] = {}
    filled: Counter[str] = Counter()
    fitting = [each for each in totals if each.rank >= 0 and _is_shown(each)]
    fitting = _with_sole_candidates(fitting)
    for each in sorted(fitting, key=lambda each: not each.is_sure):
        is_free = used.get(each.path, each.ours) in (each.ours, _SHARED.get(each.ours))
        # Two spellings of one number may use different marks, so another stands in only for a sparse one.
        is_needed = len(places[each.ours]) < _STAND_INS and (
            each.ours not in _NUMBERS or each.values > 2 * filled[each.ours]
        )
        if is_free and each.is_sure and is_needed:
            filled[each.ours] += each.values
            places[each.ours].append(_place(each))
            used.setdefault(each.path, each.ours)
        elif each.path not in used and _place(each) not in guesses.values():
            guesses.setdefault(each.ours, _place(each))
    domain = deliveries[0].domain if deliveries else HIRING
    wanted = columns_of(domain)
    rules = tuple((ours, rule) for ours, rule in rules_for(places, domain) if ours in wanted)
    return Recognised(rules, vetoed, tuple((ours, place) for ours, place in guesses.items() if ours in wanted))


def _is_shown(evidence: Evidence) -> bool:
    """Most values of a column fit it. A unit shows in a few, such as the sizes that only square metres can be."""
    if evidence.ours in ("area_m2", "area_sqft", "amount_unit"):
        return evidence.misfits <= _TELLING_SHARE * evidence.values < evidence.fits
    return 2 * evidence.fits > evidence.values


def _with_sole_candidates(fitting: list[Evidence]) -> list[Evidence]:
    """A record's only key, price, place or title is the listing's, though its name has a word that we do not know."""
    near = [each for each in fitting if each.is_sure or len(each.path) == 1 or each.path[-1] == each.ours == "title"]
    # A sum with no name that we know may be a fee.
    near = [each for each in near if each.rank < UNNAMED or each.ours == "url"]
    candidates = Counter(each.ours for each in near)
    candidates["id"] += candidates["url"]
    sole = [
        each
        for each in near
        if each.ours in _TRUSTED_ALONE and candidates[each.ours] == 1 and each.values >= _FEWEST_VALUES
    ]
    return [each._replace(is_sure=True) if each in sole else each for each in fitting]


def _place(evidence: Evidence) -> Place:
    return Place(evidence.path[:1], evidence.path[1:])


def unread_guesses(recognised: Recognised, mapping: Mapping) -> dict[str, str]:
    """For each of our columns that nothing fills, a path whose values fit it but whose name leaves doubt."""
    filled = {
        *mapping.chosen_by,
        *(("area_m2", "area_sqft") if {"area_m2", "area_sqft"} & mapping.rules.keys() else ()),
    }
    return {
        ours: str(place)
        for ours, place in recognised.guesses
        if ours not in filled and place.columns[0] in mapping.others
    }
