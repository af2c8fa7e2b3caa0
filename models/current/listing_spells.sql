-- One row for each unbroken stretch in which a listing was open, those of earlier adverts under its ID included.
with adverts as (
    select
        listing_id, domain, source, life, true as is_current, first_exported_at, first_seen_at, posted_at, found_on_first_read,
        coalesce(ended_at, {{ never() }}) as ended_at, offered_until, is_end_observed
    from {{ ref('listing_states') }}
    union all
    select
        lives.listing_id, states.domain, states.source, lives.life, false, lives.first_exported_at, lives.first_seen_at,
        lives.posted_at, lives.found_on_first_read, lives.replaced_at as ended_at, lives.replaced_at as offered_until, true
    from {{ ref('lives') }} as lives
    inner join {{ ref('listing_states') }} as states on lives.listing_id = states.listing_id
    where lives.replaced_at is not null
),

-- A pause ends a spell, and so does the advert's own end.
ends as (
    select *, cast(null as timestamp) as resumed_at from adverts semi join {{ ref('pauses') }} using (listing_id)
    union all
    select
        adverts.* {{ exclude() }} (ended_at, offered_until, is_end_observed),
        pauses.paused_at,
        pauses.offered_until,
        pauses.is_end_observed,
        pauses.resumed_at
    from adverts
    inner join {{ ref('pauses') }} as pauses
        on adverts.listing_id = pauses.listing_id and adverts.ended_at > pauses.paused_at and adverts.first_seen_at < pauses.resumed_at
),

-- Few listings ever pause, and only those are sorted.
spells as (
    select
        *,
        max(resumed_at) over (
            partition by listing_id, life order by ended_at asc, is_end_observed desc, resumed_at asc
            rows between unbounded preceding and 1 preceding
        ) as reopened_at
    from ends
    union all
    select adverts.*, null, null from adverts anti join {{ ref('pauses') }} using (listing_id)
)

select
    * {{ exclude() }} (ended_at, resumed_at, reopened_at),
    reopened_at is null as is_first,
    coalesce(reopened_at, least(first_seen_at, ended_at)) as opened_at,
    nullif(ended_at, {{ never() }}) as ended_at,
    coalesce(reopened_at, least(posted_at, case when first_seen_at <= ended_at then first_seen_at end)) as offered_from
from spells
where coalesce(reopened_at < ended_at, true)
