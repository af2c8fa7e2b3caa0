{{ config(enabled=has_domain('property'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('candidates', ['key_a', 'key_b']) }}

-- One row for each candidate pair of property listings, with how far each fact agrees. Null where a side lacks it.

with compared as (
    select
        pairs.key_a,
        pairs.key_b,
        ol_sketch_overlap(a.phrases, b.phrases) as overlap,
        ol_levenshtein_similarity(
            concat_ws(' ', a.house_number, a.street_key), concat_ws(' ', b.house_number, b.street_key)
        ) as address_similarity,
        ol_street_likeness(a.street_key, b.street_key) as street_likeness,
        cast(a.may_be_district as int) + cast(b.may_be_district as int) as districts,
        ol_name_likeness(a.building_key, b.building_key) as building_likeness,
        case
            when a.written_street_key is not null or b.written_street_key is not null
                then ol_street_likeness(
                    coalesce(a.street_key, a.written_street_key), coalesce(b.street_key, b.written_street_key)
                )
        end as written_street_likeness,
        coalesce(a.house_number, a.written_number) = coalesce(b.house_number, b.written_number) as is_same_written_number,
        {{ shared_count('a.features', each_item('b.features', "replace('-' || x, '--', '')")) }} as opposite_features,
        ol_name_likeness(a.city_key, b.city_key) as city_likeness,
        ol_town_agreement(a.city_key, b.city_key) as town_agreement,
        least(a.word_count, b.word_count) as fewest_words,
        {{ shared_count('a.reference_keys', 'b.reference_keys') }} > 0 as is_same_reference,
        {{ shared_count('a.reference_shapes', 'b.reference_shapes') }} > 0 as is_same_series,
        a.source = b.source as is_same_source,
        a.agency_key = b.agency_key as is_same_agency,
        a.country = b.country as is_same_country,
        -- BA1 may be BA1 2QH.
        case
            when a.postcode_key = b.postcode_key then true
            when left(a.postcode_key, length(b.postcode_key)) <> left(b.postcode_key, length(a.postcode_key)) then false
        end as is_same_postcode,
        {{ have_common_item('a.house_numbers', 'b.house_numbers') }} as is_same_number,
        coalesce(
            a.unit_key = b.unit_key,
            case when a.side_key = b.side_key and a.likely_floor = b.likely_floor then true end
        ) as is_same_unit,
        not {{ have_common_item('a.title_labels', 'b.title_labels') }} as has_other_label,
        least(a.title_own_words, b.title_own_words) as title_own_words,
        a.kind = 'house' and b.kind = 'house' as are_houses,
        a.kind = b.kind as is_same_kind,
        a.kind in ('flat', 'house') and b.kind in ('flat', 'house') as are_dwellings,
        -- A sale price says nothing about a rent, nor one currency about another.
        case
            when a.offer_type <> b.offer_type or a.currency <> b.currency then null
            when a.price is null or b.price is null then null
            when (a.offer_type is null or b.offer_type is null) and {{ gap_between('a.price', 'b.price') }} > 0.95 then null
            -- A price with no period may be for the other's period.
            when a.price_period is null or b.price_period is null
                then least({{ gap_between('a.price', 'b.price') }}, {{ gap_between('a.stated_price', 'b.stated_price') }})
            else {{ gap_between('a.price', 'b.price') }}
        end as price_difference,
        a.is_odd_price and b.is_odd_price as are_odd_prices,
        abs(a.area_m2 - b.area_m2) as m2_apart,
        (a.area_m2 + b.area_m2) / 2 as mean_area_m2,
        a.area_m2 <> floor(a.area_m2) and b.area_m2 <> floor(b.area_m2) and (a.is_round_in_feet or b.is_round_in_feet) is not true
            as are_fine_areas,
        (a.area_m2 % 5 = 0 or a.is_round_in_feet is true) and (b.area_m2 % 5 = 0 or b.is_round_in_feet is true) as are_round_areas,
        a.is_area_stated and b.is_area_stated as are_areas_stated,
        abs(a.rooms - b.rooms) as rooms_apart,
        abs(a.bedrooms - b.bedrooms) as bedrooms_apart,
        abs(a.stated_bedrooms - b.stated_bedrooms) as stated_bedrooms_apart,
        abs(a.bathrooms - b.bathrooms) as bathrooms_apart,
        abs(a.year_built - b.year_built) as years_apart,
        (a.year_built is null) <> (b.year_built is null) as has_one_year,
        (a.amenity_keys is null) <> (b.amenity_keys is null) as has_one_amenity_list,
        (a.stated_floor is null) <> (b.stated_floor is null) as has_one_floor,
        a.floor_keys = b.floor_keys as is_same_floor,
        coalesce(a.floor_keys, cast(a.stated_floor as string)) = coalesce(b.floor_keys, cast(b.stated_floor as string))
            as is_same_floor_or_zero,
        abs(a.likely_floor - b.likely_floor) as likely_floors_apart,
        abs({{ days_between('a.posted_at', 'b.posted_at') }}) as posted_days_apart,
        ol_word_overlap(a.title_key, b.title_key) as titles,
        {{ shared_count('a.amenity_keys', 'b.amenity_keys') }} as shared_amenities,
        {{ size_of('a.amenity_keys') }} + {{ size_of('b.amenity_keys') }} as amenity_count
    from {{ uncached_candidates('property') }} as pairs
    inner join {{ ref('property_normalised') }} as a on pairs.key_a = a.version_key
    inner join {{ ref('property_normalised') }} as b on pairs.key_b = b.version_key
)

select
    * {{ exclude() }} (overlap, titles, amenity_count),
    overlap.jaccard as text_jaccard,
    overlap.containment as text_containment,
    titles.shared as shared_words,
    titles.jaccard as title_jaccard,
    amenity_count - 2 * shared_amenities as other_amenities
from compared
