models:
  - name: golden_members
    description: One row for each listing, with all that survivorship asks about it.
    columns:
      - {name: values_key, description: "A hash of all that its entity's fields are picked from."}
      - {name: listing_count, description: "{{ doc('ol_listing_count') }}"}
      - {name: history_key, description: "Leads to its rows in `carried_values`; null if it has never been edited."}
      - {name: trusted_for, description: The fields that its source gives before others.}

  - name: carried_values
    description: One row for each history of edits that a listing has had and each column, with its last known value.
    columns:
      - {name: changed_at, description: When the field last took another value.}
      - {name: given_until, description: When the listing last gave the field; null while it still does.}

  - name: surviving_values
    description: |
      One row for each `values_key` that an entity has had, and each value that a listing gives to its golden record.

      Under the rule `latest`, the most recently seen value wins, then the most recently changed. Under `agreed`, a first party's
      wins, else the one with most words that most listings have and fewest others, so a hotel is not named after its spa; two
      listings tie.
    columns:
      - {name: member_rank, description: The listing that gives it.}
      - {name: field, description: "A row of the seed `survivorship`, or one of your own columns."}
      - {name: column_name, description: One of the field's columns.}
      - {name: compared_as, description: "Under the rule `union`, how repeats are told. Null under any other."}
      - {name: value, description: "The value as text, unless it is a list."}
      - {name: items, description: "The value, if it is a list."}

  - name: golden_values
    description: |
      One row for each `values_key` that an entity has had, with its surviving values as typed columns.

      HTML entities are decoded if they end in a semicolon, so `&amp;` is and `?a=1&copy=2` is not. Among tags, `&lt;` and `&gt;`
      stay.
    columns:
      - {name: description_version, description: The version whose description survives.}
      - {name: is_country_stated, description: "A listing gave the country, and not the gazetteer."}
      - {name: decoded_description, description: That description with its HTML entities decoded; null if it has none.}
      - {name: other_columns, description: "{{ doc('ol_golden_other_columns') }}"}

  - name: golden_records
    description: One row for each entity, with its counts and times, and the key of its fields in `golden_values`.

  - name: entity_spells
    description: One row for each unbroken stretch in which some listing of an entity was open.

unit_tests:
  - name: each_rule_picks_its_listing_and_an_address_is_taken_whole
    model: surviving_values
    overrides: {macros: {is_incremental: false}}
    given:
      - &rules {input: ref('golden_rules'), format: sql, rows: select * from main_onelisting.golden_rules}
      - &limits {input: ref('plausible_values'), rows: [{column_name: price, low: 2, high: 1000000}]}
      - &words {input: ref('common_vocabulary'), rows: []}
      - &uncarried {input: ref('carried_values'), rows: []}
      - input: ref('golden_members')
        format: csv
        rows: |
          values_key,listing_count,domain,version_key,member_rank,last_seen_at
          7,3,hotels,1,1,2026-03-01
          7,3,hotels,2,2,2026-03-02
          7,3,hotels,3,3,2026-03-03
      - input: ref('versions')
        format: csv
        rows: |
          domain,version_key,name,address,city,price,phone
          hotels,1,--,Quay Street,Truro,80,111
          hotels,2,Harbour View,3 Quay Street,,90,222
          hotels,3,Harbour View Inn,,,1,
    expect:
      format: csv
      rows: |
        field,value,member_rank
        name,Harbour View,2
        address,3 Quay Street,2
        price,90.0,2
        phone,111,1
        phones,111,1
        phones,222,2

  - name: a_name_goes_by_agreement_unless_a_first_party_gives_one
    model: surviving_values
    overrides: {macros: {is_incremental: false}}
    given:
      - *rules
      - *limits
      - *words
      - *uncarried
      - input: ref('golden_members')
        format: csv
        rows: |
          values_key,listing_count,domain,version_key,member_rank,is_first_party
          7,3,hotels,1,1,false
          7,3,hotels,2,2,false
          7,3,hotels,3,3,false
          8,3,hotels,4,1,true
          8,3,hotels,2,2,false
          8,3,hotels,3,3,false
      - input: ref('versions')
        format: csv
        rows: |
          domain,version_key,name
          hotels,1,The Spa at Hotel Ondine
          hotels,2,Hotel Ondine
          hotels,3,ONDINE HOTEL
          hotels,4,Ondine by the Sea
    expect:
      rows: [{values_key: 7, value: Hotel Ondine}, {values_key: 8, value: Ondine by the Sea}]

  - name: only_entities_that_are_not_cached_are_worked_out
    model: surviving_values
    overrides: {macros: {is_incremental: true}}
    given:
      - *rules
      - *limits
      - *words
      - *uncarried
      - {input: this, rows: [{values_key: 7}]}
      - input: ref('golden_members')
        rows:
          - {values_key: 7, listing_count: 1, domain: hotels, version_key: 1, member_rank: 1}
          - {values_key: 8, listing_count: 1, domain: hotels, version_key: 2, member_rank: 1}
      - input: ref('versions')
        rows: [{version_key: 1, domain: hotels, name: Quarry Lodge}, {version_key: 2, domain: hotels, name: Abbey Gate}]
    expect:
      rows: [{values_key: 8, value: Abbey Gate}]

  - name: an_empty_cell_erases_nothing_but_a_new_address_leaves_the_old_unit_behind
    model: carried_values
    overrides: {macros: {is_incremental: true}}
    given:
      - *rules
      - *limits
      - *words
      - {input: this, rows: [{history_key: 30}]}
      - {input: ref('relabellings'), rows: []}
      - input: ref('own_revisions')
        format: csv
        rows: |
          history_key,listing_id,version_key,revision
          10,moved,1,1
          10,moved,2,2
          20,respelt,3,1
          20,respelt,4,2
          30,cached,5,1
      - input: ref('versions')
        format: csv
        rows: |
          domain,version_key,name,address,unit
          hotels,1,Quarry Lodge,80 Slate Road,2
          hotels,2,,14 Cloister Lane,
          hotels,3,,3 Quay Street,4
          hotels,4,,3 Quay St,
          hotels,5,Abbey Gate,,
    expect:
      format: csv
      rows: |
        history_key,column_name,value
        10,name,Quarry Lodge
        10,address,14 Cloister Lane
        20,address,3 Quay St
        20,unit,4

  - name: surviving_values_become_typed_columns_and_lists_lose_their_repeats
    model: golden_values
    overrides: {macros: {is_incremental: true}}
    given:
      - {input: this, rows: [{values_key: 6}]}
      - {input: ref('photo_identities'), rows: []}
      - {input: ref('versions'), rows: [{version_key: 1, status: sold}, {version_key: 2, status: active}, {version_key: 3}]}
      - input: ref('golden_members')
        rows:
          - {values_key: 7, version_key: 1, member_rank: 1, is_open: false}
          - {values_key: 7, version_key: 2, member_rank: 2, is_open: true}
          - {values_key: 6, version_key: 3, member_rank: 1, is_open: true}
      - input: ref('surviving_values')
        format: csv
        rows: |
          values_key,member_rank,field,column_name,compared_as,is_other_column,value
          7,1,stars,stars,,false,3.5
          7,2,emails,email,email,false,DESK@quarry.example
          7,1,emails,email,email,false,desk@quarry.example
          7,2,chain,other_columns.chain,,true,Slate & Sons
    expect:
      rows: [{values_key: 7, status: active, stars: 3.5, emails: "['desk@quarry.example']", other_columns: '{"chain":"Slate & Sons"}'}]

  - name: html_entities_are_decoded_and_a_query_is_left_whole
    model: golden_values
    overrides: {macros: {is_incremental: false}}
    given:
      - {input: ref('photo_identities'), rows: []}
      - {input: ref('versions'), rows: [{version_key: 1, description: "Caf&eacute; below"}]}
      - {input: ref('golden_members'), rows: [{values_key: 7, version_key: 1, member_rank: 1, is_open: true}]}
      - input: ref('surviving_values')
        format: csv
        rows: |
          values_key,member_rank,field,column_name,is_other_column,value
          7,1,name,name,false,Slate &amp; Sons
          7,1,url,url,false,https://x.example/?a=1&copy=2
          7,1,description,description_version,false,1
    expect:
      rows: [{values_key: 7, name: Slate & Sons, url: "https://x.example/?a=1&copy=2", decoded_description: Café below}]
