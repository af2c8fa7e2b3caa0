{# Lists and structs, which the engines spell differently. `default__` is DuckDB. #}

{% macro array_of(items) %}{{ return(adapter.dispatch('array_of', 'onelisting')(items)) }}{% endmacro %}
{% macro default__array_of(items) %}[{{ items | join(', ') }}]{% endmacro %}
{% macro spark__array_of(items) %}array({{ items | join(', ') }}){% endmacro %}

{# `fields` maps each name to its expression. #}
{% macro struct_of(fields) %}{{ return(adapter.dispatch('struct_of', 'onelisting')(fields)) }}{% endmacro %}
{% macro default__struct_of(fields) -%}
    { {%- for name, value in fields.items() %}'{{ name }}': {{ value }}{{ ', ' if not loop.last }}{% endfor -%} }
{%- endmacro %}
{% macro spark__struct_of(fields) -%}
    named_struct({% for name, value in fields.items() %}'{{ name }}', {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}

{# In a select list, at most once: one row for each item. #}
{% macro each_of(items) %}{{ return(adapter.dispatch('each_of', 'onelisting')(items)) }}{% endmacro %}
{% macro default__each_of(items) %}unnest({{ items }}){% endmacro %}
{% macro spark__each_of(items) %}explode({{ items }}){% endmacro %}

{# Null for a null list. #}
{% macro size_of(items) %}{{ return(adapter.dispatch('size_of', 'onelisting')(items)) }}{% endmacro %}
{% macro default__size_of(items) %}len({{ items }}){% endmacro %}
{% macro spark__size_of(items) %}array_size({{ items }}){% endmacro %}

{% macro have_common_item(a, b) %}{{ return(adapter.dispatch('have_common_item', 'onelisting')(a, b)) }}{% endmacro %}
{% macro default__have_common_item(a, b) %}list_has_any({{ a }}, {{ b }}){% endmacro %}
{% macro spark__have_common_item(a, b) %}arrays_overlap({{ a }}, {{ b }}){% endmacro %}

{# Text cut at a separator that is taken literally. #}
{% macro split_at(text, separator) %}{{ return(adapter.dispatch('split_at', 'onelisting')(text, separator)) }}{% endmacro %}
{% macro default__split_at(text, separator) %}string_split({{ text }}, '{{ separator }}'){% endmacro %}
{% macro spark__split_at(text, separator) %}split({{ text }}, '[{{ separator }}]'){% endmacro %}

{# A quick 64-bit hash. It differs between engines and versions, so a cache may be keyed by it but may not hold it. #}
{% macro hash_of(parts) %}{{ return(adapter.dispatch('hash_of', 'onelisting')(parts)) }}{% endmacro %}
{% macro default__hash_of(parts) -%}
    cast(hash({% for part in parts %}{{ sound_hash(part) }}{{ ', ' if not loop.last }}{% endfor %}) >> 1 as bigint)
{%- endmacro %}
{# xxhash64 skips a null, so without the markers (a, null) and (null, a) would be one key. #}
{% macro spark__hash_of(parts) %}xxhash64({{ parts | join(", '|', ") }}){% endmacro %}

{#
    DuckDB's own hash has only 256 values for all texts that differ just in their 8th, 16th, 24th... bytes, so text goes
    through md5 first. The type is settled when the query is planned.
#}
{% macro sound_hash(part) -%}
    if(typeof({{ part }}) like '%VARCHAR%', hash(md5(cast({{ part }} as string))), hash({{ part }}))
{%- endmacro %}

{# On DuckDB: a hash of the columns that `columns(selection)` picks. #}
{% macro hash_of_columns(selection='*') %}hash(unpack({{ sound_hash('columns(%s)' % selection) }})){% endmacro %}

{# An aggregate: a hash of a set of distinct rows. Hashing twice keeps two rows that swap a value from cancelling out. #}
{% macro hash_of_rows(parts) %}bit_xor({{ hash_of([hash_of(parts)]) }}){% endmacro %}

{# In a select list: one row for each whole number from 1 to `last`. #}
{% macro each_number(last) %}{{ return(adapter.dispatch('each_number', 'onelisting')(last)) }}{% endmacro %}
{% macro default__each_number(last) %}unnest(generate_series(1, cast({{ last }} as bigint))){% endmacro %}
{% macro spark__each_number(last) %}explode(array_remove(sequence(0, cast(round({{ last }}) as bigint)), 0)){% endmacro %}

{% macro without_nulls(items) %}{{ return(adapter.dispatch('without_nulls', 'onelisting')(items)) }}{% endmacro %}
{% macro default__without_nulls(items) %}list_filter({{ items }}, lambda item: item is not null){% endmacro %}
{% macro spark__without_nulls(items) %}array_compact({{ items }}){% endmacro %}

{# The word in `* exclude (…)`. DuckDB takes Spark's `except` too, but sqlfluff does not. #}
{% macro exclude() %}{{ return(adapter.dispatch('exclude', 'onelisting')()) }}{% endmacro %}
{% macro default__exclude() %}exclude{% endmacro %}
{% macro spark__exclude() %}except{% endmacro %}
