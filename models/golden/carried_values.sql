{{ config(materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('own_revisions', ['history_key']) }}

-- One row for each history of edits that a listing has had and each column, with its last known value.
-- So an empty cell in a later file erases nothing.
with revisions as (
    select revisions.*
    from {{ ref('own_revisions') }} as revisions
    -- Where it is in doubt whether this is still the same advert, no value is better than another's.
    anti join {{ ref('relabellings') }} as edits on revisions.listing_id = edits.listing_id and revisions.revision < edits.revision
    {% if is_incremental() %}
        anti join {{ this }} as cached on revisions.history_key = cached.history_key
    {% endif %}
),

{% set revised %}
    (
        select versions.*, revisions.history_key, revisions.revision, revisions.observed_at, revisions.last_observed_at
        from {{ ref('versions') }} as versions
        inner join revisions on versions.version_key = revisions.version_key
    )
{% endset %}
{% set keys = ['history_key', 'domain', 'revision', 'observed_at', 'last_observed_at'] %}

cells as (
    select known.*, rules.field, rules.is_companion, rules.is_anchor, rules.is_anchored
    from ({{ column_values(revised, keys, other_golden_columns()) }}) as known
    inner join {{ ref('golden_rules') }} as rules on known.domain = rules.domain and known.column_name = rules.column_name
),

statements as (
    select
        history_key,
        field,
        revision,
        observed_at,
        last_observed_at,
        bool_or(not is_companion) as is_known,
        max(case when is_anchor then value end) as anchor,
        {{ hash_of_rows(['column_name', 'value', 'items']) }} filter (where not is_companion) as content_key
    from cells
    group by all
),

-- Another spelling of an address is not a move.
anchored as (
    select
        * {{ exclude() }} (anchor),
        case when field = 'address' then ol_door_key(anchor) else anchor end as anchor,
        coalesce(
            content_key <> lag(content_key) over (partition by history_key, field, is_known order by revision), true
        ) as is_change
    from statements
),

last_known as (
    select
        history_key,
        field,
        max(revision) as revision,
        max_by(anchor, case when anchor is not null then revision end) as anchor,
        max(case when is_change then observed_at end) as changed_at,
        case when count(last_observed_at) = count(*) then max(last_observed_at) end as given_until
    from anchored
    where is_known
    group by history_key, field
)

-- An old unit does not belong to a new address, nor a later currency to an earlier price.
select cells.history_key, cells.field, cells.column_name, cells.value, cells.items, last_known.changed_at, last_known.given_until
from cells
inner join anchored
    on cells.history_key = anchored.history_key and cells.field = anchored.field and cells.revision = anchored.revision
left join last_known on cells.history_key = last_known.history_key and cells.field = last_known.field
where
    coalesce(cells.revision <= last_known.revision, true)
    and case
        when cells.is_anchored then coalesce(anchored.anchor = last_known.anchor, true)
        else cells.is_companion or cells.revision = last_known.revision
    end
qualify row_number() over (partition by cells.history_key, cells.field, cells.column_name order by cells.revision desc) = 1
