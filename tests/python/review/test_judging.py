"""What a reviewer is given to judge by: labels, places, the map and the overlap between sources."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from review.conftest import click, key, opened
from review.pages import texts, visit
from review.world import LONER, OTHER_LONER, republish

from onelisting.review import charts, compare, display

HOUSE = "House, 5 rooms, 120.5 m², 450,000 EUR"
# Twelve sources, of which the last two have the most in common.
MANY_SOURCES = """
    delete from source_overlap;
    insert into source_overlap by name
    select
        'hotels' as domain,
        'a_long_source_' || a as source,
        'a_long_source_' || b as other_source,
        a * b * 10 as shared_entities,
        b / 20 as share
    from range(12) as one(a), range(12) as other(b) where a <> b
"""


def test_an_untitled_home_is_labelled_by_what_is_known(reader, first_load):
    page = visit(reader, f"/entity/{first_load.entity_of()['notary:1']}")
    assert texts(page, "h1") == texts(page, ".members p:first-child a") == [HOUSE]
    assert texts(visit(reader, "/listing", id="notary:1"), "h1") == [HOUSE]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"address": "3 Elm St", "rooms": 2.0, "bedrooms": 1, "area_sqft": 500.0}, "3 Elm St · 1 bedroom, 500 sq ft"),
        ({"property_type": "parking_space", "rooms": 0.0, "price": 100.0}, "Parking space, 100"),
        ({"company": "Acme"}, "Acme"),
        ({"price": math.nan, "currency": "EUR"}, "a:1"),
        ({"title": "Loft", "rooms": 2.0}, "Loft"),
    ],
)
def test_a_label_holds_only_what_is_known(record, expected):
    assert display.label(record | {"listing_id": "a:1"}) == expected


def test_a_hotel_shows_its_street_with_or_without_a_town(reader, first_load):
    [heading] = texts(visit(reader, f"/entity/{first_load.entity_of()['guide:1']}"), ".heading .muted")
    assert heading.startswith("7 Smugglers Wynd, KY10 3AB")
    assert texts(visit(reader, "/search", q="harbour"), ".results p") == ["Hotels · 7 Smugglers Wynd, KY10 3AB"]
    assert texts(visit(reader, "/search", q="quinta"), ".results p") == ["Hotels · 5 Estrada de Benfica, Lisboa"]


def map_of(*positions):
    records = [{"latitude": latitude, "longitude": longitude} for latitude, longitude in positions]
    [line] = compare.lines(*records, "hotels")
    return line.map


@pytest.mark.parametrize(
    ("a", "b", "caption"),
    [
        ((60.0, 10.0), (60.001, 10.002), "B is 157 m north-east of A"),
        ((48.8566, 2.3522), (51.5074, -0.1278), "B is 343.6 km north-west of A"),
        ((-16.8, 179.999), (-16.8, -179.999), "B is 213 m east of A"),
        ((60.0, 10.0), (60.0, 10.0), "A and B are at one spot"),
    ],
)
def test_the_map_says_how_far_and_which_way(a, b, caption):
    assert map_of(a, b).caption == caption


@pytest.mark.parametrize("other", [(None, None), (0.0, 0.0), (200.0, 5.0), (math.nan, 5.0)])
def test_there_is_no_map_without_two_positions(other):
    assert map_of((60.0, 10.0), other) is None


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.floats(0, 2e7), st.floats(-math.pi, math.pi))
def test_both_spots_are_on_the_map_and_true_to_its_scale(metres, bearing):
    drawn = charts.two_spots(metres, bearing)
    amount, unit = drawn.scale.replace(",", "").split()
    per_unit = float(amount) * (1000 if unit == "km" else 1) / drawn.step
    assert all(20 < x < 300 and 20 < y < 140 for x, y in drawn.spots)
    assert math.dist(*drawn.spots) == pytest.approx(metres / per_unit, abs=0.3)
    assert 30 <= drawn.step <= 80


def test_the_top_pairs_of_all_sources_are_listed_and_the_rest_are_counted(client, loaded):
    republish(loaded, MANY_SOURCES)
    page = visit(client, "/", domain="hotels")
    assert texts(page, ".overlaps tbody")[0] == "1,100 a_long_source_10 55% a_long_source_11 50%"
    assert "The top 10 of 55 pairs" in texts(page, "header .muted")


def test_sources_with_nothing_in_common_say_so(reader):
    assert "No entity is in two sources." in texts(visit(reader, "/", domain="property"), "p.muted")


@pytest.mark.browser
def test_a_misspelt_search_leads_to_a_map_and_the_overlap_reads_on_a_phone_and_a_desk(browser, loaded):
    republish(loaded, MANY_SOURCES)
    with opened(browser, loaded) as page:
        hosts = set()
        page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
        for width in (375, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.goto("/?domain=hotels")
            top = page.locator(".overlaps tbody").first
            top.scroll_into_view_if_needed()
            expect(top).to_be_in_viewport(ratio=0.99)
            assert top.locator("bdi").first.evaluate("name => name.getClientRects().length") == 1

            page.goto(f"/search?merge={loaded.entity_of()[LONER]}")
            page.get_by_role("searchbox").fill("hotel Qinta-Verdi")
            key(page, "Enter")
            click(page, "Compare", "link")
            assert loaded.entity_of()[OTHER_LONER] in page.url
            drawn = page.get_by_role("img", name="Map: B is 4.4 km north of A")
            drawn.scroll_into_view_if_needed()
            expect(drawn).to_be_in_viewport(ratio=0.99)
            a, b = (spot.bounding_box() for spot in drawn.locator("circle").all())
            assert b["y"] < a["y"] - 50
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert len(hosts) == 1
