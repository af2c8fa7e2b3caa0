-- One row for each candidate pair that is scored again, or is only a rival of one that is. Empty when all are scored.
{% if is_narrow('rescored_listings') or not execute %}

with rivalled as (
    select distinct version_key from ({{ partners(rival_pairs(ref), ref('rescored_listings')) }}) as paired
),

rivals as (
    select key_a, key_b
    from {{ rival_pairs(ref) }} as known
    where key_a in (select rivalled.version_key from rivalled) or key_b in (select rivalled.version_key from rivalled)
),

marked as (
    select *, not {{ touches('rescored_listings', 'version_key', ['key_a', 'key_b']) }} as is_only_rival from {{ ref('candidates') }}
)

select * from marked where not is_only_rival or hash(key_a, key_b) in (select hash(rivals.key_a, rivals.key_b) from rivals)

{% else %}select *, false as is_only_rival from {{ ref('candidates') }} where false{% endif %}
