-- One row for each current listing and column of it that the settings list under `must_agree`.
{% set rules = source('workspace', 'given_hard_rules') %}
{% set ruled_versions %}
    (
        select *
        from {{ ref('versions') }}
        where {{ holds_rows(rules) }} and version_key in (select version_key from {{ ref('listings_current') }} where domain in (select domain from {{ rules }}))
    )
{% endset %}
{% set other_columns %}(select domain, column_name from {{ rules }} where column_name like 'other_columns.%'){% endset %}

with given as (
    select known.version_key, rules.rule, ol_agreement_terms(coalesce(known.items, {{ array_of(['known.value']) }})) as terms
    from ({{ column_values(ruled_versions, ['version_key', 'domain'], other_columns) }}) as known
    inner join {{ rules }} as rules on known.domain = rules.domain and known.column_name = rules.column_name
)

select version_key, rule, {{ must_share('terms', scope="'must_agree'") }} from given where terms is not null
