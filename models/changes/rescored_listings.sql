-- One row for each version whose pairs are scored again. Some signals look at a listing's other partners,
-- so that is also every rival of one whose pairs have changed.
{% if can_narrow(dirty_sets=['reblocked_listings']) %}

with found as (
    select version_key from {{ ref('reblocked_listings') }}
    union all
    select version_key from {{ ref('former_rivals') }}
    union all
    {{ partners(rival_pairs(ref), ref('reblocked_listings')) }}
)

{{ or_everything('found', ['version_key']) }}

{% else %}{{ everything(['version_key']) }}{% endif %}
