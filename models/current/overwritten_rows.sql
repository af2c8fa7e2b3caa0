{% set names = ['title', 'name', 'company', 'address', 'unit', 'city', 'location'] %}
{% set sizes = ['area_m2', 'area_sqft', 'rooms', 'bedrooms'] %}

-- One row for each delivered row that lost to an unlike row with the same ID and time. It is another listing if it
-- has another name, place or size; another price alone may be an edit.
with tied as (
    select *, max_by(version_key, revision) over (partition by listing_id, observed_at) as winner_key
    from {{ ref('revisions') }}
),

compared as (
    select
        tied.listing_id,
        tied.revision,
        tied.file_arrival,
        tied.row_number,
        lost.source_listing_id,
        coalesce(lost.price <> won.price, false) as has_other_price,
        coalesce(
            lower(replace(lost.postcode, ' ', '')) <> lower(replace(won.postcode, ' ', ''))
            {% for name in names %}
                or lower(lost.{{ name }}) <> lower(won.{{ name }})
            {% endfor %}
            {% for name in sizes %}
                or abs(lost.{{ name }} - won.{{ name }}) > 0.2 * greatest(lost.{{ name }}, won.{{ name }})
            {% endfor %}
            or lost.floor <> won.floor
            or (
                {{ is_position('lost.latitude', 'lost.longitude') }} and {{ is_position('won.latitude', 'won.longitude') }}
                and {{ distance_m('lost.latitude', 'lost.longitude', 'won.latitude', 'won.longitude') }} > 1000
            ),
            false
        ) as is_another
    from tied
    inner join {{ ref('versions') }} as lost on tied.version_key = lost.version_key
    inner join {{ ref('versions') }} as won on tied.winner_key = won.version_key
    where tied.is_overridden
)

select * from compared where is_another or has_other_price
