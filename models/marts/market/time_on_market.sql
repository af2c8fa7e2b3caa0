-- One row for each vacancy and home: how long it has been on offer, across all its listings.
-- depends_on: {{ ref('entity_redirects') }}
with ordered as (
    select own.*, earlier.ended_at as previous_ended_at
    from {{ ref('entity_spells') }} as own
    left join {{ ref('entity_spells') }} as earlier
        on own.entity_id = earlier.entity_id and own.spell = earlier.spell + 1 and earlier.ended_at is not null
    where own.domain <> 'hotels'
),

-- A repost that keeps the first posting's date does not fill the gap between them.
spells as (
    select *, case when offered_from < previous_ended_at then opened_at else offered_from end as offered_at
    from ordered
),

timed as (
    select *, {{ days_between('offered_at', 'offered_until') }} as days from spells
),

totals as (
    select
        entity_id,
        domain,
        min(offered_at) as first_offered_at,
        max(offered_until) as last_offered_at,
        {{ rounded('sum(case when days < 0 then 0 else days end)', 4) }} as days_on_market,
        {{ days_between('min(offered_at)', 'max(offered_until)') }} as days_in_all,
        count(*) filter (where coalesce(opened_at > previous_ended_at, true)) as spells,
        max_by(is_end_observed, spell) as is_end_observed
    from timed
    group by entity_id, domain
)

select
    totals.* {{ exclude() }} (days_in_all),
    {{ rounded('case when totals.days_in_all < 0 then 0 else totals.days_in_all end', 4) }} as days_since_first_offered,
    golden.listing_count,
    golden.is_open
from totals
inner join {{ ref('golden_records') }} as golden on totals.entity_id = golden.entity_id
