models:
  - name: matches
    description: One row for each pair that was matched, sent to review, or would have matched but for a rule. `listing_a` is the smaller ID.
    data_tests:
      - onelisting.keyed_by:
          name: matches_has_no_repeated_or_null_key
          arguments: {columns: [listing_a, listing_b]}
    columns:
      - {name: listing_a, data_type: string, description: "{{ doc('ol_listing_a') }}"}
      - {name: listing_b, data_type: string, description: "{{ doc('ol_listing_b') }}"}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: score, data_type: double, description: "{{ doc('ol_score') }}"}
      - {name: decision, data_type: string, description: "match, review or vetoed."}
      - {name: method, data_type: string, description: "identifier, fingerprint, fuzzy or manual."}
      - {name: found_by, data_type: string, description: The most certain key that the two share.}
      - {name: rule, data_type: string, description: "The hard rule, `decision` or `long_chain` that stopped the match, directly or through other listings."}
      - {name: is_link, data_type: boolean, description: Whether the pair holds an entity together.}
      - {name: duplicate_kind, data_type: string, description: "{{ doc('matching_duplicate_kind') }}"}
      - {name: evidence, data_type: string, description: "{{ doc('ol_evidence') }}"}

  - name: review_queue
    description: One row for each open question between two entities, asked with their likeliest pair of listings.
    data_tests:
      - onelisting.keyed_by:
          name: review_queue_has_no_repeated_or_null_key
          arguments: {columns: [entity_a, entity_b]}
    columns:
      - {name: listing_a, data_type: string, description: "{{ doc('ol_listing_a') }}"}
      - {name: listing_b, data_type: string, description: "{{ doc('ol_listing_b') }}"}
      - {name: score, data_type: double, description: "{{ doc('ol_score') }}"}
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: entity_a, data_type: string, description: "The entity of `listing_a`."}
      - {name: entity_b, data_type: string, description: "The entity of `listing_b`."}
      - {name: priority, data_type: bigint, description: "1 is the most useful question: by its score times the pairs of listings that a yes would join."}
      - {name: evidence, data_type: string, description: "{{ doc('ol_evidence') }}"}

  - name: decisions
    description: One row for each line of decisions.csv, and each row of the model that `onelisting_verdicts` names.
    data_tests:
      - onelisting.keyed_by:
          name: decisions_has_no_repeated_or_null_key
          arguments: {columns: [], nullable: [line, listing_a, listing_b, verdict]}
    columns:
      - {name: line, data_type: bigint, description: "The line's number in the file; null for a model's row."}
      - {name: decided_at, data_type: timestamp, description: When it was decided.}
      - {name: decided_by, data_type: string, description: "Who decided, or the model's name."}
      - {name: listing_a, data_type: string, description: "{{ doc('ol_listing_a') }}"}
      - {name: listing_b, data_type: string, description: "{{ doc('ol_listing_b') }}"}
      - {name: verdict, data_type: string, description: "same, different or undo."}
      - {name: status, data_type: string, description: "applied, replaced (by a later line), lapsed, overruled or unusable."}
      - {name: problem, data_type: string, description: "Why it has lapsed, or is overruled or unusable."}

  - name: capped_blocks
    description: One row for each key that too many listings share for all their pairs to be compared.
    columns:
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: key_name, data_type: string, description: The kind of key.}
      - {name: listings, data_type: bigint, description: "{{ doc('ol_listings') }}"}
      - {name: example_listing_id, data_type: string, description: "{{ doc('ol_example_listing_id') }}"}
      - {name: block_number, data_type: bigint, description: 1 for the largest block. It holds for one load only., data_tests: [unique, not_null]}

  - name: equal_texts
    description: One row for each description that two or more listings of a domain share to the letter.
    data_tests:
      - onelisting.keyed_by:
          name: equal_texts_has_no_repeated_or_null_key
          arguments: {columns: [domain, description_key]}
    columns:
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: description_key, data_type: bigint, description: A hash of the text.}
      - {name: description_length, data_type: int, description: Its length in characters.}
      - {name: listings, data_type: bigint, description: "{{ doc('ol_listings') }}"}
      - {name: entities, data_type: bigint, description: "{{ doc('ol_entities') }}"}
      - {name: places, data_type: bigint, description: Distinct places among these listings.}
      - {name: example_listing_id, data_type: string, description: "{{ doc('ol_example_listing_id') }}"}
