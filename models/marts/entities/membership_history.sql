{{ config(materialized=table_in_package()) }}
{{ published_by('this_run', 'run_number') }}

-- One row for each run and listing that it put in another entity, in its first, or in none.
-- depends_on: {{ ref('entity_redirects') }}
select run_number, happened_at, listing_id, entity_id
from {{ with_this_run('moves', ref('new_moves')) }} as entries
