-- One row for each blocking key that a listing may have gained or lost.
-- depends_on: {{ ref('block_keys') }}, {{ ref('former_keys') }}
{% if is_narrow('reprofiled_listings') %}

select block_key from {{ ref('former_keys') }}
union distinct
select block_key from {{ narrowed(ref('block_keys'), 'reprofiled_listings') }} as present

{% else %}{{ everything(['block_key']) }}{% endif %}
