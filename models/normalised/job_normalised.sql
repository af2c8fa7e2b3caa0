-- One row for each version of a job listing, with every compared field in its comparison form.
{{ config(materialized='incremental', tags=['cache']) }}

with placed as (
    select
        *,
        ol_read_workplaces(
            concat_ws('|', location, {{ joined_by('locations', '|') }}), city, region, country
        ) as workplaces
    from {{ uncached_versions('jobs') }} as uncached
),

named as (
    select *, ol_read_employer(coalesce(company, advertiser), workplaces.places) as employer
    from placed
),

readings as (
    select
        *,
        ol_read_title(title, employer.brand_key, workplaces.places) as job,
        ol_read_advert(description) as advert,
        ol_yearly_pay(salary, coalesce(salary_min, price), salary_max, coalesce(salary_period, price_period)) as pay,
        case when address is not null then ol_parse_address(address, unit, country) end as street_address,
        ol_read_url(url) as page_link,
        ol_read_url(canonical_url) as canonical_link,
        ol_read_url(apply_url) as apply_link
    from named
)

select
    version_key,
    lower(board) as board,
    case when ol_company_key(company_id) is not null then company_id end as company_id,
    employer.brand_key,
    employer.names as employer_names,
    employer.anchors as employer_anchors,
    employer.letters as employer_letters,
    coalesce(employer.is_recruiter, false) or coalesce(advert.is_for_client, false) as is_recruiter,
    -- A name is mostly written with a capital, and finding it so spares lowering the whole text.
    case
        when contains(description, employer.capitalised) then true
        else coalesce(contains(lower(description), employer.mention), false)
    end as is_named_in_text,
    job.tokens as title_tokens,
    job.head_size,
    job.title_key,
    job.head_key,
    job.wording,
    job.level,
    job.level_parts,
    job.grade,
    job.term,
    job.hours as title_hours,
    coalesce(job.hours, ol_working_hours(employment_type)) as hours,
    workplaces.places,
    workplaces.cities,
    case when street_address.number is not null then ol_house_numbers(street_address.number) end as house_numbers,
    workplaces.place_key,
    workplaces.is_incomplete as has_more_places,
    workplaces.is_remote or coalesce(is_remote, false) as is_remote,
    ol_reference_key(reference) as reference_key,
    coalesce(advert.requisition, ol_reference_key(job.requisition)) as requisition_key,
    advert.position as position_key,
    advert.details,
    advert.fingerprint as text_key,
    advert.word_count,
    advert.phrases,
    advert.terms,
    ol_sketch_bands(advert.phrases, 4, 2) as text_bands,
    pay.low as yearly_pay_low,
    pay.high as yearly_pay_high,
    currency,
    page_link,
    canonical_link,
    apply_link,
    posted_at
from readings
