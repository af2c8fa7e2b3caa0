{{ config(materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('golden_members', ['values_key']) }}

-- One row for each `values_key` that an entity has had, and each value that a listing gives to its golden record.
-- A field is taken whole from one listing. Under the rule `union`, every listing's values survive.
with members as (
    select offering.*
    from {{ new_members() }} as offering
    {% if is_incremental() %}
        anti join {{ this }} as cached on offering.values_key = cached.values_key
    {% endif %}
),

{% set unedited %}
    (
        select
            versions.*, members.values_key, members.member_rank, members.listing_count, members.trusted_for, members.is_first_party,
            members.last_seen_at as seen_at, members.first_exported_at as changed_at
        from {{ ref('versions') }} as versions
        inner join members on versions.version_key = members.version_key
        where members.history_key is null
    )
{% endset %}
{% set keys = ['values_key', 'domain', 'member_rank', 'listing_count', 'trusted_for', 'is_first_party', 'seen_at', 'changed_at'] %}

known as (
    select *, cast(null as string) as carried_field
    from ({{ column_values(unedited, keys, other_golden_columns()) }}) as given
    union all
    select
        members.values_key,
        members.domain,
        members.member_rank,
        members.listing_count,
        members.trusted_for,
        members.is_first_party,
        coalesce(carried.given_until, members.last_seen_at),
        coalesce(carried.changed_at, members.first_exported_at),
        carried.column_name,
        carried.value,
        carried.items,
        carried.field
    from {{ ref('carried_values') }} as carried
    inner join members on carried.history_key = members.history_key
),

cells as (
    select known.*, rules.* {{ exclude() }} (domain, column_name)
    from known
    inner join {{ ref('golden_rules') }} as rules on known.domain = rules.domain and known.column_name = rules.column_name
    where coalesce(known.carried_field = rules.field, true)
),

-- Two listings can only tie, so their words are not read.
ballots as (
    select
        values_key,
        field,
        member_rank,
        ol_distinct_words(value) as words,
        count(*) over (partition by values_key, field) as voters
    from cells
    where rule = 'agreed' and is_first and listing_count > 2 and value is not null
),

-- Each word of a value counts the listings that have it, less those that lack it.
agreements as (
    select values_key, field, member_rank, sum(margin) as agreement
    from (
        select values_key, field, member_rank, 2 * count(*) over (partition by values_key, field, word) - voters as margin
        from (select values_key, field, member_rank, voters, {{ each_of('words') }} as word from ballots) as votes
    ) as margins
    group by values_key, field, member_rank
),

-- What each listing can give to each field, and what its rule finds in it.
offers as (
    select
        values_key,
        field,
        member_rank,
        bool_or(not is_companion) as is_known,
        bool_or(coalesce(array_contains(trusted_for, field), false)) as is_trusted,
        bool_or(rule = 'agreed' and coalesce(is_first_party, false)) as is_owners,
        max(case when rule = 'latest' then seen_at end) as seen_at,
        max(case when rule = 'latest' then changed_at end) as changed_at,
        -- An address is specific by its house number, then by its street, then by a unit, then by its other parts.
        max(case
            when rule <> 'most_specific' or not is_first then 0 when {{ has_pattern('value', '[0-9]') }} then 2 else 1
        end) as street,
        max(case
            when rule <> 'most_specific' then 0
            when is_first then cast({{ has_pattern('value', '^[^0-9]*[0-9]+[^0-9]+[0-9]{1,3}([^0-9]|$)') }} as int)
            else cast(column_name = 'unit' as int)
        end) as unit,
        sum(case
            when rule = 'most_specific' and not is_first and column_name <> 'unit' then 1
            when rule = 'most_precise' then length(split_part(value, '.', 2))
            else 0
        end) as detail,
        max(case
            when rule = 'longest' and column_name = 'description_length' then cast(value as int)
            when rule in ('longest', 'most_specific') and is_first and field <> 'description'
                then length(coalesce(value, {{ joined_by('items', ', ') }}))
            else 0
        end) as characters
    from cells
    where rule <> 'union' and listing_count > 1
    group by values_key, field, member_rank
),

-- A merit that is not of the field's rule is equal for all, so `best` comes down to the listing's rank.
outranked as (
    select values_key, field, member_rank
    from offers
    left join agreements using (values_key, field, member_rank)
    qualify row_number() over (
        partition by values_key, field
        order by
            is_known desc, is_trusted desc, is_owners desc, agreement desc nulls last, seen_at desc, changed_at desc,
            street desc, unit desc, detail desc, characters desc, member_rank asc
    ) > 1
)

select
    cells.values_key,
    cells.member_rank,
    cells.field,
    cells.column_name,
    case when cells.rule = 'union' then cells.compared_as end as compared_as,
    cells.is_other_column,
    cells.value,
    cells.items
from cells
anti join outranked
    on cells.values_key = outranked.values_key and cells.field = outranked.field and cells.member_rank = outranked.member_rank
