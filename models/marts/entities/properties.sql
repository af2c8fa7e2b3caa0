{{ config(materialized=table_in_package()) }}
{{ published_by('changed_entities', 'entity_id', ['last_seen_at', 'exported_at']) }}

-- One row for each home.
-- depends_on: {{ ref('entity_redirects') }}
{% if has_domain('property') %}

select * from {{ ref('property_records') }}

{% else %}{{ no_rows() }}{% endif %}
