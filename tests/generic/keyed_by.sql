{# No combination of these columns repeats, and none is null but those in `nullable`. #}
{% test keyed_by(model, columns, nullable=[]) %}
    select {{ (columns + nullable) | join(', ') }}, count(*) as copies
    from {{ onelisting.rows_to_test(model, columns | first) }} as tested
    group by all
    having count(*) > 1{% for column in columns %} or {{ column }} is null{% endfor %}
{% endtest %}
