-- One row for each entity ID that this run issues or redirects. IDs that led to a merged one follow it.
with passed_on as (
    select successions.previous_entity_id, ids.entity_id
    from {{ ref('successions') }} as successions
    inner join {{ ref('entity_ids') }} as ids on successions.cluster_key = ids.cluster_key
    where successions.is_heir and (successions.is_former or not successions.is_survivor)
)

select ids.entity_id, ids.domain, ids.entity_id as current_entity_id, this_run.run_number as born_in_run
from {{ ref('entity_ids') }} as ids
cross join {{ ref('this_run') }} as this_run
where ids.is_issued

union all

select published.entity_id, published.domain, coalesce(own.entity_id, led_to.entity_id) as current_entity_id, published.born_in_run
from {{ ref('published_entities') }} as published
left join passed_on as own on published.entity_id = own.previous_entity_id
left join passed_on as led_to on published.current_entity_id = led_to.previous_entity_id
where coalesce(own.entity_id, led_to.entity_id) <> published.current_entity_id
