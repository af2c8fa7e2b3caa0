"""Search as people type, on the shared load with some more entities written into its warehouse."""

import shutil

import pytest
from review.pages import texts, visit
from review.world import republish
from support import Home

from onelisting.review import word_search
from onelisting.warehouse import literal

INN, EXPRESS, MARKET = "Holiday Inn", "Holiday Inn Express Leith", "The Grassmarket Hotel"
LODZ, BNB, CASA, TOKYO = "Łódź Søstrene Guesthouse", "St. Mary's B&B", "Casa Elena", "東京ステーションホテル"
# Each entity's label, with the columns of its listings.
ADDED = {
    EXPRESS: [{"url": "https://www.booking.com/hotel/gb/express-leith.en-gb.html?aid=304142"}, {}, {}],
    INN: [{"phone": "+44 131 496 0412", "address": "132 Corstorphine Road"}],
    MARKET: [{"url": "https://stay.example/hotel/grassmarket-7654321"}, {"name": "Biddy Mulligans"}, {"name": CASA}],
    LODZ: [{"website": "https://www.sostrene.example/", "description": "Near the Łagiewniki forest."}],
    BNB: [{"url": "https://inns.example/séjour/st marys", "phone": "０３－５５５０－１２３４"}],
    CASA: [{"url": "https://www.airbnb.com/rooms/12", "address": "4 Grassmarket"}],
    TOKYO: [{"url": "https://www.airbnb.com/rooms/123"}],
    "C++ developer": [{"url": "https://ca.indeed.com/viewjob?jk=0a1b2c3d4e5f6789"}],
    "C# developer": [{"apply_url": "https://acme.example/careers?gh_jid=4455667"}],
    "★★★": [{}],
}


def added(number, label, listings):
    yield (
        "insert into entities (entity_id, domain, label, listing_count, source_count, sources) "
        f"values ('e{number}', 'hotels', {literal(label)}, {len(listings)}, 1, ['added'])"
    )
    for place, columns in enumerate(listings):
        row = {"listing_id": f"added:ref-{number}-{place}", "name": label} | columns
        yield f"insert into listings ({', '.join(row)}) values ({', '.join(map(literal, row.values()))})"
        yield f"insert into entity_members (listing_id, entity_id) values ('{row['listing_id']}', 'e{number}')"


@pytest.fixture(scope="module")
def search(make_app, first_load, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("search"))
    shutil.copy(first_load.workspace.warehouse, home.workspace.warehouse)
    republish(home, *(sql for number, entity in enumerate(ADDED.items()) for sql in added(number, *entity)))
    client = make_app(home.workspace).test_client()
    return lambda text, **more: texts(visit(client, "/search", q=text, **more), ".results .name > a")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("grassmerket", MARKET),
        ("grasmarkit hotel", MARKET),
        ("hoilday inn", INN),
        ("holiday in", INN),
        ("Grass Market", MARKET),
        ("holidayinnexpress", EXPRESS),
        ("CasaElena", CASA),
        ("HoldayInn", INN),
        ("Grass Markit", MARKET),
        ("st marys bb", BNB),
        ("St Mary’s B and B", BNB),
        ("Villa Casa Elena", CASA),
        ("Sostrene Spa", LODZ),
        ("lodz", LODZ),
        ("Cøsa Ełena", CASA),
        ("leith express", EXPRESS),
        ("grassm", MARKET),
        ("market", MARKET),
        ("biddy muligans", MARKET),
        ("inn corstorphine", INN),
        ("ステーション", TOKYO),
        ("C# developer", "C# developer"),
        ("c++ developer", "C++ developer"),
        ("★★★", "★★★"),
    ],
)
def test_a_name_as_it_is_remembered_comes_first(search, typed, meant):
    assert search(typed)[:1] == [meant]


@pytest.mark.parametrize("typed", ["zzyzx", "purple monkey inn", "133", "\x00", "\\", "(?"])
def test_what_resembles_nothing_finds_nothing(search, typed):
    assert search(typed) == []


def test_the_best_match_is_first_unless_another_order_is_chosen(search):
    assert search("holiday inn") == [INN, EXPRESS]
    assert search("holiday inn", order="largest") == [EXPRESS, INN]
    assert search("grassmarket") == [MARKET, CASA]


def test_a_common_word_alone_does_not_bring_in_the_rest(search):
    assert search("hotel miradouro") == ["Hotel Miradouro Azul"]


def test_a_better_match_outside_the_filters_hides_none_inside_them(search):
    assert search("holiday inn express leith") == [EXPRESS]
    assert search("holiday inn express leith", max_size=1) == [INN]


def test_the_very_heading_is_first_among_more_equals_than_are_compared(search, monkeypatch):
    monkeypatch.setattr(word_search, "RERANKED", 1)
    assert search("holiday inn") == [INN, EXPRESS]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("https://m.booking.com/hotel/gb/express-leith.fr.html?label=x#map", [EXPRESS]),
        ("https://www.booking.com/hotel/fr/express-leith.html", []),
        ("https://uk.indeed.com/jobs?q=developer&vjk=0A1B2C3D4E5F6789", ["C++ developer"]),
        ("https://boards.greenhouse.io/acme/jobs/4455667", ["C# developer"]),
        ("stay.example/hotel/renamed-since-7654321?utm_source=mail", [MARKET]),
        ("https://fr.stay.example/hotel/7654321", [MARKET]),
        ("https://stay.example/hotel/765432", []),
        ("https://www.airbnb.fr/rooms/12?adults=2", [CASA]),
        ("https://www.airbnb.com/rooms/1", []),
        ("http://inns.example/s%C3%A9jour/st%20marys/", [BNB]),
        ("sostrene.example", [LODZ]),
        ("airbnb.com/rooms", [CASA, TOKYO]),
        ("https://elsewhere.example/holiday-inn-express", []),
        ("2c3d4e", ["C++ developer"]),
        ("REF-2-1", [MARKET]),
    ],
)
def test_a_url_is_found_by_its_identity_and_an_id_by_a_part(search, typed, expected):
    assert search(typed) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("01314960412", [INN]),
        ("tel: 0044 (0)131-496.04.12 ext. 7", [INN]),
        ("496 04", [INN]),
        ("+81 3 5550 1234", [BNB]),
        ("132 496 0413", []),
    ],
)
def test_a_phone_is_found_by_its_digits(search, typed, expected):
    assert search(typed) == expected


def test_descriptions_are_read_without_accents_or_punctuation_and_repeat_no_result(search):
    assert search("lagiewniki, FOREST!", descriptions="on") == [LODZ]
    assert len(flats := search("tilleuls", descriptions="on")) == len(set(flats)) == 2


def test_every_heading_finds_its_entity(reader, first_load):
    for listing_id, entity_id in first_load.entity_of().items():
        [entity] = texts(visit(reader, f"/entity/{entity_id}"), "h1")
        for heading in {entity, *texts(visit(reader, "/listing", id=listing_id), "h1")}:
            links = visit(reader, "/search", q=heading).css(".results .name > a")
            assert f"/entity/{entity_id}" in [link.attributes["href"] for link in links], heading


def test_an_untitled_listing_is_found_by_its_own_heading(client, loaded):
    republish(loaded, "update listings set property_type = 'villa', area_m2 = 118 where listing_id = 'notary:1'")
    assert texts(visit(client, "/search", q="Villa, 118 m²"), ".results .name > a") == [
        "House, 5 rooms, 120.5 m², 450,000 EUR"
    ]


def test_a_load_without_listings_can_be_searched(client, loaded):
    republish(loaded, *(f"delete from {table}" for table in ("entities", "entity_members", "listings")))
    for text in ("", "hotel", "https://a.example/1234567", "213 456 789"):
        assert texts(visit(client, "/search", q=text), ".empty h2") == ["No entity matches"]


def test_a_rare_name_is_found_though_the_rest_is_misremembered(search):
    assert CASA in search("Elena Holiday Inn Express")
