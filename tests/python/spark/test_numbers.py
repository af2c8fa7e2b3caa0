import duckdb
import jinja2
import pytest

from python_udfs.runtime.seeds import PROJECT_DIR

pytestmark = pytest.mark.spark

MACROS = jinja2.Template((PROJECT_DIR / "macros/engine/numbers.sql").read_text(encoding="utf-8")).module


def halves(engine):
    rounded, as_decimal = (getattr(MACROS, f"{engine}__{name}") for name in ("rounded", "as_decimal"))
    columns = []
    for places in (1, 2, 4, 5):
        for value in (f"id * 5 / 1e{places + 1}", f"51 + id * 5e-{places + 1}"):
            columns += [rounded(value, places), as_decimal(value, 18, places)]
    return f"select id, {', '.join(columns)} from range(-500, 500) as numbers (id) order by id"


def test_a_double_on_a_half_is_rounded_as_on_duckdb(cluster):
    found = [tuple(row) for row in cluster.spark.sql(halves("spark")).collect()]
    assert found == duckdb.sql(halves("default")).fetchall()
