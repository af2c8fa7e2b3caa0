{{ config(enabled=has_domain('jobs')) }}

-- One row for each spelling of an employer, with the company that it resolves to.
with listings as (
    select normalised.*, states.source
    from {{ ref('job_normalised') }} as normalised
    inner join {{ ref('listing_states') }} as states on normalised.version_key = states.version_key
    where normalised.brand_key is not null
),

-- Like names alone would join Delta to Delta Dental, so the two must also have advertised the same job:
-- anywhere if they begin with one word, and in one city if one is a typo or an acronym of the other.
vacancies as (
    select brand_key, title_key, place_key, {{ each_of('employer_anchors') }} as anchor from listings
    union
    select brand_key, title_key, '' as place_key, split_part(brand_key, ' ', 1) as anchor from listings
),

-- Each name is tried against the shortest one there only, which keeps this linear.
neighbours as (
    select distinct
        brand_key,
        first_value(brand_key) over (
            partition by anchor, title_key, place_key order by length(brand_key), brand_key
        ) as other_key
    from vacancies
    where title_key is not null
),

-- `Corvid - Northern Depots` goes by its first part.
first_parts as (
    select distinct brand_key, split_part(employer_names, '|', 2) as first_part from listings
),

-- Inside an aggregate, the function cannot be moved ahead of the `distinct` above.
likenesses as (
    select brand_key, other_key, max(ol_employer_likeness(brand_key, other_key)) as likeness
    from neighbours
    where brand_key <> other_key
    group by brand_key, other_key
),

alike as (
    select
        brand_key,
        other_key,
        first_value(brand_key) over (partition by other_key order by length(brand_key) desc, brand_key asc) as longest_key
    from likenesses
    where likeness >= 0.75 or exists (
        select 1 from first_parts
        where first_parts.brand_key = likenesses.brand_key and first_parts.first_part = likenesses.other_key
            and left(first_parts.brand_key, length(first_parts.first_part)) = first_parts.first_part
    )
),

links as (
    -- A bare name that two unlike names both extend belongs to neither.
    select brand_key, other_key
    from alike
    qualify min(ol_employer_likeness(brand_key, longest_key)) over (partition by other_key) > 0
    union all
    select brand_key, min(brand_key) over (partition by replace(brand_key, ' ', '')) as other_key
    from (select distinct brand_key from listings) as brands
    union all
    select
        brand_key,
        first_value(brand_key) over (partition by source, company_id order by length(brand_key), brand_key) as other_key
    from (select distinct source, company_id, brand_key from listings where company_id is not null) as stated
    qualify count(*) over (partition by source, company_id) <= {{ parameter('jobs', 'max_sharing') }}
),

steps as (
    select brand_key, other_key
    from links
    qualify row_number() over (partition by brand_key order by length(replace(other_key, ' ', '')), other_key) = 1
)

select steps.brand_key, onward.other_key as company_key
from steps
inner join steps as onward on steps.other_key = onward.brand_key
