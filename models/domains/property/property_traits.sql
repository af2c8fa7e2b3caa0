{{ config(enabled=has_domain('property'), materialized=view_on_duckdb()) }}

-- One row for each property listing and value of it that a hard rule compares.
with listings as (
    select
        *,
        -- 12A is another house than 12 or 12B, but may be written as flat A of number 12.
        case
            when {{ has_pattern('house_number', '^[0-9]+[^0-9/-]+$') }} then {{ array_of(['house_number']) }}
            when {{ has_pattern('unit_key', '^[^0-9]$') }} then house_numbers || {{ array_of(['house_number || unit_key']) }}
            else house_numbers
        end as doors,
        -- Portals count floors from the ground or from the first, but unit 502 is on the fifth for all of them.
        case
            when abs(cast(unit_floor as int) - stated_floor) = 1 then {{ array_of(['unit_floor']) }}
        end as unit_floors,
        -- Two ranges of this reach part where the areas differ by both the share and the square metres allowed.
        greatest(
            area_m2 * {{ parameter('property', 'area_veto_share') }}, {{ parameter('property', 'area_veto_m2') }}
        ) / 2 as area_reach,
        case
            when unit_key is null then reference_keys
            else coalesce(reference_keys || {{ array_of(['unit_key']) }}, {{ array_of(['unit_key']) }})
        end as names
    from {{ ref('property_normalised') }}
    semi join {{ ref('listings_to_judge') }} using (version_key)
)

select version_key, 'house number' as rule, {{ must_share('doors') }}
from listings
where house_numbers is not null

union all
select version_key, 'house number' as rule, {{ rule_value('other_double_number', scope="'double'", terms='house_numbers') }}
from listings
-- A range such as 31-33 may overlap another, and is no double number.
where {{ size_of('house_numbers') }} > 1 and (house_number like '%/%' or house_number like '%-%-%' or {{ size_of('house_numbers') }} = 2)

union all
select version_key, 'door side' as rule, {{ rule_value('other_unit', name='side_key') }}
from listings
where side_key is not null

union all
select version_key, 'unit' as rule, {{ rule_value('other_unit', name='unit_key') }}
from listings
where unit_key is not null

union all
select version_key, 'floor' as rule, {{ must_share('coalesce(floors || unit_floors, floors)') }}
from listings
where floors is not null

-- The flats of one building may share a text that names one floor, so their columns are also compared alone.
union all
select version_key, 'floor' as rule, {{ must_share(array_of(['cast(stated_floor as string)']), scope="'column'") }}
from listings
where stated_floor <> 0 and unit_floors is null

union all
select version_key, 'area' as rule, {{ rule_value(
    'other_area',
    agree_on=['low', 'high'],
    low=as_decimal('area_m2 - area_reach', 18, 1),
    high=as_decimal('area_m2 + area_reach', 18, 1),
    terms='names'
) }}
from listings
where is_area_stated

-- With its walls and terrace a home is larger, so two listings that name one unit or reference may differ by more.
{%- set wide_reach = 'area_reach * ' ~ parameter('property', 'named_area_factor') %}
union all
select version_key, 'area' as rule, {{ rule_value(
    'apart',
    scope="'named'",
    low=as_decimal('area_m2 - %s' % wide_reach, 18, 1),
    high=as_decimal('area_m2 + %s' % wide_reach, 18, 1)
) }}
from listings
where is_area_stated and names is not null
