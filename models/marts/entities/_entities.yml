models:
  - name: entities
    description: One row for each entity of any domain, narrow enough to list and search.
    data_tests:
      - onelisting.keyed_by:
          name: entities_has_no_repeated_or_null_key
          arguments: {columns: [entity_id]}
    columns:
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: label, data_type: string, description: "Its name or title, else what is known of its address, type, size and price."}
      - {name: place, data_type: string, description: "The city or town, else what is known of its address."}
      - {name: listing_count, data_type: bigint, description: "{{ doc('ol_listing_count') }}"}
      - {name: source_count, data_type: bigint, description: "{{ doc('ol_source_count') }}"}
      - name: sources
        data_type: &texts "{{ 'array<string>' if target.type == 'spark' else 'string[]' }}"
        description: The sources that advertise it.
      - {name: confidence, data_type: double, description: "The lowest of its listings' confidences."}
      - {name: primary_listing_id, data_type: string, description: "{{ doc('ol_primary_listing_id') }}"}
      - {name: first_seen_at, data_type: timestamp, description: "{{ doc('ol_first_seen_at') }}"}
      - {name: last_seen_at, data_type: timestamp, description: "{{ doc('ol_last_seen_at') }}"}
      - {name: is_open, data_type: boolean, description: "{{ doc('ol_is_open') }}"}

  - name: entity_members
    description: One row for each listing, with its entity.
    data_tests:
      - onelisting.keyed_by:
          name: entity_members_has_no_repeated_or_null_key
          arguments: {columns: [listing_id]}
    columns:
      - {name: listing_id, data_type: string, description: "{{ doc('ol_listing_id') }}"}
      - {name: entity_id, data_type: string, description: "{{ doc('ol_entity_id') }}"}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: source, data_type: string, description: "{{ doc('ol_source') }}"}
      - {name: url, data_type: string, description: "{{ doc('ol_url') }}"}
      - {name: is_primary, data_type: boolean, description: True for the one listing that stands for the entity.}
      - {name: confidence, data_type: double, description: The score of its best link within the entity; 1 when it is alone.}
      - {name: contributed_fields, data_type: *texts, description: "The fields of the golden record that it gave, as the survivorship seed names them."}

  - name: entity_redirects
    description: One row for each entity ID ever published.
    data_tests:
      - onelisting.keyed_by:
          name: entity_redirects_has_no_repeated_or_null_key
          arguments: {columns: [entity_id]}
    columns:
      - {name: entity_id, data_type: string, description: An ID that was published at some time.}
      - name: current_entity_id
        data_type: string
        description: The ID that it leads to now, which is itself unless it was merged.
        data_tests:
          - relationships:
              name: every_redirect_leads_to_a_published_id
              arguments: {to: ref('entity_redirects'), field: entity_id}
      - {name: is_withdrawn, data_type: boolean, description: "All its listings were retracted, or their IDs reused, so it has no golden record."}

  - name: entity_events
    description: One row for each creation, merge and split of an entity.
    data_tests:
      - onelisting.keyed_by:
          name: entity_events_has_no_repeated_or_null_key
          arguments: {columns: [run_number, event, entity_id], nullable: [other_entity_id]}
    columns:
      - {name: run_number, data_type: bigint, description: "{{ doc('ol_run_number') }}"}
      - {name: happened_at, data_type: timestamp, description: When that run started.}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: event, data_type: string, description: "created, merged or split."}
      - {name: entity_id, data_type: string, description: "The new entity, the one that survived a merge, or the one that listings split off to."}
      - {name: other_entity_id, data_type: string, description: "The entity that was absorbed, or that was split from."}
      - {name: cause, data_type: string, description: "new listing, decision, hard rule, or changed evidence (an edit, a retraction or a setting)."}
