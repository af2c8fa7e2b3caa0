{{ config(enabled=has_domain('hotels'), materialized='view') }}

-- One row for each hotel or short-term rental: its golden record, before the gate.
select
    {{ shared_golden_columns() }},
    chosen.name,
    chosen.stars
from {{ ref('golden_records') }} as golden
inner join {{ ref('golden_values') }} as chosen on golden.values_key = chosen.values_key
left join {{ ref('versions') }} as texts
    on chosen.description_version = texts.version_key and texts.domain = 'hotels'
where golden.domain = 'hotels'
