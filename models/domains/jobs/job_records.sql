{{ config(enabled=has_domain('jobs'), materialized='view') }}

-- One row for each vacancy: its golden record, before the gate.
select
    {{ shared_golden_columns() }},
    chosen.company,
    chosen.company_id,
    chosen.location,
    chosen.locations,
    chosen.apply_url,
    chosen.salary,
    chosen.salary_min,
    chosen.salary_max,
    chosen.salary_period,
    chosen.employment_type,
    chosen.is_remote,
    chosen.labels,
    profiles.company_key,
    profiles.role_id,
    postings.found_on_first_read,
    summaries.annual_salary_min,
    summaries.annual_salary_max,
    summaries.annual_salary_currency,
    summaries.annual_salary_from,
    summaries.normalised_title,
    summaries.seniority
from {{ ref('golden_records') }} as golden
inner join {{ ref('golden_values') }} as chosen on golden.values_key = chosen.values_key
inner join {{ ref('job_summaries') }} as summaries on golden.values_key = summaries.values_key
inner join {{ ref('job_profiles') }} as profiles on golden.primary_version_key = profiles.version_key
inner join {{ ref('job_postings') }} as postings on golden.primary_listing_id = postings.posting_id
left join {{ ref('versions') }} as texts
    on chosen.description_version = texts.version_key and texts.domain = 'jobs'
where golden.domain = 'jobs'
