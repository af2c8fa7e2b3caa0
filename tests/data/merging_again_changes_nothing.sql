-- Merges the files not yet committed, or else the last file, into the current rows once more, and compares every column.
-- It finds the winner by another way than `listings_current` does, so that each checks the other.
{% set winner = ['exported_at', 'file', 'file_arrival', 'row_number', 'version_key', 'domain', 'source'] %}

with batch as (
    select *
    from {{ ref('sightings') }}
    where arrival >= {{ first_new_arrival() }}
),

contenders as (
    select * from batch
    union all
    select stored.* from {{ ref('listings_current') }} as stored
    semi join batch on stored.listing_id = batch.listing_id
),

merged as (
    select
        listing_id,
        max({{ struct_of(dict(zip(winner, winner))) }}) as winner,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at,
        min(posted_at) as posted_at,
        bool_or(found_on_first_read) as found_on_first_read,
        min(first_exported_at) as first_exported_at,
        max(last_export_at) as last_export_at,
        max(arrival) as arrival
    from contenders
    group by listing_id
),

changed as (
    select
        listing_id,
        winner.domain,
        winner.source,
        winner.version_key,
        winner.exported_at,
        winner.file,
        winner.file_arrival,
        winner.row_number,
        merged.* {{ exclude() }} (listing_id, winner)
    from merged
    except
    select * from {{ ref('listings_current') }}
)

select listing_id || ' would change if its latest files were merged again' as problem from changed
