{{ config(materialized=table_in_package()) }}
{{ published_by('this_run', 'run_number') }}

-- One row for each creation, merge and split of an entity.
-- depends_on: {{ ref('entity_redirects') }}
select run_number, happened_at, domain, event, entity_id, other_entity_id, cause
from {{ with_this_run('events', ref('new_events')) }} as entries
