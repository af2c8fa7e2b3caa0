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


{#
    The second line of a cache. It needs a row only while `needed_by` has one that is equal in `columns`, or has each of
    them in its column `found_in`. That model must be whole, and be built before the cache. Spark cannot prune Parquet.
#}
{% macro pruned_by(needed_by, columns, found_in=none) %}
    {% if can_merge() %}
        {% do ref(needed_by) %}
        {% do config(
            pre_hook='{{ onelisting.prune_cache() }}',
            meta={'prune': {'needed_by': needed_by, 'columns': columns, 'found_in': found_in}},
        ) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{#
    Once a sample shows too many rows that nothing needs, the rest are copied: a `delete` would leave their space in use.
    The bound has no bearing on any value, so it is read without a `ref`, which would remake the cache with each seed.
#}
{% macro prune_cache() %}
    {% if execute and is_incremental() and not flags.EMPTY %}
        {% set prune = model.config.meta.prune %}
        {% set needed %}
            {% for columns in prune.columns | batch(1 if prune.found_in else prune.columns | length) %}
                semi join {{ ref(prune.needed_by) }} as needed_{{ loop.index }} on
                {% set alias = 'needed_' ~ loop.index %}
                {% for column in columns %}
                    cached.{{ column }} = {{ alias }}.{{ prune.found_in or column }}{{ ' and' if not loop.last }}
                {% endfor %}
            {% endfor %}
        {% endset %}
        {% set is_due %}
            (
                with cached as materialized (select {{ prune.columns | join(', ') }} from {{ this }} using sample 2000 rows)
                select (select count(*) from cached {{ needed }}) < (select count(*) from cached) * (1 - max(value))
                from {{ onelisting.last_run('parameters') }}
                where domain = 'all' and name = 'most_dead_share'
            )
        {% endset %}
        {% if onelisting.holds(is_due) %}
            create or replace table {{ this }} as select cached.* from {{ this }} as cached {{ needed }}
        {% endif %}
    {% endif %}
{% endmacro %}
