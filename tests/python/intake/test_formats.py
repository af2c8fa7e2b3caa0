"""However a file was saved, it gives the listings of the clean file or a refusal that names the cause."""

import datetime as dt
import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from intake.dock import gzipped, json_lines, parquet, workbook, zipped

from onelisting.intake import landed_tables
from onelisting.intake import rows as limits
from onelisting.intake.formats import context, read_table

HEADER = "id,title,price,latitude,posted_at\n"
BODY = '007,"Café, C# ""loft""",1880.5,45.5012345678,2026-02-13\n9007199254740993,"Two\nlines",70000,-3.25,2026-03-01\n'
CLEAN = HEADER + BODY
RECORDS = [
    {"id": "007", "title": 'Café, C# "loft"', "price": 1880.5, "latitude": 45.5012345678, "posted_at": "2026-02-13"},
    {"id": "9007199254740993", "title": "Two\nlines", "price": 70000, "latitude": -3.25, "posted_at": "2026-03-01"},
]
EXPECTED = [
    {name: record[name] for name in ("title", "price", "latitude")}
    | {"listing_id": f"a:{record['id']}", "posted_at": dt.datetime.fromisoformat(record["posted_at"])}
    for record in RECORDS
]
CELLS = [list(RECORDS[0]), *([*list(each.values())[:4], dt.date.fromisoformat(each["posted_at"])] for each in RECORDS)]
XML = "".join(f"<ad>{''.join(f'<{k}><![CDATA[ {v} ]]></{k}>' for k, v in each.items())}</ad>" for each in RECORDS)
SEMICOLONS = (
    "id;title;price;latitude;posted_at\n"
    '007;"Café, C# ""loft""";1.880,50;45,5012345678;13/02/2026\n9007199254740993;"Two\nlines";70.000;-3,25;01/03/2026\n'
)

SAME = {
    "clean.csv": CLEAN,
    "semicolons.csv": SEMICOLONS,
    "sep-line.csv": "sep=;\n" + SEMICOLONS,
    "tabs.tsv": SEMICOLONS.replace(";", "\t"),
    "bars.txt": SEMICOLONS.replace(";", "|"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.csv": CLEAN.encode("utf-16"),
    "windows.csv": CLEAN.replace("\n", "\r\n"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "no-last-line-end.csv": CLEAN.rstrip(),
    "spelled-header.csv": " ID ,Title,PRICE ($),Lat,Posted At\n" + BODY,
    "titled.csv": "Homes for sale,,,,\nPrinted 2 March\n\n" + CLEAN,
    "notice.csv": HEADER + '"Some listings are not included, by local rules"\n' + BODY,
    "padded-notice.csv": HEADER + "Some listings are not included,,,,\n" + BODY,
    "empty-rows.csv": HEADER + "\n,,,,\n" + BODY.replace("13\n", "13\n\n , ,,,\n") + "\n\n",
    "trailing-commas.csv": CLEAN.replace("13\n", "13,,\n").replace("01\n", "01,\n"),
    "spaces.csv": CLEAN.replace(',"', ', "').replace('",', '" ,', 1),
    "backslashes.csv": CLEAN.replace('""loft""', '\\"loft\\"'),
    "accents-apart.csv": CLEAN.replace("é", "e\u0301"),
    "lines.jsonl": json_lines(*RECORDS),
    "number-id.jsonl": json_lines(RECORDS[0], RECORDS[1] | {"id": 9007199254740993}),
    "lines-called.json": "\n" + json_lines(*RECORDS).replace("\n", "\r\n\r\n"),
    "array.json": json.dumps(RECORDS, indent=2),
    "utf16.json": json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
    "envelope.json": json.dumps({"status": "ok", "links": [{"href": "x"}], "page": {"homes": RECORDS}}),
    "pages.jsonl": json_lines({"results": RECORDS[:1]}, {"results": RECORDS[1:]}),
    "table.parquet": parquet(RECORDS),
    "book.xlsx": workbook(Notes=[["Read me"], ["Nothing here"]], Homes=[["Homes for sale"], [], *CELLS]),
    "feed.xml": f'\n<?xml version="1.0" encoding="ISO-8859-1"?><ads><publisher>Us</publisher>{XML}</ads>'.encode(
        "latin-1"
    ),
    "packed.csv.gz": gzipped(CLEAN),
    "packed.zip": zipped({"out/homes.csv": CLEAN, "__MACOSX/._homes.csv": "x", "README.txt": "Hello there"}),
    "two-members.zip": zipped({"1.jsonl": json_lines(RECORDS[0]), "2.json.gz": gzipped(json.dumps(RECORDS[1:]))}),
    "licensed.zip": zipped({"licensed_homes.csv": CLEAN, "LICENSE-2.0.txt": "Free, as is", "README.fr": "Salut"}),
    "licensed-text.zip": zipped({"license_holders.txt": CLEAN, "NOTICE": "Ours"}),
    "no-extension": CLEAN,
}


@pytest.mark.parametrize("name", SAME)
def test_any_ordinary_saving_gives_the_clean_result(dock, name):
    dock.land({f"property/a/2026-03-02/{name}": SAME[name]})
    assert (dock.file["reason"], dock.file["warnings"], dock.file["rows_read"]) == (None, None, 2)
    assert dock.content() == EXPECTED


def test_one_content_is_one_version_in_every_format(dock):
    dock.land({f"property/a/{name}": SAME[name] for name in ("clean.csv", "array.json", "table.parquet", "book.xlsx")})
    assert (len(dock.table("observations")), len(dock.table("versions"))) == (8, 2)


REFUSED = {
    "unclosed.csv": (HEADER + '1,"Flat,1,2,\n2,Loft,1,2,\n3,Barn,1,2,\n', "quote that opens in row 2"),
    "closed-much-later.csv": (CLEAN + '1,"Flat,1,2,\n2,Loft,1,2,\n3,"Barn",1,2,\n', "quote that opens in row 4"),
    "cut.csv": (CLEAN + "3,Fla", "middle of row 4"),
    "cut.jsonl": (json_lines(*RECORDS)[:-9], "middle of line 2"),
    "cut.json": (json.dumps(RECORDS)[:-9], "not valid JSON"),
    "cut.parquet": (parquet(RECORDS)[:-20], "cut short"),
    "cut.csv.gz": (gzipped(CLEAN)[:-12], "cut short"),
    "cut.xlsx": (SAME["book.xlsx"][:-50], "cut short"),
    "cut.xml": (SAME["feed.xml"][:-20], "cut short"),
    "mostly-rejects.csv": (HEADER + "1,Flat,1,2,\n,Loft,1,2,\n,Barn,1,2,\n", "2 of its 3 rows"),
    "weather.csv": ("date,rain,wind\n2026-03-02,4,12\n", "does not look like listings"),
    "people.csv": ("name,email,phone\nAda,a@example.com,555\n", "does not look like listings"),
    "headless.csv": (BODY, "has no header row"),
    "error.json": ('{"error": "rate limit", "errors": []}', "does not look like listings"),
    "error.html": ("<html><body>502 Bad Gateway</body></html>", "web page"),
    "error.xml": ("<Error><Code>AccessDenied</Code></Error>", "does not look like listings"),
    "garbled.parquet": (parquet(RECORDS).replace(b"lines", b"\xffines"), "damaged"),
    "gutted.zip": (SAME["packed.zip"][:60] + SAME["packed.zip"][70:], "damaged"),
    "mixed.csv": (CLEAN.encode() + "3,Café,1,2,\n".encode("cp1252"), "mixes encodings"),
    "empty.csv": ("", "empty"),
    "brochure.pdf": (b"%PDF-1.7 hello", "format is not one that is read"),
    "noise.bin": (bytes(range(256)) * 4, "format is not one that is read|not text"),
    "entities.xml": ('<!DOCTYPE a [<!ENTITY x "y">]><ads><ad><id>&x;</id></ad></ads>', "entities"),
    "deep.json": ("[" * 100_000, "nested more than 64"),
    "deep.jsonl": ('{"id": 1, "title": "x", "a": ' + "[" * 70 + "]" * 70 + "}\n", "nested more than 64"),
    "deep.xml": ("<a>" * 70 + "</a>" * 70, "nested more than 64"),
    "wide.csv": (",".join(f"c{n}" for n in range(2001)) + "\n", "more than 2,000 columns"),
    "onion.gz": (gzipped(gzipped(gzipped(CLEAN))), "archives inside archives"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_broken_file_is_refused_whole_and_the_others_land(dock, name):
    content, reason = REFUSED[name]
    dock.land({f"property/a/{name}": content, "property/a/z.csv": CLEAN})
    [refused] = [row for row in dock.table("files") if row["file"].endswith(name)]
    assert (refused["status"], refused["rows_read"], refused["rows_landed"]) == ("refused", 0, 0)
    assert any(part in refused["reason"] for part in reason.split("|")), refused["reason"]
    assert dock.content() == EXPECTED
    assert len(dock.table("versions")) == 2


@pytest.mark.parametrize("name", ["big.csv", "big.jsonl"])
def test_a_cell_past_the_limit_is_refused(dock, name):
    cell = "x" * (limits.MAX_CELL_BYTES + 1)
    dock.land({f"jobs/a/{name}": f"id,title\n1,{cell}\n" if "csv" in name else json_lines({"id": 1, "title": cell})})
    assert "8 MB for a cell" in dock.file["reason"]


@pytest.mark.parametrize("pack", [gzipped, lambda content: zipped({"a.csv": content})])
def test_a_file_that_unpacks_too_far_is_refused(dock, monkeypatch, pack):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 1000)
    dock.land({"jobs/a/bomb": pack(b"\n" * 5_000_000)})
    assert "200 times its size" in dock.file["reason"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", HEADER),
        ("a.jsonl", ""),
        ("a.json", "[]"),
        ("b.json", '{"jobs": [], "meta": {"total": 0}}'),
        ("a.xml", "<source><publisher>Us</publisher></source>"),
        ("a.parquet", parquet(pa.Table.from_pylist(RECORDS).slice(0, 0))),
        ("a.xlsx", workbook(Homes=CELLS[:1])),
    ],
    ids=lambda value: value if isinstance(value, str) and value[1:2] == "." else "",
)
def test_an_export_without_rows_lands(dock, name, content):
    dock.land({f"jobs/a/2026-03-02{name}": content})
    assert (dock.file["status"], dock.file["rows_read"], dock.file["warnings"]) == ("landed", 0, None)


@pytest.mark.parametrize("header", [["id", "title"], ["Nr", "Bezeichnung", "Kosten", "Breite", "Stand"]])
def test_a_sheet_that_is_left_out_and_may_hold_listings_is_named(dock, header):
    book = workbook(Notes=[["Read me"], ["Nothing here"]], Homes=CELLS, More=[header, ["7"] * len(header)])
    dock.land({"property/a/2026-03-02.xlsx": book})
    assert dock.file["rows_landed"] == 2
    assert dock.file["warnings"].startswith("the sheet 'More' was not read")
    assert "Notes" not in dock.file["warnings"]


def test_broken_rows_are_rejected_with_the_number_a_spreadsheet_shows(dock):
    rows = [
        "Title",
        "id,title,url",
        '1,"Two\nlines",',
        "",
        "2,Too,many,cells",
        "3,Few",
        ",No key,",
        '4,"A,"b',
        "id,title,url",
    ]
    dock.land({"jobs/a/x.csv": "\n".join([*rows, *(f'{n},27" screen,' for n in range(5, 10))]) + "\n"})
    assert [(row["row_number"], row["reason"], row["row"]) for row in dock.table("rejected_rows")] == [
        (5, "it has 4 cells where the header has 3", "2,Too,many,cells"),
        (6, "it has 2 cells where the header has 3", "3,Few"),
        (7, "it has neither an ID nor a URL", '{"title":"No key"}'),
        (8, "it has a stray quote inside a quoted cell", '4,"A,"b'),
        (9, "it repeats the header", '{"id":"id","title":"title","url":"url"}'),
    ]
    assert dock.column("row_number") == [3, 10, 11, 12, 13, 14]
    assert dock.column("title")[1] == '27" screen'
    assert [dock.file[name] for name in ("rows_read", "rows_landed", "rows_rejected")] == [11, 6, 5]


@pytest.mark.parametrize("rows_before", [0, 3])
def test_two_stray_quotes_in_a_tsv_do_not_make_one_listing_of_several(dock, rows_before):
    joined = 'a\t"Best fitter\tLeeds\nb\tCook\tHull\nc\tFitter of pipes, 2"\tYork'
    plain = [f"{n}\tWelder\tLeeds" for n in range(rows_before)]
    quoted = ['d\t"Two\nlines"\tBath', 'e\t"A\ttab"\tBath']
    dock.land({"jobs/a/x.tsv": "\n".join(["id\ttitle\tcity", *plain, joined, *quoted]) + "\n"})
    assert [(row["reason"], row["row"]) for row in dock.table("rejected_rows")] == [
        ("a stray quote joins it to the rows after it", joined)
    ]
    assert dock.column("title")[rows_before:] == ["Two\nlines", "A\ttab"]


def test_a_row_of_totals_is_not_a_listing(dock):
    dock.land({"hotels/a/x.csv": 'id,name,price\n1,"Le Petit" Hotel\0,90\nTotal:,,90\n'})
    assert dock.column("name") == ['"Le Petit" Hotel\0']
    assert [row["reason"] for row in dock.table("rejected_rows")] == ["it is a row of totals"]


def test_a_stray_cell_far_from_the_table_is_refused_before_it_fills_memory(dock):
    dock.land({"jobs/a/x.xlsx": workbook(Jobs=[["id", "title"], *[[]] * 50_000, [*[None] * 16_000, "x"]])})
    assert "30,000,000 cells" in dock.file["reason"]


def test_a_bad_line_of_json_is_rejected_and_half_an_emoji_is_not(dock):
    lines = [
        '{"id": 1, "title": "Cook \\ud83d"}',
        "{oops",
        "[1]",
        '{"id": 2, "title": "Tab\there"}',
        '{"id": 3, "a/b": NaN}',
    ]
    dock.land({"jobs/a/x.jsonl": "\n".join(lines) + "\n"})
    assert [(row["row_number"], row["row"]) for row in dock.table("rejected_rows")] == [(2, "{oops"), (3, "[1]")]
    assert dock.column("title") == ["Cook \ufffd", "Tab\there", None]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_first_quote_and_accent_far_into_a_file_are_read(dock, encoding):
    text = "id,title\n" + "".join(f"{n},Cook\n" for n in range(50_000)) + 'last,"Повар, бармен"\n'
    dock.land({"jobs/a/x.csv": text.encode(encoding)})
    [path] = landed_tables(dock.workspace)["versions"].paths
    assert pq.ParquetFile(path).read(["title"])["title"][-1].as_py() == "Повар, бармен"
    assert dock.file["rows_landed"] == 50_001


@pytest.mark.parametrize("title", ["é", "Ã", "東京 ホテル", "Привет", "€½²", "🙂", "Müller’s", "ğış"])
def test_valid_utf8_is_never_taken_for_another_encoding(dock, title):
    assert dock.land({"jobs/a/x.csv": f"id,title\n1,{title}\n"}).column("title") == [title]


@pytest.mark.parametrize("name", ["x.csv", "x.jsonl"])
def test_rows_that_straddle_batches_are_whole_and_in_order(dock, monkeypatch, name):
    monkeypatch.setattr(context, "BATCH_BYTES", 100)
    monkeypatch.setattr(context, "_PIECE", 50)
    titles = [f'Line {n}\n"quoted",\nend' for n in range(30)]
    as_csv = "id,title\n" + "".join(f'{n},"{title.replace(chr(34), chr(34) * 2)}"\n' for n, title in enumerate(titles))
    records = [{"id": n, "title": title} | {f"extra{n // 10}": n} for n, title in enumerate(titles)]
    dock.land({f"jobs/a/{name}": as_csv if "csv" in name else json_lines(*records)})
    assert dock.column("title") == titles
    assert dock.column("row_number") == [n + 1 + ("csv" in name) for n in range(30)]


def test_parquet_types_keep_their_meaning(dock):
    table = {
        "id": [12345678901.0],
        "title": pa.array(["Flat"]).dictionary_encode(),
        "price": [Decimal("250.000")],
        "area_m2": [78.125],
        "latitude": pa.array([45.1], pa.float32()),
        "floor": [float("nan")],
        "posted_at": pa.array([dt.datetime(2026, 3, 2, 9, tzinfo=dt.UTC)], pa.timestamp("ns", "Europe/Paris")),
        "photo_urls": [[{"url": "https://p.example/1.jpg"}]],
        "shape": [b"\xff\x00"],
    }
    dock.sources = {"a": {"timezone": "Asia/Tokyo"}}
    assert dock.land({"property/a/2026-03-02.parquet": parquet(table)}).content() == [
        {
            "listing_id": "a:12345678901",
            "title": "Flat",
            "price": 250,
            "area_m2": 78.125,
            "latitude": 45.1,
            "posted_at": dt.datetime(2026, 3, 2, 9),
            "photo_urls": ["https://p.example/1.jpg"],
            "other_columns": json.dumps({"shape": "\\xFF\\x00"}, separators=(",", ":")),
        }
    ]
    assert dock.file["warnings"] is None


def test_a_workbook_numbers_rows_as_it_shows_them(dock):
    dock.land(
        {"jobs/a/x.xlsx": workbook(Jobs=[[], [], [None, "id", "title"], [None, 1, "Cook"], [], [None, 2, "Baker"]])}
    )
    assert [(row["listing_id"], row["row_number"]) for row in dock.rows()] == [("a:1", 4), ("a:2", 6)]


def test_tables_that_are_not_listings_can_use_the_same_readers(tmp_path):
    (path := tmp_path / "labels.csv").write_bytes("Labels\nleft;right\né;\n".encode("utf-16"))
    assert list(read_table(path, ["left", "right"])) == [(3, {"left": "é", "right": None})]


def test_a_workbook_keeps_a_tiny_number_and_a_time_of_day(tmp_path):
    rows = [["left", "right"], [1e-12, dt.time(14, 30)], [0, "0"]]
    (path := tmp_path / "cells.xlsx").write_bytes(workbook(Cells=rows))
    found = [cells for _, cells in read_table(path, ["left", "right"])]
    assert found == [{"left": "1e-12", "right": "14:30:00"}, {"left": "0", "right": "0"}]
