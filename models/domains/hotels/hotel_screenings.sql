{{ config(enabled=has_domain('hotels'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('candidates', ['key_a', 'key_b']) }}

-- One row for each candidate pair of hotel versions, with whether it is alike enough to be compared in full.
{%- set letters = {} %}
{%- for part in ('postcode', 'town', 'town_end', 'street', 'like_street', 'unlike_street') %}
    {%- do letters.update({part: 'cast(%s as int)' % hotel_threshold(part ~ '_letters')}) %}
{%- endfor %}
with sides as (
    select
        pairs.key_a,
        pairs.key_b,
        {% for side in ('a', 'b') %}
        {{ side }}.name_words as name_{{ side }},
        {{ side }}.name_sound as sound_{{ side }},
        {{ side }}.street as street_{{ side }},
        {{ side }}.address_words as address_{{ side }},
        {{ side }}.house_number as number_{{ side }},
        {% endfor %}
        a.name_words = b.name_words or a.name_run = b.name_run as is_same_spelling,
        case
            when a.postcode = b.postcode then 1e0
            when left(a.postcode, {{ letters.postcode }}) = left(b.postcode, {{ letters.postcode }}) then 0.5e0
            when a.postcode != b.postcode then 0e0
        end as postcode_agreement,
        -- One source gives the island or the metropolis, and the other the village, with the first in its address.
        case
            when a.city = b.city then 1e0
            when a.city is null or b.city is null or (a.city < 'ɐ') != (b.city < 'ɐ') then null
            {% for one, other in (('a', 'b'), ('b', 'a')) %}
            when contains(concat_ws(' ', {{ one }}.name_asides, {{ one }}.name_words, {{ one }}.address_words), {{ other }}.city)
                then 0.5e0
            {% endfor %}
            when replace(a.city, ' ', '') = replace(b.city, ' ', '') then 1e0
            when left(a.city, {{ letters.town }}) = left(b.city, {{ letters.town }}) then 0.5e0
            when right(a.city, {{ letters.town_end }}) = right(b.city, {{ letters.town_end }}) then 0.5e0
            -- A district and its town, or a resort and its island. The gazetteer is asked only where it can decide a pair.
            when (a.latitude is null or b.latitude is null) and split_part(a.sorted_words, ' ', 1) = split_part(b.sorted_words, ' ', 1)
                then coalesce(ol_town_agreement(a.city, b.city), 0)
            else 0e0
        end as city_agreement,
        greatest(abs(a.latitude - b.latitude), abs(a.longitude - b.longitude)) as degrees,
        a.phone_key = b.phone_key or a.url_stub = b.url_stub
        or a.reference_key = b.reference_key or a.is_rental or b.is_rental or a.text_key = b.text_key
        or (a.first_word < 'ɐ') != (b.first_word < 'ɐ') or (a.brand = b.brand and a.street = b.street)
        or (a.photo_urls is not null and b.photo_urls is not null) as has_lead
    from {{ uncached_candidates('hotels') }} as pairs
    inner join {{ ref('hotel_normalised') }} as a on pairs.key_a = a.version_key
    inner join {{ ref('hotel_normalised') }} as b on pairs.key_b = b.version_key
),

-- Sources order an address's parts differently, so a street is sought anywhere in the other address.
placed as (
    select
        *,
        case
            when left(street_a, {{ letters.street }}) = left(street_b, {{ letters.street }}) then false
            else not contains(address_a, left(street_b, {{ letters.street }}))
                and not contains(address_b, left(street_a, {{ letters.street }}))
        end as is_other_street,
        degrees < {{ hotel_threshold('next_door_degrees') }} as is_next_door,
        degrees > {{ hotel_threshold('other_street_degrees') }} as is_streets_apart,
        degrees > {{ hotel_threshold('other_district_degrees') }} as is_other_district,
        city_agreement = 0 and coalesce(postcode_agreement, 0) = 0
        and coalesce(degrees > {{ hotel_threshold('other_town_degrees') }}, true) as is_other_town,
        number_a != number_b
        and left(street_a, {{ letters.unlike_street }}) != left(street_b, {{ letters.unlike_street }}) as is_other_door
    from sides
),

spelled as (
    select
        *,
        case
            when is_same_spelling then 1e0
            else ol_indel_similarity(replace(sound_a, ' ', ''), replace(sound_b, ' ', '')) * {{ hotel_threshold('same_sound') }}
        end as name_letters
    from placed
),

-- The more the places disagree, the more alike the names must be to be worth a closer look.
screened as (
    select
        *,
        case
            when has_lead or name_letters is null then true
            when is_other_door and is_other_district then false
            when is_other_door and is_other_street and is_other_town and postcode_agreement = 0 then false
            when contains(name_a, name_b) or contains(name_b, name_a) then true
            when is_other_town and (is_other_street or degrees is not null or number_a != number_b)
                then name_letters > {{ hotel_threshold('screen_other_town') }}
            when number_a = number_b and not coalesce(is_other_street and is_streets_apart, false) then true
            when is_next_door then name_letters > {{ hotel_threshold('screen_next_door') }}
            when is_other_district then name_letters > {{ hotel_threshold('screen_other_district') }}
            when is_streets_apart and is_other_door and is_other_street
                then name_letters > {{ hotel_threshold('screen_other_address') }}
            when is_streets_apart then name_letters > {{ hotel_threshold('screen_other_street') }}
            when number_a is null or number_b is null
                or left(street_a, {{ letters.like_street }}) = left(street_b, {{ letters.like_street }})
                then name_letters > {{ hotel_threshold('screen_possible_address') }}
            else name_letters > {{ hotel_threshold('screen_otherwise') }}
        end as is_alike
    from spelled
)

select key_a, key_b, is_alike, name_letters, postcode_agreement, city_agreement, degrees from screened
