from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import duckdb
import pytest
from review.pages import form_of, press, queue_of, standing, texts, visit, written
from review.world import COPIES, LONER, OTHER_LONER

from onelisting.review import plans
from onelisting.workspace.decisions import read_decisions, record


def reviewer(app, name):
    client = app.test_client()
    client.post("/preferences", data={"reviewer": name})
    return client


def shown_pair(page):
    return tuple(node.attributes["title"] for node in page.css(".scored a[title]"))


def split(client, home, leaving):
    page = visit(client, f"/entity/{home.entity_of()[COPIES[0]]}")
    return press(client, page, "Split out", listing=[quote(one) for one in leaving])


def merge_page(client, home, other=LONER):
    return visit(client, "/merge", entity=home.entity_of()[COPIES[0]], other=home.entity_of()[other])


def primary_of(home):
    return home.golden("entities", COPIES[0])["primary_listing_id"]


def merges(home):
    return [pair for pair, verdict in standing(home).items() if verdict == "same"]


def notice(page):
    return texts(page, ".notice span")[0]


def pending(client):
    return client.get("/status").json["pending"]


def test_a_verdict_is_written_shown_as_pending_and_followed_by_the_next_pair(client, loaded):
    queue = queue_of(loaded)
    page = press(client, visit(client, "/queue"), "Different")
    assert written(loaded) == [(*queue[0], "different")]
    assert shown_pair(page) == queue[1]
    assert texts(page, "[data-count]") == [str(len(queue) - 1), "1", "0"]
    assert texts(visit(client, "/decisions"), ".outcome") == ["pending"]


def test_undo_retraces_verdicts_and_skips_one_by_one(client, loaded):
    queue, page = queue_of(loaded), visit(client, "/queue")
    for label in ("Same", "Skip", "Different"):
        page = press(client, page, label)
    for position, verdicts in [(2, 1), (1, 1), (0, 0)]:
        page = press(client, page, "Undo")
        assert shown_pair(page) == queue[position]
        assert len(standing(loaded)) == pending(client) == verdicts


def test_the_end_of_the_queue_offers_the_skipped_pairs_again(client, loaded):
    page = press(client, visit(client, "/queue"), "Skip")
    for _ in queue_of(loaded)[1:]:
        page = press(client, page, "Same")
    assert "1 skipped pair is still open." in texts(page, ".empty p")
    assert texts(press(client, visit(client, "/queue"), "Same"), ".empty h2") == ["Nothing left to review"]


def test_a_verdict_that_cannot_be_written_is_not_confirmed(client, loaded):
    address, fields = form_of(visit(client, "/queue"), "Same")
    loaded.workspace.decisions_file.symlink_to(loaded.workspace.home / "unplugged" / "decisions.csv")
    response = client.post(address, data=fields)
    assert response.status_code == 500
    assert "decisions.csv" in response.text
    assert "Saved" not in client.get("/queue").text


def test_a_split_parts_each_leaver_from_each_stayer_and_is_undone_whole(client, loaded):
    record(loaded.workspace, [(COPIES[0], COPIES[3], "same")], "earlier")
    page = split(client, loaded, COPIES[2:])
    assert standing(loaded) == {frozenset((a, b)): "different" for a in COPIES[2:] for b in COPIES[:2]}
    press(client, page, "Undo")
    assert standing(loaded) == {frozenset((COPIES[0], COPIES[3])): "same"}


@pytest.mark.parametrize("splits", [[COPIES[1:2]], [COPIES[:2]], [COPIES[1:]], [COPIES[:1], COPIES[3:]]])
def test_the_listings_that_were_ticked_are_marked_at_once(client, loaded, splits):
    for leaving in splits:
        page = split(client, loaded, leaving)
    marked = [row.css_first("a[title]") for row in page.css(".members li") if "split pending" in row.text()]
    assert {link.attributes["title"] for link in marked} == {one for leaving in splits for one in leaving}


def test_a_split_with_too_many_pairs_cuts_every_link_between_the_sides(client, loaded, monkeypatch):
    monkeypatch.setattr(plans, "MOST_PAIRS", 1)
    split(client, loaded, ["gamma:1"])
    links = loaded.query(
        "select listing_a, listing_b from matches where 'gamma:1' in (listing_a, listing_b) and is_link"
    )
    assert links
    assert standing(loaded) == {frozenset(link): "different" for link in links}


@pytest.mark.parametrize("leaving", [[], COPIES])
def test_a_split_needs_someone_on_each_side(client, loaded, leaving):
    assert "leave at least one" in texts(split(client, loaded, leaving), ".notice")[0]
    assert written(loaded) == []


@pytest.mark.parametrize("change", [{"entity_size": "3"}, {"listing": LONER}])
def test_a_split_from_an_outdated_page_is_refused(client, loaded, change):
    address, fields = form_of(visit(client, f"/entity/{loaded.entity_of()[COPIES[0]]}"), "Split out")
    assert client.post(address, data=fields | {"listing": "beta:1"} | change).status_code == 409
    assert written(loaded) == []


def test_a_merge_clears_the_verdicts_that_would_overrule_it_and_undo_brings_them_back(client, loaded):
    record(loaded.workspace, [(copy, LONER, "different") for copy in COPIES], "earlier")
    before = standing(loaded)
    page = visit(client, "/merge", entity=loaded.entity_of()[COPIES[0]], other=loaded.entity_of()[LONER])
    page = press(client, page, "Merge")
    assert list(standing(loaded).values()) == ["same"]
    press(client, page, "Undo")
    assert standing(loaded) == before


@pytest.mark.parametrize(
    ("listings", "verdict", "code"),
    [
        ([LONER, LONER], "same", 400),
        ([LONER, "agency:0"], "same", 400),
        ([LONER, "nobody:1"], "same", 404),
        ([LONER], "same", 400),
        ([LONER, OTHER_LONER], "maybe", 400),
    ],
)
def test_a_verdict_that_no_run_could_apply_is_refused(reader, first_load, listings, verdict, code):
    assert reader.post("/decide", data={"listing": listings, "verdict": verdict}).status_code == code
    assert written(first_load) == []


def test_reviewers_at_once_lose_nothing(app, loaded):
    pairs = [(copy, loner) for copy in COPIES for loner in (LONER, OTHER_LONER)]

    def decide(pair):
        form = {"listing": [quote(one) for one in pair], "verdict": "different"}
        return reviewer(app, f"reviewer {pairs.index(pair)}").post("/decide", data=form).status_code

    with ThreadPoolExecutor(len(pairs)) as pool:
        assert set(pool.map(decide, pairs)) == {303}
    assert set(standing(loaded)) == set(map(frozenset, pairs))


def test_a_reviewer_is_told_of_contradicting_another_whose_undo_then_leaves_the_verdict(app, loaded):
    ana, bo = reviewer(app, "Ana"), reviewer(app, "Bo")
    hers, his = visit(ana, "/queue"), visit(bo, "/queue")
    hers = press(ana, hers, "Same")
    assert "It replaces “same” from Ana" in texts(press(bo, his, "Different"), ".notice")[0]
    assert "Nothing was undone" in texts(press(ana, hers, "Undo"), ".notice")[0]
    assert list(standing(loaded).values()) == ["different"]


def test_lines_written_elsewhere_show_at_once_and_bad_ones_are_named(client, loaded):
    a, b = LONER, OTHER_LONER
    assert pending(client) == 0
    loaded.workspace.decisions_file.write_text(
        f"decided_at,decided_by,listing_a,listing_b,verdict\n2026-03-04,Ana,{a},{b},same\n,,{b},{a},different\n,,{a},{b},eh\n"
    )
    page = visit(client, "/decisions")
    assert texts(page, ".outcome") == ["pending", "replaced"]
    assert texts(page, ".verdict") == ["different", "same"]
    assert texts(page, ".note")[0].startswith("Line 4 of decisions.csv is ignored")


@pytest.mark.parametrize("is_merge_first", [True, False])
def test_a_merge_stays_with_the_entity_when_its_primary_listing_is_split_out(client, loaded, is_merge_first):
    primary = primary_of(loaded)
    if is_merge_first:
        press(client, merge_page(client, loaded), "Merge")
    split(client, loaded, [primary])
    if not is_merge_first:
        page = merge_page(client, loaded)
        assert texts(page, ".note") == ["The merge leaves out 1 listing with a split pending."]
        press(client, page, "Merge")
    [merged] = merges(loaded)
    assert LONER in merged and primary not in merged
    assert all(standing(loaded)[frozenset((primary, one))] == "different" for one in set(COPIES) - {primary})
    page = visit(client, "/decisions", show="standing")
    assert texts(page, ".outcome") == ["pending", "pending"]

    [row] = [row for row in page.css(".ledger li") if texts(row, ".verdict") == ["same"]]
    page = press(client, row, "Undo")
    assert merges(loaded) == []
    assert texts(page, ".verdict") == ["split"]


def test_undoing_the_split_gives_the_merge_back_to_the_listing_that_it_hung_on(client, loaded):
    press(client, merge_page(client, loaded), "Merge")
    before = standing(loaded)
    press(client, split(client, loaded, [primary_of(loaded)]).css_first(".notice"), "Undo")
    assert standing(loaded) == before


def test_a_listing_stays_out_when_an_earlier_split_is_undone(client, loaded):
    first = split(client, loaded, COPIES[:1])
    second = split(client, loaded, COPIES[1:2])
    press(client, first, "Undo")
    assert set(standing(loaded)) == {frozenset((COPIES[1], one)) for one in COPIES if one != COPIES[1]}
    press(client, second.css_first(".notice"), "Undo")
    assert standing(loaded) == {}


def test_a_split_that_moved_a_merge_is_undone_only_after_the_split_that_moved_it_again(client, loaded):
    press(client, merge_page(client, loaded), "Merge")
    before, first = standing(loaded), split(client, loaded, [primary_of(loaded)])
    [heir] = merges(loaded)[0] - {LONER}
    second = split(client, loaded, [heir])
    both = standing(loaded)
    assert "First undo the split of" in notice(press(client, first.css_first(".notice"), "Undo"))
    assert "First undo 'different'" in loaded.command("split", "--undo", primary_of(loaded), LONER).output
    assert standing(loaded) == both
    for page in (second, first):
        press(client, page.css_first(".notice"), "Undo")
    assert standing(loaded) == before


def test_an_undone_split_is_not_brought_back_under_a_merge_made_since(client, loaded):
    press(client, split(client, loaded, [primary_of(loaded)]).css_first(".notice"), "Undo")
    press(client, merge_page(client, loaded), "Merge")
    [row] = [row for row in visit(client, "/decisions").css(".ledger li") if texts(row, ".verdict") == ["undo"]]
    assert "First undo “same”" in notice(press(client, row, "Undo"))
    assert list(standing(loaded).values()) == ["same"]


def test_a_merge_that_a_split_moves_is_said_to_have_moved_and_not_to_be_replaced(app, loaded):
    ana, bo = reviewer(app, "Ana"), reviewer(app, "Bo")
    press(bo, merge_page(bo, loaded), "Merge")
    assert "replaces" not in notice(split(ana, loaded, [primary_of(loaded)]))
    parting, merging = visit(ana, "/decisions").css(".ledger li")
    assert {link.attributes["title"] for link in parting.css("a[title]")} < set(COPIES)
    assert "a split moved it to" in merging.text()
    moved = visit(ana, merging.css_first("p.muted a").attributes["href"])
    assert {link.attributes["title"] for link in moved.css(".head a[title]")} == merges(loaded)[0]


def test_undoing_a_merge_by_command_never_undoes_the_split_that_came_after(loaded):
    primary = primary_of(loaded)
    other = max(set(COPIES) - {primary})
    loaded.command("merge", primary, LONER, "--by", "Bo")
    said = loaded.command("split", primary, other).output
    assert (f"for {primary} and {other}." in said, "replaces" in said) == (True, False)
    assert "Undid same" in loaded.command("merge", "--undo", primary, LONER).output
    assert set(standing(loaded).values()) == {"different"}

    for name in ("merge", "split"):
        loaded.command(name, LONER, OTHER_LONER)
    assert "nothing to undo" in loaded.command("merge", "--undo", LONER, OTHER_LONER).output
    assert merges(loaded) == []


def test_a_form_sent_twice_is_one_decision_that_one_undo_takes_back(client, loaded):
    entity = visit(client, f"/entity/{loaded.entity_of()[COPIES[0]]}")
    forms = [(merge_page(client, loaded), "Merge"), (visit(client, "/queue"), "Same"), (entity, "Split out")]
    for form, label in forms:
        ticked = {"listing": "beta:1"} if form is entity else {}
        press(client, form, label, **ticked)
        page = press(client, form, label, **ticked)
        assert notice(page) == "That was saved already."
        assert notice(press(client, page, "Undo")).startswith("Undone")
        assert standing(loaded) == {}
        assert "has been undone already" in notice(press(client, page, "Undo"))
        assert standing(loaded) == {}


def test_different_takes_back_a_merge_that_hangs_on_other_listings(client, loaded):
    press(client, merge_page(client, loaded), "Merge")
    other = next(one for one in COPIES if one != primary_of(loaded))
    press(client, visit(client, "/pair", a=other, b=LONER), "Different")
    assert standing(loaded) == {frozenset((other, LONER)): "different"}


def test_different_within_a_larger_entity_asks_before_it_splits(client, loaded):
    page = press(client, visit(client, "/pair", a=COPIES[0], b=COPIES[1]), "Different")
    assert "The other 3 stay together." in texts(page, "main .muted")
    assert written(loaded) == []
    press(client, page, "Split out")
    assert written(loaded) == [(COPIES[0], one, "different") for one in sorted(COPIES[1:])]


def test_a_disagreement_under_one_name_shows_to_all_until_someone_settles_it(app, client, loaded):
    (a, b), other = queue_of(loaded)[0], app.test_client()
    first, second = visit(client, "/queue"), visit(other, "/queue")
    press(client, first, "Same")
    assert "It replaces “same”" in notice(press(other, second, "Different"))
    for path in ("/queue", "/decisions", "/decisions?show=disputed", f"/entity/{loaded.entity_of()[a]}"):
        [note] = visit(client, path).css(".disagreement")
    page = visit(client, note.css_first("a").attributes["href"])
    assert [link.attributes["title"] for link in page.css(".head a[title]")] == [a, b]
    assert press(client, page, "Keep").css(".disagreement") == []
    assert standing(loaded) == {frozenset((a, b)): "different"}


def test_a_merge_that_overturns_a_verdict_given_meanwhile_is_a_disagreement(client, loaded):
    page = merge_page(client, loaded)
    record(loaded.workspace, [("gamma:1", LONER, "different")], "Ana")
    assert "Ana said “different”" in texts(press(client, page, "Merge"), ".disagreement")[0]


def test_changing_a_verdict_that_the_page_shows_is_no_disagreement(client, loaded):
    page = visit(client, "/pair", a=LONER, b=OTHER_LONER)
    for label in ("Same", "Different", "Same"):
        page = press(client, page, label)
        assert page.css(".disagreement") == []
        assert list(standing(loaded).values()) == [label.lower()]


def test_undo_gives_a_colleagues_verdict_back_under_their_name(app, loaded):
    ana, bo = reviewer(app, "Ana"), reviewer(app, "Bo")
    hers, his = visit(ana, "/queue"), visit(bo, "/queue")
    hers = press(ana, hers, "Same")
    page = press(bo, press(bo, his, "Different"), "Undo")
    assert notice(page).endswith("Now “same” from Ana stands.")
    assert texts(page, ".heading p")[0].startswith("Ana said “same”")
    lines = [(one.decided_by, one.verdict) for one in read_decisions(loaded.workspace)]
    assert lines == [("Ana", "same"), ("Bo", "different"), ("Bo", "undo"), ("Ana", "same")]
    assert texts(visit(bo, "/decisions", show="standing"), ".ledger p.muted bdi") == ["Ana"]
    press(ana, hers, "Undo")
    assert standing(loaded) == {}


def lapse_a_merge(loaded):
    record(loaded.workspace, [(LONER, OTHER_LONER, "same")], "Ana")
    with duckdb.connect(loaded.workspace.warehouse) as warehouse:
        warehouse.execute(
            "insert into decisions values (2, null, 'Ana', ?, ?, 'same', 'lapsed', '')", [LONER, OTHER_LONER]
        )


def test_the_command_clears_a_verdict_on_an_earlier_advert_once(loaded):
    lapse_a_merge(loaded)
    assert "had lapsed" in loaded.command("merge", "--undo", OTHER_LONER, LONER).output
    assert "has no verdict" in loaded.command("merge", "--undo", OTHER_LONER, LONER).output
    assert [line.verdict for line in read_decisions(loaded.workspace)] == ["same", "undo"]


def test_undo_does_not_bring_back_a_verdict_on_an_earlier_advert(make_app, loaded):
    lapse_a_merge(loaded)
    client = make_app(loaded.workspace).test_client()
    press(client, press(client, visit(client, "/pair", a=LONER, b=OTHER_LONER), "Different"), "Undo")
    assert standing(loaded) == {}
    assert texts(visit(client, "/decisions"), ".outcome") == ["no change", "undone", "lapsed"]


@pytest.mark.parametrize("space", ["  ", "\u00a0", "\u3000"])
def test_any_space_in_a_name_is_saved_as_a_plain_one(app, loaded, space):
    client = reviewer(app, f"Ana{space}Lima")
    page = press(client, visit(client, "/queue"), "Same")
    assert [one.decided_by for one in read_decisions(loaded.workspace)] == ["Ana Lima"]
    assert notice(press(client, page, "Undo")).startswith("Undone")


def test_a_file_begun_without_times_or_names_gains_them(client, loaded):
    loaded.workspace.decisions_file.write_text(f"listing_a,listing_b,verdict\n{LONER},{OTHER_LONER},same\n")
    press(client, split(client, loaded, ["beta:1"]), "Undo")
    assert standing(loaded) == {frozenset((LONER, OTHER_LONER)): "same"}


def test_undo_names_the_decision_and_shows_its_pair(client, loaded):
    page = press(client, press(client, merge_page(client, loaded), "Merge"), "Undo")
    assert notice(page).startswith("Undone: “same” on Hotel Miradouro Azul (")
    assert notice(page).endswith("and Pensão São Jorge (alpha).")
    assert {link.attributes["title"] for link in page.css(".head a[title]")} == {primary_of(loaded), LONER}


def test_undo_pressed_on_decisions_stays_there_and_can_itself_be_undone(client, loaded):
    press(client, visit(client, "/queue"), "Same")
    page = press(client, visit(client, "/decisions"), "Undo")
    assert (texts(page, "h1"), texts(page, ".outcome")) == (["Decisions"], ["no change", "undone"])
    assert visit(client, "/decisions", show="standing").css(".ledger li") == []
    assert notice(press(client, page, "Undo")).startswith("Brought back: “same”")
    assert texts(visit(client, "/decisions", show="standing"), ".outcome") == ["pending"]
    assert merges(loaded) == [frozenset(queue_of(loaded)[0])]


@pytest.mark.parametrize(
    ("verdicts", "is_asked"),
    [
        ([("a", "other", "same")], True),
        ([("a", "other", "same"), ("other", "b", "same")], False),
        ([("a", "other", "same"), ("other", "b", "different")], False),
        ([("a", "other", "different"), ("other", "b", "different")], True),
    ],
)
def test_the_queue_leaves_out_what_pending_verdicts_answer_through_others(client, loaded, verdicts, is_asked):
    queue = queue_of(loaded)
    ids = {"a": queue[0][0], "b": queue[0][1], "other": queue[1][0]}
    record(loaded.workspace, [(ids[a], ids[b], verdict) for a, b, verdict in verdicts], "Ana")
    assert shown_pair(visit(client, "/queue")) == queue[0 if is_asked else 1]
    assert client.get("/status").json["queue"] == len(queue) - (not is_asked)


def test_the_commands_keep_a_merge_through_a_split_and_undo_whole_decisions(loaded):
    primary, entity = primary_of(loaded), loaded.entity_of()[COPIES[0]]
    assert loaded.command("merge", entity, LONER).exit_code == 0
    assert "recorded already" in loaded.command("merge", LONER, entity).output
    before = standing(loaded)
    assert (
        f"{primary} leaves, and the other 4 listings stay together" in loaded.command("split", entity, primary).output
    )
    [merged] = merges(loaded)
    assert LONER in merged and primary not in merged
    assert "Now 'same' from" in loaded.command("split", "--undo", primary, LONER).output
    assert standing(loaded) == before


def test_a_page_shows_the_verdict_on_other_listings_that_its_button_would_take_back(client, loaded):
    def named(listing_id):
        return "{name} ({source})".format(**loaded.listing(listing_id))

    record(loaded.workspace, [(COPIES[1], LONER, "different")], "Ana")
    assert texts(merge_page(client, loaded), ".overruled") == [
        f"Ana said “different” of {named(COPIES[1])} and {named(LONER)}. Merge takes that back."
    ]
    record(loaded.workspace, [(COPIES[1], LONER, "same"), (LONER, OTHER_LONER, "same")], "Ben")
    page = visit(client, "/pair", a=COPIES[2], b=OTHER_LONER)
    [note] = texts(page, ".overruled")
    before = merges(loaded)
    press(client, page, "Different")
    [(a, b)] = set(before) - set(merges(loaded))
    assert note.startswith("Ben said “same”") and note.endswith("Different takes that back.")
    assert named(a) in note and named(b) in note


def test_a_different_that_overturns_an_unseen_merge_is_not_called_a_split(client, loaded):
    page = visit(client, "/pair", a=COPIES[0], b=LONER)
    record(loaded.workspace, [(COPIES[1], OTHER_LONER, "same"), (LONER, OTHER_LONER, "same")], "Ana")
    press(client, page, "Different")
    assert texts(visit(client, "/decisions"), ".verdict") == ["different", "same"]


def test_a_pending_merge_still_shows_once_its_primary_listing_is_split_out(client, loaded):
    press(client, merge_page(client, loaded), "Merge")
    split(client, loaded, [primary_of(loaded)])
    assert texts(visit(client, "/decisions", show="pending"), ".verdict") == ["split", "same"]
    assert "“same”" in visit(client, f"/entity/{loaded.entity_of()[LONER]}").text()
