{{ config(materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('golden_members', ['values_key']) }}

-- One row for each `values_key` that an entity has had, with its surviving values as typed columns.
with members as (
    select offering.*
    from {{ new_members() }} as offering
    {% if is_incremental() %}
        anti join {{ this }} as cached on offering.values_key = cached.values_key
    {% endif %}
),

survivors as (
    select * from {{ ref('surviving_values') }} where values_key in (select members.values_key from members)
),

-- These are never carried forward, so that a listing can reopen.
standings as (
    select
        members.values_key,
        max(versions.expires_at) as expires_at,
        case
            when bool_or(members.is_open)
                then min_by(versions.status, case when versions.status is not null and members.is_open then members.member_rank end)
            else min_by(versions.status, case when versions.status is not null then members.member_rank end)
        end as status
    from members
    inner join {{ ref('versions') }} as versions on members.version_key = versions.version_key
    group by members.values_key
),

texts as (
    select *
    from (select values_key, column_name, ol_without_entities(value) as value from survivors where compared_as is null) as picked
    pivot (max(value) for column_name in (
        'title', 'name', 'description_version', 'url', 'canonical_url', 'board', 'advertiser', 'reference',
        'phone', 'email', 'website', 'address', 'unit', 'postcode', 'city', 'region', 'country', 'latitude', 'longitude',
        'price', 'currency', 'price_period', 'offer_type', 'company', 'company_id', 'location', 'apply_url',
        'salary', 'salary_min', 'salary_max', 'salary_period', 'employment_type', 'is_remote',
        'property_type', 'area_m2', 'area_sqft', 'rooms', 'bedrooms', 'bathrooms', 'floor', 'year_built', 'stars'
    ))
),

-- A description stays in `versions`, unless it has HTML entities to be decoded.
descriptions as (
    select texts.values_key, ol_without_entities(versions.description) as decoded_description
    from texts
    inner join {{ ref('versions') }} as versions on cast(texts.description_version as bigint) = versions.version_key
    where {{ has_pattern('versions.description', '&#?[A-Za-z0-9]+;') }}
),

photos as (
    select members.values_key, {{ each_of('versions.photo_urls') }} as url
    from members
    inner join {{ ref('versions') }} as versions on members.listing_id = versions.listing_id
    where exists (select 1 from {{ ref('photo_identities') }})
),

pictures as (
    select
        photos.values_key,
        array_agg({{ struct_of({'url': 'photos.url', 'photo_key': 'cast(identities.photo_key as string)'}) }}) as items
    from photos
    inner join {{ ref('photo_identities') }} as identities on photos.url = identities.url
    group by photos.values_key
),

offered_lists as (
    select
        values_key,
        field,
        compared_as,
        array_agg({{ struct_of({'member_rank': 'member_rank', 'items': 'coalesce(items, %s)' % array_of(['value'])}) }}) as offers
    from survivors
    where compared_as is not null or items is not null
    group by values_key, field, compared_as
),

united as (
    select
        offered_lists.values_key,
        offered_lists.field,
        ol_union(offered_lists.offers, offered_lists.compared_as, pictures.items) as items
    from offered_lists
    left join pictures on offered_lists.values_key = pictures.values_key and offered_lists.field = 'photo_urls'
),

lists as (
    select *
    from united
    pivot (max(items) for field in ('urls', 'phones', 'emails', 'photo_urls', 'amenities', 'locations', 'labels'))
),

places as (
    select
        texts.values_key,
        ol_locate(
            coalesce(texts.location, {{ joined_by('lists.locations', '|') }}),
            texts.address, texts.city, texts.region, texts.country,
            cast(texts.latitude as double), cast(texts.longitude as double)
        ) as place
    from texts
    left join lists on texts.values_key = lists.values_key
),

others as (
    select values_key, ol_json_object(array_agg({{ struct_of({'name': 'field', 'value': 'ol_without_entities(value)'}) }}))
        as other_columns
    from survivors
    where is_other_column
    group by values_key
)

select
    standings.*,
    texts.* {{ exclude() }} (
        values_key, description_version, city, region, country, latitude, longitude, price, salary_min, salary_max, is_remote,
        area_m2, area_sqft, rooms, bedrooms, bathrooms, floor, year_built, stars
    ),
    cast(texts.description_version as bigint) as description_version,
    places.place.city,
    places.place.region,
    places.place.country,
    texts.country is not null as is_country_stated,
    cast(texts.latitude as double) as latitude,
    cast(texts.longitude as double) as longitude,
    cast(texts.price as double) as price,
    cast(texts.salary_min as double) as salary_min,
    cast(texts.salary_max as double) as salary_max,
    cast(texts.is_remote as boolean) as is_remote,
    cast(texts.area_m2 as double) as area_m2,
    cast(texts.area_sqft as double) as area_sqft,
    cast(texts.rooms as double) as rooms,
    cast(texts.bedrooms as int) as bedrooms,
    cast(texts.bathrooms as double) as bathrooms,
    cast(texts.floor as int) as floor,
    cast(texts.year_built as int) as year_built,
    cast(texts.stars as double) as stars,
    lists.* {{ exclude() }} (values_key),
    others.other_columns,
    descriptions.decoded_description
from standings
left join texts on standings.values_key = texts.values_key
left join lists on standings.values_key = lists.values_key
left join places on standings.values_key = places.values_key
left join others on standings.values_key = others.values_key
left join descriptions on standings.values_key = descriptions.values_key
