{{ config(enabled=has_domain('jobs'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('listings_current', ['version_key']) }}

-- One row for each version of a job listing, with every compared field in its comparison form.

{% set site = ["concat_ws('|', location, %s)" % joined_by('locations', '|'), 'city', 'region', 'country'] %}

with written as (
    select *, {{ hash_of(site) }} as site_key, coalesce(company, advertiser) as employer_name
    from {{ uncached_versions('jobs') }} as uncached
),

-- Places, employers and titles repeat, so each is read once. This is a second scan, which leaves the long texts out.
short_texts as (
    select {{ site[0] }} as locations, city, region, country, coalesce(company, advertiser) as employer_name, title
    from {{ uncached_versions('jobs') }} as uncached
),

read_sites as (
    select
        {{ hash_of(['locations'] + site[1:]) }} as site_key,
        ol_read_workplaces(locations, city, region, country) as workplaces
    from (select distinct locations, city, region, country from short_texts) as spellings
),

sites as (
    select *, ol_first_stems(null, workplaces.places) as city_stems from read_sites
),

read_employers as (
    select employer_name, ol_read_employer(employer_name, null) as bare_employer, ol_company_key(employer_name) as name_key
    from (select distinct employer_name from short_texts) as spellings
),

employers as (
    select *, ol_first_stems(bare_employer.brand_key, null) as brand_stems from read_employers
),

titles as (
    select title, ol_read_bare_title(title) as bare_title from (select distinct title from short_texts) as spellings
),

-- Where the columns for places name no town, the address or the title may.
hinted as (
    select
        *,
        case when {{ size_of('workplaces.cities') }} = 0 and not workplaces.is_remote and not workplaces.is_incomplete
            then coalesce(ol_town_in_address(address, country), ol_place_in_title(title))
        end as hint
    from written
    left join sites using (site_key)
),

located as (
    select
        * {{ exclude() }} (workplaces, hint),
        hint is not null as is_hinted,
        case when hint is null then workplaces else ol_read_workplaces(hint, null, null, coalesce(country, location)) end as workplaces
    from hinted
),

-- A name or a title is read again where it may hold the listing's own place or employer.
named as (
    select
        *,
        case
            when contains(workplaces.places, split_part(bare_employer.brand_key, ' ', -1))
                then ol_read_employer(employer_name, workplaces.places)
            else bare_employer
        end as employer
    from located
    left join employers using (employer_name)
    left join titles using (title)
),

readings as (
    select
        *,
        case
            when is_hinted or bare_title.may_name_place or {{ have_common_item('bare_title.stems', 'city_stems') }}
                or {{ have_common_item('bare_title.stems', 'brand_stems') }}
                then ol_read_title(title, employer.brand_key, workplaces.places)
            else bare_title.job
        end as job,
        ol_read_advert(description) as advert,
        case when salary is not null or coalesce(salary_min, salary_max, price) is not null
            then ol_salary_in_columns(
                salary,
                {{ plausible('salary_min', 'coalesce(salary_min, price)') }},
                {{ plausible('salary_max') }},
                coalesce(salary_period, price_period),
                currency,
                case when currency is null then workplaces.places end
            )
        end as salary_in_columns,
        case when address is not null then ol_parse_address(address, unit, country) end as street_address,
        ol_read_url(url) as page_link,
        case when canonical_url is not null then ol_read_url(canonical_url) end as canonical_link,
        case when apply_url is not null then ol_read_url(apply_url) end as apply_link
    from named
)

select
    version_key,
    lower(board) as board,
    case when company_id is null then null when ol_company_key(company_id) is not null then company_id end as company_id,
    case when company is not null then name_key end as company_name_key,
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
    lower(trim(title)) as written_title,
    job.level,
    job.grade,
    job.levels,
    job.grades,
    job.implied_grades,
    job.seasons,
    job.years,
    job.hours as title_hours,
    coalesce(job.hours, ol_working_hours(employment_type)) as hours,
    workplaces.places,
    workplaces.cities,
    case when street_address.number is not null then ol_house_numbers(street_address.number) end as house_numbers,
    workplaces.place_key,
    workplaces.is_incomplete as has_more_places,
    workplaces.is_remote or coalesce(is_remote, false) as is_remote,
    case when reference is not null then ol_reference_key(reference) end as reference_key,
    coalesce(advert.requisition, case when job.requisition is not null then ol_reference_key(job.requisition) end)
        as requisition_key,
    advert.position as position_key,
    advert.shift_words,
    advert.unit_words,
    advert.site_words,
    advert.fingerprint as text_key,
    advert.word_count,
    advert.is_whole as is_text_whole,
    advert.phrases,
    advert.terms,
    ol_sketch_bands(advert.phrases, 4, 2) as text_bands,
    advert.wording as text_wording,
    left(md5(advert.wording), 12) as wording_key,
    coalesce(
        case when other_columns is not null or {{ has_pattern('title', '[0-9]') }} then ol_years_asked(other_columns, title) end,
        advert.years_asked
    ) as years_asked,
    salary_in_columns,
    case
        when advert.pay_mentions is not null then ol_salary_in_text(advert.pay_mentions, currency, workplaces.places)
    end as salary_in_text,
    page_link,
    canonical_link,
    apply_link,
    -- Any of its URLs may lead to the employer's tracking system, or to a site that bears the employer's name.
    case
        {% for link in ('apply_link', 'canonical_link', 'page_link') %}
            when
                {{ link }}.is_tracked
                or ({{ link }}.has_id and not {{ link }}.is_board and contains({{ link }}.issuer, employer.mention))
                then {{ link }}
        {% endfor %}
    end as own_link,
    posted_at
from readings
