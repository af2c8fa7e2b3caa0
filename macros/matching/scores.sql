{# The scoring model as SQL. #}

{# For each signal of a domain, SQL for its part in the log odds: a line through its points, null if it is null. #}
{% macro signal_curves(domain) %}
    {% set curves = {} %}
    {% set domain_points = rows_of(ref('weights'), 'signal, value') | selectattr('domain', 'eq', domain) %}
    {% for signal, points in domain_points | groupby('signal') %}
        {% set terms = ['%.9e' % points[0].weight] %}
        {% for point in points[1:] if point.weight != points[points.index(point) - 1].weight %}
            {% set before = points[points.index(point) - 1] %}
            {% set slope = (point.weight - before.weight) / (point.value - before.value) %}
            {% do terms.append(
                '%.9e * (least(greatest(%s, %.9e), %.9e) - %.9e)' % (slope, signal, before.value, point.value, before.value)
            ) %}
        {% endfor %}
        {% set line = terms | join(' + ') %}
        {% do curves.update({signal: line if signal == 'bias' else 'case when %s is not null then %s end' % (signal, line)}) %}
    {% endfor %}
    {{ return(curves) }}
{% endmacro %}


{# The probability that a pair is one thing, from the signal columns in scope. #}
{% macro match_score(domain) -%}
    round(1 / (1 + exp(-(
        0e0
        {%- for curve in signal_curves(domain).values() %}
        + coalesce({{ curve }}, 0)
        {%- endfor %}
    ))), 6)
{%- endmacro %}


{# A JSON object with the part of each signal that is known. #}
{% macro signal_parts(domain) -%}
    {{ parts_as_json(signal_curves(domain)) }}
{%- endmacro %}


{# `parts` maps names to numeric expressions; null ones are left out. #}
{% macro parts_as_json(parts, places=2) -%}
    '{' || concat_ws(
        ','
        {%- for name, part in parts.items() %},
        '"{{ name }}":' || cast({{ as_decimal(part, 9, places) }} as string)
        {%- else %}, ''
        {%- endfor %}
    ) || '}'
{%- endmacro %}
