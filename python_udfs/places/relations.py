"""Says how two places lie: the `same`, one `within` the other, `beside` it, `apart`, or `unknown`.

- `same`: names of one town, or of its parts, as Bangalore Urban and Bengaluru East.
- `within`: a suburb and its city, or a county, island or region and what it holds, as Tenerife and Adeje.
- `beside`: other towns whose edges are within 15 km, or whose distance is in doubt, as two unlisted villages.
- `apart`: distant towns, or other countries or states.
- `unknown`: a site's code or name, or an unlisted name against a large city.

A town is a circle whose size follows its population, since the gazetteer has no borders. A region or country picks
among namesakes. Without one, a name means its dominant bearer, five times the size of the next, or stays open. The
thresholds are the `town_limit` rows of `place_vocabulary.csv`.
"""

from functools import lru_cache
from itertools import product

from anyascii import anyascii
from rapidfuzz.distance import OSA, Indel

from python_udfs.places.gazetteer import (
    Town,
    bearers_in,
    holds,
    km_between,
    km_to_region,
    likely,
    limit,
    region_codes,
    regions,
)
from python_udfs.places.place import Place, is_state, script
from python_udfs.text.prose import is_unspaced

_NEAREST_FIRST = ("same", "within", "beside", "apart")
_TRANSLITERATED_LIKENESS = 0.6


def nearness(a: Town, b: Town) -> str:
    if a == b:
        return "same"
    small, large = sorted((a, b), key=lambda town: town.radius_km)
    km = km_between(a, b)
    if large.is_district or small.is_district:
        is_within = km <= large.radius_km + small.radius_km + limit("km beyond a district")
    else:
        is_smaller = small.population * limit("city to suburb") <= large.population
        is_within = is_smaller and km <= (
            large.reach_km if large.size >= limit("city with suburbs") else large.radius_km
        )
    if is_within:
        return "within"
    return "beside" if km <= large.radius_km + small.radius_km + limit("km between neighbours") else "apart"


def _nearest(towns_a: list[Town], towns_b: list[Town]) -> str:
    return min((nearness(a, b) for a, b in product(towns_a, towns_b)), key=_NEAREST_FIRST.index)


def _areas_can_meet(a: Place, b: Place) -> bool:
    # Elsewhere boards mix provinces with regions, so only the country is compared.
    return not (a.areas and b.areas) or any(
        x[:2] == y[:2] and (x == y or not (is_state(x) and is_state(y))) for x, y in product(a.areas, b.areas)
    )


def _are_other_regions(a: Place, b: Place) -> bool:
    return bool(a.areas and b.areas) and all(
        x[:2] != y[:2] or (x != y and x in regions() and y in regions()) for x, y in product(a.areas, b.areas)
    )


def _are_spelled_alike(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    if is_unspaced(short):
        return short in long
    return f"{long} ".startswith(f"{short} ") or (len(short) > 6 and OSA.distance(a, b, score_cutoff=1) <= 1)


def _could_be_transliterated(latin: str, other: str) -> bool:
    if script(latin) != "LATIN" or script(other) == "LATIN":
        return False
    return is_unspaced(other) or Indel.normalized_similarity(latin, anyascii(other).lower()) >= _TRANSLITERATED_LIKENESS


def _to_area(place: Place, wide: Place) -> str:
    """How a place lies to a region or country. A city on a border belongs to both sides, as New York to New Jersey."""
    towns = [bearer.town for bearer in place.bearers]
    if not wide.areas or not towns:
        return "within" if _areas_can_meet(place, wide) else "apart"
    if any(holds(area, town) for area, town in product(wide.areas, towns)):
        return "within"
    for area, town in product(wide.areas, likely(place.bearers)):
        if area[:2] == town.area[:2] and km_to_region(town, area) <= town.reach_km:
            return "within"
    return "apart" if not _areas_can_meet(place, wide) else "unknown" if place.is_doubtful else "beside"


def _read_beside(place: Place, other: Place) -> list[Town]:
    """A name with no area is read in the other's, so that Cambridge lies by Boston, MA."""
    return likely(place.bearers if place.areas else bearers_in(place.city, other.areas) or place.bearers)


def _is_region_of(place: Place, other: Place) -> bool:
    """Bali is a town in India, but beside Ubud it is the island."""
    codes = set() if place.region else set(region_codes().get(place.city or "", ()))
    codes -= {bearer.town.area for bearer in place.bearers}
    return any(town.area in codes for town in likely(other.bearers))


def _between_known(a: Place, b: Place) -> str:
    sides = ((a, b), (b, a))
    found = min(
        (_nearest(likely(one.bearers), _read_beside(other, one)) for one, other in sides), key=_NEAREST_FIRST.index
    )
    if a.city == b.city and _areas_can_meet(a, b) and not (found == "apart" and _are_other_regions(a, b)):
        return "same"
    if found != "apart" or not _areas_can_meet(a, b):
        return found
    if any(_is_region_of(one, other) for one, other in sides):
        return "within"
    # Only what is certain is apart, and either name may mean a lesser namesake.
    namesakes = {_nearest(likely(one.bearers), [bearer.town for bearer in other.bearers]) for one, other in sides}
    return "beside" if a.is_doubtful or b.is_doubtful or namesakes != {"apart"} else "apart"


def _with_unknown(a: Place, b: Place) -> str:
    if not _areas_can_meet(a, b):
        return "apart"
    if _are_spelled_alike(a.city or "", b.city or ""):
        return "same"
    if a.is_site or b.is_site or _could_be_transliterated(*sorted((a.city or "", b.city or ""))):
        return "unknown"
    # A name that is not listed is often a quarter of a large city, unless it is written as a town is, with its state.
    for known, other in ((a, b), (b, a)):
        if (
            known.bearers
            and not any(map(is_state, other.areas))
            and (known.bearers[0].town.is_district or known.bearers[0].town.size >= limit("large city"))
        ):
            return "unknown" if _to_area(known, Place(None, other.areas)) == "within" else "beside"
    return "beside"


@lru_cache(maxsize=1 << 16)
def relation(a: Place, b: Place) -> str:
    """`beside` is two towns that are not known to be distant. `unknown` is a name that may lie in the other."""
    if not (a.city and b.city):
        return _to_area(a, b) if a.city else _to_area(b, a)
    return _between_known(a, b) if a.bearers and b.bearers else _with_unknown(a, b)


def are_neighbours(a: Place, b: Place) -> bool:
    """Whether the gazetteer knows the two to be near, which `beside` does not promise."""
    return bool(a.bearers and b.bearers) and _nearest(likely(a.bearers), likely(b.bearers)) != "apart"
