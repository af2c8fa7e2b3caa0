import pytest
from matching.hotel_cases import DIFFERENT, OPERATOR, SAME, deliveries, listing_ids
from support import Home

COPIES = 300
STEPS = 40
CENTRE = {"city": "Portmere", "latitude": 51.50735, "longitude": -0.12776, "phone": "0800 555 0199"}


def crowds():
    """Cases that take more than two listings."""
    posada = {"city": "Cuenca", "address": "Calle Honda 8"}
    rows = {
        "c": [{"id": "plaza", "name": "El Mesón Plaza", **posada}],
        "d": [{"id": "bare", "name": "El Mesón", **posada}],
        "e": [{"id": "central", "name": "El Mesón Central", **posada}],
    }
    spellings = ("Hotel Kittiwake", "The Kittiwake Hotel", "Kitiwake Inn")
    rows["c"] += [
        {"id": f"copy {n}", "name": spellings[n % 3], "latitude": 57.14381 + n * 1e-6, "longitude": -2.09814}
        | ({"address": "12 Union Street"} if n % 5 else {})
        for n in range(COPIES)
    ]
    # Pairs 120 m apart, laid along a diagonal so that many straddle the border of a cell.
    for n in range(STEPS):
        name = "".join(chr(ord("k") + int(digit)) * 2 for digit in f"{n:02}")
        spot = {"latitude": 48.10001 + n * 0.0301, "longitude": 11.50001 + n * 0.0403}
        rows["c"].append({"id": f"step {n}", "name": f"Hotel {name}berg", **spot})
        moved = {"latitude": spot["latitude"] + 0.0007, "longitude": spot["longitude"] + 0.0012}
        rows["d"].append({"id": f"step {n}", "name": f"Hotel {name}berg Wellness", **moved})
    rows["e"] += [{"id": name, "name": f"{name} Inn", **CENTRE} for name in ("Alder", "Birch", "Cedar", "Damson")]
    rows["d"].append({"id": "Alder", "name": "Alder Inn", "city": "Portmere", "latitude": 51.53, "longitude": -0.151})
    sisters = {"plain": ("Corvane Hotel", "Lalezar Cad. No:22"), "blue": ("Corvane Blue Hotel", "Lalezar Caddesi")}
    operator = {"city": "Tarnby", "description": OPERATOR, "bedrooms": 1}
    for step, source in enumerate("cd"):
        rows[source] += [
            {"id": key, "name": name, "address": address, "city": "Izmir"} for key, (name, address) in sisters.items()
        ]
        rows[source] += [
            {"id": f"flat {n}", "name": name, "latitude": 55.6012 + (n + step) * 4e-4, "longitude": 12.6034, **operator}
            for n, name in enumerate(
                ["Harbour outlook flat", "Quiet flat with piano", f"Flat {('for poets', 'over the old bakery')[step]}"]
            )
        ]
    # DuckDB's own hash is the same for these two names.
    rows["e"] += [{"id": name, "name": name} for name in ("Bright 1 floor piano Uldia", "Bright 2 floor piano Ulmia")]
    names = {"c": "Grand Ottoline Hotel & Thermal Baths", "d": "Hotel Ottoline", "e": "Ottoline Hotel"}
    for source, name in names.items():
        rows[source].append({"id": "ottoline", "name": name, "address": "3 Pump Street", "city": "Malvern"})
    return rows


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("hotels"))
    for source, rows in (deliveries() | crowds()).items():
        home.deliver(f"hotels/{source}/2026-03-02.jsonl", rows)
    home.run()
    return home


@pytest.fixture(scope="module")
def entity_of(home):
    return home.entity_of()


@pytest.mark.parametrize("why", SAME)
def test_copies_of_a_hotel_come_together(entity_of, why):
    a, b = listing_ids(why)
    assert entity_of[a] == entity_of[b]


@pytest.mark.parametrize("why", DIFFERENT)
def test_look_alikes_stay_apart(entity_of, why):
    a, b = listing_ids(why)
    assert entity_of[a] != entity_of[b]


def test_a_bare_name_joins_one_sibling_and_does_not_bridge_them(entity_of):
    assert entity_of["c:plaza"] != entity_of["e:central"]
    assert entity_of["d:bare"] in (entity_of["c:plaza"], entity_of["e:central"])


def test_names_that_hash_alike_are_two_hotels(entity_of):
    assert entity_of["e:Bright 1 floor piano Uldia"] != entity_of["e:Bright 2 floor piano Ulmia"]


def test_many_copies_of_one_advert_are_one_hotel(entity_of):
    assert len({entity_of[f"c:copy {n}"] for n in range(COPIES)}) == 1


def test_neighbours_are_found_across_the_border_of_a_cell(entity_of):
    assert [n for n in range(STEPS) if entity_of[f"c:step {n}"] != entity_of[f"d:step {n}"]] == []


def test_a_pin_that_many_hotels_share_neither_joins_them_nor_parts_copies(entity_of):
    assert len({entity_of[f"e:{name}"] for name in ("Alder", "Birch", "Cedar", "Damson")}) == 4
    assert entity_of["e:Alder"] == entity_of["d:Alder"]


def test_sisters_that_each_have_an_exact_partner_stay_apart(entity_of):
    assert entity_of["c:plain"] == entity_of["d:plain"] != entity_of["c:blue"] == entity_of["d:blue"]


def test_a_text_that_a_site_shows_for_several_flats_joins_none_of_them(entity_of):
    assert [entity_of[f"c:flat {n}"] == entity_of[f"d:flat {n}"] for n in range(3)] == [True, True, False]
    assert len({entity_of[f"{source}:flat {n}"] for source in "cd" for n in range(3)}) == 4


def test_a_hotel_bears_the_name_that_its_listings_agree_on(home):
    hotel = home.golden("hotels", "c:ottoline")
    assert (hotel["primary_listing_id"], hotel["listing_count"], hotel["name"]) == ("c:ottoline", 3, "Hotel Ottoline")
