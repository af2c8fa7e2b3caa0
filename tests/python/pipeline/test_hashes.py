"""Models join and group on `hash_of`, so two values that share a key give a wrong result."""

import duckdb
import jinja2
import pytest

from python_udfs.runtime.seeds import PROJECT_DIR


@pytest.mark.parametrize("parts", [["text"], ["[text]"], ["1", "text", "null"], ["{'key': text}"]])
def test_texts_that_differ_only_in_every_eighth_letter_have_keys_of_their_own(parts):
    macros = jinja2.Template((PROJECT_DIR / "macros" / "engine" / "collections.sql").read_text()).module
    letters = "(select chr(range::int) as letter from range(65, 91))"
    texts = f"select 'Number ' || a.letter || ' house ' || b.letter || ', Truro' as text from {letters} a, {letters} b"
    assert duckdb.sql(f"select count(distinct {macros.default__hash_of(parts)}) from ({texts})").fetchall() == [(676,)]
