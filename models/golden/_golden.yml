models:
  - name: carried_values
    description: One row for each history of edits that a listing has had, with the last known value of each column.
  - name: entity_spells
    description: One row for each unbroken stretch in which some listing of an entity was open.
  - name: golden_records
    description: One row for each entity, with its counts and times, and the key of its fields in `golden_values`.
  - name: golden_values
    description: One row for each `values_key` that an entity has had, with its fields in columns named field__column.
  - name: known_versions
    description: One row for each version, with filler turned into null so that it never displaces a real value.
