{{ config(materialized=table_in_package()) }}
{{ published_by('this_run', 'run_number') }}

-- One row for each creation, merge and split of an entity.
-- depends_on: {{ ref('entity_redirects') }}
select run_number, started_at as happened_at, domain, event, entity_id, other_entity_id, cause
from {{ committed('events') }} as entries

union all

select
    this_run.run_number,
    this_run.started_at as happened_at,
    events.domain,
    events.event,
    events.entity_id,
    events.other_entity_id,
    events.cause
from {{ ref('new_events') }} as events
cross join {{ ref('audited_run') }} as this_run
