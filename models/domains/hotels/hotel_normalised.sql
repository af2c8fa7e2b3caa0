{{ config(enabled=has_domain('hotels'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('listings_current', ['version_key']) }}

-- One row for each version of a hotel or short-term rental, in the forms that are compared.
with parsed as (
    select
        version_key,
        stars,
        bedrooms,
        bathrooms,
        property_type,
        case when property_type is not null then ol_read_hotel_names(property_type, null) end as type_parts,
        case when property_type is not null then ol_rental_letting(property_type) end as letting,
        price,
        currency,
        coalesce(name, title) as name,
        photo_urls,
        coalesce(board, source) as site,
        case when {{ is_position('latitude', 'longitude') }} then latitude end as latitude,
        case when {{ is_position('latitude', 'longitude') }} then longitude end as longitude,
        ol_read_hotel_names(coalesce(name, title), city) as name_parts,
        ol_read_hotel_address(address, unit, postcode, country) as address_parts,
        ol_hotel_town(city, region, country) as town,
        ol_phone_key(phone) as phone_key,
        case when email like '%_@_%' then lower(email) end as email_key,
        case when website is not null then ol_clean_url(website) end as website_key,
        coalesce(canonical_url, url) as url,
        case when reference is not null then ol_hotel_reference(reference) end as reference_key,
        description
    from {{ uncached_versions('hotels') }} as uncached
),

-- A hotel is known by its address. Only a rental, or a listing with no house number, needs its text read.
sketched as (
    select
        * {{ exclude() }} (description),
        case
            when description is not null and (is_rental or address_parts.number is null) then ol_text_sketch(description)
        end as sketch,
        case when is_rental then ol_read_rental_titles(name) end as rental,
        ol_name_sound(name_parts.words) as name_sound,
        case
            when is_rental then null
            when type_parts.may_be_facility and type_parts.kinds = 0 then ol_read_facility(property_type)
            when name_parts.may_be_facility then ol_read_facility(name)
        end as facility
    from (
        select
            *,
            coalesce(name_parts.is_rental or type_parts.is_rental, false)
            or bedrooms is not null or letting is not null as is_rental
        from parsed
    ) as typed
)

select
    version_key,
    site,
    name_parts.words as name_words,
    split_part(name_parts.words, ' ', 1) as first_word,
    name_parts.sorted_words,
    name_parts.letters as name_run,
    name_sound,
    ol_first_consonants(name_sound) as consonants,
    name_parts.asides as name_asides,
    -- A flat's title may speak of a guest suite or of hotel comforts.
    case
        when name_parts.kinds > 0 and (type_parts.is_rental or letting is not null) then name_parts.kinds | 4
        else name_parts.kinds
    end as kinds,
    name_parts.brand,
    is_rental,
    name_parts.is_other_business,
    facility.trade,
    facility.is_located as is_inside_hotel,
    facility.mentions as trades_named,
    name_parts.has_town,
    rental.title as title_key,
    rental.units as title_units,
    rental.room as room_name,
    rental.floors,
    coalesce(bedrooms, rental.bedrooms) as told_bedrooms,
    letting,
    address_parts.street,
    address_parts.number as house_number,
    address_parts.unit,
    address_parts.postcode,
    address_parts.words as address_words,
    address_parts.numbers as address_numbers,
    -- One number and a street's name leave no room for the landmarks and districts that sources choose among.
    coalesce(
        address_parts.numbers = address_parts.number
        and {{ size_of(split_at('address_parts.words', ' ')) }} <= {{ hotel_threshold('plain_address_words') }},
        false
    ) as is_plain_address,
    town.city,
    town.state,
    town.country,
    latitude,
    longitude,
    phone_key,
    email_key,
    website_key,
    url,
    -- All spellings of one URL end their path alike, so only those that do need be read in full.
    lower(split_part(trim(trailing '/' from split_part(split_part(url, '?', 1), '#', 1)), '/', -1)) as url_stub,
    reference_key,
    {{ plausible('stars') }} as stars,
    bedrooms,
    bathrooms,
    {{ plausible('price') }} as price,
    currency,
    photo_urls,
    case when sketch.word_count >= {{ hotel_threshold('least_text_words') }} then sketch.fingerprint end as text_key,
    case when sketch.word_count >= {{ hotel_threshold('least_text_words') }} then sketch.phrases end as text_sketch,
    ol_sketch_bands(case when sketch.word_count >= {{ hotel_threshold('least_text_words') }} then sketch.phrases end, 6, 3) as text_bands
from sketched
