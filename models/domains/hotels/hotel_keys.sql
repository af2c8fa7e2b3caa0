{{ config(enabled=has_domain('hotels'), materialized='view') }}

-- One row for each hotel listing and blocking key.
{%- set spots = hotel_threshold('spots_in_degree') %}
{#- Each key, and its parts. A name is sought by its rarest word, and by its first letters in case of a typo. #}
{%- set keys = {
    'identifier:url': ['url_key'],
    'identifier:reference': ['reference_key'],
    'fingerprint:name_and_address': ['sorted_words', 'kinds', 'whereabouts'],
    'fingerprint:name_and_position': ['sorted_words', 'kinds', 'floor(latitude * %s)' % spots, 'floor(longitude * %s)' % spots],
    'fingerprint:description': ['text_key'],
    'block:name': ['name_run', 'name_area'],
    'block:title': ['title_key', 'title_area'],
    'block:address': ['rare_address'],
    'block:rental_pin': ['rental_latitude', 'longitude'],
    'block:city_and_word': ['city', 'rarest_word', 'initials'],
    'block:city_and_door': ['city', 'house_number', 'left(street, 4)'],
    'block:postcode_and_door': ['postcode', 'house_number', 'left(street, 1)'],
    'block:door_and_initials': ['house_number', 'left(street, 2)', 'initials'],
    'block:phone': ['phone_key'],
    'block:website': ['website_key'],
} %}
{#- Looser keys stand in for the cell of a listing that has no position. #}
{%- set keys_without_position = {
    'block:country_and_word': ["coalesce(country, '')", 'rarest_word', 'initials'],
    'block:town_and_word': ['city', 'rarest_word'],
    'block:postcode_and_word': ['postcode', 'rarest_word'],
    'block:postcode_and_initials': ['postcode', 'initials'],
    'block:postcode_and_number': ['postcode', 'house_number'],
    'block:number_and_name': ['house_number', 'left(name_run, 4)'],
    'block:street_and_name': ['left(street, 5)', 'left(name_run, 4)'],
} %}
{%- set cell_m, reach_m = parameter('hotels', 'cell_m'), parameter('hotels', 'reach_m') %}
with profiles as (
    select * from {{ to_be_keyed(ref('hotel_blocking_fields')) }} as keyed
),

-- A listing near a border also stands in the next cell, so neighbours within reach always share one.
cell_rows as (
    select
        version_key,
        initials,
        -- The other words of a long name are its district's, which all its neighbours have too.
        case
            when {{ size_of(split_at('name_words', ' ')) }} <= {{ hotel_threshold('short_name_words') }} then left(other_word, 3)
        end as other_initials,
        title_unit,
        longitude,
        {{ reach_m }} / 222390 / cos(radians(latitude)) as reach,
        {{ geo_row('(latitude - %s / 222390)' % reach_m, cell_m) }} as south,
        {{ geo_row('(latitude + %s / 222390)' % reach_m, cell_m) }} as north
    from profiles
    where latitude is not null and initials is not null
),

edges as (
    select
        version_key,
        initials,
        other_initials,
        title_unit,
        {% for edge, sign in (('west', '-'), ('east', '+')) %}
        {{ geo_cell_in_row('cell_row', geo_row_scale('cell_row', cell_m), '(longitude %s reach)' % sign, cell_m) }}
            as {{ edge }}{{ ',' if not loop.last }}
        {% endfor %}
    from (
        select *, south as cell_row from cell_rows
        union all
        select *, north from cell_rows where north != south
    ) as each_row
),

cells as (
    select version_key, initials, other_initials, title_unit, west as cell from edges
    union all
    select version_key, initials, other_initials, title_unit, east from edges where east != west
),

-- A name keeps its first consonants in any script. Those in Latin letters wait under them to be found.
spoken as (
    select version_key, name_sound, is_other_script, consonants, city, house_number from profiles where consonants is not null
),

across_scripts as (
    select spoken.version_key, spoken.name_sound, spoken.is_other_script, spoken.consonants, {{ hash_of(['cells.cell']) }} as area
    from spoken
    inner join cells on spoken.version_key = cells.version_key
    {% for area in ('city', 'house_number') %}
    union all
    select version_key, name_sound, is_other_script, consonants, {{ hash_of([area]) }} from spoken where {{ area }} is not null
    {% endfor %}
),

bands as (
    select version_key, city, {{ each_of('text_bands') }} as band
    from profiles
    where text_key is not null
),

keyed as (
    {% for name, parts in dict(keys, **keys_without_position).items() %}
    select version_key, '{{ name }}' as key_name, {{ hash_of(parts) }} as block_key
    from profiles
    where {{ parts | join(' is not null and ') }} is not null{{ ' and latitude is null' if name in keys_without_position }}
    union all
    {% endfor %}
    select version_key, 'block:cell_and_initials', {{ hash_of(['cell', 'other_initials']) }}
    from cells
    where other_initials != initials
    union all
    select version_key, 'block:cell_and_initials', {{ hash_of(['cell', 'initials']) }} from cells
    union all
    select version_key, 'block:cell_and_unit', {{ hash_of(['cell', 'title_unit']) }} from cells where title_unit is not null
    union all
    select version_key, 'block:description', {{ hash_of(['band', 'city']) }} from bands
)

select *, cast(null as string) as sort_key, false as is_passive, true as opens_block from keyed
union all
select version_key, 'block:photo', photo_key, '', false, true from {{ to_be_keyed(ref('hotel_photos')) }} as keyed
union all
select version_key, 'block:consonants', {{ hash_of(['area', 'consonants']) }}, name_sound, not is_other_script, is_other_script
from across_scripts
