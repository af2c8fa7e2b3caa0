unit_tests:
  - name: the_larger_part_of_a_split_inherits_and_the_older_id_survives_a_merge
    model: successions
    given:
      - {input: ref('this_run'), rows: []}
      - {input: ref('member_history'), rows: []}
      - {input: ref('id_claims'), rows: []}
      - input: ref('published_entities')
        rows: [{entity_id: split, born_in_run: 1}, {entity_id: older, born_in_run: 1}, {entity_id: newer, born_in_run: 2}]
      - input: ref('cluster_history')
        format: csv
        rows: |
          listing_id,cluster_key,previous_entity_id
          a,1,split
          b,2,split
          c,2,split
          d,3,newer
          e,3,newer
          f,3,older
    expect:
      format: csv
      rows: |
        previous_entity_id,cluster_key,is_heir,is_survivor
        split,1,false,false
        split,2,true,true
        newer,3,true,false
        older,3,true,true

  - name: a_cluster_keeps_its_id_when_a_listing_joins_and_another_is_issued_one
    model: entity_ids
    given:
      - {input: ref('this_run'), rows: [{run_number: 2}]}
      - {input: ref('successions'), rows: [{cluster_key: 1, previous_entity_id: h_kept, is_survivor: true}]}
      - input: ref('cluster_history')
        rows:
          - {domain: hotels, listing_id: a, cluster_key: 1, previous_entity_id: h_kept}
          - {domain: hotels, listing_id: b, cluster_key: 1}
          - {domain: hotels, listing_id: c, cluster_key: 2}
    expect:
      rows:
        - {cluster_key: 1, entity_id: h_kept, is_issued: false}
        - {cluster_key: 2, entity_id: h_624175996797eeb0, is_issued: true}

  - name: an_id_that_led_to_a_merged_one_follows_it_in_one_step
    model: id_changes
    given:
      - {input: ref('this_run'), rows: [{run_number: 3}]}
      - {input: ref('entity_ids'), rows: [{cluster_key: 1, entity_id: survivor, is_issued: false}]}
      - input: ref('successions')
        rows:
          - {cluster_key: 1, previous_entity_id: survivor, is_heir: true, is_survivor: true}
          - {cluster_key: 1, previous_entity_id: absorbed, is_heir: true, is_survivor: false}
      - input: ref('published_entities')
        rows:
          - {entity_id: survivor, current_entity_id: survivor}
          - {entity_id: absorbed, current_entity_id: absorbed}
          - {entity_id: absorbed_before, current_entity_id: absorbed}
    expect:
      rows: [{entity_id: absorbed, current_entity_id: survivor}, {entity_id: absorbed_before, current_entity_id: survivor}]

  - name: a_run_that_did_not_commit_leaves_no_history
    model: member_history
    given:
      - {input: ref('this_run'), rows: [{run_number: 2}]}
      - {input: "source('intake', 'former_ids')", rows: []}
      - {input: "source('ledger', 'lives')", rows: []}
      - {input: "source('ledger', 'commits')", rows: [{run_id: green, run_number: 1}]}
      - input: source('ledger', 'members')
        rows: [{run_id: green, listing_id: a, entity_id: kept}, {run_id: killed, listing_id: b, entity_id: kept}]
    expect:
      rows: [{listing_id: a, entity_id: kept}]

  - name: those_who_joined_after_a_merge_have_no_claim_to_the_older_id
    model: id_claims
    given:
      - input: ref('published_entities')
        rows:
          - {entity_id: older, current_entity_id: older, born_in_run: 1}
          - {entity_id: newer, current_entity_id: older, born_in_run: 2}
          - {entity_id: parted, current_entity_id: parted, born_in_run: 1}
      - input: ref('cluster_history')
        format: csv
        rows: |
          listing_id,cluster_key,previous_entity_id
          a,1,older
          b,2,older
          c,2,older
      - input: ref('member_history')
        format: csv
        rows: |
          listing_id,entity_id,run_number
          a,older,1
          b,newer,2
          a,parted,3
          b,parted,3
          a,older,4
          b,older,4
          c,older,5
    expect:
      format: csv
      rows: |
        cluster_key,entity_id,founders
        1,older,1
        2,older,0
        2,newer,1
