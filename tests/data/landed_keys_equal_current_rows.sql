-- Where the run built on the last commit, the files before that have been checked, and so have the rows that they made.
{%- set first_new = first_new_arrival() %}
{%- set first = first_new if tests_changes() and ask_python('has_baseline', none) else 0 %}
with landed as (
    select distinct coalesce(versions.listing_id, 'a row with no content') as listing_id
    from (select distinct version_key from {{ ref('observations') }} where arrival >= {{ first }}) as observed
    left join {{ ref('versions') }} as versions on observed.version_key = versions.version_key
),

latest as (
    select listing_id from {{ ref('listings_current') }} where arrival >= {{ first }}
)

select coalesce(landed.listing_id || ' is landed but not current', latest.listing_id || ' is current but not landed') as problem
from landed
full join latest on landed.listing_id = latest.listing_id
where landed.listing_id is null or latest.listing_id is null
