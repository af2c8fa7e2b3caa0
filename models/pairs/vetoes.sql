-- One row for each likely pair that a hard rule forbids.
with differences as (
    select likely.key_a, likely.key_b, a.rule, a.test, a.value as value_a, b.value as value_b
    from {{ ref('likely_pairs') }} as likely
    inner join {{ ref('traits') }} as a on likely.key_a = a.version_key
    -- One key over both tables: given separate conditions, an optimiser may first pair all traits of a rule.
    inner join {{ ref('traits') }} as b
        on {{ hash_of(['likely.key_b', 'a.rule', 'a.scope']) }} = {{ hash_of(['b.version_key', 'b.rule', 'b.scope']) }}
    where a.value <> b.value or a.test = 'concurrent'
),

-- Inside an aggregate, the function cannot be moved ahead of the cheap filter above.
judged as (
    select
        key_a,
        key_b,
        min(case
            -- Python is spared the plain cases: two single terms, and one name or one house number.
            when test = 'disjoint' and not contains(value_a, '|') and not contains(value_b, '|') then rule
            when test in ('siblings', 'other_house') and split_part(value_a, '|', 1) = split_part(value_b, '|', 1) then null
            when ol_is_forbidden(test, value_a, value_b) then rule
        end) as broken_rule
    from differences
    group by key_a, key_b
)

select key_a, key_b, broken_rule as rule from judged where broken_rule is not null
