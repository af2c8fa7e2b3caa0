{# The last arrival that the calling incremental model has taken in. #}
{% macro watermark() -%}
    {{ known_number('select coalesce(max(taken.arrival), 0) from %s as taken' % this) if is_incremental() else 0 }}
{%- endmacro %}


{#
    The whole number that a query gives, as a literal where a command builds or tests. DuckDB compares `arrival` with a
    subquery only after it has joined the observations of all days, but with a literal before it reads any.
#}
{% macro known_number(query) %}
    {% if model.resource_type == 'unit_test' or not is_taking_part() %}{{ return('(%s)' % query) }}{% endif %}
    {{ return(run_query(query).rows[0][0] | int) }}
{% endmacro %}


{#
    Of a listing's observations the last in this order wins. Only files of one name are told apart by arrival,
    so the order in which files are delivered does not matter.
#}
{% macro delivery_order() %}exported_at, file, file_arrival, row_number{% endmacro %}


{# An aggregate for a message: the first few of a group's texts, which `place` numbers from 1. #}
{% macro first_few(text, place) -%}
    {{ joined_by('array_sort(array_agg(%s) filter (where %s <= 5))' % (text, place), ', ') }}
    || case when count(*) > 5 then ' and more' else '' end
{%- endmacro %}
