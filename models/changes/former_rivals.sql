-- One row for each version that was a rival of a reblocked one in the last run, before a cache can drop that pair.
{% if is_narrow('reblocked_listings') %}

select distinct version_key from ({{ partners(rival_pairs(last_run), ref('reblocked_listings')) }}) as paired

{% else %}{{ everything(['version_key']) }} where false{% endif %}
