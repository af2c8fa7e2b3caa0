{{ config(materialized='incremental', tags=['cache', 'ruled']) }}

{% set fields = golden_fields() %}
{% set grouped = fields | selectattr('all_columns.1', 'defined') | list %}

-- One row for each history of edits that a listing has had, with the last known value of each column.
-- So an empty cell in a later file erases nothing.
with revised as (
    select
        known.*,
        revisions.history_key,
        revisions.revision,
        revisions.observed_at,
        revisions.last_observed_at,
        -- Another spelling of an address is not a move.
        ol_door_key(known.address) as door
    from {{ ref('revisions') }} as revisions
    inner join {{ ref('known_versions') }} as known on revisions.version_key = known.version_key
    {% if is_incremental() %}
        anti join {{ this }} as cached on revisions.history_key = cached.history_key
    {% endif %}
),

history as (
    select
        *
        {% for field in grouped %}
            , max(case when {{ any_known(field.columns) }} then revision end) over listing as {{ field.name }}_revision
            {% if field.anchor %}
                , max_by(
                    {{ field.anchor }},
                    case when {{ field.anchor }} is not null and {{ any_known(field.columns) }} then revision end
                ) over listing as {{ field.name }}_anchor
            {% endif %}
        {% endfor %}
        {% for field in fields if field.rule == 'latest' %}
            , {{ struct_of(dict(zip(field.columns, field.columns))) }} is distinct from lag(
                {{ struct_of(dict(zip(field.columns, field.columns))) }}
            ) over (
                partition by history_key, {{ any_known(field.columns) }} order by revision
            ) as is_new_{{ field.name }}
        {% endfor %}
    from revised
    window listing as (partition by history_key)
)

select
    history_key
    {% for field in fields %}
        {% for column in field.all_columns %}
            , max_by({{ column }}, case
                when {{ column }} is not null
                {% if field in grouped %}
                    {# An old unit does not belong to a new address, nor a later currency to an earlier price. #}
                    and coalesce(revision <= {{ field.name }}_revision, true)
                    {% if field.anchor and (column in field.columns or field.anchor not in field.columns) %}
                        and coalesce({{ field.anchor }} = {{ field.name }}_anchor, true)
                    {% elif column in field.columns %}
                        and revision = {{ field.name }}_revision
                    {% endif %}
                {% endif %}
            then revision end) as {{ field.name }}__{{ column }}
        {% endfor %}
        {% if field.rule == 'latest' %}
            , max(observed_at) filter (where {{ any_known(field.columns) }} and is_new_{{ field.name }})
                as {{ field.name }}__changed_at
            {# Null while the listing still gives the value. #}
            , max_by({{ struct_of({'at': 'last_observed_at'}) }}, revision) filter (where {{ any_known(field.columns) }})
                as {{ field.name }}__given_until
        {% endif %}
    {% endfor %}
from history
group by history_key
