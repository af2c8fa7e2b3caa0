"""What real runs make of a split whose listing matches elsewhere, and of a merge whose listing is split out."""

from types import SimpleNamespace

import pytest
from review.pages import press, texts, visit, written
from review.world import copy, hotel
from support import Home

WINGS = {"east:1": "east", "east2:1": "east", "west:1": "west", "unsure:1": ""}


@pytest.fixture(scope="module")
def story(make_app, tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("outcomes") / "home")
    home.settings({"matching": {"hotels": {"must_agree": ["wing"]}}})
    quinta = hotel("2", "Quinta Verde", "5 Estrada de Benfica", 38.79, "+351 217 999 222", wing="")
    for listing, wing in WINGS.items():
        home.deliver(f"hotels/{listing[:-2]}/2026-03-03.csv", [copy("1", wing=wing), quinta])
    home.deliver("hotels/far/2026-03-03.csv", [hotel("3", "Casa Azul", "9 Rua do Sol", 38.6, "+351 218 000 111")])
    home.run()
    client, first = make_app(home.workspace).test_client(), home.snapshot("first")
    entity, primary = first.entity_of(), first.golden("entities", "east:2")["primary_listing_id"]

    preview = press(client, visit(client, f"/entity/{entity['unsure:1']}"), "Split out", listing="unsure:1")
    written_unasked = written(home)
    press(client, preview, "Split out")
    press(client, visit(client, "/merge", entity=entity["east:2"], other=entity["far:3"]), "Merge")
    press(client, visit(client, f"/entity/{entity['east:2']}"), "Split out", listing=primary)
    home.run()
    return SimpleNamespace(**locals())


def test_a_listing_that_matches_elsewhere_is_split_out_only_once_that_has_been_said(story):
    assert story.written_unasked == []
    assert [link.attributes["title"] for link in story.preview.css(".elsewhere a[title]")] == ["unsure:1", "west:1"]
    assert {frozenset(["east:1", "east2:1"]), frozenset(["unsure:1", "west:1"])} <= story.home.groups()


def test_the_command_says_so_too(story):
    assert "unsure:1 also matches west:1" in story.first.command("split", "unsure:1", "east:1").output


def test_a_merge_outlasts_the_split_of_its_primary_listing(story):
    merged = {"east:2", "east2:2", "west:2", "unsure:2", "far:3"} - {story.primary}
    assert {frozenset(merged), frozenset([story.primary])} <= story.home.groups()
    assert texts(visit(story.client, "/decisions", show="standing"), ".outcome") == ["applied"] * 3


def test_history_tells_an_entity_that_received_a_listing_from_one_that_was_split_off(story):
    def latest_event(listing):
        page = visit(story.client, f"/entity/{story.home.entity_of()[listing]}")
        return texts(page.css("section.card")[-1], "li")[0]

    assert latest_event("west:1").startswith(f"Took listings from {story.entity['east:1']}")
    assert latest_event("east:1").startswith(f"Gave up listings to {story.entity['west:1']}")
    assert latest_event(story.primary).startswith(f"Split from {story.entity['east:2']}")
