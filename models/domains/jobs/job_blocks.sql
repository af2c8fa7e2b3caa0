{{ config(enabled=has_domain('jobs'), materialized=view_on_duckdb()) }}

-- One row for each job listing and blocking key that stands, given who else has it.
{%- set keys = keys_to_block('jobs') %}
{%- set text_keys = "'block:text', 'fingerprint:description'" %}
with listings as (
    select version_key, head, is_for_another, is_placeless, {{ hash_of(['place_key']) }} as place
    from {{ ref('job_blocking_fields') }}
),

by_title as (
    select keys.version_key, keys.key_name, keys.block_key, listings.is_placeless
    from {{ keys }} as keys
    inner join listings on keys.version_key = listings.version_key
    where keys.key_name in ('block:role', 'block:title')
),

-- A rare title is compared across all employers and towns.
-- A role that is posted for many cities is compared across them only if one of its listings names none.
crossed as (
    select key_name, block_key
    from by_title
    group by key_name, block_key
    having count(*) > 1 and case key_name
        when 'block:title' then count(*) <= {{ parameter('jobs', 'rare_title') }}
        else count(*) <= {{ parameter('jobs', 'small_role') }} or bool_or(is_placeless)
    end
),

texts as (
    select
        keys.version_key,
        keys.key_name,
        keys.block_key,
        keys.sort_key,
        listings.head,
        keys.key_name = 'block:text' as is_band,
        case when keys.key_name = 'block:text' then listings.is_for_another else listings.is_placeless end as is_loose,
        case when keys.key_name = 'block:text' then {{ hash_of(['listings.place', 'listings.head']) }} else listings.place end as setting
    from {{ keys }} as keys
    inner join listings on keys.version_key = listings.version_key
    where keys.key_name in ({{ text_keys }})
),

-- Who advertises for another may change the title and the place as well, so there the text alone is the key.
parted as (
    select
        *,
        case when block_key in (select others.block_key from texts as others where others.is_loose) then null else setting end as part_key
    from texts
),

-- Text that stands under many titles is a template.
templates as (
    select {{ hash_of(['block_key', 'part_key']) }} as template_key
    from parted
    where not is_band or part_key is null
    group by block_key, part_key
    having count(distinct head) > {{ parameter('jobs', 'max_sharing') }}
),

own_texts as (
    select parted.*, parted.is_band and parted.part_key is null and not parted.is_loose as is_passive
    from parted
    anti join templates on {{ hash_of(['parted.block_key', 'parted.part_key']) }} = templates.template_key
)

select version_key, key_name, block_key, cast(null as bigint) as part_key, sort_key, is_passive, opens_block
from {{ keys }} as keys
where key_name not in ('block:role', 'block:title', {{ text_keys }})
union all
select version_key, key_name, block_key, null, null, false, true from by_title semi join crossed using (key_name, block_key)
union all
select version_key, key_name, block_key, part_key, sort_key, is_passive, true from own_texts
union all
-- Listings that only wait under a text still meet each other under one title in one place.
select version_key, key_name, block_key, setting, sort_key, false, true from own_texts where is_passive
