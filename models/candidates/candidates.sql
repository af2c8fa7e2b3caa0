{{ patched_by('reblocked_listings', 'version_key', ['key_a', 'key_b']) }}

-- One row for each pair of listings that is worth comparing, with the most certain key that found it.
{% if can_merge() and model.resource_type == 'model' %}-- depends_on: {{ ref('former_rivals') }}{% endif %}
with given as (
    select domain, key_name, version_key, is_passive, place, {{ block_id() }} as block_id
    from {{ ref('block_members') }}
    {% if is_patching() %}
        where block_key in (select own.block_key from {{ dirty_rows(ref('block_members'), 'version_key') }} as own)
    {% endif %}
),

key_names as (
    select
        *,
        split_part(key_name, ':', 1) as kind,
        row_number() over (
            order by key_name like 'identifier:%' desc, key_name like 'fingerprint:%' desc, key_name asc, domain asc
        ) as key_rank
    from (select distinct domain, key_name from given) as used
),

members as (
    select given.block_id, given.version_key, given.is_passive, given.place, key_names.key_rank
    from given
    inner join key_names on given.domain = key_names.domain and given.key_name = key_names.key_name
),

-- Copies share many keys, so of the blocks that hold the same listings only the one with the most certain key is paired.
-- Version keys are random, so their sum stands for the set.
distinct_blocks as (
    select min_by(block_id, key_rank) as block_id
    from (
        select
            block_id,
            min(key_rank) as key_rank,
            sum(cast(case when is_passive then ~version_key else version_key end as decimal(20, 0))) as members_key
        from members
        where place is null
        group by block_id
    ) as blocks
    group by members_key
),

paired as (
    select * from members where block_id in (select distinct_blocks.block_id from distinct_blocks)
),

whole_blocks as (
    select a.version_key as key_a, b.version_key as key_b, a.key_rank
    from paired as a
    inner join paired as b on a.block_id = b.block_id and a.version_key < b.version_key
    where not (a.is_passive and b.is_passive)
),

-- In an oversized block each listing meets only its next few in order. That is linear, and still chains true copies.
queues as (
    select * from members where place is not null
),

steps as (
    select key_names.key_rank, {{ each_number('parameters.value') }} as step
    from key_names
    inner join {{ ref('parameters') }} as parameters
        on key_names.domain = parameters.domain and parameters.name = 'block_neighbours'
),

reaches as (
    select queues.key_rank, queues.block_id, queues.version_key, queues.is_passive, queues.place + steps.step as place
    from queues
    inner join steps on queues.key_rank = steps.key_rank
),

capped_blocks as (
    select least(a.version_key, b.version_key) as key_a, greatest(a.version_key, b.version_key) as key_b, a.key_rank
    from reaches as a
    inner join queues as b on a.block_id = b.block_id and a.place = b.place
    where a.version_key <> b.version_key and not (a.is_passive and b.is_passive)
),

every_find as (
    select * from whole_blocks
    union all
    select * from capped_blocks
),

found as (
    select key_a, key_b, min(key_rank) as key_rank from {{ dirty_rows('every_find') }} group by all
)

select
    key_names.domain,
    found.key_a,
    found.key_b,
    key_names.key_name as found_by,
    case when key_names.kind = 'block' then 'fuzzy' else key_names.kind end as method
from found
inner join key_names on found.key_rank = key_names.key_rank
