{# A JSON object of the fields that are not null. `fields` maps each name to its expression. #}
{% macro json_of(fields) %}{{ return(adapter.dispatch('json_of', 'onelisting')(fields)) }}{% endmacro %}
{% macro default__json_of(fields) %}cast(json_merge_patch('{}', to_json({{ struct_of(fields) }})) as string){% endmacro %}
{% macro spark__json_of(fields) %}to_json({{ struct_of(fields) }}){% endmacro %}
