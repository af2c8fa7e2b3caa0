{#
    The first line of a model that is patched: it keeps its rows, but for those that a dirty set touches. Those are deleted
    and made again, since dbt's `delete+insert` would keep a row whose key does not come back. If all is dirty, it is a table.

    `key` is a column of the dirty set, and `columns` are the model's own that hold it. Publishing patches by them too.
    A model that `reads_part` is made from others that hold only this run's work.
#}
{% macro patched_by(dirty_set, key, columns=none, reads_part=false) %}
    {% if can_merge() %}
        {% do config(
            materialized='incremental',
            incremental_strategy='append',
            on_schema_change='append_new_columns' if model.config.get('contract', {}).get('enforced') else 'ignore',
            pre_hook='{{ onelisting.delete_dirty_rows() }}',
            meta={'patch': {'dirty_set': dirty_set, 'key': key, 'columns': columns or [key]}},
        ) %}
        {% do remake_if_outdated() %}
        {% set is_patched = is_narrow(dirty_set) %}
        {% if model.resource_type == 'model' and is_taking_part() %}
            {% if not is_patched %}
                {% do drop_relation_if_exists(load_cached_relation(this)) %}
            {% elif reads_part and not is_incremental() %}
                {% do exceptions.raise_compiler_error(
                    model.name ~ ' must be made anew, but the models before it hold only what the last run changed. Run a whole `dbt build`.'
                ) %}
            {% endif %}
        {% endif %}
    {% endif %}
    {{ return('') }}
{% endmacro %}


{% macro is_patching() %}{{ return(execute and model.resource_type == 'model' and is_incremental()) }}{% endmacro %}


{# An input of a patched model, cut down to the rows that are made again. By default it has the model's own key columns. #}
{% macro dirty_rows(relation, key=none, columns=none) -%}
    {%- if is_patching() -%}
        {%- set patch = model.config.meta.patch -%}
        {{ narrowed(relation, patch.dirty_set, key or patch.key, columns or ([key] if key else patch.columns)) }}
    {%- else -%}
        {{ relation }}
    {%- endif -%}
{%- endmacro %}


{% macro delete_dirty_rows() %}
    {% if execute and is_incremental() %}
        {% set patch = model.config.meta.patch %}
        delete from {{ this }} where {{ onelisting.touches(patch.dirty_set, patch.key, patch.columns) }}
    {% endif %}
{% endmacro %}


{#
    For a mart that is a view or is made whole, but whose published copy is patched. `sightings` are the columns that
    move while the dirty set calls a row unchanged; publishing updates those in place.
#}
{% macro published_by(dirty_set, key, sightings=[]) %}
    {% do config(meta={'patch': {'dirty_set': dirty_set, 'key': key, 'columns': [key], 'sightings': sightings}}) %}
    {{ return('') }}
{% endmacro %}


{#
    A domain's views of pairs and hard-rule values show everything to whoever reads them. Only on the connection of a model
    with these two hooks do they show this run's part alone, so a domain's SQL need not know which it runs on.
#}
{% macro see_part(dirty_set) %}
    {% if onelisting.is_narrow(dirty_set) and (is_incremental() or model.config.materialized == 'table') %}
        set variable onelisting_part = true
    {% endif %}
{% endmacro %}


{% macro see_whole() %}{% if onelisting.can_merge() %}reset variable onelisting_part{% endif %}{% endmacro %}


{% macro part_or_whole(part, whole) -%}
    {% if can_merge() %}
        select * from {{ ref(part) }} where getvariable('onelisting_part')
        union all
        {{ whole }} where getvariable('onelisting_part') is null
    {% else %}
        {{ whole }}
    {% endif %}
{%- endmacro %}
