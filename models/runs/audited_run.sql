{{ config(pre_hook="{{ onelisting.commit_in_package() }}") }}

-- One row: the run under way, once all that it adds to the ledger is built.
-- The marts depend on this, so any selection of them brings the tests that gate a load, and a red one holds them back.
-- depends_on: {{ ref('member_changes') }}, {{ ref('id_changes') }}, {{ ref('new_events') }}, {{ ref('new_metrics') }}
-- depends_on: {{ ref('life_changes') }}, {{ ref('new_changes') }}, {{ ref('new_moves') }}, {{ ref('listings') }}
{% if has_domain('jobs') %}-- depends_on: {{ ref('hiring_counts_due') }}, {{ ref('corrections_due') }}{% endif %}
select * from {{ ref('this_run') }}
