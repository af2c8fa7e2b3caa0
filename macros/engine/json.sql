{# A JSON object of the fields that are not null. `fields` maps each name to its expression. #}
{% macro json_of(fields) %}{{ return(adapter.dispatch('json_of', 'onelisting')(fields)) }}{% endmacro %}
{% macro default__json_of(fields) -%}
    '{' || concat_ws(','{% for name, value in fields.items() %}, '"{{ name }}":' || to_json({{ value }}){% endfor %}) || '}'
{%- endmacro %}
{% macro spark__json_of(fields) %}to_json({{ struct_of(fields) }}){% endmacro %}
