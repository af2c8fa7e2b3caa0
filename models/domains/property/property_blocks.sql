{{ config(enabled=has_domain('property'), materialized=view_on_duckdb()) }}

-- One row for each property listing and blocking key that stands, given who else has it.
{%- set keys = keys_to_block('property') %}
{%- set town_keys = "'block:town_area', 'block:street_price', 'block:agency_price', 'block:town_area_price', 'block:town_price'" %}
{%- set weighted_keys = "'block:wide_cell', 'block:cell', 'block:bedrooms_price_band'" %}
with homes as (
    select
        version_key,
        latitude,
        longitude,
        house_number is null as lacks_number,
        {% for column in ('street_key', 'house_numbers', 'postcode_key') %}
            case when {{ column }} is not null then {{ hash_of([column]) }} end as {{ column }}{{ ',' if not loop.last }}
        {% endfor %}
    from {{ profiled_homes() }} as profiled
),

-- Two positions or two addresses meet under better keys than their town.
needed as (
    select
        keys.block_key,
        -- The weighted profile does not hold another address against a pair.
        count(*) <= {{ 0 if is_weighted_profile() else parameter('property', 'max_block') }} as is_screened
    from {{ keys }} as keys
    inner join homes on keys.version_key = homes.version_key
    where keys.key_name in ({{ town_keys }})
    group by keys.block_key
    having count(*) > 1 and bool_or(homes.latitude is null) and bool_or(homes.lacks_number) and bool_or(keys.opens_block)
),

members as (
    select keys.version_key, keys.key_name, keys.block_key, needed.is_screened
    from {{ keys }} as keys
    inner join needed on keys.block_key = needed.block_key
    where keys.key_name in ({{ town_keys }})
),

placed as (
    select members.key_name, members.block_key, homes.*
    from members
    inner join homes on members.version_key = homes.version_key
    where members.is_screened
),

-- One listing without a place makes a block needed, but most others in it are known to lie apart.
pairs as (
    select a.version_key as key_a, b.version_key as key_b, a.key_name, a.block_key
    from placed as a
    inner join placed as b on a.block_key = b.block_key and a.version_key < b.version_key
    where case
        when a.street_key = b.street_key or a.house_numbers = b.house_numbers then true
        when a.street_key <> b.street_key and (a.house_numbers <> b.house_numbers or a.postcode_key <> b.postcode_key)
            then false
        when a.latitude is null or b.latitude is null then true
        else {{ distance_m('a.latitude', 'a.longitude', 'b.latitude', 'b.longitude') }} <= {{ parameter('property', 'cell_m') }}
    end
),

{% if is_weighted_profile() %}
    weighted as (
        select keys.*, homes.latitude, homes.price, homes.offer_type, homes.currency, coalesce(homes.price_period, '') as price_period
        from {{ keys }} as keys
        inner join {{ profiled_homes() }} as homes on keys.version_key = homes.version_key
        where keys.key_name in ({{ weighted_keys }})
    ),

    needed_weighted as (
        select block_key
        from weighted
        group by key_name, block_key
        having case key_name
            when 'block:wide_cell' then count(*) <= {{ parameter('property', 'weighted_review_block') }}
            -- Prices that cannot be compared fall in no common band.
            when 'block:cell'
                then count(price) < count(*) or min(offer_type) <> max(offer_type) or min(currency) <> max(currency)
                or min(price_period) <> max(price_period)
            -- Without a distance, enough weight is present only if all four other signals are.
            else count(latitude) < count(*)
        end
    ),
{% endif %}

standing as (
    select version_key, key_name, block_key, cast(null as bigint) as part_key, opens_block
    from {{ keys }} as keys
    where key_name not in ({{ town_keys }}, {{ weighted_keys }})
    union all
    select version_key, key_name, block_key, null, true from members where not is_screened
    union all
    select {{ each_of(array_of(['key_a', 'key_b'])) }}, key_name, block_key, {{ hash_of(['key_a', 'key_b']) }}, true from pairs
    {% if is_weighted_profile() %}
        union all
        select version_key, key_name, block_key, null, true from weighted semi join needed_weighted using (block_key)
    {% endif %}
)

select *, cast(null as string) as sort_key, false as is_passive from standing
