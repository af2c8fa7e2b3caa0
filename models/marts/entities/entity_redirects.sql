{{ patched_by('changed_entities', 'entity_id', ['entity_id', 'current_entity_id']) }}

-- One row for each entity ID ever published, and the ID that it leads to now.
-- Every mart that shows an entity ID depends on this, so no selection can change an ID and leave out its redirect.
-- depends_on: {{ ref('audited_run') }}
with every_id as (
    select published.entity_id, published.current_entity_id
    from {{ ref('published_entities') }} as published
    anti join {{ ref('id_changes') }} as changes on published.entity_id = changes.entity_id
    union all
    select entity_id, current_entity_id from {{ ref('id_changes') }}
)

select every_id.entity_id, every_id.current_entity_id, live.entity_id is null as is_withdrawn
from {{ dirty_rows('every_id') }} as every_id
left join {{ ref('golden_records') }} as live on every_id.current_entity_id = live.entity_id
