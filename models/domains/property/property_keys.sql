{{ config(enabled=has_domain('property'), materialized='view') }}

-- One row for each property listing and blocking key.
-- depends_on: {{ ref('property_weighted_keys') }}

with listings as (
    select * from {{ to_be_keyed(profiled_homes()) }} as homes
),

positioned as (
    select *, {{ parameter('property', 'cell_m') }} as cell_m, {{ parameter('property', 'spot_m') }} as spot_m
    from listings
    where latitude is not null
),

-- 31-33 meets 33, and 812/6 meets 6. Where a portal hides the number, the unit takes its place.
doors as (
    select version_key, city_key, postcode_key, street_key, true as opens_block, {{ each_of('house_numbers') }} as door
    from listings
    where street_key is not null
    union all
    select version_key, city_key, postcode_key, street_key, house_number is null as opens_block, 'unit ' || unit_key as door
    from listings
    where street_key is not null and unit_key is not null
),

keys as (
    select
        version_key,
        case kind
            when 'url' then 'identifier:url'
            when 'reference' then 'identifier:reference'
            when 'description' then 'fingerprint:description'
            when 'text' then 'block:minhash'
            else 'block:' || kind
        end as key_name,
        value_key as block_key
    from {{ to_be_keyed(ref('property_shared_values')) }} as shared
    where not is_common and kind not in ('point', 'phone')
    union all
    select version_key, 'fingerprint:fields', fingerprint
    from listings
    where text_key is not null or coalesce(price, area_m2, latitude) is not null or house_number is not null
    union all
    -- Portals add their own lines to a text, so copies of one advert also share a fingerprint without it.
    select
        version_key,
        'fingerprint:facts',
        {{ hash_of([
            'place_key', 'street_key', 'house_number', 'unit_key', 'side_key', 'floor_keys', rounded('latitude', 4),
            rounded('longitude', 4), 'agency_key', 'title_key', 'round(area_m2)', 'price', 'bedrooms'
        ]) }}
    from listings
    where text_key is not null and price is not null and place_key is not null
    {% for shift in range(3) %}
        {% set cell = geo_cell('latitude', 'longitude', 'cell_m', shift) %}
        union all
        select version_key, 'block:cell_area', {{ hash_of([shift, cell, 'round(area_m2)']) }}
        from positioned
        where area_m2 is not null
        union all
        select version_key, 'block:spot', {{ hash_of([shift, geo_cell('latitude', 'longitude', 'spot_m', shift)]) }}
        from positioned
    {% endfor %}
    -- A third axis needs a fourth shifted grid.
    {% for shift in range(4) %}
        union all
        select
            version_key,
            'block:cell_price',
            {{ hash_of([
                shift, geo_cell('latitude', 'longitude', 'cell_m', shift * 0.75), band_of('price', 0.06, shift / 4), 'bedrooms'
            ]) }}
        from positioned
        where price is not null
    {% endfor %}
    {% if is_weighted_profile() %}
        union all
        select version_key, key_name, block_key from {{ ref('property_weighted_keys') }}
    {% endif %}
),

opened as (
    select *, true as opens_block from keys
    union all
    select version_key, 'block:address', {{ hash_of(['city_key', 'street_key', 'door']) }}, opens_block from doors
    union all
    select version_key, 'block:address', {{ hash_of(['postcode_key', 'street_key', 'door']) }}, opens_block
    from doors
    where postcode_key is not null
    union all
    select version_key, key_name, block_key, opens_block from {{ ref('property_town_keys') }}
)

select *, cast(null as string) as sort_key, false as is_passive from opened
