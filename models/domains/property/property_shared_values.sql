{{ config(enabled=has_domain('property')) }}

-- One row for each current property listing and each value that it shares with another: a link, a reference, a photo,
-- a piece of text, a title, a phone, an address or a position. One that many different homes share is common: no evidence.
with listings as (
    select
        normalised.*,
        {{ hash_of(['city_key', 'case when city_key is null then postcode_key end']) }} as town_key,
        cast(1 as bigint) << ({{ band_of('area_m2', 0.05) }} & 31) as area_bit
    from {{ ref('property_normalised') }} as normalised
    semi join {{ ref('listing_states') }} as states on normalised.version_key = states.version_key
),

hashed_photos as (
    select {{ photo_name('url') }} as photo_name, min(photo_key) as photo_key, bool_or(is_graphic) as is_graphic
    from {{ ref('photo_identities') }}
    group by all
),

photos as (
    select version_key, area_bit, {{ each_of('photo_names') }} as photo_name from listings
),

listed_references as (
    select version_key, area_bit, agency_key, town_key, {{ each_of('reference_keys') }} as reference_key from listings
),

listed_values as (
    {% for column, kind in {
        'url_key': 'url', 'canonical_url_key': 'url', 'text_key': 'description', 'title_key': 'title',
        'phone_key': 'phone'
    }.items() %}
        select version_key, area_bit, '{{ kind }}' as kind, {{ hash_of(["'" ~ kind ~ "'", column]) }} as value_key
        from listings
        where {{ column }} is not null
        {% if column == 'canonical_url_key' %}and canonical_url_key is distinct from url_key{% endif %}
        union all
    {% endfor %}
    -- With no town in it, since one portal's town is another's suburb. A tower's address is common, but not its flats'.
    {% for unit in ('null', 'unit_key') %}
        select
            version_key,
            area_bit,
            'address',
            {{ hash_of(["'address'", 'street_key', 'coalesce(house_number, building_key)', 'cast(' ~ unit ~ ' as string)']) }}
        from listings
        where street_key is not null {% if not loop.first %}and unit_key is not null{% endif %}
        union all
    {% endfor %}
    -- Whether a position is common depends on more than areas.
    select version_key, null, 'point', {{ hash_of([rounded('latitude', 5), rounded('longitude', 5)]) }}
    from listings
    where latitude is not null
    union all
    select version_key, area_bit, 'text', {{ each_of('text_bands') }} from listings
    union all
    select photos.version_key, photos.area_bit, 'photo', coalesce(hashed_photos.photo_key, {{ hash_of(['photos.photo_name']) }})
    from photos
    left join hashed_photos on photos.photo_name = hashed_photos.photo_name
    where hashed_photos.is_graphic is not true
    union all
    select version_key, area_bit, 'reference', {{ hash_of(['reference_key', 'agency_key']) }}
    from listed_references
    where agency_key is not null
    union all
    -- Portals spell an agency in many ways, but within one town a long reference is seldom a coincidence.
    select
        version_key,
        area_bit,
        case
            when length(reference_key) >= {{ parameter('property', 'long_reference') }} then 'reference'
            else 'short_reference'
        end,
        {{ hash_of(['reference_key', 'town_key']) }}
    from listed_references
),

-- Counting distinct values is dear. Bits can only undercount the areas, and they settle most common values.
shared as (
    select
        value_key,
        count(*) as uses,
        coalesce(bit_count(bit_or(area_bit)), 0) >= {{ parameter('property', 'common_homes') }} as has_many_areas
    from listed_values
    group by value_key
    having count(*) > 1
),

shared_values as (
    select listed_values.version_key, listed_values.kind, shared.*
    from listed_values
    inner join shared on listed_values.value_key = shared.value_key
),

-- Copies of one home count once however many there are, so homes are told apart by facts that copies agree on.
home_counts as (
    select
        shared_values.value_key,
        greatest(
            count(distinct {{ band_of('area_m2', 0.05) }}),
            count(distinct {{ geo_cell('latitude', 'longitude', 500) }}),  -- noqa: LT01, LT06
            count(distinct house_numbers),
            count(distinct unit_key),
            count(distinct floor_keys),
            count(distinct {{ band_of('price', 0.02) }}) / 2,
            least(count(distinct price), count(distinct title_key))
        ) as homes,
        count(distinct house_numbers) = 1 and count(house_numbers) > count(*) / 2 as is_one_building
    from shared_values
    inner join listings on shared_values.version_key = listings.version_key
    where shared_values.uses >= {{ parameter('property', 'common_homes') }} and not shared_values.has_many_areas
    group by shared_values.value_key
),

common as (
    select value_key, is_one_building from home_counts where homes >= {{ parameter('property', 'common_homes') }}
),

-- A link that one source gives to homes with different numbers of bedrooms is a building's page, however few they are.
pages_in_sources as (
    select shared_values.value_key
    from shared_values
    inner join listings on shared_values.version_key = listings.version_key
    where shared_values.kind = 'url'
    group by shared_values.value_key, listings.source
    having min(listings.stated_bedrooms) < max(listings.stated_bedrooms)
),

building_pages as (
    select distinct value_key from pages_in_sources
)

select
    shared_values.version_key,
    shared_values.kind,
    shared_values.value_key,
    -- The flats of one building rightly share its position.
    shared_values.has_many_areas
    or building_pages.value_key is not null
    or (common.value_key is not null and not (shared_values.kind = 'point' and common.is_one_building)) as is_common
from shared_values
left join common on shared_values.value_key = common.value_key
left join building_pages on shared_values.value_key = building_pages.value_key
-- A rare position and a common address have no use.
where case shared_values.kind
    when 'point' then common.value_key is not null
    when 'address' then common.value_key is null and not shared_values.has_many_areas
    else true
end
