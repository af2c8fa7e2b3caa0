{{ patched_by('touched_entities', 'entity_id') }}

-- One row for each entity of any domain: enough to list and search them.
-- depends_on: {{ ref('entity_redirects') }}
select
    golden.entity_id,
    golden.domain,
    coalesce(
        chosen.name,
        chosen.title || coalesce(' · ' || chosen.company, ''),
        ol_label_from_facts(
            chosen.company, chosen.address, chosen.property_type, chosen.rooms, cast(chosen.bedrooms as double),
            chosen.area_m2, chosen.area_sqft, chosen.price, chosen.currency
        ),
        golden.primary_listing_id
    ) as label,
    coalesce(
        chosen.location,
        chosen.city,
        golden.place_key,
        nullif(concat_ws(', ', chosen.address, chosen.postcode, chosen.region, chosen.country), '')
    ) as place,
    golden.listing_count,
    golden.source_count,
    golden.sources,
    golden.confidence,
    golden.primary_listing_id,
    golden.first_seen_at,
    golden.last_seen_at,
    golden.is_open
from {{ dirty_rows(ref('golden_records')) }} as golden
inner join {{ ref('golden_values') }} as chosen on golden.values_key = chosen.values_key
