-- One row for each version in a likely pair or a verdict, in this run or the last, with a hash of those in both.
with judged as (
    select key_a, key_b, {{ hash_of_columns() }} as pair_key from {{ ref('likely_pairs') }}
    union all
    select distinct key_a, key_b, hash(key_a, key_b, verdict) as pair_key from {{ ref('verdicts') }} where is_standing
),

current_rows as (
    select version_key, bit_xor(hash(pair_key)) as links_key
    from (select unnest([key_a, key_b]) as version_key, pair_key from judged) as ends
    group by version_key
)

{{ beside_last_run('current_rows', ['links_key']) }}
