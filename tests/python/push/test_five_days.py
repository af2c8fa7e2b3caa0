"""Every published table, through real runs."""

import pytest

pytest.importorskip("pg8000")
from push.target import pushed

HOTELS = {
    "harbour": {"name": "Harbour View Inn", "address": "3 Quay Street", "city": "Truro", "phone": "01632 960001"},
    "quarry": {"name": "=Quarry Lodge", "address": "80 Slate Road", "city": "Bangor", "phone": "01632 960002"},
    "abbey": {"name": "Abbey Gate Hotel", "address": "14 Cloister Lane", "city": "Ripon", "phone": "01632 960003"},
    "mill": {"name": "Old Mill House", "address": "6 Weir Walk", "city": "Totnes", "phone": "01632 960004"},
}


def deliver(home, source, day, *names):
    rows = [{"id": name, "country": "GB", "price": 80 + day, **HOTELS[name]} for name in names]
    home.deliver(f"hotels/{source}/2026-03-0{day}.csv", rows)


def test_after_a_merge_a_split_a_kill_and_a_retraction_the_tables_equal_the_warehouses(home, target):
    deliver(home, "a", 1, "harbour", "quarry", "abbey")
    deliver(home, "b", 1, "abbey")
    home.run()
    tables = [name for (name,) in home.query("show tables")]
    target.choose(home, *tables)
    pushed(home)
    assert target.differs(home, *tables) == []

    deliver(home, "c", 2, "mill")
    home.decide("a:harbour", "a:quarry", "same")
    home.run()
    pushed(home)
    assert target.differs(home, *tables) == []
    assert target.run("select count(*) from entity_redirects where entity_id <> current_entity_id") == [[1]]
    second = home.snapshot("second")

    deliver(home, "b", 3, "abbey", "harbour")
    home.decide("a:abbey", "b:abbey", "different")
    home.run()
    with target.stalled_push(home, f"lock {tables[-1]} in exclusive mode") as process:
        process.kill()
    assert target.differs(second, *tables) == []
    assert "entity_members" in target.differs(home, *tables)

    deliver(home, "a", 4, "harbour", "abbey")
    assert home.command("retract", "hotels/c/2026-03-02.csv").exit_code == 0

    deliver(home, "a", 5, "quarry")
    home.run()
    pushed(home)
    assert (target.differs(home, *tables), target.schemas()) == ([], [target.schema])
    assert {"merged", "split"} <= {event for [event] in target.run("select event from entity_events")}
    assert target.run("select distinct source from listings order by 1") == [["a"], ["b"]]
    assert pushed(home).count(" 0 sent, 0 deleted") == len(tables)
