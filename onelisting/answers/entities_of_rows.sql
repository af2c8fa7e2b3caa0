-- Of the rows that repeat the primary listing, the one that it is read from is primary.
select
    given_rows.position,
    given_rows.row_number,
    members.entity_id,
    members.member_rank = 1 and latest.row_number = given_rows.row_number as is_primary,
    members.confidence,
    given_rows.rejected_reason
from given_rows
left join memberships as members on given_rows.listing_id = members.listing_id
left join listings_current as latest on given_rows.listing_id = latest.listing_id
