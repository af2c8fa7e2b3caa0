import csv
import subprocess
import sys
import tempfile

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import onelisting
from onelisting.cli import main

FIRST = """id,name,address,city,phone,longitude,latitude,Confidence
1,Hotel Bellevue,12 Rue Lafayette,Paris,+33 1 42 00 00 01,-2.34121,48.87312,=1+cmd|x
,Bellevue Hotel,12 rue La Fayette,Paris,+33142000001,,," 007"
3,Le Grand Cerf,4 Place Carnot,Lyon,,,,{{ 1 }}
4,too,many,cells,a,b,c,d,e,f
3,Le Grand Cerf,4 Place Carnot,Lyon,,,,{{ 1 }}
"""
HOTELS = {
    "name": ["Hôtel Bellevue", "Pension Alma", None, "Bellevue Hotel"],
    "address": ["12 Rue Lafayette", "9 Via Roma", None, "12 rue Lafayette"],
    "city": ["Paris", "Torino", None, "Paris"],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    return tmp_path


def dedupe(*arguments):
    return CliRunner().invoke(main, ["dedupe", "--domain", "hotels", *arguments], catch_exceptions=False)


def test_every_row_of_every_file_comes_back_in_order_and_nothing_else_is_left(folder):
    (folder / "a.csv").write_text(FIRST)
    pq.write_table(pa.table(HOTELS | {"id": [7, 8, None, 9]}), folder / "b.parquet")
    result = dedupe("a.csv", "b.parquet", "-o", "out.csv")
    assert result.exit_code == 0, result.output
    with (folder / "out.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))

    def column(name):
        return [row[name] for row in rows]

    assert column("id") == ["1", "", "3", "", "3", "7", "8", "", "9"]
    assert column("source") == ["a"] * 5 + ["b"] * 4
    assert (rows[0]["phone"], rows[0]["longitude"]) == ("+33 1 42 00 00 01", "-2.34121")
    assert column("Confidence")[:3] == ["'=1+cmd|x", " 007", "{{ 1 }}"]
    ids = column("entity_id")
    assert [ids.index(each) if each else None for each in ids] == [0, 0, 2, None, 2, 0, 6, None, 0]
    assert sorted(row["entity_id"] for row in rows if row["is_primary"] == "True") == sorted(set(ids) - {""})
    assert 0.5 < float(rows[1]["onelisting_confidence"]) <= float(rows[6]["onelisting_confidence"]) == 1
    assert "10 cells" in rows[3]["rejected_reason"]
    assert (rows[3]["rejected_row"], rows[7]["rejected_reason"]) == ("4,too,many,cells,a,b,c,d,e,f", "it is empty")
    assert {path.name for path in folder.rglob("*")} == {"a.csv", "b.parquet", "out.csv", "temporary"}


def test_each_doubt_in_reading_is_a_line_of_its_own(folder):
    (folder / "a.csv").write_bytes("Haus,address,city\nZur Mühle,Große Straße 2,Köln\n".encode("cp1252"))
    guessed, nameless = (line for line in dedupe("a.csv", "-o", "out.csv").output.splitlines() if "Warning" in line)
    assert guessed.endswith("set encoding for this source")
    assert nameless.startswith("Warning: a.csv: no name or title was read")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.csv -o out.txt", "Cannot tell the format"),
        ("a.csv -o a.csv", "is being read"),
        ("a.csv none.csv -o out.csv", "There is no file none.csv"),
        ("a.csv other.csv -o out.csv", "other.csv was refused: it does not look like listings"),
        ("a.csv -o out.csv --settings other.csv", "other.csv has settings that cannot be used"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(folder, arguments, message):
    (folder / "a.csv").write_text(FIRST)
    (folder / "other.csv").write_text("colour,size\nred,big\n")
    result = dedupe(*arguments.split())
    assert (result.exit_code, message in result.output) == (1, True), result.output
    assert {path.name for path in folder.rglob("*")} == {"a.csv", "other.csv", "temporary"}


@pytest.mark.filterwarnings("error::onelisting.ReadingWarning")
def test_each_kind_of_frame_comes_back_as_its_own_kind_in_silence(capfd):
    mixed = pd.DataFrame(HOTELS | {0: [1, "two", None, 4.5]}, index=[5, 5, 3, 1])
    mixed = mixed.assign(band=pd.cut([1, 2, float("nan"), 4], 2), extras=[{}, {}, None, {}])
    wide = pl.DataFrame(HOTELS).with_columns(pl.Series("n", [2**100, 1, None, 2], pl.Int128))
    given = {"pandas": mixed, "polars": wide, "arrow": pa.table(HOTELS)}
    found = onelisting.dedupe(given, "hotels")
    assert capfd.readouterr() == ("", "")
    assert {name: type(frame) for name, frame in found.items()} == {name: type(frame) for name, frame in given.items()}
    pd.testing.assert_frame_equal(found["pandas"][mixed.columns], mixed, check_column_type=False)
    assert "entity_id" not in mixed
    bellevue, alma, empty, again = ids = found["arrow"]["entity_id"].to_pylist()
    assert (empty, again) == (None, bellevue) and alma not in (None, bellevue)
    assert found["polars"]["entity_id"].to_list() == ids
    assert found["pandas"]["entity_id"].dropna().tolist() == [bellevue, alma, bellevue]


def test_unlike_rows_under_one_id_get_a_golden_record_each():
    frame = pl.DataFrame({"id": [1, 1, 2, 3], "etoiles": [3, 2, None, 3]} | HOTELS).drop_nulls()
    settings = {"sources": {"frame": {"columns": {"stars": "etoiles"}}}}
    chain = pl.DataFrame({"id": [5, 5], "name": ["Holiday Inn"] * 2, "lat": [51.5, 55.9], "lon": [-0.1, -3.2]})
    records = onelisting.dedupe({"frame": frame, "chain": chain}, "hotels", golden=True, settings=settings)
    in_cities = records.drop_nulls("stars").select("city", "stars", "listing_count")
    assert sorted(in_cities.rows()) == [("Paris", 3, 2), ("Torino", 2, 1)]
    assert sorted(records["latitude"].drop_nulls()) == [51.5, 55.9]


def test_a_wrong_argument_is_named():
    with pytest.raises(onelisting.UserError, match="must be one of jobs, property, hotels"):
        onelisting.dedupe(pa.table(HOTELS), "hotel")
    with pytest.raises(onelisting.UserError, match="column 'note' holds text that is not valid"):
        onelisting.dedupe(pd.DataFrame({"note": pd.Series(["\ud800"], dtype=object)}), "hotels")
    with pytest.raises(onelisting.UserError, match="'my/site' cannot name a source"):
        onelisting.dedupe({"my/site": pa.table(HOTELS)}, "hotels")
    with pytest.raises(TypeError, match="not list"):
        onelisting.dedupe([HOTELS], "hotels")


def test_importing_the_package_loads_no_engine():
    code = "import onelisting, sys; print(*{'dbt', 'duckdb', 'numpy', 'pandas', 'pyarrow'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
