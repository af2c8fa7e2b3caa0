{{ config(
    materialized='incremental' if can_merge() else 'table',
    incremental_strategy='merge',
    unique_key='version_key',
    tags=['watermarked'],
) }}
{{ remake_if_outdated() }}

-- One row for each version in a file that stands, with when it was first and last delivered.
with batch as (
    select
        version_key,
        min(exported_at) as observed_at,
        max(exported_at) as last_observed_at,
        min(arrival) as file_arrival,
        max(arrival) as arrival
    from {{ ref('observations') }}
    where arrival > {{ watermark() }}
    group by version_key
)

{% if is_incremental() %}
    select
        batch.version_key,
        least(batch.observed_at, stored.observed_at) as observed_at,
        greatest(batch.last_observed_at, stored.last_observed_at) as last_observed_at,
        least(batch.file_arrival, stored.file_arrival) as file_arrival,
        batch.arrival
    from batch
    left join {{ this }} as stored on batch.version_key = stored.version_key
    {{ in_stored_order('batch') }}
{% else %}
    select * from batch
{% endif %}
