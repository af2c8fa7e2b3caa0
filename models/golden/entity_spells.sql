-- One row for each stretch in which some listing of an entity was open. A repost on the day of a closing starts another.
{%- set ended_at = 'coalesce(ended_at, %s)' % never() %}
with listings as (
    select
        members.domain, members.cluster_key, members.entity_id, members.member_rank,
        spells.opened_at, spells.ended_at, spells.offered_from, spells.offered_until, spells.is_end_observed
    from {{ ref('listing_spells') }} as spells
    inner join {{ ref('memberships') }} as members on spells.listing_id = members.listing_id
    where spells.is_current
),

-- Listings that were all open at once make one spell, so only the others are sorted.
broken as (
    select cluster_key from listings group by cluster_key having count(*) > 1 and max(opened_at) >= min({{ ended_at }})
),

marked as (
    select
        *,
        max({{ ended_at }}) over (
            partition by cluster_key order by opened_at asc, {{ ended_at }} desc, member_rank asc
            rows between unbounded preceding and 1 preceding
        ) as open_until
    from listings
    semi join broken using (cluster_key)
),

counted as (
    select
        *,
        count(case when coalesce(opened_at >= open_until, true) then 1 end) over (partition by cluster_key order by opened_at) as starts
    from marked
),

numbered as (
    select * {{ exclude() }} (open_until, starts), dense_rank() over (partition by cluster_key order by starts) as spell from counted
    union all
    select listings.*, 1 as spell from listings anti join broken using (cluster_key)
)

select
    domain,
    entity_id,
    spell,
    min(opened_at) as opened_at,
    nullif(max({{ ended_at }}), {{ never() }}) as ended_at,
    min(offered_from) as offered_from,
    max(offered_until) as offered_until,
    count(ended_at) = count(*)
    and coalesce(max(case when is_end_observed then offered_until end) = max(offered_until), false) as is_end_observed
from numbered
group by domain, entity_id, spell
