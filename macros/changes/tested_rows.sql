{# `dbt build` tests what it changes. `dbt test` tests everything. #}
{% macro tests_changes() %}{{ return(onelisting.is_taking_part() and flags.WHICH == 'build' and onelisting.can_merge()) }}{% endmacro %}


{# For a data test. Of a table that this run patched: the rows that share their `key` with one that it wrote, or have none. #}
{% macro rows_to_test(relation, key) -%}
    {%- set nodes = onelisting.own_nodes() if onelisting.tests_changes() else [] -%}
    {%- set patch = nodes | selectattr('relation_name', 'eq', relation | string) | map(attribute='config.meta.patch') | first -%}
    {%- set dirty_set = onelisting.last_run(patch.dirty_set) if patch else none -%}
    {%- if dirty_set and onelisting.holds('not exists (select 1 from %s where #1 is null)' % dirty_set) -%}
        {%- set dirty_keys = 'select dirty.%s from %s as dirty' % (patch.key, dirty_set) -%}
        (
            select * from {{ relation }} where {{ key }} is null
            union all
            select * from {{ relation }} where {{ key }} in (
                {%- if patch.columns == [key] %}
                    {{ dirty_keys }}
                {%- else %}
                    select written.{{ key }} from {{ relation }} as written
                    where {% for column in patch.columns %}written.{{ column }} in ({{ dirty_keys }}){{ ' or ' if not loop.last }}{% endfor %}
                {%- endif %}
            )
        )
    {%- else -%}
        {{ relation }}
    {%- endif -%}
{%- endmacro %}


{# The first file that is not yet committed, or else the last file. #}
{% macro first_new_arrival() -%}
    {%- set query -%}
        select coalesce(least(
            (select coalesce(max(commits.bookmark), 0) + 1 from {{ source('ledger', 'commits') }} as commits),
            (select max(files.arrival) from {{ ref('deliveries') }} as files where files.status = 'landed')
        ), 0)
    {%- endset -%}
    {{ known_number(query) }}
{%- endmacro %}
