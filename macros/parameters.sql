{% macro parameter(domain, name) %}{{ return(number_from(ref('parameters'), {'domain': domain, 'name': name})) }}{% endmacro %}


{% macro extras_parameter(name) %}{{ return(number_from(ref('extras_parameters'), {'name': name})) }}{% endmacro %}


{% macro hotel_threshold(name) %}{{ return(number_from(ref('hotels_thresholds'), {'name': name})) }}{% endmacro %}


{# A column's value, or `expression` in its place; null if the seed calls it implausible for that column. #}
{% macro plausible(column, expression=none) %}
    {% set limits, row, value = ref('plausible_values'), {'column_name': column}, expression or column %}
    {{ return('case when %s between %s and %s then %s end' % (
        value, number_from(limits, row, 'low'), number_from(limits, row, 'high'), value
    )) }}
{% endmacro %}


{#
    A number from one row of a small model or seed, as a literal: Spark runs a job for each subquery, and allows none in
    a lambda. Until the relation is built, and in a unit test, it is a subquery.
#}
{% macro number_from(relation, wanted, field='value') %}
    {% set key = wanted | list | last %}
    {% for row in rows_of(relation, key) | selectattr(key, 'eq', wanted[key]) %}
        {% if row[field] is not none and not wanted.items() | reject('in', row.items()) | list %}
            {% set digits = row[field] | float | string %}
            {{ return('(%s)' % (digits if 'e' in digits else digits ~ 'e0')) }}
        {% endif %}
    {% endfor %}
    {% set conditions = [] %}
    {% for column, value in wanted.items() %}{% do conditions.append("given.%s = '%s'" % (column, value)) %}{% endfor %}
    {{ return('(select max(given.%s) from %s as given where %s)' % (field, relation, conditions | join(' and '))) }}
{% endmacro %}


{# The rows of a small model, to shape SQL with. There are none while parsing, or before it is built. #}
{% macro rows_of(relation, order_by) %}
    {% if not execute or relation.is_cte or load_relation(relation) is none %}{{ return([]) }}{% endif %}
    {# Each model reads them once. dbt hands a stored result out only once, so it is stored again. #}
    {% set query = 'select * from ' ~ relation.render() ~ ' order by ' ~ order_by %}
    {% set stored = load_result(query) %}
    {% set table = stored.table if stored else run_query(query) %}
    {% do store_result(query, response='OK', agate_table=table) %}
    {{ return(table.rows) }}
{% endmacro %}


{# Whether a small table has rows, as a literal: an engine scans all that is joined to it before it finds it empty. #}
{% macro holds_rows(relation) %}
    {{- return('false' if execute and not relation.is_cte and load_relation(relation) and not rows_of(relation, 1 | string) else 'true') -}}
{% endmacro %}
