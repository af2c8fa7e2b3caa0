models:
  - name: block_keys
    description: One row for each listing and blocking key.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: key_name, description: "{{ doc('matching_key_name') }}"}
      - {name: block_key, description: "{{ doc('matching_block_key') }}"}
      - {name: sort_key, description: "Its order in an oversized block of this key, where that is not the listing's usual one."}
      - {name: is_passive, description: "{{ doc('matching_is_passive') }}"}
      - {name: opens_block, description: A key makes a block only if this is true for one of its listings.}
  - name: block_members
    description: One row for each listing in each block, which is the two or more listings that share a key.
    columns:
      - {name: part_key, description: Set where the domain divides the listings of one key into several blocks.}
      - {name: place, description: Its number in an oversized block. Null in any other.}
  - name: pairs_to_score
    description: One row for each candidate pair. To a run that patches the scores, it shows only the pairs that they need.
  - name: candidates
    description: One row for each pair of listings that is worth comparing, with the most certain key that found it.

unit_tests:
  - name: two_passive_listings_meet_in_no_block
    model: candidates
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('parameters')
        rows: [{domain: jobs, name: block_neighbours, value: 2}]
      - input: ref('block_members')
        format: csv
        rows: |
          domain,key_name,block_key,version_key,is_passive,place
          jobs,block:text,1,1,false,
          jobs,block:text,1,2,true,
          jobs,block:text,1,3,true,
          jobs,block:text,2,4,true,1
          jobs,block:text,2,5,true,2
          jobs,block:text,2,6,false,3
    expect:
      rows: [{key_a: 1, key_b: 2}, {key_a: 1, key_b: 3}, {key_a: 4, key_b: 6}, {key_a: 5, key_b: 6}]
