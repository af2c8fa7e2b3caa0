-- One row for each line of decisions.csv, and each row of the model that `onelisting_verdicts` names.
{% set rules = var('onelisting_verdicts', none) %}

with given as (
    select line, decided_at, decided_by, ordered_at, seen_a, seen_b, listing_a, listing_b, verdict, problem
    from {{ source('workspace', 'decision_lines') }}
    {% if rules %}
        union all
        select distinct
            cast(null as bigint),
            cast(null as timestamp),
            {{ text_literal(rules) }},
            cast(null as timestamp),
            cast(null as timestamp),
            cast(null as timestamp),
            cast(case when listing_a > listing_b then listing_b else listing_a end as string),
            cast(case when listing_a > listing_b then listing_a else listing_b end as string),
            lower(trim(cast(verdict as string))),
            case
                when listing_a is null or listing_b is null then 'it needs both listing_a and listing_b'
                when coalesce(lower(trim(cast(verdict as string))), '') not in ('same', 'different')
                    then 'its verdict is neither same nor different'
            end
        from {{ ref(project_name, rules) }}
        -- A self-join pairs each listing with itself.
        where listing_a is null or listing_a is distinct from listing_b
    {% endif %}
),

-- A verdict follows a listing whose key has changed.
former_ids as (
    select former.*
    from {{ source('intake', 'former_ids') }} as former
    anti join {{ ref('listings_current') }} as latest on former.former_listing_id = latest.listing_id
),

written as (
    select given.*, coalesce(a.listing_id, given.listing_a) as id_a, coalesce(b.listing_id, given.listing_b) as id_b
    from given
    left join former_ids as a on given.listing_a = a.former_listing_id
    left join former_ids as b on given.listing_b = b.former_listing_id
),

-- A verdict was on an earlier advert if its author had seen no export of this one. Where a line does not say what
-- was seen, that is if it was made before this one was exported, or while only the earlier had landed.
reused as (
    select * from {{ ref('lives') }} where replaced_at is null
),

lines as (
    select
        written.line,
        written.decided_at,
        written.decided_by,
        written.listing_a,
        written.listing_b,
        written.verdict,
        a.domain,
        least(a.version_key, b.version_key) as key_a,
        greatest(a.version_key, b.version_key) as key_b,
        coalesce(written.problem, case
            when a.listing_id is null then 'there is no listing ' || written.listing_a
            when b.listing_id is null then 'there is no listing ' || written.listing_b
            when a.domain <> b.domain then 'one listing is in ' || a.domain || ' and the other in ' || b.domain
            {% for side in 'ab' %}
                when
                    written.verdict <> 'undo' and coalesce(written.seen_{{ side }}, written.decided_at) is null
                    and written.ordered_at <= reused_{{ side }}.loaded_at
                    then written.listing_{{ side }} || ' has named two adverts, so the line needs a decided_at in ISO form'
            {% endfor %}
        end) as problem,
        case
            when written.id_a = written.id_b then 'its two IDs now name one listing'
            {% for side in 'ab' %}
                when
                    coalesce(
                        written.seen_{{ side }} < reused_{{ side }}.first_exported_at,
                        written.decided_at < reused_{{ side }}.first_exported_at
                        or written.decided_at between reused_{{ side }}.id_loaded_at and reused_{{ side }}.loaded_at
                    )
                    then written.listing_{{ side }} || ' is now another advert'
            {% endfor %}
        end as lapse,
        -- Of a person's lines for a pair the latest stands. Of the model's rows, `different` does.
        row_number() over (
            partition by
                written.problem is null, written.line is null, least(written.id_a, written.id_b), greatest(written.id_a, written.id_b)
            order by written.ordered_at desc, written.line desc, written.verdict asc
        ) = 1 as is_latest
    from written
    left join {{ ref('listings_current') }} as a on written.id_a = a.listing_id
    left join {{ ref('listings_current') }} as b on written.id_b = b.listing_id
    left join reused as reused_a on written.id_a = reused_a.listing_id
    left join reused as reused_b on written.id_b = reused_b.listing_id
),

usable as (
    select *, is_latest and problem is null and lapse is null as is_usable from lines
)

-- A person outranks the model, until they undo their verdict.
select
    * {{ exclude() }} (is_usable),
    is_usable and (
        line is not null or not bool_or(line is not null and is_usable and verdict <> 'undo') over (partition by key_a, key_b)
    ) as is_standing
from usable
