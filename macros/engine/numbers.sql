{# For a double that often lies on a half, such as a coordinate. Spark's own rounds the printed digits instead. #}
{% macro rounded(value, places) %}{{ return(adapter.dispatch('rounded', 'onelisting')(value, places)) }}{% endmacro %}
{% macro default__rounded(value, places) %}round({{ value }}, {{ places }}){% endmacro %}
{% macro spark__rounded(value, places) %}(round(({{ value }}) * 1e{{ places }}) / 1e{{ places }}){% endmacro %}

{# The same for a cast. #}
{% macro as_decimal(value, digits, places) %}{{ return(adapter.dispatch('as_decimal', 'onelisting')(value, digits, places)) }}{% endmacro %}
{% macro default__as_decimal(value, digits, places) %}cast({{ value }} as decimal({{ digits }}, {{ places }})){% endmacro %}
{% macro spark__as_decimal(value, digits, places) %}cast({{ rounded(value, places) }} as decimal({{ digits }}, {{ places }})){% endmacro %}
