{{ config(enabled=has_domain('hotels'), materialized=view_on_duckdb()) }}

-- One row for each pair of current hotels that are at all alike: field by field, how the two compare. Null where either does not say.
with ranked as (
    select cached.*, pairs.is_only_rival
    from {{ ref('hotel_comparisons') }} as cached
    inner join {{ ref('pairs_to_score') }} as pairs on cached.key_a = pairs.key_a and cached.key_b = pairs.key_b
),

-- How like each listing its likest counterpart on each site is, where there is a choice.
choices as (
    select version_key, site, max(likeness) as likeness
    from (
        select key_a as version_key, site_b as site, likeness from ranked
        union all
        select key_b, site_a, likeness from ranked
    ) as both_ways
    group by version_key, site
    having count(*) > 1
),

twins as (
    select key_a, key_b, site_a, site_b
    from ranked
    where is_same_name and site_a != site_b and likeness >= {{ hotel_threshold('twin_likeness') }}
),

-- The sites that show a listing under its very name, where there are several.
showings as (
    {% for one, site in (('a', 'a'), ('a', 'b'), ('b', 'a'), ('b', 'b')) %}
    select key_{{ one }} as version_key, site_{{ site }} as site from twins
    {{ 'union' if not loop.last }}
    {% endfor %}
),

-- One site may hold a hotel twice under two names. Two sites that do so agree that there are two.
sisters as (
    select ranked.key_a, ranked.key_b
    from ranked
    inner join showings as a on ranked.key_a = a.version_key
    inner join showings as b on ranked.key_b = b.version_key and a.site = b.site
    where not ranked.is_same_name
    group by ranked.key_a, ranked.key_b
    having count(*) > 1
),

shared_photos as (
    select pairs.key_a, pairs.key_b, count(*) as photos
    from {{ ref('pairs_to_score') }} as pairs
    inner join {{ ref('hotel_photos') }} as a on pairs.key_a = a.version_key
    inner join {{ ref('hotel_photos') }} as b on pairs.key_b = b.version_key and a.photo_key = b.photo_key
    group by pairs.key_a, pairs.key_b
)

select
    compared.* {{ exclude() }} (
        site_a, site_b, likeness, shared_a, shared_b, own_a, own_b, shared_bits, only_a_bits, only_b_bits, is_only_rival
    ),
    shared_photos.photos,
    sisters.key_a is not null as are_shown_apart,
    bit_count(compared.shared_bits) as shared_bins,
    least(bit_count(compared.only_a_bits), bit_count(compared.only_b_bits)) as unshared_bins,
    bit_count(compared.shared_bits & ~(a.template_bits | b.template_bits)) as own_shared_bins,
    least(bit_count(compared.only_a_bits & ~a.template_bits), bit_count(compared.only_b_bits & ~b.template_bits)) as own_unshared_bins,
    nullif(greatest(choice_a.likeness, choice_b.likeness) - compared.likeness, 0) as better_match,
    case
        when compared.shared_a = -1 and compared.shared_b = -1
            then {{ struct_of({'shared': '(a.name_weight + b.name_weight) / 2', 'lesser_own': '0e0', 'greater_own': '0e0'}) }}
        else weighed.words
    end as words,
    {% for field in ('name', 'title', 'door', 'text') %}
    greatest(a.{{ field }}_frequency, b.{{ field }}_frequency) as {{ field }}_frequency,
    {% endfor %}
    {% for field in ('phone', 'email', 'website', 'url', 'reference') %}
    a.{{ field }}_key = b.{{ field }}_key as is_same_{{ field }},
    {% endfor %}
    a.latitude = b.latitude and a.longitude = b.longitude as is_same_pin,
    {{ distance_m('a.latitude', 'a.longitude', 'b.latitude', 'b.longitude') }} as metres,
    -- Suppliers exchange the two columns, and lose minus signs.
    least(
        greatest(abs(abs(a.latitude) - abs(b.latitude)), abs(abs(a.longitude) - abs(b.longitude))),
        greatest(abs(abs(a.latitude) - abs(b.longitude)), abs(abs(a.longitude) - abs(b.latitude)))
    ) * 111195 as mended_metres
from ranked as compared
inner join {{ ref('hotel_profiles') }} as a on compared.key_a = a.version_key
inner join {{ ref('hotel_profiles') }} as b on compared.key_b = b.version_key
left join {{ ref('hotel_word_pairs') }} as weighed on compared.key_a = weighed.key_a and compared.key_b = weighed.key_b
left join shared_photos on compared.key_a = shared_photos.key_a and compared.key_b = shared_photos.key_b
left join sisters on compared.key_a = sisters.key_a and compared.key_b = sisters.key_b
left join choices as choice_a on compared.key_a = choice_a.version_key and compared.site_b = choice_a.site
left join choices as choice_b on compared.key_b = choice_b.version_key and compared.site_a = choice_b.site
where compared.is_only_rival is not true
