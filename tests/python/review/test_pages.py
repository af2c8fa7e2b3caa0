import shutil

import duckdb
import pytest
from review.pages import texts, visit
from review.world import COPIES, HOSTILE, LONER, republish

from onelisting.review.pages import entity, search
from onelisting.review.snapshot import Snapshot
from onelisting.workspace import Workspace

MIRADOURO, JORGE, QUINTA = "Hotel Miradouro Azul", "Pensão São Jorge", "Quinta Verde"


def found(client, **parameters):
    return texts(visit(client, "/search", **parameters), ".results .name > a")


def test_the_overview_charts_a_domain(reader, first_load):
    page = visit(reader, "/", domain="hotels")
    [(entities,)] = first_load.query("select count(*) from hotels")
    assert texts(page, ".domains [aria-current] strong") == [str(entities)]
    assert "1 entity of size 4" in texts(page, ".columns title")
    assert {"Total, 1 Mar 2026: 2", "Unique, 1 Mar 2026: 2"} <= set(texts(page, ".dots title"))
    assert "1 delta 100% alpha 50%" in texts(page, ".overlaps tbody")


def test_the_queue_marks_words_and_shows_distance_and_signals(reader, first_load):
    page = visit(reader, "/queue", domain="property")
    assert {"Bright", "Sunny", "balcony", "terrace"} <= set(texts(page, "mark"))
    assert "Distance11 m" in texts(page, ".figures p")
    assert page.css(".signals rect.for")


def test_an_entity_shows_where_each_field_came_from_with_its_links_and_prices(reader, first_load):
    page = visit(reader, f"/entity/{first_load.entity_of()[COPIES[0]]}")
    email = next(row for row in texts(page, ".record > div") if row.startswith("Email"))
    assert "desk@miradouro.example" in email
    assert email.endswith("beta")
    assert len(page.css(".members li")) == len(page.css(".graph .node")) == 4
    assert len(page.css(".graph line")) >= 3
    assert [title.split(", ")[1] for title in texts(page, ".prices title")] == ["1 Mar 2026: 120", "3 Mar 2026: 95"]


def test_long_lists_come_in_pages_that_leave_nothing_out(reader, first_load, monkeypatch):
    everything = found(reader)
    monkeypatch.setattr(entity, "PAGE_SIZE", 3)
    monkeypatch.setattr(search, "PAGE_SIZE", len(everything) - 1)
    assert found(reader) + found(reader, page=2) == everything
    path = f"/entity/{first_load.entity_of()[COPIES[0]]}"
    assert [texts(visit(reader, path, page=page), ".disc") for page in (1, 2)] == [["1", "2", "3"], ["4"]]


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({"q": "JORGE pensao"}, [JORGE]),
        ({"q": "rua das flôres"}, [MIRADOURO]),
        ({"q": "http://alpha.example/h/1/?utm_source=mail#top"}, [MIRADOURO]),
        ({"q": "rooftop"}, []),
        ({"q": "rooftop", "descriptions": "on"}, [JORGE]),
        ({"q": "'; select 7e9 --"}, []),
        ({"q": "%"}, []),
        ({"source": "beta"}, [MIRADOURO, QUINTA]),
        ({"q": "lisboa", "source": "beta", "max_size": "1"}, [QUINTA]),
        ({"q": "lisboa", "domain": "property"}, []),
        ({"min_size": "4", "min_confidence": "50"}, [MIRADOURO]),
        ({"min_size": "4", "max_confidence": "10"}, []),
    ],
)
def test_search_finds_by_text_and_url_within_filters(reader, parameters, expected):
    assert found(reader, **parameters) == expected


def test_the_weakest_entity_comes_first(client, loaded):
    republish(loaded, f"update entities set confidence = 0.01 where label = '{QUINTA}'")
    assert found(client, order="weakest")[0] == QUINTA


def test_an_id_leads_straight_to_its_entity(reader, first_load):
    expected = first_load.entity_of()[COPIES[3]]
    for text in (expected, COPIES[3], f" {COPIES[0]} "):
        assert reader.get("/search", query_string={"q": text}).location == f"/entity/{expected}"


def test_a_withdrawn_entity_says_so(client, loaded):
    gone = loaded.entity_of()[LONER]
    republish(
        loaded,
        f"delete from entities where entity_id = '{gone}'",
        f"update entity_redirects set is_withdrawn = true where entity_id = '{gone}'",
    )
    response = client.get(f"/entity/{gone}")
    assert (response.status_code, "retracted" in response.text) == (410, True)


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/entity/none", 404),
        ("/listing?id=%00", 404),
        ("/listing", 400),
        ("/pair?a=x", 400),
        ("/search?min_size=many", 400),
        ("/search?q=" + "x" * 2001, 400),
        ("/search?page=99999999999999999999999&order=x&endpoint=x&_method=x&_external=1", 200),
        ("/queue?start=-1&domain=x", 200),
        ("/?domain=x", 200),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_address_gets_a_page_and_no_crash(reader, path, code):
    response = reader.get(path)
    assert (response.status_code, "<main" in response.text) == (code, True)


def test_hostile_text_is_shown_as_text(reader, first_load):
    hostile = first_load.query("select listing_id from listings where contains(title, '<script>')")
    assert len(hostile) == 6
    for (listing_id,) in hostile:
        page = visit(reader, "/listing", id=listing_id)
        assert texts(page, "h1")[0].startswith(HOSTILE)
        assert not page.css("main script, main img, a[href^=javascript]")


def test_each_new_load_shows_at_once_and_the_app_blocks_none(client, loaded):
    assert found(client, q="quinta") == [QUINTA]
    republish(
        loaded,
        f"update listings set name = 'Casa Nova' where name = '{QUINTA}'",
        f"update entities set label = 'Casa Nova' where label = '{QUINTA}'",
    )
    assert found(client, q="quinta") == []
    assert found(client, q="casa nova") == ["Casa Nova"]


def test_an_empty_workspace_says_how_to_begin_and_fills_in_with_the_first_load(make_app, tmp_path, first_load):
    workspace = Workspace(tmp_path)
    client = make_app(workspace).test_client()
    for path in ("/", "/queue", "/search", "/entity/x"):
        assert texts(visit(client, path), ".empty h2") == ["Nothing has been published yet"]
    assert texts(visit(client, "/runs"), ".empty h2") == ["No run yet"]
    assert list(tmp_path.iterdir()) == []
    shutil.copy(first_load.workspace.warehouse, workspace.warehouse)
    assert found(client, q="quinta") == [QUINTA]


def test_a_damaged_warehouse_is_explained_and_a_run_can_still_be_started(make_app, tmp_path):
    Workspace(tmp_path).warehouse.write_text("not a database")
    response = make_app(Workspace(tmp_path)).test_client().get("/")
    assert "not a valid DuckDB database" in response.text
    assert 'action="/runs"' in response.text


def test_look_ups_find_exactly_their_rows_even_where_hashes_collide(loaded):
    with duckdb.connect() as connection:
        [(twins,)] = connection.sql(
            "select list(range::text) from range(300000) group by hash(range::text) >> 32 having count(*) > 1 limit 1"
        ).fetchall()
    rows = f"('{twins[0]}', 1), (null, 2), ('{twins[1]}', 3), ('{twins[0]}', 4)"
    republish(loaded, f"create table keyed as from (values {rows}) as given(key, n)")
    snapshot = Snapshot(loaded.workspace, "any")
    assert [row["n"] for row in snapshot.find("keyed", "key", [twins[0], "absent"])] == [1, 4]
