{{ config(enabled=has_domain('property'), materialized='view') }}

-- One row for each property listing and key made of its town or postcode and its figures, for pairs that have neither
-- two positions nor two addresses. Figures prove nothing where many homes look the same, so there they make no key.

with homes as (
    select * from {{ to_be_keyed(profiled_homes()) }} as profiled
),

listings as (
    {% for place, alike in {'city_key': 'alike_in_town', 'postcode_key': 'alike_in_postcode'}.items() %}
        select
            version_key,
            area_m2,
            price,
            street_key,
            agency_key,
            -- Two listings with postcodes meet under their postcode.
            {{ 'postcode_key is null' if loop.first else 'true' }} as opens_block,
            {{ hash_of([place]) }} as place_key,
            {{ alike }} as alike
        from homes
        where {{ place }} is not null and {{ alike }} <= {{ parameter('property', 'most_look_alikes') }}
        {{ 'union all' if loop.first }}
    {% endfor %}
)

{% set few = 'alike <= ' ~ parameter('property', 'few_look_alikes') %}
{% set recipes = [
    ('town_area', ['round(area_m2)', band_of('price', 0.05)], 'area_m2 is not null'),
    ('street_price', ['street_key', 'price'], 'street_key is not null and price is not null'),
    ('agency_price', ['agency_key', 'price'], 'agency_key is not null and price is not null'),
] %}
{% for shift in (0, 1, 2) %}
    {% do recipes.append((
        'town_area_price',
        [shift, band_of('area_m2', 0.09, shift / 3), band_of('price', 0.15, shift / 3)],
        'area_m2 is not null and price is not null and ' ~ few
    )) %}
{% endfor %}
{% for shift in (0, 1) %}
    {% do recipes.append(('town_price', [shift, 'price', band_of('area_m2', 0.1, shift / 2)], 'price is not null')) %}
{% endfor %}

{% for _, parts, _ in recipes %}{% do parts.insert(0, 'place_key') %}{% endfor %}

{{ keys_by(recipes, ['version_key', 'opens_block']) }}
