"""Pushes from small warehouse files that are written directly."""

import functools
import shutil
import signal
import subprocess
import sys
import uuid
from urllib.parse import quote

import duckdb
import pytest
from fetch.postgres import PASSWORD
from support import Home

pytest.importorskip("pg8000")
from push.target import Target, environment, pushed, refusal

TABLES = ("hotels", "offers")


def publish(home, script):
    """As a run does: a new file, with one more run in it, takes the warehouse's place."""
    draft = home.path / "draft.duckdb"
    if home.workspace.warehouse.exists():
        shutil.copy(home.workspace.warehouse, draft)
    with duckdb.connect(draft) as connection:
        connection.execute("create table if not exists runs (run_id text, run_number bigint, status text)")
        connection.execute("insert into runs select ?, count(*) + 1, 'published' from runs", [str(uuid.uuid4())])
        connection.execute(script)
    draft.replace(home.workspace.warehouse)


def stock(home, target):
    publish(
        home,
        "create table hotels as select i as id, 'Inn ' || i as name from range(5) as ids (i);"
        "create table offers as select i as id, i * 1.5::double as price from range(3) as ids (i)",
    )
    target.choose(home, *TABLES)
    return home


@pytest.fixture
def shop(home, target):
    pushed(stock(home, target))
    return home


def test_awkward_values_arrive_as_they_are(home, target):
    publish(
        home,
        r"""
        create table hotels (
            "order" text, f1 double, area_m2 bigint, rank int, is_open boolean, day date, seen_at timestamp,
            urls text[], evidence text
        );
        insert into hotels values
            (null, null, null, null, null, null, null, null, null),
            (null, null, null, null, null, null, null, null, null),
            (null, 'nan', null, null, null, null, null, null, null),
            ('', 'inf', 9223372036854775807, -1, true, '0001-01-01', '2026-03-29 01:30:00.000001', [], '{}'),
            ('a' || chr(0) || 'b', '-inf', 0, 0, false, '9999-12-31', '1880-01-01', ['x' || chr(0), null], 'null'),
            ('\N', 0.1::double + 0.2, 1, 1, true, null, null, ['\u0000', '"', 'a,b'], '{"a":  "\u0000", "b": NaN}'),
            (E'\t\r\n\\.\n''); drop table hotels; -- %s :a $1', 5e-324, 1, 1, true, null, null, [''], '=1+1'),
            (chr(61478) || '2026-03-02', 1e308, 1, 1, true, null, null, ['東京 🏨'], '007'),
            (repeat('é🏨', 500000), 1, 1, 1, true, null, null, [repeat('x', 100000)], '2026-03-02');
        create table offers as from hotels where area_m2 = 0;
        create table relistings as from hotels limit 0
        """,
    )
    target.choose(home, *TABLES, "relistings")
    pushed(home)
    assert target.differs(home, *TABLES, "relistings") == []
    assert target.run("select pg_typeof(seen_at)::text, pg_typeof(urls)::text from offers") == [
        ["timestamp with time zone", "jsonb"]
    ]
    publish(home, "delete from hotels where rowid = 0; update hotels set f1 = null where isnan(f1)")
    assert "hotels: 8 rows, 0 sent, 1 deleted" in pushed(home)
    assert target.differs(home, "hotels") == []


def test_only_changed_rows_are_written_even_with_the_state_lost(shop, target):
    written = "select id, xmin::text from hotels where id < 3 order by id"
    before = target.run(written)
    publish(shop, "delete from hotels where id = 4; update hotels set name = 'Lodge' where id = 3")
    publish(shop, "insert into hotels select i, 'New' from range(10, 2510) as ids (i)")
    shutil.rmtree(shop.workspace.state)
    assert pushed(shop) == "hotels: 2,504 rows, 2,501 sent, 2 deleted\noffers: 3 rows, 0 sent, 0 deleted\n"
    assert (target.differs(shop, *TABLES), target.run(written), target.schemas()) == ([], before, [target.schema])


@pytest.mark.parametrize(
    "damage",
    [
        "truncate hotels, offers",
        "delete from hotels where id = 1; drop table offers",
        "drop schema {schema} cascade",
        "alter table hotels drop column name; alter table offers drop column _row_hash",
        "create schema onelisting_staging_{schema}; create table onelisting_staging_{schema}.hotels as select 1 as id;"
        "truncate hotels",
    ],
)
def test_a_damaged_destination_is_mended(damage, shop, target):
    target.run(damage.format(schema=target.schema))
    pushed(shop)
    assert (target.differs(shop, *TABLES), target.schemas()) == ([], [target.schema])


def test_a_destination_restored_from_a_backup_catches_up(shop, target):
    [[comment]] = target.run("select obj_description('hotels'::regclass)")
    target.run(f"create table backup (like hotels including all); comment on table backup is '{comment}'")
    target.run("insert into backup select * from hotels")
    publish(shop, "update hotels set name = 'Lodge' where id = 3")
    pushed(shop)
    target.run("drop table hotels; alter table backup rename to hotels")
    assert "hotels: 5 rows, 1 sent, 1 deleted" in pushed(shop)
    assert target.differs(shop, *TABLES) == []


def test_another_destination_gets_everything(shop, target):
    with Target(target.port, f"{target.schema}_new") as other:
        other.choose(shop, *TABLES)
        pushed(shop)
        assert other.differs(shop, *TABLES) == []


def test_a_table_off_the_list_is_left_and_catches_up_when_it_is_back(shop, target):
    publish(shop, "delete from offers")
    target.choose(shop, "hotels", "runs")
    pushed(shop)
    assert target.differs(shop, *TABLES, "runs") == ["offers"]
    target.choose(shop, "Offers", "offers")
    assert pushed(shop) == "offers: 0 rows, 0 sent, 3 deleted\n"
    assert target.differs(shop, "offers") == []


def test_a_new_column_is_added_under_the_users_view(shop, target):
    target.run("create view names as select name from hotels")
    publish(shop, "alter table hotels add column labels text[] default ['spa']")
    pushed(shop)
    assert (target.differs(shop, "hotels"), len(target.run("select * from names"))) == ([], 5)


@pytest.mark.parametrize("kind", ["table", "view"])
def test_the_users_own_table_is_never_touched(kind, home, target):
    target.run(f"create schema {target.schema}; create {kind} offers as select 'mine' as _row_hash")
    assert "offers that no push made" in refusal(stock(home, target), "--take-over")
    assert target.run("select *, to_regclass('hotels') from offers") == [["mine", None]]


def test_a_table_that_the_user_makes_during_a_push_is_not_touched(shop, target):
    target.run("drop table offers")
    with target.stalled_push(shop, f"create schema onelisting_staging_{target.schema}") as process:
        target.run("create table offers as select 'mine' as note")
    assert "offers that no push made" in process.said
    assert target.run("select * from offers") == [["mine"]]


def test_a_foreign_key_that_would_delete_the_users_rows_is_refused(shop, target):
    target.run("alter table hotels add unique (id)")
    target.run("create table notes (id bigint references hotels (id) on delete cascade); insert into notes values (3)")
    publish(shop, "update hotels set name = 'Lodge'")
    assert "notes has a foreign key" in refusal(shop)
    assert target.run("select * from notes") == [[3]]


def test_another_workspace_must_take_over(shop, target, tmp_path):
    other = stock(Home(tmp_path / "other"), target)
    publish(other, "delete from hotels where id > 0")
    assert "--take-over" in refusal(other)
    assert target.differs(shop, *TABLES) == []
    pushed(other, "--take-over")
    assert "--take-over" in refusal(shop)
    assert target.differs(other, *TABLES) == []


def test_an_older_warehouse_does_not_undo_a_later_push(shop, target):
    older = shop.snapshot("older")
    target.choose(older, *TABLES)
    publish(shop, "delete from offers")
    pushed(shop)
    assert "a run that this warehouse lacks" in refusal(older)


def test_a_failure_in_the_last_table_changes_none(shop, target):
    before = shop.snapshot("before")
    target.run("alter table offers add constraint cheap check (price < 100)")
    publish(shop, "delete from hotels; update offers set price = 500")
    assert 'violates check constraint "cheap"' in refusal(shop)
    assert target.differs(before, *TABLES) == []


def test_a_failure_while_dlt_loads_is_one_line(home, target):
    target.run(f"create user {target.schema} password '{PASSWORD}'")
    target.url = target.url.replace("reader", target.schema)
    assert refusal(stock(home, target)) == "Error: The push failed: permission denied for database postgres\n"


def test_a_push_under_way_is_unseen_alone_and_stays_in_its_workspace(shop, target, tmp_path):
    before, outside = shop.snapshot("before"), tmp_path / "outside"
    outside.mkdir()
    # Python reports every address that the process looks up or connects to.
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "sys.addaudithook(lambda event, args: event == 'socket.getaddrinfo' and print('reached', *args[:2]))\n"
    )
    paths = ":".join([str(tmp_path), *sys.path])
    env = environment(HOME=outside, TMPDIR=outside, TZ="America/Vancouver", PYTHONPATH=paths)
    publish(shop, "delete from hotels where id = 0; alter table offers add seen_at timestamp default '2026-03-02'")
    begun = shop.snapshot("begun")
    target.choose(begun, *TABLES)
    with target.stalled_push(shop, "lock offers in exclusive mode", env=env, cwd=outside) as process:
        assert target.differs(before, *TABLES) == []
        assert "Another push is using" in refusal(shop)
        assert "Another push is writing" in refusal(begun)
        files = [path.read_bytes() for path in shop.path.rglob("*") if path.is_file()]
        assert any(b"_is_gone" in content for content in files)
        assert not any(word.encode() in content for content in files for word in (PASSWORD, quote(PASSWORD, safe="")))
        with shop.workspace.lock():
            publish(shop, "delete from hotels")
    assert process.returncode == 0, process.said
    assert (target.differs(begun, *TABLES), list(outside.iterdir())) == ([], [])
    assert {line for line in process.said.splitlines() if "reached" in line} == {f"reached 127.0.0.1 {target.port}"}


def test_a_run_that_publishes_between_two_tables_is_not_seen(shop, target):
    publish(shop, "update offers set price = 7")
    begun = shop.snapshot("begun")
    with target.stalled_push(shop, "lock hotels"):
        publish(shop, "delete from hotels; delete from offers")
    assert target.differs(begun, *TABLES) == []


def test_ctrl_c_while_staging_is_mended_after_more_runs(shop, target):
    before = shop.snapshot("before")
    publish(shop, "update hotels set name = 'Never seen'")
    # A shell starts a background job with Ctrl-C ignored.
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with target.stalled_push(shop, f"create schema onelisting_staging_{target.schema}", preexec_fn=heed) as process:
        process.send_signal(signal.SIGINT)
        process.wait(120)
    assert "Nothing is half pushed" in process.said
    assert target.differs(before, *TABLES) == []
    publish(shop, "update hotels set name = 'Inn ' || id; delete from offers where id = 1")
    assert "hotels: 5 rows, 0 sent, 0 deleted" in pushed(shop)
    assert (target.differs(shop, *TABLES), target.schemas()) == ([], [target.schema])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"tables": ["hotel"]}, "push.tables: unknown table 'hotel'; did you mean 'hotels'?"),
        ({"tables": []}, "push.tables: List should have at least 1 item"),
        ({"datset": "a"}, "did you mean 'dataset'?"),
        ({"dataset": 'a"; drop'}, "push.dataset: must be a small letter"),
        ({"destination": f"postgresql://reader:{PASSWORD}@127.0.0.1/postgres"}, "write ${NAME} in its place"),
        ({"destination": "${PUSH_NOT_SET}"}, "PUSH_NOT_SET is not set"),
        ({"destination": "${PUSH_PASSWORD}"}, "is not an address"),
        ({"destination": "nothing://"}, "Can't load plugin"),
    ],
)
def test_a_wrong_setting_is_named(change, words, home, target):
    target.choose(stock(home, target), *TABLES, **change)
    assert words in refusal(home)


def test_the_password_is_in_no_error(home, target, monkeypatch):
    target.choose(stock(home, target), *TABLES, destination=target.url.replace("/postgres", "/${PUSH_PASSWORD}"))
    assert 'database "${PASSWORD}" does not exist' in refusal(home).replace("PUSH_", "")
    monkeypatch.setenv("PUSH_PASSWORD", "not the password")
    assert refusal(home) == 'Error: The push failed: password authentication failed for user "reader"\n'


def test_a_short_secret_is_used_and_hidden_too(home, target, monkeypatch):
    monkeypatch.setenv("SHORT", "xq7")
    target.choose(stock(home, target), *TABLES, destination=target.url.replace("/postgres", "/${SHORT}"))
    assert 'database "${SHORT}" does not exist' in refusal(home)


def test_what_is_missing_is_named(home, target, monkeypatch):
    assert "has no 'push' block" in refusal(home)
    target.choose(home, *TABLES)
    assert "run `onelisting run`" in refusal(home)
    assert "does not work with --engine spark" in refusal(home, "--engine", "spark")
    monkeypatch.setitem(sys.modules, "pg8000", None)
    assert "pip install '.[push]'" in refusal(home)


def test_the_help_loads_no_library_of_the_extra():
    script = "import sys, onelisting.commands.push; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"dlt", "duckdb", "pg8000", "sqlalchemy"} & set(loaded)
