{{ config(enabled=can_merge() and has_domain('property')) }}

-- One row for each entity that may have changed, or has a listing that is now on offer in other months.
{% if can_narrow(['listing_changes'], ['changed_entities']) %}

with found as (
    select entity_id from {{ ref('changed_entities') }}
    union all
    select entity_id
    from {{ ref('memberships') }}
    where domain = 'property' and version_key in (
        select changes.version_key from {{ ref('listing_changes') }} as changes where changes.months_key <> changes.last_months_key
    )
)

{{ or_everything('found', ['entity_id']) }}

{% else %}{{ everything(['entity_id']) }}{% endif %}
