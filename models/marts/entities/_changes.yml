models:
  - name: entity_changes
    description: One row for each run and entity whose golden record it changed. Being seen again is no change.
    data_tests:
      - onelisting.keyed_by:
          name: entity_changes_has_no_repeated_or_null_key
          arguments: {columns: [run_number, entity_id]}
    columns:
      - {name: run_number, data_type: bigint, description: "{{ doc('ol_run_number') }}"}
      - {name: happened_at, data_type: timestamp, description: When that run started.}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - name: change
        data_type: string
        description: >
          created or split, as its record begins; updated, closed or reopened (`is_open` changed, and perhaps more); merged, or
          removed once it has lost all its listings, as its record ends.
      - {name: other_entity_id, data_type: string, description: "The entity that it was split from, or merged into."}
      - name: changed_fields
        data_type: "{{ 'array<string>' if target.type == 'spark' else 'string[]' }}"
        description: "The columns of its golden record that changed, in order of name; never `last_seen_at` or `exported_at`."
      - {name: old_values, data_type: string, description: "A JSON object of those columns as they were. Empty where a record begins."}
      - {name: new_values, data_type: string, description: "A JSON object of those columns as they became. All are null where a record ends."}

  - name: membership_history
    description: One row for each run and listing that it put in another entity, in its first, or in none.
    data_tests:
      - onelisting.keyed_by:
          name: membership_history_has_no_repeated_or_null_key
          arguments: {columns: [run_number, listing_id]}
    columns:
      - {name: run_number, data_type: bigint, description: "{{ doc('ol_run_number') }}"}
      - {name: happened_at, data_type: timestamp, description: When that run started.}
      - {name: listing_id, data_type: string, description: "{{ doc('ol_listing_id') }}"}
      - {name: entity_id, data_type: string, description: "Its entity from then on. Null once it is retracted, or has another ID."}
