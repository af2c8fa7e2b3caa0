{#
    A dirty set is a model in models/changes: the keys whose rows this run must redo. Too large is slow, and too small
    is wrong. A single row of nulls stands for everything.
#}

{# Whether the models as they stand are those of the last commit, made by today's code from today's settings. #}
{% macro has_baseline() %}
    {{ return(model.resource_type == 'model' and onelisting.is_taking_part() and onelisting.ask_python('has_baseline', none)) }}
{% endmacro %}


{# A model's table as the last run left it. It is built after its caller, so `ref` would make a cycle. #}
{% macro last_run(name) %}{{ return(graph.nodes['model.onelisting.' ~ name].relation_name if execute else name) }}{% endmacro %}


{#
    One row for each version in `current` or in the calling table, with each of `columns` as it is now, and as it was in
    `last_<column>`. `is_compared` is false throughout where the run has no baseline.
#}
{% macro beside_last_run(current, columns) -%}
    {% if has_baseline() %}
        select
            coalesce(present.version_key, previous.version_key) as version_key,
            {% for column in columns %}present.{{ column }}, previous.{{ column }} as last_{{ column }}, {% endfor %}
            present.version_key is null as is_gone,
            true as is_compared
        from {{ current }} as present
        full join (select * from {{ this }} where not is_gone) as previous on present.version_key = previous.version_key
    {% else %}
        select
            version_key,
            {% for column in columns %}{{ column }}, {{ column }} as last_{{ column }}, {% endfor %}
            false as is_gone,
            false as is_compared
        from {{ current }}
    {% endif %}
{%- endmacro %}


{# Whether a dirty set can be worked out from these tables of `beside_last_run`, and these other dirty sets. #}
{% macro can_narrow(compared=[], dirty_sets=[]) %}
    {% set relations = [] %}
    {% for name in compared %}{% do relations.append(ref(name)) %}{% endfor %}
    {% set answer = namespace(is_known=true) %}
    {% for name in dirty_sets if not is_narrow(name) %}{% set answer.is_known = false %}{% endfor %}
    {% if not execute %}{{ return(true) }}{% endif %}
    {% if not (answer.is_known and has_baseline()) %}{{ return(false) }}{% endif %}
    {% for relation in relations if not holds('(select is_compared from %s limit 1)' % relation) %}{{ return(false) }}{% endfor %}
    {{ return(true) }}
{% endmacro %}


{# The last select of a dirty set. Past some share of the listings, making a table anew is quicker than patching it. #}
{% macro or_everything(found, columns) -%}
    {%- set is_few = '(select count(distinct %s) from %s) < %s * (select count(*) from %s)' % (
        columns[0], found, parameter('all', 'most_dirty_share'), ref('listing_states')
    ) -%}
    select distinct {{ columns | join(', ') }} from {{ found }} where {{ is_few }}
    union all
    {{ everything(columns) }} where not {{ is_few }}
{%- endmacro %}


{% macro everything(columns) -%}
    select {% for column in columns -%}
        cast(null as {{ 'bigint' if column.endswith('_key') else 'string' }}) as {{ column }}{{ ', ' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Whether a dirty set is less than everything. Spark cannot delete from Parquet, so it has none. #}
{% macro is_narrow(dirty_set) %}
    {% if model.resource_type != 'model' or not can_merge() %}{{ return(false) }}{% endif %}
    {% set relation = ref(dirty_set) %}
    {% if not execute or flags.EMPTY or load_relation(relation) is none %}{{ return(false) }}{% endif %}
    {{ return(holds('not exists (select 1 from %s where #1 is null)' % relation)) }}
{% endmacro %}


{# Each model asks once. dbt hands a stored result out only once, so it is stored again. #}
{% macro holds(condition) %}
    {% set stored = load_result(condition) %}
    {% set table = stored.table if stored else run_query('select ' ~ condition) %}
    {% do store_result(condition, response='OK', agate_table=table) %}
    {{ return(table.rows[0][0] is true) }}
{% endmacro %}


{# Whether any of `columns` is among a dirty set's values of `key`. #}
{% macro touches(dirty_set, key, columns) -%}
    ({% for column in columns %}{{ column }} in (select dirty.{{ key }} from {{ ref(dirty_set) }} as dirty){{ ' or ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# The rows of a relation that a dirty set touches, for a model that holds only this run's work. #}
{% macro narrowed(relation, dirty_set, key='version_key', columns=none) -%}
    {%- if is_narrow(dirty_set) -%}
        (select * from {{ relation }} where {{ touches(dirty_set, key, columns or [key]) }})
    {%- else -%}
        {{ relation }}
    {%- endif -%}
{%- endmacro %}


{# A query of the versions that are paired with one of `listings`. #}
{% macro partners(pairs, listings) -%}
    select key_a as version_key from {{ pairs }} where key_b in (select given.version_key from {{ listings }} as given)
    union all
    select key_b as version_key from {{ pairs }} where key_a in (select given.version_key from {{ listings }} as given)
{%- endmacro %}


{# The pairs at which a signal of another pair may look. `relation_of` is `ref` or `last_run`. #}
{% macro rival_pairs(relation_of) -%}
    (
        select cast(null as bigint) as key_a, cast(null as bigint) as key_b where false
        {% for name, domain in var('onelisting_all_domains').items() if domain.rivals and has_domain(name) %}
            union all
            select key_a, key_b from {{ relation_of(domain.rivals) }}
        {% endfor %}
    )
{%- endmacro %}


{# A query of the versions that were seen again, each with the time up to which it was known in both runs. #}
{% macro seen_again() -%}
    select version_key, least(known_until, last_known_until) as unseen_from
    from {{ ref('listing_changes') }}
    where known_until <> last_known_until
{%- endmacro %}


{# A query of each listing in the dirty blocks of `members`, with a hash of those blocks and of whom it meets in oversized ones. #}
{% macro standing_in_blocks(members) -%}
    with dirty as (
        select *, {{ block_id() }} as block_id from {{ narrowed(members, 'dirty_blocks', 'block_key') }} as stored
    ),

    standings as (
        select version_key, hash(block_id, is_passive) as standing_key from dirty where place is null
        union all
        select
            dirty.version_key,
            hash(dirty.block_id, dirty.is_passive, sum(hash(dirty.version_key, dirty.is_passive) >> 16) over (
                partition by dirty.block_id order by dirty.place rows between 1 following and cast(reach.value as int) following
            )) as standing_key
        from dirty
        inner join {{ ref('parameters') }} as reach on dirty.domain = reach.domain and reach.name = 'block_neighbours'
        where dirty.place is not null
    )

    select version_key, cast(sum(hash(standing_key) >> 16) as bigint) as standing_key from standings group by version_key
{%- endmacro %}
