-- One row: the run under way, and the one that was published before it.
-- The ledger calls the watermark of landing `bookmark`.
-- It comes after matching, so that a selection such as `verdicts+` begins a run of its own.
-- depends_on: {{ ref('clusters') }}, {{ ref('links') }}, {{ ref('carried_values') }}, {{ ref('photo_identities') }}
{% if has_domain('jobs') %}-- depends_on: {{ ref('known_counts') }}, {{ ref('restatements') }}{% endif %}
with latest as (
    select coalesce(max(run_number), 0) as run_number, coalesce(max(bookmark), 0) as bookmark
    from {{ source('ledger', 'commits') }}
),

steps as (
    select coalesce(max(step), 0) as bookmark
    from (
        select greatest(arrival, reread_at_step, retracted_at_step) as step from {{ ref('deliveries') }}
        union all
        select step from {{ source('intake', 'renames') }}
        union all
        select step from {{ source('intake', 'restatements') }}
    ) as taken
)

select
    cast(latest.run_number + 1 as bigint) as run_number,
    cast('{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S") }}' as timestamp) as started_at,
    steps.bookmark,
    latest.bookmark as published_bookmark
from latest
cross join steps
