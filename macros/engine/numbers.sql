{# For a double that often lies on a half, such as a coordinate. Spark's own functions round its printed digits. #}

{# By the double's exact value, so 0.285, which is held as 0.28499…, gives 0.28. #}
{% macro rounded(value, places) %}{{ return(adapter.dispatch('rounded', 'onelisting')(value, places)) }}{% endmacro %}
{% macro default__rounded(value, places) %}round({{ value }}, {{ places }}){% endmacro %}
{# Scaling may itself round up to a half. Cut in two (Dekker's product), the double scales exactly and shows if it did. #}
{% macro spark__rounded(value, places) -%}
    {%- set scale, high = '1e%d' % places, '(x * 134217729e0 - (x * 134217729e0 - x))' -%}
    {%- set lost = '((%s * %s - x * %s) + (x - %s) * %s)' % (high, scale, scale, high, scale) -%}
    get(transform(array(cast({{ value }} as double)), x -> (
        round(x * {{ scale }}) - if(abs(x * {{ scale }} % 1) = 0.5e0 and {{ lost }} * x < 0, sign(x), 0)
    ) / {{ scale }}), 0)
{%- endmacro %}

{# DuckDB's cast rounds the scaled double. #}
{% macro as_decimal(value, digits, places) %}{{ return(adapter.dispatch('as_decimal', 'onelisting')(value, digits, places)) }}{% endmacro %}
{% macro default__as_decimal(value, digits, places) %}cast({{ value }} as decimal({{ digits }}, {{ places }})){% endmacro %}
{% macro spark__as_decimal(value, digits, places) -%}
    cast(round(({{ value }}) * 1e{{ places }}) / 1e{{ places }} as decimal({{ digits }}, {{ places }}))
{%- endmacro %}
