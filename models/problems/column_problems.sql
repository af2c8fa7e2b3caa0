{{ config(materialized=view_on_duckdb()) }}

-- One row for each source with useful-looking columns that went unread, or with too little to match its listings on.
with sources as (
    select
        latest.source,
        count(coalesce(versions.title, versions.name, versions.address, cast(versions.latitude + versions.longitude as string)))
        + count(versions.description_length) = 0 as is_blank,
        -- A home is known by its place and size, but a hotel or a job hardly matches without its name.
        count(coalesce(versions.title, versions.name)) = 0 and min(latest.domain) <> 'property' as is_nameless
    from {{ ref('listings_current') }} as latest
    inner join {{ ref('versions') }} as versions on latest.version_key = versions.version_key
    group by latest.source
)

select
    sources.source,
    cast(null as string) as file,
    'unread_columns' as kind,
    cast(null as date) as day,
    false as can_fail,
    concat_ws(
        '; ',
        case
            when sources.is_blank then 'there is nothing to match on: no title, name, description, address or position was read'
            when sources.is_nameless then 'no name or title was read, so few copies can be found'
        end,
        'these look useful and were not read: ' || unread.guesses,
        '`onelisting inspect FILE` shows how to map them'
    ) as detail
from sources
left join {{ source('intake', 'unread_columns') }} as unread on sources.source = unread.source
where sources.is_blank or sources.is_nameless or unread.source is not null
