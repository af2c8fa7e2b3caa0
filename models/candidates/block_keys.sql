{{ config(pre_hook="{{ onelisting.see_part('reprofiled_listings') }}", post_hook="{{ onelisting.see_whole() }}") }}
{{ patched_by('reprofiled_listings', 'version_key') }}

-- One row for each listing and blocking key. No other listing has a say in it, beyond the listing's profile.
{% if can_merge() %}-- depends_on: {{ ref('former_keys') }}{% endif %}
{% for domain, prefix in domains().items() %}
    select '{{ domain }}' as domain, version_key, key_name, block_key, sort_key, is_passive, opens_block
    from {{ ref(prefix ~ '_keys') }}
    where block_key is not null
    {{ 'union all' if not loop.last }}
{% endfor %}
