{{ config(enabled=has_domain('hotels'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('candidates', ['key_a', 'key_b']) }}

-- One row for each candidate pair of hotel versions that passes screening, with every comparison that no other listing bears on.
-- Python is spared the fields that are equal.
with sides as (
    select
        pairs.key_a,
        pairs.key_b,
        {% for side in ('a', 'b') %}
        {{ side }}.site as site_{{ side }},
        {{ side }}.name_words as name_{{ side }},
        {{ side }}.name_asides as asides_{{ side }},
        {{ side }}.kinds as kinds_{{ side }},
        {{ side }}.street as street_{{ side }},
        {{ side }}.address_words as address_{{ side }},
        {{ side }}.house_number as number_{{ side }},
        {{ side }}.address_numbers as numbers_{{ side }},
        {{ side }}.text_sketch as sketch_{{ side }},
        {{ side }}.title_key as title_{{ side }},
        {% endfor %}
        {% for column in ('brand', 'state', 'country', 'price', 'site') %}
        a.{{ column }} = b.{{ column }} as is_same_{{ column }},
        {% endfor %}
        a.sorted_words = b.sorted_words as has_same_words,
        -- Nothing here can tell whether a name in Latin letters is the one in Chinese.
        (a.first_word < 'ɐ') != (b.first_word < 'ɐ') as is_other_script,
        a.brand != b.brand and a.first_word != b.first_word as is_other_chain,
        a.is_rental or b.is_rental as is_rental,
        -- A rental with no address is known by its title, which is an advert rather than a name.
        (a.is_rental and a.street is null) or (b.is_rental and b.street is null) as is_titled,
        a.is_rental and b.is_rental as are_rentals,
        a.is_other_business != b.is_other_business as is_other_business,
        -- A hotel may be named after a bar or a spa, and then its other names say so too, or it has stars.
        case
            when coalesce(a.trade, '') = coalesce(b.trade, '') then null
            when a.is_inside_hotel or b.is_inside_hotel then true
            {% for one, other in (('a', 'b'), ('b', 'a')) %}
            when {{ one }}.trade is not null and ({{ one }}.stars is null or ({{ one }}.kinds = 0 and {{ one }}.trade != 'spa'))
                and not coalesce(array_contains({{ other }}.trades_named, {{ one }}.trade), false) then true
            {% endfor %}
            when (a.trade is not null and a.kinds = 0) or (b.trade is not null and b.kinds = 0) then false
        end as is_facility,
        case
            when {{ have_common_item('a.title_units', 'b.title_units') }} then 1e0
            when a.title_units is not null and b.title_units is not null then 0e0
            when not contains(a.title_key, b.room_name) and not contains(b.title_key, a.room_name) then 0e0
            when a.is_rental and b.is_rental and coalesce(a.title_units, b.title_units) is not null then 0.5e0
        end as unit_agreement,
        not {{ have_common_item('a.floors', 'b.floors') }} as is_other_floor,
        -- A studio may be given as one bedroom.
        case when a.told_bedrooms != b.told_bedrooms and a.told_bedrooms + b.told_bedrooms > 1 then 1 else 0 end
        + case when a.bathrooms != b.bathrooms then 1 else 0 end
        + case when a.letting != b.letting then 1 else 0 end as layout_gaps,
        case when a.price > 0 and b.price > 0 and coalesce(a.currency = b.currency, true) then abs(ln(a.price / b.price)) end as price_gap,
        {% for one, other in (('a', 'b'), ('b', 'a')) %}
        ({{ one }}.kinds = 0 and {{ one }}.house_number is null and {{ one }}.name_words = {{ other }}.street
            and ({{ other }}.kinds > 0 or {{ other }}.house_number is not null))
            {{ 'as is_street_name,' if loop.last else 'or' }}
        {% endfor %}
        a.is_plain_address and b.is_plain_address as is_plain_address,
        a.has_town and b.has_town as has_towns,
        abs(a.stars - b.stars) as star_gap,
        screened.* {{ exclude() }} (key_a, key_b, is_alike)
    from {{ uncached_candidates('hotels') }} as pairs
    inner join {{ ref('hotel_screenings') }} as screened
        on pairs.key_a = screened.key_a and pairs.key_b = screened.key_b and screened.is_alike
    inner join {{ ref('hotel_normalised') }} as a on pairs.key_a = a.version_key
    inner join {{ ref('hotel_normalised') }} as b on pairs.key_b = b.version_key
),

compared as (
    select
        *,
        case
            when is_facility then 1
            when kinds_a = kinds_b then 0
            when kinds_a & kinds_b = 0 and (kinds_a | kinds_b) > 3 then {{ hotel_threshold('rank_other_kind') }}
            else {{ hotel_threshold('rank_like_kind') }}
        end as kind_gap,
        case
            when name_letters < 1 then ol_align_hotel_names(
                name_a, name_b, asides_a, asides_b,
                concat_ws(' ', address_a, numbers_a), concat_ws(' ', address_b, numbers_b)
            )
        end as words,
        case
            when street_a = street_b then 1e0
            when street_a != street_b then ol_street_similarity(street_a, street_b, address_a, address_b)
        end as street_similarity,
        case
            when address_a = address_b then 1e0
            when address_a != address_b then ol_indel_similarity(address_a, address_b)
        end as address_similarity,
        case
            when number_a = number_b then 1e0
            when number_a != number_b then ol_house_number_agreement(number_a, number_b, numbers_a, numbers_b)
        end as number_agreement,
        case
            when sketch_a is not null and sketch_b is not null then ol_sketch_bits(sketch_a, sketch_b)
        end as phrases,
        case when title_a = title_b then 1e0 when title_a != title_b then ol_indel_similarity(title_a, title_b) end as title_letters,
        case when is_other_script then ol_transliterated_letters(name_a, name_b) end as transliterated_letters
    from sides
)

select
    key_a,
    key_b,
    {% for side in ('a', 'b') %}
    site_{{ side }},
    kinds_{{ side }},
    case when name_letters = 1 then -1 else words.shared_{{ side }} end as shared_{{ side }},
    coalesce(words.own_{{ side }}, 0) as own_{{ side }},
    {% endfor %}
    words.has_own_tier,
    words.has_own_number,
    words.has_swapped_word,
    coalesce(title_letters = 1, has_same_words or name_letters = 1) as is_same_name,
    transliterated_letters,
    is_other_script,
    is_other_chain,
    is_rental,
    is_titled,
    are_rentals,
    unit_agreement,
    is_other_floor,
    layout_gaps,
    price_gap,
    is_other_business,
    is_facility,
    is_street_name,
    number_a is not null and number_b is not null as has_numbers,
    is_plain_address,
    has_towns,
    {% for column in ('brand', 'state', 'country', 'price', 'site') %}
    is_same_{{ column }},
    {% endfor %}
    star_gap,
    postcode_agreement,
    city_agreement,
    name_letters,
    street_similarity,
    address_similarity,
    number_agreement,
    phrases.shared as shared_bits,
    phrases.only_a as only_a_bits,
    phrases.only_b as only_b_bits,
    -- A rough measure, only to rank the listings of one site that might be one hotel's copy.
    round(1000 * case
        when is_titled
            then
                coalesce(title_letters, name_letters) + {{ hotel_threshold('rank_text') }} * coalesce(
                    bit_count(phrases.shared) * 1e0 / nullif(bit_count(phrases.shared | phrases.only_a | phrases.only_b), 0), 0
                )
                + case
                    when degrees < {{ hotel_threshold('same_pin_degrees') }} then {{ hotel_threshold('rank_same_pin') }}
                    when degrees > {{ hotel_threshold('blurred_degrees') }} then 0
                    else {{ hotel_threshold('rank_blurred_pin') }}
                end
                + {{ hotel_threshold('rank_unit') }} * (2 * coalesce(unit_agreement, 0.5e0) - 1)
                - {{ hotel_threshold('rank_layout') }} * (layout_gaps + coalesce(cast(is_other_floor as int), 0))
        else
            case when has_same_words or transliterated_letters > 0 then 1 else name_letters end - kind_gap + coalesce(
                (street_similarity + number_agreement) / 2,
                case
                    when degrees < {{ hotel_threshold('next_door_degrees') }} then {{ hotel_threshold('rank_next_door') }}
                    when degrees < {{ hotel_threshold('other_district_degrees') }} then {{ hotel_threshold('rank_same_district') }}
                    when degrees > 0 then 0
                end,
                street_similarity * {{ hotel_threshold('rank_street_alone') }},
                {{ hotel_threshold('rank_no_place') }}
            )
    end) / 1000 as likeness
from compared
