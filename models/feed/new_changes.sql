-- One row for each entity whose golden record this run changes. The last record is what the earlier rows add up to.
with records as (
    {% for domain, prefix in domains().items() %}
        {% set fields = followed_fields(domain) %}
        {% set names = [] %}
        {% for name in fields %}{% do names.append("case when %s is not null then '%s' end" % (name, name)) %}{% endfor %}
        select
            '{{ domain }}' as domain,
            entity_id,
            concat_ws(' ', {{ names | join(', ') }}) as fields,
            {{ json_of(fields) }} as record
        from {{ narrowed(ref(prefix ~ '_records'), 'changed_entities', 'entity_id') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

standing as (
    select entity_id, domain, max_by(record_key, run_number) as record_key
    from {{ narrowed(committed('changes'), 'changed_entities', 'entity_id') }} as entries
    group by entity_id, domain
    having max_by(entries.record_key, entries.run_number) <> ''
),

differing as (
    select
        coalesce(keyed.domain, standing.domain) as domain,
        coalesce(keyed.entity_id, standing.entity_id) as entity_id,
        keyed.fields,
        keyed.record,
        coalesce(keyed.record_key, '') as record_key,
        standing.entity_id is null as is_born
    from (select *, md5(record) as record_key from records) as keyed
    full join standing on keyed.entity_id = standing.entity_id
    where keyed.record_key is distinct from standing.record_key
),

histories as (
    select entity_id, array_agg({{ struct_of({'run_number': 'run_number', 'new_values': 'new_values'}) }}) as history
    from {{ committed('changes') }} as entries
    where entity_id in (select differing.entity_id from differing where not differing.is_born)
    group by entity_id
),

compared as (
    select differing.domain, differing.entity_id, differing.record_key, ol_record_changes(histories.history, differing.record) as found
    from differing
    inner join histories on differing.entity_id = histories.entity_id
),

kin as (
    select
        event,
        case when event = 'merged' then other_entity_id else entity_id end as entity_id,
        min(case when event = 'merged' then entity_id else other_entity_id end) as other_entity_id
    from {{ ref('new_events') }}
    where event <> 'created'
    group by all
)

select
    differing.domain,
    differing.entity_id,
    coalesce(kin.event, 'created') as change,
    kin.other_entity_id,
    differing.fields as changed_fields,
    '{}' as old_values,
    differing.record as new_values,
    differing.record_key
from differing
left join kin on differing.entity_id = kin.entity_id and kin.event = 'split'
where differing.is_born

union all

select
    compared.domain,
    compared.entity_id,
    case
        when compared.record_key = '' then coalesce(kin.event, 'removed')
        when compared.found.is_open then 'reopened'
        when not compared.found.is_open then 'closed'
        else 'updated'
    end as change,
    kin.other_entity_id,
    compared.found.changed_fields,
    compared.found.old_values,
    compared.found.new_values,
    compared.record_key
from compared
left join kin on compared.entity_id = kin.entity_id and kin.event = 'merged' and compared.record_key = ''
where compared.found.changed_fields <> ''
