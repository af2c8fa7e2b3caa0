-- One row for each listing that was in a dirty block in the last run, with a hash of where it stood. Empty when all are dirty.
-- depends_on: {{ ref('parameters') }}
{% if is_narrow('dirty_blocks') %}

{{ standing_in_blocks(last_run('block_members')) }}

{% else %}{{ everything(['version_key', 'standing_key']) }} where false{% endif %}
