"""Models join, group and notice changes by these hashes, so two values that share a key give a wrong result."""

import duckdb
import jinja2
import pytest

from python_udfs.runtime.seeds import PROJECT_DIR

MACROS = jinja2.Template((PROJECT_DIR / "macros" / "engine" / "collections.sql").read_text()).module
PARTS = [["text"], ["[text]"], ["1", "text", "null"], ["{'key': text}"]]


@pytest.mark.parametrize("key", [*map(MACROS.default__hash_of, PARTS), MACROS.hash_of_columns()], ids=range(5))
def test_texts_that_differ_only_in_every_eighth_letter_have_keys_of_their_own(key):
    letters = "(select chr(range::int) as letter from range(65, 91))"
    text = "'Number ' || a.letter || ' house ' || b.letter || ', Truro'"
    rows = f"select 1 as number, {text} as text from {letters} a, {letters} b"
    assert duckdb.sql(f"select count(distinct key) from (select {key} as key from ({rows}))").fetchall() == [(676,)]
