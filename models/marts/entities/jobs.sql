{{ config(materialized=table_in_package()) }}
{{ published_by('changed_entities', 'entity_id', ['last_seen_at', 'exported_at']) }}

-- One row for each vacancy.
-- depends_on: {{ ref('entity_redirects') }}
{% if has_domain('jobs') %}

select * from {{ ref('job_records') }}

{% else %}{{ no_rows() }}{% endif %}
