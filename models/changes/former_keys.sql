-- One row for each blocking key that a reprofiled listing had in the last run. Empty when all are reprofiled.
{% if is_narrow('reprofiled_listings') %}

select distinct block_key from {{ narrowed(last_run('block_keys'), 'reprofiled_listings') }} as had

{% else %}{{ everything(['block_key']) }} where false{% endif %}
