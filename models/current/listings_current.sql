{{ config(materialized='incremental', incremental_strategy='merge', unique_key='listing_id', tags=['bookmarked']) }}

-- One row for each listing: the observation that wins, and the span over which it was seen.
-- The bookmark is on arrival, so a file that comes late is merged too, and loses only to newer rows.
with arrived as (
    select
        versions.listing_id,
        observations.domain,
        observations.source,
        observations.version_key,
        observations.exported_at,
        observations.file,
        observations.arrival as file_arrival,
        observations.row_number,
        least(versions.first_seen_at, observations.last_seen_at, observations.exported_at) as first_seen_at,
        coalesce(observations.last_seen_at, observations.exported_at) as last_seen_at,
        versions.posted_at,
        versions.found_on_first_read,
        observations.exported_at as first_exported_at,
        observations.file_exported_at as last_export_at,
        observations.arrival
    from {{ ref('observations') }} as observations
    inner join {{ ref('versions') }} as versions on observations.version_key = versions.version_key
    where observations.arrival > {{ bookmark() }}
),

-- The stored row competes with the new ones, so the merge itself needs no condition.
contenders as (
    select * from arrived
    {% if is_incremental() %}
        union all
        select stored.* from {{ this }} as stored
        semi join arrived on stored.listing_id = arrived.listing_id
    {% endif %}
),

{% set winner = delivery_columns() + ['version_key'] %}

-- A struct compares field by field, which is `delivery_order`.
settled as (
    select
        listing_id,
        domain,
        source,
        max({{ struct_of(dict(zip(winner, winner))) }}) as winner,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at,
        min(posted_at) as posted_at,
        bool_or(found_on_first_read) as found_on_first_read,
        min(first_exported_at) as first_exported_at,
        max(last_export_at) as last_export_at,
        max(arrival) as arrival
    from contenders
    group by listing_id, domain, source
)

select
    listing_id,
    domain,
    source,
    winner.version_key,
    winner.exported_at,
    winner.file,
    winner.file_arrival,
    winner.row_number,
    settled.* {{ exclude() }} (listing_id, domain, source, winner)
from settled
