models:
  - name: cluster_history
    description: One row for each row of `clusters`, with the entity that it was last published in.
  - name: clusters
    description: One row for each listing that this run clusters again, with its cluster.
    columns:
      - {name: group_key, description: "The part of the cluster that scores alone have joined. Hard rules hold within it."}
  - name: components
    description: "One row for each listing that has a match: the materialization turns these edges into (version_key, component_key)."
  - name: id_changes
    description: One row for each entity ID that this run issues or redirects. IDs that led to a merged one follow it.
    columns:
      - {name: entity_id, data_tests: [unique]}
  - name: entity_ids
    description: One row for each cluster in `clusters`, with the entity ID that it inherits or is issued.
    columns:
      - {name: entity_id, description: "{{ doc('ol_entity_id') }}", data_tests: [unique, not_null]}
  - name: id_claims
    description: One row for each part of an entity that splits, and each ID of that entity which the part's listings have had.
    columns:
      - {name: founders, description: Its listings that had the ID before a merge brought others.}
  - name: life_changes
    description: One row for each row of `member_changes` whose listing ID has been reused.
  - name: member_history
    description: One row for each time that a listing was put in another entity, under the listing's present ID.
  - name: links
    description: One row for each pair that matches, needs review, or would match but for a rule, as it stands once clusters are cut.
  - name: link_evidence
    description: One row for each link of a listing that this run clusters again, by listing IDs and with its evidence.
  - name: member_changes
    description: One row for each listing that this run puts in another entity, or in its first.
  - name: memberships
    description: One row for each listing, with its entity and its rank in it. The first is the primary listing.
    data_tests:
      - onelisting.keyed_by:
          name: memberships_has_no_repeated_or_null_key
          arguments: {columns: [listing_id]}
    columns:
      - {name: listing_id, description: "{{ doc('ol_listing_id') }}"}
      - {name: member_rank, description: "First-party listings, then open ones, then by first sighting. Survivorship's last tie-break."}
      - {name: confidence, description: The score of its best link; 1 when it has none.}
      - {name: component_key, description: The listings that matches connect before any link is cut.}
  - name: new_events
    description: One row for each entity that this run creates, merges into another, or splits from another.
  - name: open_questions
    description: One row for each open question between two entities, asked with their likeliest pair of listings.
  - name: published_entities
    description: One row for each entity ID published so far, and the ID that it led to after the last green run.
  - name: successions
    description: One row for each published entity and cluster that now holds some of its listings.
  - name: split_components
    description: One row for each component in which some pair is not a match or was joined by a person alone, divided into clusters.
