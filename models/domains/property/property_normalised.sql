{{ config(enabled=has_domain('property'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('listings_current', ['version_key']) }}

-- One row for each version of a property listing, in the forms in which it is compared.
with stated as (
    select
        * {{ exclude() }} (area_m2, price, rooms, bedrooms, floor, country),
        ol_country_code(country) as country,
        coalesce({{ plausible('area_m2') }}, {{ plausible('area_sqft') }} * 0.09290304e0) as area_m2,
        {{ plausible('price') }} as price,
        {{ plausible('rooms') }} as rooms,
        {{ plausible('bedrooms') }} as bedrooms,
        {{ plausible('floor') }} as floor
    from {{ uncached_versions('property') }} as uncached
),

parsed as (
    select
        * {{ exclude() }} (description),
        ol_title_words(title) as title_key,
        case when offer_type is null then ol_shown_offer_type(status, title, url, description) end as shown_offer_type,
        ol_city_key(city) as city_key,
        ol_parse_address(address, unit, country) as place,
        ol_parse_address(city, cast(null as string), country) as town,
        ol_read_door(address, unit) as door,
        ol_written_address(case when address is null then description end) as written,
        ol_text_sketch(description) as sketch,
        ol_advert_facts(
            title,
            description,
            reference,
            country,
            rooms is null and bedrooms is null,
            area_m2 is null or (area_m2 = floor(area_m2) and {{ has_pattern('description', '[0-9][.,][0-9][0-9]? ?[mM]') }})
        ) as facts
    from stated
),

-- An address may be only the town, as "8020 Graz" is, or give the postcode where a house number would stand.
checked as (
    select
        *,
        ol_postcode_key(coalesce(postcode, place.postcode)) as postcode_key,
        coalesce(
            (place.street = town.street and length(address) <= length(city) + coalesce(length(place.number), 0) + 2)
            or (place.street like '__ ' || town.street and length(place.number) = 4),
            false
        ) as is_only_town
    from parsed
),

addressed as (
    select
        *,
        case when not is_only_town then place.street end as stated_street,
        case
            when is_only_town or (length(place.number) > 3 and postcode_key like place.number || '%') then null
            else place.number
        end as stated_number,
        -- The 8 of "8 Stock Lane" is no floor.
        case
            when cast({{ first_item('door.floors') }} as string) <> coalesce(place.number, '') then door.floors
        end as door_floors
    from checked
),

titled as (
    select
        *,
        ol_title_address(
            case when stated_number is null or place.unit is null then title end, stated_street, town.street, country
        ) as in_title,
        ol_unnumbered_address(case when stated_number is null then address end) as unnumbered,
        ol_possible_floors(floor, coalesce(door_floors, facts.floors), country, coalesce(property_type, title)) as floors
    from addressed
),

completed as (
    select
        *,
        case when stated_number is null then coalesce(in_title.street, stated_street) else stated_street end as street_key,
        coalesce(stated_number, in_title.number) as house_number,
        coalesce(place.unit, facts.unit, in_title.unit) as unit_or_side,
        ol_floor_of_unit(coalesce(place.unit, facts.unit, in_title.unit, door.side, facts.side)) as unit_floor,
        coalesce(door.side, facts.side) as side_key
    from titled
)

select
    version_key,
    source,
    ol_url_key(url) as url_key,
    ol_url_key(canonical_url) as canonical_url_key,
    ol_agency_key(advertiser) as agency_key,
    ol_phone_key(phone) as phone_key,
    facts.references as reference_keys,
    facts.reference_shapes,
    country,
    city_key,
    postcode_key,
    street_key,
    house_number,
    ol_house_numbers(house_number) as house_numbers,
    case when house_number is null then unnumbered.building end as building_key,
    house_number is null and not unnumbered.has_street_type as may_be_district,
    written.street as written_street_key,
    written.number as written_number,
    -- "2º izq" and "links" name a side, which cannot be compared with a number.
    case when side_key is null or not {{ has_pattern('unit_or_side', '[a-z]{2}$') }} then unit_or_side end as unit_key,
    side_key,
    case when {{ is_position('latitude', 'longitude') }} then latitude end as latitude,
    case when {{ is_position('latitude', 'longitude') }} then longitude end as longitude,
    ol_property_kind(property_type) as kind,
    coalesce(offer_type, case when price_period is not null then 'rent' end) as offer_type,
    shown_offer_type,
    currency,
    price as stated_price,
    price_period,
    -- 1,350 is a price that many ask, and 1,269 is not.
    price % (pow(10, floor(log10(price))) / 20) <> 0 as is_odd_price,
    price * case price_period
        when 'hour' then 730e0
        when 'day' then 365e0 / 12
        when 'night' then 365e0 / 12
        when 'week' then 52e0 / 12
        when 'year' then 1e0 / 12
        else 1e0
    end as price,
    -- The text often keeps the decimals that a portal's column has lost.
    case
        when area_m2 is null then {{ plausible('area_m2', 'facts.area_m2') }}
        when abs(area_m2 - facts.area_m2) < 1 then facts.area_m2
        else area_m2
    end as area_m2,
    area_m2 is not null as is_area_stated,
    area_sqft % 50 = 0 as is_round_in_feet,
    coalesce(cast(floor(rooms) as int), facts.rooms) as rooms,
    bedrooms as stated_bedrooms,
    coalesce(
        bedrooms,
        facts.bedrooms,
        -- A Québec 4 ½ in a column of rooms.
        case when country = 'CA' and rooms > floor(rooms) then greatest(cast(floor(rooms) as int) - 2, 0) end
    ) as bedrooms,
    {{ plausible('bathrooms') }} as bathrooms,
    floors,
    {{ joined_by('floors', '|') }} as floor_keys,
    floor as stated_floor,
    unit_floor,
    cast(coalesce({{ first_item('floors') }}, unit_floor) as int) as likely_floor,
    {{ plausible('year_built') }} as year_built,
    ol_amenity_keys(amenities) as amenity_keys,
    facts.features,
    array_distinct({{ each_item('photo_urls', photo_name('x')) }}) as photo_names,
    posted_at,
    title_key,
    ol_own_word_count(title_key, town.street) as title_own_words,
    in_title.labels as title_labels,
    sketch.fingerprint as text_key,
    sketch.word_count,
    sketch.phrases,
    ol_sketch_bands(sketch.phrases, 8, 4) as text_bands
from completed
