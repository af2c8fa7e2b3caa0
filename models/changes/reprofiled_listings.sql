-- One row for each version that is new or gone, or of which matching now knows something else.
{% if can_narrow(['listing_changes']) %}

with changed as (
    select version_key from {{ ref('listing_changes') }} where profile_key is distinct from last_profile_key
),

seen_again as (
    {{ seen_again() }}
),

latecomers as (
    select version_key, first_seen_at
    from {{ ref('listing_states') }}
    where first_seen_at > (select min(seen_again.unseen_from) from seen_again)
        and version_key not in (select changed.version_key from changed)
),

-- Seeing a listing again matters only where that narrows the gap to one that came after it.
found as (
    select version_key from changed
    {% for own, other in (('a', 'b'), ('b', 'a')) %}
        union all
        select seen_again.version_key
        from {{ last_run('candidates') }} as pairs
        inner join latecomers on pairs.key_{{ other }} = latecomers.version_key
        inner join seen_again on pairs.key_{{ own }} = seen_again.version_key and latecomers.first_seen_at > seen_again.unseen_from
    {% endfor %}
)

{{ or_everything('found', ['version_key']) }}

{% else %}{{ everything(['version_key']) }}{% endif %}
