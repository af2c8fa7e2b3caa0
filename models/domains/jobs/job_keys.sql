{{ config(enabled=has_domain('jobs'), materialized='view') }}

-- One row for each job listing and blocking key.
with listings as (
    select * from {{ to_be_keyed(ref('job_blocking_fields')) }} as keyed
),

by_anchor as (
    select
        version_key, head, cities, is_placeless, rarest_tokens,
        {{ each_of('coalesce(employer_anchors, ' ~ array_of(['company_key']) ~ ')') }} as anchor
    from listings
    where company_key is not null and title_key is not null
),

by_anchor_and_city as (
    select version_key, head, rarest_tokens, anchor, {{ each_of('cities') }} as city
    from by_anchor
    union all
    select version_key, head, rarest_tokens, anchor, '' as city
    from by_anchor
    where is_placeless
),

by_word as (
    select version_key, anchor, city, {{ each_of('rarest_tokens') }} as token from by_anchor_and_city
),

by_city as (
    select version_key, title_key, is_for_another, {{ each_of('cities') }} as city
    from listings
    where title_key is not null and text_key is not null
),

plain as (
    select
        version_key,
        case when kind = 'reference' then 'identifier:reference' else 'identifier:url' end as key_name,
        identifier as block_key
    from {{ to_be_keyed(ref('job_identifiers')) }} as keyed
    union all
    select version_key, 'block:employer_title', {{ hash_of(['anchor', 'city', 'head']) }} from by_anchor_and_city
    union all
    select version_key, 'block:employer_word', {{ hash_of(['anchor', 'city', 'token']) }} from by_word
    union all
    select version_key, 'block:role', {{ hash_of(['anchor', 'head']) }} from by_anchor
    union all
    select version_key, 'block:title', {{ hash_of(['title_key', 'level']) }} from listings where title_key is not null
    union all
    select version_key, 'block:text', {{ each_of('text_bands') }} from {{ ref('job_normalised') }} semi join listings using (version_key)
),

mutual as (
    select *, cast(null as string) as sort_key from plain
    union all
    select
        version_key, 'fingerprint:fields', {{ hash_of(['company_key', 'title_key', 'level', 'grade', 'place_key']) }}, copy_order
    from listings
    where company_key is not null and title_key is not null
    union all
    select version_key, 'fingerprint:description', text_key, copy_order from listings
    union all
    select version_key, key_name, block_key, sort_key from {{ to_be_keyed(ref('job_meaning_keys')) }} as keyed
)

select *, false as is_passive, true as opens_block from mutual
union all
-- Employers are crossed only by someone who may be advertising for another.
select version_key, 'block:title_place', {{ hash_of(['title_key', 'city']) }}, null, not is_for_another, is_for_another
from by_city
