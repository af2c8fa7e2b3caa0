import hashlib
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import Home

import onelisting
from onelisting.generate import generate


def contents(home):
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in home.path.rglob("*") if path.is_file()}


def test_each_row_gets_what_a_load_then_gives_it_and_the_workspace_is_untouched(tmp_path):
    home = Home(tmp_path / "home")
    generate(home.workspace, "hotels", 600, days=1, seed=1, file_format="jsonl")
    home.settings({"matching": {"hotels": {"match_at": 0.99, "review_at": 0.05}}})
    [delivered] = (home.workspace.inbox / "hotels" / "roomrate").iterdir()
    held_back = delivered.rename(tmp_path / delivered.name)
    home.run()
    before, entity_of = contents(home), home.entity_of()
    result = home.command("match", held_back, "--domain", "hotels", "-o", tmp_path / "out.parquet")
    assert result.exit_code == 0, result.output
    rows = pq.read_table(tmp_path / "out.parquet").to_pylist()

    own = home.records("select source_listing_id as id, name from listings where source = 'bedbank' order by 1 limit 1")
    again = onelisting.match(pa.Table.from_pylist(own), "hotels", home=home.path, source="bedbank").to_pylist()
    assert [(row["decision"], row["entity_id"]) for row in again] == [("match", entity_of[f"bedbank:{own[0]['id']}"])]
    assert contents(home) == before

    held_back.rename(delivered)
    home.run()
    loaded, held = home.entity_of(), {home.entity_of()[listing_id] for listing_id in entity_of}
    asked = {pair for a, b in home.query("select entity_a, entity_b from review_queue") for pair in ((a, b), (b, a))}
    links = {
        frozenset(row[:2]): row[2:] for row in home.query("select listing_a, listing_b, score, evidence from matches")
    }
    assert len(rows) == len(loaded) - len(entity_of)
    assert {row["decision"] for row in rows} == {"match", "review", "new"}
    for row in rows:
        entity_id = loaded[listing_id := f"roomrate:{row['id']}"]
        rivals = {b for a, b in asked if a == entity_id} & held
        assert row["decision"] == ("match" if entity_id in held else "review" if rivals else "new")
        assert row["entity_id"] in ({entity_id} if entity_id in held else rivals or {None})
        if link := links.get(frozenset((listing_id, row["matched_listing_id"]))):
            assert (row["score"], json.loads(row["evidence"])) == (link[0], json.loads(link[1]))
        assert (row["score"] is None) == (row["decision"] == "new")


def test_a_workspace_that_has_never_run_is_refused_and_not_made(tmp_path):
    with pytest.raises(onelisting.UserError, match="nothing to match against"):
        onelisting.match(pa.table({"name": ["Alma"]}), "hotels", home=tmp_path / "none")
    assert not (tmp_path / "none").exists()
