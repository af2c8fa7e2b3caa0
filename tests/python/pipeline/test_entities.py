"""Entity IDs and people's decisions, through one story of four runs."""

from types import SimpleNamespace

import pytest
from support import Home

HOTELS = {
    "harbour": {"name": "Harbour View Inn", "address": "3 Quay Street", "city": "Truro", "phone": "01632 960001"},
    "quarry": {"name": "Quarry Lodge", "address": "80 Slate Road", "city": "Bangor", "phone": "01632 960002"},
    "abbey": {"name": "Abbey Gate Hotel", "address": "14 Cloister Lane", "city": "Ripon", "phone": "01632 960003"},
    "mill": {"name": "Old Mill House", "address": "6 Weir Walk", "city": "Totnes", "phone": "01632 960004"},
    "fen": {"name": "Fen Edge Rooms", "address": "21 Dyke Drove", "city": "Ely", "phone": "01632 960005"},
}


def deliver(home, source, day, *names):
    home.deliver(f"hotels/{source}/2026-03-0{day}.csv", [{"id": n, "country": "GB", **HOTELS[n]} for n in names])


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("entities") / "home")
    deliver(home, "a", 1, "harbour", "abbey", "mill", "fen")
    deliver(home, "b", 1, "harbour", "abbey", "mill")
    deliver(home, "c", 1, "abbey")
    home.run()
    first = home.snapshot("first")

    deliver(home, "d", 2, "harbour", "quarry", "mill")
    deliver(home, "e", 2, "quarry")
    assert home.command("split", "a:abbey", "b:abbey").exit_code == 0
    home.decide("a:mill", "b:mill", "different")
    home.run()
    second = home.snapshot("second")

    assert home.command("merge", "e:quarry", second.entity_of()["a:harbour"], "--by", "=me").exit_code == 0
    with home.workspace.decisions_file.open("a") as stream:
        stream.write(
            ",,a:mill,a:fen,Same\n,,a:fen,b:mill,same\n,,a:fen,z:nowhere,same\n2026-03-02T10:00:00Z,me,a:fen,b:har"
        )
    home.decide("a:fen", "a:abbey", "undo")
    report = home.run()
    third = home.snapshot("third")

    assert home.command("merge", "--undo", "e:quarry", "a:harbour").exit_code == 0
    home.decide("a:abbey", "b:abbey", "undo")
    home.decide("c:abbey", "a:abbey", "undo")
    home.settings({"matching": {"hotels": {"review_at": 0.3}}})
    home.run(full_refresh=True)
    return SimpleNamespace(first=first, second=second, third=third, report=report, last=home)


def events(home, run):
    return set(
        home.query("select event, entity_id, other_entity_id, cause from entity_events where run_number = ?", run)
    )


def test_a_new_listing_joins_its_entity_which_keeps_its_id(story):
    assert story.second.entity_of()["d:harbour"] == story.first.entity_of()["a:harbour"]
    assert ("created", story.second.entity_of()["d:quarry"], None, "new listing") in events(story.last, 2)


def test_on_a_split_the_larger_part_keeps_the_id(story):
    before, after = story.first.entity_of(), story.second.entity_of()
    assert after["b:abbey"] == after["c:abbey"] == before["a:abbey"] != after["a:abbey"]
    assert ("split", after["a:abbey"], before["a:abbey"], "decision") in events(story.last, 2)


def test_a_new_listing_that_resembles_both_sides_does_not_bridge_them(story):
    entity = story.second.entity_of()
    assert entity["a:mill"] != entity["b:mill"]
    assert entity["d:mill"] in (entity["a:mill"], entity["b:mill"])
    assert story.second.query("select count(*) from review_queue where listing_a like '%mill'") == [(0,)]


def test_a_merge_joins_whole_entities_against_a_hard_rule_and_the_older_id_survives(story):
    before, after = story.second.entity_of(), story.third.entity_of()
    assert {after[name] for name in after if name.endswith(("harbour", "quarry"))} == {before["a:harbour"]}
    assert (
        dict(story.third.query("select entity_id, current_entity_id from entity_redirects"))[before["d:quarry"]]
        == (before["a:harbour"])
    )
    assert ("merged", before["a:harbour"], before["d:quarry"], "decision") in events(story.last, 3)


def test_contradictory_unknown_and_torn_lines_are_reported_by_line(story):
    assert story.third.entity_of()["a:mill"] != story.third.entity_of()["b:mill"]
    [warning] = [warning for warning in story.report.warnings if warning["name"] == "every_decision_applies"]
    assert warning["message"].splitlines() == [
        "decisions.csv line 7: it contradicts a verdict of different through a chain, and different wins",
        "decisions.csv line 8: there is no listing z:nowhere",
        "decisions.csv line 9: the line is incomplete: it needs listing_a, listing_b and verdict",
    ]
    assert story.third.query("select status from decisions where line = 10") == [("applied",)]


def test_decisions_can_be_undone_and_ids_survive_a_full_refresh_with_new_settings(story):
    first, last = story.first.entity_of(), story.last.entity_of()
    assert last["a:harbour"] == first["a:harbour"] != last["d:quarry"]
    assert last["a:abbey"] == last["b:abbey"] == first["a:abbey"]


def test_every_id_ever_published_resolves_to_a_golden_record(story):
    published = {entity for run in (story.first, story.second, story.third) for entity in run.entity_of().values()}
    redirects = dict(story.last.query("select entity_id, current_entity_id from entity_redirects"))
    assert {redirects[entity] for entity in published} <= set(story.last.entity_of().values())


def test_undoing_what_was_never_decided_is_refused(story):
    result = story.last.command("merge", "--undo", "a:fen", "a:harbour")
    assert (result.exit_code, "has no verdict on" in result.output) == (1, True)


def test_a_verdict_on_an_unknown_listing_is_refused(story):
    result = story.last.command("merge", "a:fen", "z:nowhere")
    assert (result.exit_code, "no listing or entity 'z:nowhere'" in result.output) == (1, True)
