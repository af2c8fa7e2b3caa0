{{ config(enabled=has_domain('property')) }}
{{ patched_by('repriced_entities', 'entity_id') }}

-- One row for each listing of a home and month in which it was on offer, at its last price of that month.
with described as (
    select
        golden.cluster_key,
        golden.entity_id,
        -- A listing's last row may have given only its new price.
        coalesce(golden.place_key, ol_city_key(chosen.city), ol_postcode_key(chosen.postcode)) as place,
        chosen.country,
        chosen.is_country_stated,
        chosen.postcode,
        lower(chosen.property_type) as written_type,
        case when chosen.property_type is null then chosen.title end as title,
        coalesce(chosen.area_m2, chosen.area_sqft * 0.09290304e0) as area_m2,
        chosen.price,
        chosen.currency,
        chosen.offer_type
    from {{ dirty_rows(ref('golden_records')) }} as golden
    inner join {{ ref('golden_values') }} as chosen on golden.values_key = chosen.values_key
    where golden.domain = 'property'
),

kinds as (
    select text, ol_property_kind(text) as kind
    from (select distinct coalesce(written_type, title) as text from described) as texts
),

countries as (
    select country, ol_local_currency(ol_country_code(country)) as currency
    from (select distinct country from described) as spellings
),

postcodes as (
    select postcode, ol_postcode_key(postcode) as postcode_key from (select distinct postcode from described) as spellings
),

repriced as (
    select listing_id, min(observed_at) as first_observed_at
    from {{ dirty_rows(ref('price_history')) }}
    where replaced_at is not null and {{ plausible('price') }} is not null
    group by listing_id
),

-- A listing that leaves its terms out has those of a copy at about its price, or else those that it shows.
prices as (
    select
        history.listing_id,
        history.entity_id,
        history.price,
        history.price_period,
        history.observed_at,
        history.replaced_at,
        coalesce(history.observed_at <= repriced.first_observed_at, true) as is_first_price,
        homes.country,
        homes.place,
        postcodes.postcode_key,
        upper(homes.postcode) as written_postcode,
        case
            when homes.written_type is not null then coalesce(kinds.kind, homes.written_type)
            -- A title is too loose to tell flats from houses, but it keeps what is no home out of their prices.
            when kinds.kind not in ('flat', 'house') then kinds.kind
        end as kind,
        homes.written_type,
        homes.area_m2,
        coalesce(
            history.offer_type,
            case when history.price_period is not null then 'rent' end,
            normalised.shown_offer_type,
            case when history.price / homes.price between 0.8 and 1.25 then homes.offer_type end
        ) as offer_type,
        coalesce(
            history.currency, case when history.price / homes.price between 0.8 and 1.25 then homes.currency end, countries.currency
        ) as currency
    from {{ dirty_rows(ref('price_history')) }} as history
    inner join {{ ref('memberships') }} as members on history.listing_id = members.listing_id
    inner join {{ ref('property_normalised') }} as normalised on members.version_key = normalised.version_key
    inner join described as homes on members.cluster_key = homes.cluster_key
    left join repriced on history.listing_id = repriced.listing_id
    left join kinds on coalesce(homes.written_type, homes.title) = kinds.text
    -- A source that names no country may be a foreign one, with its own currency.
    left join countries on homes.country = countries.country and homes.is_country_stated
    left join postcodes on homes.postcode = postcodes.postcode
    where {{ plausible('price', 'history.price') }} is not null
),

-- The first price is taken to have held since the listing was posted.
asked as (
    select
        prices.*,
        spells.source,
        greatest(coalesce(spells.offered_from, spells.offered_until), case when not prices.is_first_price then prices.observed_at end)
            as from_at,
        least(coalesce(spells.offered_until, spells.posted_at), prices.replaced_at) as to_at
    from prices
    inner join {{ ref('listing_spells') }} as spells on prices.listing_id = spells.listing_id
    where spells.is_current and coalesce(spells.offered_until, spells.posted_at) is not null
),

days as (
    select {{ each_day('first_day', 'last_day') }} as day
    from (select cast(date_trunc('month', min(from_at)) as date) as first_day, cast(max(to_at) as date) as last_day from asked) as span
    where first_day <= last_day
),

months as (
    select distinct cast(date_trunc('month', day) as date) as month from days
),

by_month as (
    select asked.* {{ exclude() }} (observed_at, replaced_at, is_first_price, from_at, to_at), months.month
    from asked
    inner join months on months.month between cast(date_trunc('month', asked.from_at) as date) and cast(asked.to_at as date)
    where asked.from_at <= asked.to_at
    qualify row_number() over (
        partition by asked.listing_id, months.month, asked.offer_type, asked.currency, asked.price_period
        order by asked.observed_at desc
    ) = 1
)

-- One of a home's listings carries its lowest price.
select
    * {{ exclude() }} (listing_id),
    case when listing_id = min(listing_id) over home then min(price) over home end as home_price
from by_month
window home as (partition by entity_id, month, offer_type, currency, price_period)
