{# Spark cannot merge into Parquet, so there a model that would be merged is made whole by each run. #}
{% macro can_merge() %}{{ return(adapter.dispatch('can_merge', 'onelisting')()) }}{% endmacro %}
{% macro default__can_merge() %}{{ return(true) }}{% endmacro %}
{% macro spark__can_merge() %}{{ return(false) }}{% endmacro %}


{# Ends a model that is merged. DuckDB can take hundreds of times as long to update rows in any other order than they are stored. #}
{% macro in_stored_order(alias) -%}
    {%- if is_incremental() and model.resource_type != 'unit_test' -%}
        {%- set key = config.get('unique_key') -%}
        order by (select min(kept.rowid) from {{ this }} as kept where kept.{{ key }} = {{ alias }}.{{ key }})
    {%- endif -%}
{%- endmacro %}
