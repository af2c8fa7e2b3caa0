name: onelisting
version: 0.1.0
require-dbt-version: [">=1.11.0", "<1.12.0"]
profile: onelisting

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true
  # A selection brings only the tests whose every parent it builds.
  indirect_selection: buildable

vars:
  # The one list of domains, which Python reads too. Each has the prefix of its models and its table of golden records.
  # Its `profiles` hold all that scores and hard rules know of a listing beyond the listing's own version. Where a signal
  # looks at a listing's other partners, `rivals` is a cache that holds every pair at which it may look.
  # `sort_keys` orders an oversized block. `blocks` drops or divides blocks by who is in them.
  onelisting_all_domains:
    jobs:
      prefix: job
      table: jobs
      profiles: [job_profiles, job_identifiers]
      sort_keys: job_blocking_fields
      blocks: job_blocks
      rivals: job_comparisons
    property:
      prefix: property
      table: properties
      profiles: [property_profiles, property_shared_values]
      sort_keys: property_profiles
      blocks: property_blocks
    hotels:
      prefix: hotel
      table: hotels
      profiles: [hotel_profiles, hotel_photos]
      sort_keys: hotel_blocking_fields
      rivals: hotel_comparisons

on-run-start: "{{ onelisting.start_run() }}"
on-run-end: "{{ onelisting.finish_run(results) }}"

models:
  onelisting:
    +schema: onelisting
    +materialized: table
    +pre-hook: "{{ onelisting.before_node() }}"
    changes:
      +enabled: "{{ (target.type == 'duckdb') | as_bool }}"
    marts:
      +tags: [published]
      +contract: {enforced: true}

seeds:
  onelisting:
    +schema: onelisting
    +pre-hook: "{{ onelisting.before_node() }}"
    # An upgrade may change a seed's columns.
    +full_refresh: true
    # Only Python reads these, straight from the files.
    layouts:
      +enabled: false
    places:
      +enabled: false
    vocabulary:
      +enabled: false
      common_vocabulary:
        +enabled: true

unit_tests:
  onelisting:
    +enabled: "{{ var('onelisting_unit_tests', false) | as_bool }}"
