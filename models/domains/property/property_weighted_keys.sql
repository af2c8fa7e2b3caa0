{{ config(enabled=has_domain('property'), materialized='view') }}

-- One row for each property listing and further key that the weighted profile needs, as it asks for neither area nor
-- text. Cells and bands are as wide as two listings can differ and still reach a threshold.

with settings as (
    select
        {% for name in ('near_m', 'far_m', 'near_price', 'far_price', 'distance', 'price') %}
            {{ parameter('property', 'weighted_' ~ name) }} as {{ name }},
        {% endfor %}
        1 - {{ parameter('property', 'match_at') }} as match_slack,
        1 - {{ parameter('property', 'review_at') }} as review_slack
),

reach as (
    select
        near_m + (far_m - near_m) * least(match_slack / distance, 1) as match_m,
        near_m + (far_m - near_m) * least(review_slack / distance, 1) as review_m,
        -ln(1 - near_price - (far_price - near_price) * least(match_slack / price, 1)) as price_reach
    from settings
),

listings as (
    select homes.*, reach.*
    from {{ to_be_keyed(profiled_homes()) }} as homes
    cross join reach
)

{% set recipes = [] %}
{% for shift in range(3) %}
    {% for name, reach in {'wide_cell': 'review_m', 'cell': 'match_m'}.items() %}
        {% do recipes.append((name, [geo_cell('latitude', 'longitude', '(3 * ' ~ reach ~ ')', shift)], 'latitude is not null')) %}
    {% endfor %}
{% endfor %}
{% for shift in range(4) %}
    {% do recipes.append((
        'cell_price_band',
        [geo_cell('latitude', 'longitude', '(4 * match_m)', shift * 0.75), band_of('price', '(4 * price_reach)', shift / 4)],
        'latitude is not null and price is not null'
    )) %}
{% endfor %}
{% for shift in (0, 0.5) %}
    {% for part in ('place_key', 'house_number', 'street_key') %}
        {% do recipes.append((
            'bedrooms_price_band',
            [part, 'stated_bedrooms', band_of('price', '(2 * price_reach)', shift)],
            'stated_bedrooms is not null and price is not null and title_key is not null and street_key is not null'
        )) %}
    {% endfor %}
{% endfor %}

{{ keys_by(recipes, ['version_key']) }}
