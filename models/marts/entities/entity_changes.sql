{{ config(materialized=table_in_package()) }}
{{ published_by('this_run', 'run_number') }}

-- One row for each run and entity whose golden record it changed.
-- depends_on: {{ ref('entity_redirects') }}
select
    run_number,
    happened_at,
    domain,
    entity_id,
    change,
    other_entity_id,
    {{ split_at('changed_fields', ' ') }} as changed_fields,
    old_values,
    new_values
from {{ with_this_run('changes', ref('new_changes')) }} as entries
