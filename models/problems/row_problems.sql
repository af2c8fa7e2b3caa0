{{ config(materialized=view_on_duckdb()) }}

-- One row for each file with rows that were overwritten, whose IDs went to other adverts, or that its resending lacks.
with files as (
    select
        *,
        cast(exported_at as date) as day,
        row_number() over (partition by file order by arrival) as delivery
    from {{ ref('deliveries') }}
    where arrival > 0
),

-- A source of changes may well send two prices of one listing in a day.
overwritten as (
    select
        files.source,
        files.file,
        files.day,
        lost.source_listing_id || ' (row ' || cast(lost.row_number as string) || ')' as example,
        row_number() over (partition by files.file, files.day order by lost.row_number, lost.file_arrival) as place
    from {{ ref('overwritten_rows') }} as lost
    inner join files on lost.file_arrival = files.arrival and not files.is_superseded
    inner join {{ ref('source_habits') }} as habits on files.source = habits.source
    where lost.is_another or habits.delivers <> 'changes'
),

reused as (
    select
        files.source,
        files.file,
        files.day,
        lives.listing_id,
        row_number() over (partition by files.file, files.day order by lives.listing_id, lives.life) as place
    from {{ ref('lives') }} as lives
    inner join files on lives.arrival = files.arrival and not files.is_replaced
    where lives.life > 1
),

lacking as (
    select
        files.source,
        files.file,
        files.day,
        files.delivery,
        dropped.listing_id,
        row_number() over (partition by files.arrival order by dropped.listing_id) as place
    from {{ ref('dropped_listings') }} as dropped
    inner join files on dropped.arrival = files.arrival
    semi join {{ ref('listings_current') }} as latest
        on dropped.listing_id = latest.listing_id and dropped.exported_at = latest.last_export_at
    where not dropped.is_closed
)

select
    source, file, 'shared_id' as kind, day, false as can_fail,
    cast(count(*) as string) || ' of its rows gave way to unlike rows with the same ID: ' || {{ first_few('example', 'place') }}
    || '; if another column tells them apart, map it to id' as detail
from overwritten
group by source, file, day
union all
select
    source, file, 'shared_id', day, false,
    cast(count(*) as string) || ' of its IDs had stood for another advert, from which nothing is carried over: '
    || {{ first_few('listing_id', 'place') }}
from reused
group by source, file, day
union all
select
    source, file, 'resent_file', day, false,
    'it was sent again without ' || cast(count(*) as string) || ' of its listings, which still count: '
    || {{ first_few('listing_id', 'place') }} || '; to withdraw them, run  onelisting retract ' || file
    || ' --delivery ' || cast(delivery as string)
from lacking
group by source, file, day, delivery
