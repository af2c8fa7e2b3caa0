-- One row for each figure that this run adds to the history of runs.
with figures as (
    {% for figure in ['files_landed', 'rows_landed', 'rows_rejected', 'listings', 'entities', 'largest_cluster', 'to_review'] %}
        select domain, 'total' as metric, '{{ figure }}' as bucket, {{ figure }} as value from {{ ref('run_totals') }}
        union all
    {% endfor %}
    select domain, 'total', 'capped_blocks', count(*) from {{ ref('block_members') }} where place = 1 group by domain
    union all
    select links.domain, 'total', 'new_matches', count(*)
    from {{ ref('links') }} as links
    inner join {{ ref('cluster_history') }} as a on links.key_a = a.version_key
    inner join {{ ref('cluster_history') }} as b on links.key_b = b.version_key
    where links.decision = 'match' and not coalesce(a.previous_entity_id = b.previous_entity_id, false)
    group by links.domain
    union all
    select 'all', 'total', 'f1', 2 * found / (predicted + actual)
    from {{ ref('label_scores') }}
    where predicted + actual > 0
    union all
    select domain, 'cluster_size', cast(listing_count as string), count(*)
    from {{ ref('golden_records') }}
    group by domain, listing_count
    union all
    select domain, 'edges', case when decision = 'match' then method else decision end, count(*)
    from {{ ref('links') }}
    group by all
)

select domain, metric, bucket, cast(value as double) as value from figures
