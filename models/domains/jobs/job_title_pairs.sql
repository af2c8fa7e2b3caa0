{{ config(enabled=has_domain('jobs'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('job_titles', ['weighed_a', 'weighed_b'], found_in='weighed_key') }}

-- One row for each two weighed titles that have met in a candidate pair, and for each with itself, with how they differ.
with paired as (
    select distinct a.weighed_key as weighed_a, b.weighed_key as weighed_b
    from {{ new_pairs() }} as candidates
    inner join {{ ref('job_profiles') }} as a on candidates.key_a = a.version_key
    inner join {{ ref('job_profiles') }} as b on candidates.key_b = b.version_key
),

met as (
    select weighed_a, weighed_b from paired
    union distinct
    select weighed_a, weighed_a as weighed_b from paired
)

select
    met.*,
    ol_title_differences(a.title_tokens, a.title_weights, a.head_size, b.title_tokens, b.title_weights, b.head_size) as title
from met
{% if is_incremental() %}
    anti join {{ this }} as cached on met.weighed_a = cached.weighed_a and met.weighed_b = cached.weighed_b
{% endif %}
inner join {{ ref('job_titles') }} as a on met.weighed_a = a.weighed_key
inner join {{ ref('job_titles') }} as b on met.weighed_b = b.weighed_key
