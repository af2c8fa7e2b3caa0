{{ config(pre_hook="{{ onelisting.see_part('dirty_blocks') }}", post_hook="{{ onelisting.see_whole() }}") }}
{{ patched_by('dirty_blocks', 'block_key') }}

-- One row for each listing in each block: the two or more listings that share a key and its part, one of which opens it.
-- Only in an oversized block does a listing have a `place`.
{% if can_merge() %}-- depends_on: {{ ref('former_members') }}{% endif %}
{%- set known = var('onelisting_all_domains') %}
with keys as (
    {% for domain in domains() %}
        select
            '{{ domain }}' as domain,
            key_name,
            block_key,
            {{ 'part_key' if known[domain].blocks else 'cast(null as bigint) as part_key' }},
            version_key,
            sort_key,
            is_passive,
            opens_block,
            cast({{ parameter(domain, 'max_block') }} as int) as max_block
        from {{ ref(known[domain].blocks) if known[domain].blocks else keys_to_block(domain) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

identified as (
    select *, {{ block_id() }} as block_id from keys
),

blocks as (
    select block_id, count(*) > min(max_block) as is_capped
    from identified
    group by block_id
    having count(*) > 1 and bool_or(opens_block)
),

members as (
    select identified.*, blocks.is_capped from identified inner join blocks on identified.block_id = blocks.block_id
),

sort_keys as (
    {% for domain in domains() %}
        select version_key, sort_key from {{ ref(known[domain].sort_keys) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select domain, key_name, block_key, part_key, version_key, is_passive, cast(null as int) as place
from members
where not is_capped

union all

select
    members.domain,
    members.key_name,
    members.block_key,
    members.part_key,
    members.version_key,
    members.is_passive,
    cast(row_number() over (
        partition by members.block_id
        order by coalesce(members.sort_key, sort_keys.sort_key) nulls last, members.version_key, members.is_passive
    ) as int) as place
from members
inner join sort_keys on members.version_key = sort_keys.version_key
where members.is_capped
