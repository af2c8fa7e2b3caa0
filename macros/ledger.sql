{# The rows of a ledger table that earlier runs committed, each with the number, time and watermark of its run. #}
{% macro committed(name) -%}
    (
        select entries.*, commits.run_number, commits.started_at, commits.bookmark as run_bookmark
        from {{ source('ledger', name) }} as entries
        inner join {{ source('ledger', 'commits') }} as commits on entries.run_id = commits.run_id
        inner join {{ ref('this_run') }} as current_run on commits.run_number < current_run.run_number
    )
{%- endmacro %}


{# A ledger table's committed rows and those of `entries`, the model that this run adds to it, each with its run. #}
{% macro with_this_run(name, entries) -%}
    (
        select * {{ exclude() }} (run_id, started_at, run_bookmark), started_at as happened_at from {{ committed(name) }} as earlier
        union all
        select entries.*, this_run.run_number, this_run.started_at as happened_at
        from {{ entries }} as entries
        cross join {{ ref('audited_run') }} as this_run
    )
{%- endmacro %}


{# The setting is read from its source, so that `dbt retry` sees it without building anything again. #}
{% macro unaccepted_changes() -%}
    select changes.problem
    from {{ ref('sudden_changes') }} as changes
    anti join {{ source('workspace', 'accepted_runs') }} as accepted on changes.run_number = accepted.run_number
{%- endmacro %}


{# For a test that warns: the problems of one kind. #}
{% macro delivery_warnings(kind) -%}
    select coalesce(file, source) || ': ' || detail as problem
    from {{ ref('delivery_problems') }}
    where kind = '{{ kind }}' and not is_strict
{%- endmacro %}


{% macro strict_problems() -%}
    select file || ': ' || detail || ' (' || source || ' is strict)' as problem
    from {{ ref('delivery_problems') }}
    where is_strict
{%- endmacro %}


{#
    In an installing project's database an ID can be queried as soon as a mart holds it, so it is committed first.
    `dbt run` has run no test by then, so the two that judge the delivered data are asked here too.
#}
{% macro commit_in_package() %}
    {% set objections = onelisting.unaccepted_changes() ~ ' union all ' ~ onelisting.strict_problems() %}
    {% if onelisting.is_package() and onelisting.is_taking_part() %}{% do onelisting.call_python('commit', objections) %}{% endif %}
{% endmacro %}
