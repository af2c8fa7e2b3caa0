-- One row for each version whose cluster is worked out again, with the entity that it was in.
-- It holds whole components of the last run, and both ends of any link that may have changed, so no match leaves it.
{%- set columns = ['version_key', 'listing_id', 'entity_id'] %}
{% if can_narrow(['listing_changes', 'link_changes'], ['reprofiled_listings']) %}

with members as not materialized (
    select * from {{ last_run('memberships') }}
),

relinked as (
    select version_key from {{ ref('reprofiled_listings') }}
    union all
    select version_key from {{ ref('link_changes') }} where links_key is distinct from last_links_key
),

restated as (
    select version_key from {{ ref('listing_changes') }} where state_key is distinct from last_state_key
),

seen_again as (
    {{ seen_again() }}
),

latecomers as (
    select component_key, max(first_seen_at) as first_seen_at
    from members
    where first_seen_at > (select min(seen_again.unseen_from) from seen_again)
    group by component_key
),

-- A late file can hand a reused ID back to an earlier advert, and so to the entity that it had.
former_entities as (
    select entities.current_entity_id as entity_id
    from {{ source('ledger', 'entities') }} as entities
    where entities.entity_id in (
        select history.entity_id
        from {{ source('ledger', 'members') }} as history
        where history.listing_id in (
            select lives.listing_id from {{ ref('lives') }} as lives
            union all
            select lives.listing_id from {{ source('ledger', 'lives') }} as lives
        ) and history.listing_id in (
            select states.listing_id from {{ ref('listing_states') }} as states semi join restated using (version_key)
        )
    )
),

seeds as (
    select version_key from relinked
    union all
    select version_key from restated
    -- A change in one listing's hard-rule values can lift a veto.
    union all
    {{ partners(ref('likely_pairs'), 'relinked') }}
    -- A rule may forbid two listings that are open at once, whether or not they were compared.
    union all
    select members.version_key
    from members
    inner join latecomers on members.component_key = latecomers.component_key
    inner join seen_again on members.version_key = seen_again.version_key and latecomers.first_seen_at > seen_again.unseen_from
    union all
    select version_key from members where entity_id in (select former_entities.entity_id from former_entities)
),

found as (
    select version_key, listing_id, entity_id
    from members
    where component_key in (select seeded.component_key from members as seeded semi join seeds using (version_key))
    union all
    select version_key, listing_id, null
    from {{ ref('listing_states') }}
    where version_key in (select changes.version_key from {{ ref('listing_changes') }} as changes where changes.last_state_key is null)
)

{{ or_everything('found', columns) }}

{% else %}{{ everything(columns) }}{% endif %}
