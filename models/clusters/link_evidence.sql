{{ config(materialized='view') }}

-- One row for each link of a listing that this run clusters again, by listing IDs and with its evidence.
select
    least(a.listing_id, b.listing_id) as listing_a,
    greatest(a.listing_id, b.listing_id) as listing_b,
    links.domain,
    links.score,
    links.decision,
    links.method,
    links.found_by,
    links.rule,
    links.decision = 'match' as is_link,
    likely.duplicate_kind,
    '{"found_by":"' || links.found_by || '"' || coalesce(',"rule":"' || links.rule || '"', '')
    || case when links.is_cut then ',"is_cut":true' else '' end
    || ',"signals":' || coalesce(likely.signals, '{}') || '}' as evidence
from {{ narrowed(ref('links'), 'reclustered_listings', columns=['key_a', 'key_b']) }} as links
inner join {{ ref('memberships') }} as a on links.key_a = a.version_key
inner join {{ ref('memberships') }} as b on links.key_b = b.version_key
left join {{ ref('likely_pairs') }} as likely on links.key_a = likely.key_a and links.key_b = likely.key_b
