-- One row for each entity that may differ from the last run's in more than its times of sighting.
{% if can_narrow(dirty_sets=['reclustered_listings']) %}

with found as (
    select entity_id from {{ ref('reclustered_listings') }} where entity_id is not null
    union all
    select entity_id from {{ ref('entity_ids') }}
    union all
    select entity_id from {{ ref('id_changes') }}
    union all
    select members.entity_id
    from {{ ref('golden_members') }} as members
    anti join {{ last_run('golden_records') }} as golden on members.values_key = golden.values_key
    where members.member_rank = 1
)

{{ or_everything('found', ['entity_id']) }}

{% else %}{{ everything(['entity_id']) }}{% endif %}
