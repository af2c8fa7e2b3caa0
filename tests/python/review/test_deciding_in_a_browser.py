"""Back, two tabs and Undo, with the real command in a real browser."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from review.conftest import click, key, opened
from review.pages import queue_of, standing
from review.world import LONER, OTHER_LONER

pytestmark = pytest.mark.browser


def test_merge_back_merge_undo_leaves_no_merge(browser, loaded):
    entity = loaded.entity_of()
    with opened(browser, loaded) as page:
        page.goto(f"/merge?{urlencode({'entity': entity[LONER], 'other': entity[OTHER_LONER]})}")
        click(page, "Merge")
        page.go_back()
        click(page, "Merge")
        key(page, "u")
        expect(page.get_by_role("status")).to_contain_text("Undone: “same” on Pensão São Jorge (alpha) and Quinta")
        expect(page.get_by_role("heading", name="Two listings of separate entities")).to_be_visible()
        assert standing(loaded) == {}


def test_two_tabs_that_disagree_are_both_told_until_one_undoes(browser, loaded):
    pair = frozenset(queue_of(loaded)[0])
    with opened(browser, loaded) as first:
        second = first.context.new_page()
        for tab in (first, second):
            tab.goto("/queue")
        key(first, "s")
        key(second, "d")
        first.set_viewport_size({"width": 375, "height": 700})
        first.reload()
        for tab in (first, second):
            expect(tab.locator(".disagreement")).to_contain_text("said “same” and then")
        assert first.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert standing(loaded) == {pair: "different"}

        key(second, "u")
        expect(second.locator(".heading")).to_contain_text("said “same”")
        expect(second.locator(".disagreement")).to_have_count(0)
        first.goto("/decisions?show=standing")
        click(first, "Undo")
        expect(first.get_by_role("heading", name="Nothing is standing")).to_be_visible()
        assert standing(loaded) == {}
