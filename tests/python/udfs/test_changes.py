import json

from python_udfs.entities.changes import record_changes

HISTORY = [
    {"run_number": 2, "new_values": '{"price":90.0,"phone":null}'},
    {"run_number": 1, "new_values": '{"name":"Alma","price":100.0,"phone":"1","is_open":true}'},
]


def test_a_record_is_compared_with_the_last_value_of_each_field():
    found = record_changes(HISTORY, '{"name":"Alma","price":80.0,"is_open":true,"urls":["u"]}')
    assert (found.changed_fields, found.is_open) == ("price urls", None)
    assert json.loads(found.old_values) == {"price": 90, "urls": None}
    assert json.loads(found.new_values) == {"price": 80, "urls": ["u"]}


def test_another_spelling_of_a_number_is_no_change():
    assert record_changes(HISTORY, '{"name":"Alma","price":9.0E1,"is_open":true}').changed_fields == ""


def test_a_record_that_ends_loses_every_field_without_closing():
    found = record_changes(HISTORY, None)
    assert (json.loads(found.new_values), found.is_open) == ({"is_open": None, "name": None, "price": None}, None)
