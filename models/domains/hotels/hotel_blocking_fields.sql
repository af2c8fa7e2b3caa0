{{ config(enabled=has_domain('hotels'), materialized='view') }}

-- One row for each current hotel listing, with the fields that its blocking keys are made of and sorted by.
select
    version_key,
    name_words,
    name_run,
    sorted_words,
    kinds,
    street,
    house_number,
    postcode,
    city,
    country,
    text_bands,
    {% for column in (
        'rarest_word', 'other_word', 'latitude', 'longitude', 'url_key', 'reference_key', 'text_key', 'phone_key', 'website_key',
    ) %}
    own.{{ column }},
    {% endfor %}
    left(split_part(name_sound, ' ', 1), 3) as initials,
    name_sound,
    consonants,
    first_word >= 'ɐ' as is_other_script,
    {{ first_item('title_units') }} as title_unit,
    title_key,
    case when title_key is not null then coalesce(city, '') end as title_area,
    case when is_rental then own.latitude end as rental_latitude,
    case
        when address_words is not null and address_frequency < {{ hotel_threshold('rare_address_frequency') }}
            then {{ hash_of(['address_words', 'address_numbers']) }}
    end as rare_address,
    case
        when house_number is not null then {{ hash_of(['house_number', 'street', 'unit', 'coalesce(city, postcode)']) }}
        when own.latitude is null and coalesce(street, postcode, city) is not null
            then {{ hash_of(['street', 'postcode', 'city']) }}
    end as whereabouts,
    -- A chain's bare name is sought only in its own town.
    case when name_frequency < {{ parameter('hotels', 'crowd_at') }} then '' else city end as name_area,
    concat_ws(
        ' ', sorted_words, title_key, house_number, street,
        cast(floor(own.latitude * {{ hotel_threshold('sort_strips_in_degree') }}) as bigint)
    ) as sort_key
from {{ ref('hotel_normalised') }}
inner join {{ ref('hotel_profiles') }} as own using (version_key)
