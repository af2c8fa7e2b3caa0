-- One row for each version that was reprofiled, or stands otherwise in a block: a gate or a cap has flipped, or it has
-- other neighbours. Every candidate pair that came, went or changed has one of these at an end.
-- depends_on: {{ ref('parameters') }}
{% if can_narrow(dirty_sets=['reprofiled_listings']) %}

with found as (
    select version_key from {{ ref('reprofiled_listings') }}
    union all
    select version_key
    from ({{ standing_in_blocks(ref('block_members')) }}) as present
    full join {{ ref('former_members') }} as former using (version_key)
    where present.standing_key is distinct from former.standing_key
)

{{ or_everything('found', ['version_key']) }}

{% else %}{{ everything(['version_key']) }}{% endif %}
