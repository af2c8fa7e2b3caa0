-- One row for each change in the content of a listing that has had more than one, its first content included.
-- The latest has no `last_observed_at`.
with edited as (
    select version_key, listing_id
    from {{ ref('versions') }}
    where listing_id in (
        select earlier.listing_id
        from {{ ref('versions') }} as earlier
        anti join {{ ref('listings_current') }} as latest on earlier.version_key = latest.version_key
    )
),

observed as (
    select
        edited.listing_id,
        observations.version_key,
        observations.exported_at,
        observations.file,
        observations.arrival as file_arrival,
        observations.row_number
    from {{ ref('observations') }} as observations
    inner join edited on observations.version_key = edited.version_key
),

-- Daily files repeat an unchanged advert. Where a listing's versions follow each other, each is one revision.
spans as (
    select edited.listing_id, seen.*
    from {{ ref('version_spans') }} as seen
    inner join edited on seen.version_key = edited.version_key
),

-- The rest went back to an earlier content, or had two at one time, and only there does each sighting count.
interleaved as (
    select listing_id
    from spans
    qualify observed_at <= lag(last_observed_at) over (partition by listing_id order by observed_at, version_key)
),

changes as (
    select *, lag(exported_at) over history as previous_sighting_at
    from observed
    where listing_id in (select interleaved.listing_id from interleaved)
    window history as (partition by listing_id order by {{ delivery_order() }})
    qualify version_key is distinct from lag(version_key) over history
),

numbered as (
    select
        listing_id,
        version_key,
        exported_at as observed_at,
        file_arrival,
        row_number,
        row_number() over history as revision,
        lead(previous_sighting_at) over history as last_observed_at,
        -- A row that lost a tie, such as one in a file that was sent again corrected, was never the listing's state.
        coalesce(lead(exported_at) over history = exported_at, false) as is_overridden
    from changes
    window history as (partition by listing_id order by {{ delivery_order() }})
    union all
    select
        spans.listing_id,
        spans.version_key,
        spans.observed_at,
        spans.file_arrival,
        null as row_number,
        row_number() over history as revision,
        case when lead(spans.version_key) over history is not null then spans.last_observed_at end as last_observed_at,
        false as is_overridden
    from spans
    anti join interleaved on spans.listing_id = interleaved.listing_id
    window history as (partition by spans.listing_id order by spans.observed_at)
)

select
    *,
    max(last_observed_at) over listing as edited_at,
    {{ hash_of_rows(['version_key', 'revision', 'observed_at', 'last_observed_at']) }} over listing as history_key
from numbered
window listing as (partition by listing_id)
