{# What tells one block from another, in a row of `block_members`. #}
{% macro block_id() %}{{ hash_of(['domain', 'key_name', 'block_key', 'part_key']) }}{% endmacro %}


{# A relation of listings. To a run that patches `block_keys`, it shows only those that need new keys. #}
{% macro to_be_keyed(relation) -%}
    {%- if can_merge() -%}
        (
            select * from {{ relation }} as whole where getvariable('onelisting_part') is null
            union all
            select * from {{ relation }} as part semi join {{ ref('reprofiled_listings') }} using (version_key)
            where getvariable('onelisting_part')
        )
    {%- else -%}
        {{ relation }}
    {%- endif -%}
{%- endmacro %}


{# A domain's rows of `block_keys`. To a run that patches the blocks, only the dirty keys, each with all who have it. #}
{% macro keys_to_block(domain) -%}
    (select * from ({{ part_or_whole('keys_this_run', 'select * from ' ~ ref('block_keys')) }}) as stored where domain = '{{ domain }}')
{%- endmacro %}
