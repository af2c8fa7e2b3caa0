{#
    DuckDB replaces a table or view atomically in one statement. The adapter's own materializations build, look up
    indexes and foreign keys, rename twice and drop, which takes longer than most of these models do.
    dbt uses these only where this is the root project.
#}

{% macro replace_relation(type) %}
    {% set relation = this.incorporate(type=type) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.type != type %}{% do adapter.drop_relation(existing) %}{% endif %}
    {% if config.get('contract').enforced %}{% do onelisting.check_contract(sql) %}{% endif %}
    {% call statement('main', auto_begin=false) %}
        create or replace {{ type }} {{ relation }} as (
            {{ sql }}
        )
    {% endcall %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{# dbt's own check compares every column with every other, so it is left to word a difference. #}
{% macro check_contract(sql) %}
    {% set shapes = [] %}
    {% for query in [sql, get_empty_schema_sql(model['columns'])] if model['columns'] %}
        {% set columns = get_column_schema_from_query(query) %}
        {% do shapes.append(dict(zip(columns | map(attribute='name'), columns | map(attribute='data_type')))) %}
    {% endfor %}
    {% if not shapes or shapes[0] != shapes[1] %}{% do get_assert_columns_equivalent(sql) %}{% endif %}
{% endmacro %}


{# A model with hooks, grants or the like, as one added to a copy of this project may have, takes the long way. #}
{% macro is_plain() %}
    {% for name in ['grants', 'indexes', 'persist_docs', 'sql_header'] if config.get(name) %}{{ return(false) }}{% endfor %}
    {{ return(model.language == 'sql' and not pre_hooks and not post_hooks) }}
{% endmacro %}


{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {{ return(onelisting.replace_relation('table') if onelisting.is_plain() else dbt.materialization_table_duckdb()) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {{ return(onelisting.replace_relation('view') if onelisting.is_plain() else dbt.materialization_view_default()) }}
{% endmaterialization %}


{#
    A cache is appended to directly, not through a temporary copy. A merge deletes and inserts, since updating most of a
    table in random order, as a daily snapshot does, is many times slower.
#}
{% materialization incremental, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set strategy, key = config.get('incremental_strategy'), config.get('unique_key') %}
    {% set is_merge = strategy == 'merge' and key is string and 'bookmarked' in model.tags %}
    {% if not onelisting.is_plain() or (is_incremental() and strategy != 'append' and not is_merge) %}
        {{ return(dbt.materialization_incremental_duckdb()) }}
    {% elif not is_incremental() %}
        {{ return(onelisting.replace_relation('table')) }}
    {% elif is_merge %}
        {% set changed = onelisting.scratch_table('ol_changed', sql) %}
        {% call statement('main') %}
            delete from {{ this }} where {{ key }} in (select {{ key }} from {{ changed }});
            insert into {{ this }} by name from {{ changed }};
            drop table {{ changed }}
        {% endcall %}
        {% do adapter.commit() %}
    {% else %}
        {% call statement('main', auto_begin=false) %}
            insert into {{ this }} by name (
                {{ sql }}
            )
        {% endcall %}
    {% endif %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}


{# DuckDB reuses a table's space only after a checkpoint, so the file would otherwise hold two runs' tables. #}
{% macro free_replaced_tables() %}
    {% if onelisting.root_project_name() == 'onelisting' %}
        {% set statements = [] %}
        {% for node in onelisting.own_nodes() if node.unique_id in selected_resources and node.config.materialized == 'table' %}
            {% set relation = adapter.get_relation(node.database, node.schema, node.alias) %}
            {% if relation and relation.is_table %}
                {% do statements.append('drop table ' ~ relation) %}
                {% do adapter.cache_dropped(relation) %}
            {% endif %}
        {% endfor %}
        {% if statements %}{% do run_query('begin; ' ~ statements | join('; ') ~ '; commit; checkpoint') %}{% endif %}
    {% endif %}
{% endmacro %}
