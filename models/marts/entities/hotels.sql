{{ config(materialized=table_in_package()) }}
{{ published_by('changed_entities', 'entity_id', ['last_seen_at', 'exported_at']) }}

-- One row for each hotel or short-term rental.
-- depends_on: {{ ref('entity_redirects') }}
{% if has_domain('hotels') %}

select * from {{ ref('hotel_records') }}

{% else %}{{ no_rows() }}{% endif %}
