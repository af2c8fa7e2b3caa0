{{ config(enabled=has_domain('property'), materialized='view') }}

-- One row for each home: its golden record, before the gate.
select
    {{ shared_golden_columns() }},
    chosen.offer_type,
    chosen.property_type,
    chosen.area_m2,
    chosen.area_sqft,
    chosen.rooms,
    chosen.bedrooms,
    chosen.bathrooms,
    chosen.floor,
    chosen.year_built
from {{ ref('golden_records') }} as golden
inner join {{ ref('golden_values') }} as chosen on golden.values_key = chosen.values_key
left join {{ ref('versions') }} as texts
    on chosen.description_version = texts.version_key and texts.domain = 'property'
where golden.domain = 'property'
