import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onelisting.review import charts, compare, display


def marked(left, right, in_order=False):
    return tuple(
        [text for text, is_marked in side if is_marked] for side in compare.mark_differences(left, right, in_order)
    )


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        ("Senior Data Engineer", "Data Engineer", (["Senior"], [])),
        ("Hôtel du Parc", "PARC, hotel du", ([], [])),
        ("C# developer", "C++ developer", (["C#"], ["C++"])),
        ("-1", "1", (["-1"], ["1"])),
        ("1,200 EUR", "1,250 EUR", (["1,200"], ["1,250"])),
        ("Saint-Denis", "Saint Denis", ([], [])),
        ("東京ホテル", "京都ホテル", (["東"], ["都"])),
        ("big red barn", "barn", (["big red"], [])),
        ("anything at all", "", ([], [])),
    ],
)
def test_only_the_words_that_differ_are_marked(left, right, expected):
    assert marked(left, right) == expected


def test_a_description_marks_a_changed_word_even_if_it_occurs_elsewhere():
    left, right = "Day shift. Night and day parking.", "Night shift. Night and day parking."
    assert marked(left, right, in_order=True) == (["Day"], ["Night"])


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text(), st.text(), st.booleans())
def test_marking_loses_no_text(left, right, in_order):
    sides = compare.mark_differences(left, right, in_order)
    assert ["".join(text for text, _ in side) for side in sides] == [left, right]


def test_distance_is_along_the_globe_and_unknown_without_both_positions():
    paris, london = {"latitude": 48.8566, "longitude": 2.3522}, {"latitude": 51.5074, "longitude": -0.1278}
    assert compare.distance(paris, london) == "343.6 km"
    assert compare.distance(paris, paris | {"latitude": 48.8576}) == "111 m"
    assert compare.distance(paris, {"latitude": 48.0, "longitude": None}) is None


def test_signals_run_from_for_to_against_with_the_bias_last():
    evidence = '{"signals": {"bias": -6, "phone": -1, "name": 4, "stars": 0, "email": null}}'
    assert list(compare.signal_parts(evidence)) == ["name", "phone", "bias"]


@pytest.mark.parametrize(
    ("record", "field", "expected"),
    [
        ({"price": 1200.0, "currency": "EUR", "price_period": "month"}, "price", "1,200 EUR per month"),
        ({"currency": "EUR"}, "price", ""),
        ({"salary_min": 40000.0, "salary_max": 50000.0, "currency": "GBP"}, "salary", "40,000 – 50,000 GBP"),
        ({"floor": 0}, "floor", "0"),
        ({"year_built": 1998}, "year_built", "1998"),
        ({"is_remote": False}, "is_remote", "no"),
        ({"description": "&lt;p&gt;One&lt;/p&gt;<p>Two</p>"}, "description", "One\nTwo"),
    ],
)
def test_fields_read_as_people_write_them(record, field, expected):
    assert display.describe(record, field) == expected


@pytest.mark.parametrize(
    "url", ["javascript:x", " javascript:x//http://a", "data:text/html,x", "//a.example", "http:///x", "/undo"]
)
def test_only_web_addresses_count_as_links(url):
    assert display.web_urls([url, "HTTPS://a.example/b c"]) == ["HTTPS://a.example/b c"]


def test_a_share_never_rounds_to_certainty():
    assert [display.percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=5), st.booleans())
def test_every_point_falls_inside_its_chart(values, is_one_day):
    points = [(dt.datetime(2026, 3, 1 if is_one_day else 1 + day), value) for day, value in enumerate(values)]
    chart = charts.over_time({"price": points})
    assert all(0 <= x <= 100 and 0 <= y <= 100 for x, y, _ in chart.series[0].dots)
    assert 2 <= len(chart.levels) <= 7


@pytest.mark.parametrize(
    ("address", "shown"), [("4 Kirkgate, Ripon", "4 Kirkgate, Ripon"), ("4 Ripon Road", "4 Ripon Road, Ripon")]
)
def test_a_town_is_shown_once(address, shown):
    assert display.place({"address": address, "city": "Ripon"}) == shown
