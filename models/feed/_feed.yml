models:
  - name: new_changes
    description: One row for each entity whose golden record this run changes.
    columns:
      - {name: changed_fields, description: "Their names, parted by spaces."}
      - {name: record_key, description: "A hash of the whole new record, so that an unchanged one need not be replayed. Empty if there is none."}
  - name: new_moves
    description: One row for each listing that this run puts in another entity, in its first, or in none.
