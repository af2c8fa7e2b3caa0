"""The real command in a real browser."""

import re
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from review.conftest import RUN_PATIENCE_MS, click, key, opened
from review.pages import queue_of, standing, written
from review.world import COPIES, HOSTILE, LONER, OTHER_LONER
from support import Home

pytestmark = pytest.mark.browser


def test_reviewing_splitting_merging_and_undoing_all_come_true_in_the_next_run(browser, first_load, tmp_path):
    home = Home(shutil.copytree(first_load.workspace.home, tmp_path / "copy"))
    queue, merged_ids = queue_of(home), {home.entity_of()[LONER], home.entity_of()[OTHER_LONER]}
    with opened(browser, home) as page:
        page.goto("/queue")
        for letter in "sdusn":
            key(page, letter)
        assert written(home) == [
            (*queue[0], "same"),
            (*queue[1], "different"),
            (*queue[1], "undo"),
            (*queue[1], "same"),
        ]

        page.goto(f"/entity/{home.entity_of()[COPIES[0]]}")
        expect(page.get_by_role("button", name="Split out")).to_be_disabled()
        for source in ("beta", "delta"):
            page.locator(".members li", has_text=source).get_by_role("checkbox").check()
            click(page, "Split out")
            if source == "beta":
                key(page, "u")
        expect(page.locator(".members li", has_text="split pending")).to_contain_text("delta")

        page.goto(f"/entity/{home.entity_of()[LONER]}")
        click(page, "Merge with another", "link")
        page.get_by_role("searchbox").fill("quinta")
        key(page, "Enter")
        click(page, "Compare", "link")
        click(page, "Merge")
        expect(page.locator("[data-count=pending]")).to_have_text("4")

        click(page, "Run")
        expect(page.get_by_role("heading", name="Running")).to_be_visible()
        expect(page.locator("#run-log")).to_contain_text(re.compile(r"\d s "), timeout=RUN_PATIENCE_MS)
        expect(page.get_by_role("heading", name="Latest run")).to_contain_text("published", timeout=RUN_PATIENCE_MS)
        expect(page.locator("[data-count=pending]")).to_be_hidden()

        expected = [queue[0], queue[1], queue[2][:1], COPIES[:3], COPIES[3:], [LONER, OTHER_LONER]]
        assert set(map(frozenset, expected)) <= home.groups()
        [old_id] = merged_ids - {home.entity_of()[LONER]}
        page.goto(f"/entity/{old_id}")
        assert f"/entity/{home.entity_of()[LONER]}" in page.url
        expect(page.locator("li", has_text="Absorbed")).to_contain_text(old_id)
        page.goto("/decisions")
        expect(page.locator(".outcome").first).to_have_text("applied")


def test_a_failed_run_shows_its_cause_and_keeps_the_load_and_the_decisions(browser, loaded):
    loaded.workspace.settings_file.write_text("stale_dayz: 3")
    with opened(browser, loaded) as page:
        page.goto("/queue")
        page.keyboard.press("/")
        page.keyboard.type("sd")
        page.get_by_role("searchbox").blur()
        key(page, "d")
        click(page, "Run")
        expect(page.get_by_role("heading", name="Latest run")).to_contain_text("failed", timeout=RUN_PATIENCE_MS)
        expect(page.locator("#latest-run")).to_contain_text("did you mean 'stale_days'")
        expect(page.locator("[data-count=pending]")).to_have_text("1")
        assert list(standing(loaded).values()) == ["different"]


def test_hostile_text_stays_text_and_fits_a_phone_and_photos_wait_to_be_asked_for(browser, loaded, photo_host):
    hostile = loaded.query("select domain, list(listing_id) from listings where contains(title, '<script>') group by 1")
    assert len(hostile) == 3
    paths = ["/queue", "/runs", "/decisions", "/search", f"/search?{urlencode({'q': HOSTILE})}"]
    for domain, (a, b) in hostile:
        paths += [f"/?domain={domain}", f"/entity/{loaded.entity_of()[a]}", f"/listing?{urlencode({'id': a})}"]
        paths.append(f"/pair?{urlencode({'a': a, 'b': b})}")
    with opened(browser, loaded) as page:
        page.set_viewport_size({"width": 375, "height": 700})
        page.goto(paths[-1])
        key(page, "d")
        assert standing(loaded) == {frozenset((a, b)): "different"}
        for path in [*paths, f"/entity/{loaded.entity_of()[COPIES[0]]}"]:
            page.goto(path)
            found = page.evaluate("""() => ({
                hacked: "hacked" in window,
                planted: document.querySelectorAll("body script, main img, [onerror], [href^=javascript]").length,
                overflow: document.documentElement.scrollWidth > innerWidth,
            })""")
            assert found == {"hacked": False, "planted": 0, "overflow": False}, path
        assert photo_host.requests == []
        click(page, "Load 1 photo")
        page.locator(".photos img").scroll_into_view_if_needed()
        expect(page.locator(".photos img")).to_have_js_property("naturalWidth", 4)
        assert [headers.get("Referer") for headers in photo_host.requests] == [None]
