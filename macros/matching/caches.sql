{# The current versions of a domain that the calling cache does not hold yet. #}
{% macro uncached_versions(domain) -%}
    (
        select delivered.*
        from {{ ref('versions') }} as delivered
        where delivered.domain = '{{ domain }}' and delivered.version_key in (
            select latest.version_key
            from {{ ref('listings_current') }} as latest
            {% if is_incremental() -%}
                anti join {{ this }} as cached on latest.version_key = cached.version_key
            {% endif -%}
            where latest.domain = '{{ domain }}'
        )
    )
{%- endmacro %}


{# The candidate pairs of a domain that the calling cache does not hold yet. #}
{% macro uncached_candidates(domain) -%}
    (
        select found.key_a, found.key_b
        from {{ new_pairs() }} as found
        {% if is_incremental() -%}
            anti join {{ this }} as cached on found.key_a = cached.key_a and found.key_b = cached.key_b
        {% endif -%}
        where found.domain = '{{ domain }}'
    )
{%- endmacro %}


{# The candidate pairs among which a cache may lack some. #}
{% macro new_pairs() -%}
    {%- set pairs = narrowed(ref('candidates'), 'reblocked_listings', columns=['key_a', 'key_b']) -%}
    {{ pairs if is_incremental() else ref('candidates') }}
{%- endmacro %}


{# The rows of `golden_members` among which a cache may lack some. #}
{% macro new_members() -%}
    {%- set members = narrowed(ref('golden_members'), 'changed_entities', 'entity_id') -%}
    {{ members if is_incremental() else ref('golden_members') }}
{%- endmacro %}
