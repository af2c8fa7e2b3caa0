{{ config(
    materialized='incremental' if can_merge() else 'table',
    incremental_strategy='merge',
    unique_key='listing_id',
    tags=['watermarked'],
) }}
{{ remake_if_outdated() }}

-- One row for each listing: the observation that wins, and the span over which it was seen.
-- The watermark is on arrival, so a file that comes late is merged too, and loses only to newer rows.
with batch as (
    select * from {{ ref('sightings') }} where arrival > {{ watermark() }}
),

-- The stored row competes with the new ones, so merging a batch twice changes nothing.
contenders as (
    select * from batch
    {% if is_incremental() %}
        union all
        select stored.* from {{ this }} as stored
        semi join batch on stored.listing_id = batch.listing_id
    {% endif %}
),

-- Only files of one name are told apart by arrival, so the order in which files are delivered does not matter.
ranked as (
    select
        *,
        row_number() over (
            partition by listing_id order by exported_at desc, file desc, file_arrival desc, row_number desc
        ) as recency
    from contenders
),

spans as (
    select
        listing_id,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at,
        min(posted_at) as posted_at,
        bool_or(found_on_first_read) as found_on_first_read,
        min(first_exported_at) as first_exported_at,
        max(last_export_at) as last_export_at,
        max(arrival) as arrival
    from contenders
    group by listing_id
)

select
    ranked.listing_id,
    ranked.domain,
    ranked.source,
    ranked.version_key,
    ranked.exported_at,
    ranked.file,
    ranked.file_arrival,
    ranked.row_number,
    spans.* {{ exclude() }} (listing_id)
from ranked
inner join spans on ranked.listing_id = spans.listing_id
where ranked.recency = 1
{{ in_stored_order('ranked') }}
