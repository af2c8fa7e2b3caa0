-- One row for each listing that this run puts in another entity, in its first, or in none.
with standing as (
    select listing_id, nullif(max_by(coalesce(entity_id, ''), run_number), '') as entity_id
    from {{ narrowed(committed('moves'), 'reclustered_listings', 'listing_id') }} as entries
    group by listing_id
)

select coalesce(members.listing_id, standing.listing_id) as listing_id, members.entity_id
from {{ narrowed(ref('memberships'), 'reclustered_listings', 'listing_id') }} as members
full join standing on members.listing_id = standing.listing_id
where members.entity_id is distinct from standing.entity_id
