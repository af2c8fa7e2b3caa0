{{ config(enabled=has_domain('jobs'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('golden_members', ['values_key']) }}

-- One row for each `values_key` that a vacancy has had, with its annual salary, normalised title and seniority.
with members as (
    select offering.values_key, offering.member_rank, normalised.brand_key, normalised.places, normalised.salary_in_text
    from {{ new_members() }} as offering
    inner join {{ ref('job_normalised') }} as normalised on offering.version_key = normalised.version_key
    {% if is_incremental() %}
        anti join {{ this }} as cached on offering.values_key = cached.values_key
    {% endif %}
),

-- The salary is taken whole from one advert, so that its ends and currency belong together.
vacancies as (
    select
        values_key,
        min_by(brand_key, case when brand_key is not null then member_rank end) as brand_key,
        min_by(places, case when places is not null then member_rank end) as places,
        min_by(salary_in_text, case when salary_in_text is not null then member_rank end) as salary_in_text
    from members
    group by values_key
),

readings as (
    select
        vacancies.values_key,
        vacancies.salary_in_text,
        ol_name_title(chosen.title, vacancies.brand_key, vacancies.places) as named,
        case
            when chosen.salary is not null or coalesce(chosen.salary_min, chosen.salary_max, chosen.price) is not null
                then ol_salary_in_columns(
                    chosen.salary,
                    coalesce(chosen.salary_min, chosen.price),
                    coalesce(chosen.salary_max, case when chosen.salary_min is null then chosen.price end),
                    coalesce(chosen.salary_period, chosen.price_period),
                    chosen.currency,
                    vacancies.places
                )
        end as salary_in_columns
    from vacancies
    inner join {{ ref('golden_values') }} as chosen on vacancies.values_key = chosen.values_key
),

salaries as (
    select *, coalesce(salary_in_columns, salary_in_text) as annual from readings
)

select
    values_key,
    annual.low as annual_salary_min,
    annual.high as annual_salary_max,
    annual.currency as annual_salary_currency,
    case when salary_in_columns is not null then 'columns' when salary_in_text is not null then 'description' end
        as annual_salary_from,
    named.title as normalised_title,
    named.seniority
from salaries
