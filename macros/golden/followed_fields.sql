{# The columns of a domain's golden record that the change feed follows, in order of name, each as it is written in JSON. #}
{% macro followed_fields(domain) %}
    {% if not execute %}{{ return({'is_open': 'is_open'}) }}{% endif %}
    {% set columns = graph.nodes['model.onelisting.' ~ var('onelisting_all_domains')[domain].table].columns %}
    {% set fields = {} %}
    {% for name in columns | sort if name not in ('entity_id', 'last_seen_at', 'exported_at') %}
        {% do fields.update({name: 'cast(%s as string)' % name if columns[name].data_type == 'timestamp' else name}) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}
