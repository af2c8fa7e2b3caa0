-- One row for each key that too many listings share for all their pairs to be compared.
-- depends_on: {{ ref('audited_run') }}
with blocks as (
    select domain, key_name, count(*) as listings, min(version_key) as example_key
    from {{ ref('block_members') }}
    where place is not null
    group by domain, key_name, block_key, part_key
)

select
    blocks.domain,
    blocks.key_name,
    blocks.listings,
    examples.listing_id as example_listing_id,
    cast(row_number() over (order by blocks.listings desc, blocks.key_name asc, examples.listing_id asc) as bigint) as block_number
from blocks
inner join {{ ref('listing_states') }} as examples on blocks.example_key = examples.version_key
