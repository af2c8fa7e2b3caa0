{{ config(materialized='incremental', tags=['cache', 'ruled']) }}

{% set fields = golden_fields() %}
{% set filled = filled_fields(fields) %}
{% set unions = fields | selectattr('rule', 'eq', 'union') | list %}
{% set picks = fields | rejectattr('rule', 'eq', 'union') | list %}

-- One row for each `values_key` that an entity has had, with its fields in columns named field__column.
-- field__rank is the rank of the listing that gave a field; a union has field__ranks.
with due as (
    select golden.cluster_key, golden.values_key
    from {{ ref('golden_records') }} as golden
    {% if is_incremental() %}
        anti join {{ this }} as cached on golden.values_key = cached.values_key
    {% endif %}
),

histories as (
    select version_key, history_key from {{ ref('revisions') }} where last_observed_at is null
),

-- What each listing can give to each field.
offers as (
    select
        due.values_key,
        members.domain,
        members.member_rank,
        members.is_open,
        settings.trusted_for,
        known.status,
        known.expires_at
        {% for field in fields %}
            {% for column in field.all_columns %}
                , case when carried.history_key is null then known.{{ column }} else carried.{{ field.name }}__{{ column }} end
                    as {{ field.name }}__{{ column }}
            {% endfor %}
            {% if field.rule == 'latest' %}
                , coalesce(carried.{{ field.name }}__given_until.at, members.last_seen_at) as {{ field.name }}__seen_at
                , coalesce(carried.{{ field.name }}__changed_at, members.first_exported_at) as {{ field.name }}__changed_at
            {% endif %}
        {% endfor %}
    from {{ ref('memberships') }} as members
    inner join due on members.cluster_key = due.cluster_key
    inner join {{ ref('known_versions') }} as known on members.version_key = known.version_key
    left join histories on members.version_key = histories.version_key
    left join {{ ref('carried_values') }} as carried on histories.history_key = carried.history_key
    left join {{ source('workspace', 'source_settings') }} as settings on members.source = settings.source
),

gathered as (
    select
        values_key,
        max(expires_at) as expires_at,
        case
            when bool_or(is_open) then min_by(status, case when status is not null and is_open then member_rank end)
            else min_by(status, case when status is not null then member_rank end)
        end as status
        {% for field in picks %}
            , {{ null_unless(field in filled, chosen(field)) }} as {{ field.name }}_choice
        {% endfor %}
        {% for field in unions %}
            {% set offer = field.name ~ '__' ~ field.columns[0] %}
            {# A field named after its column is a list already; `phones` gathers each listing's one `phone`. #}
            {% set items = offer if field.name == field.columns[0] else array_of([offer]) %}
            {% set offered = struct_of({'member_rank': 'member_rank', 'items': items}) %}
            , {{ null_unless(field in filled, 'array_agg(%s) filter (where %s is not null)' % (offered, offer)) }}
                as {{ field.name }}_offers
            {% if items != offer %}
                , case when min({{ offer }}) = max({{ offer }}) then min({{ offer }}) end as {{ field.name }}_only
            {% endif %}
        {% endfor %}
    from offers
    group by values_key
),

photos as (
    select due.values_key, {{ each_of('versions.photo_urls') }} as url
    from {{ ref('memberships') }} as members
    inner join due on members.cluster_key = due.cluster_key
    inner join {{ ref('versions') }} as versions on members.listing_id = versions.listing_id
    where exists (select 1 from {{ ref('photo_identities') }})
),

pictures as (
    select
        photos.values_key,
        array_agg({{ struct_of({'url': 'photos.url', 'photo_key': 'cast(identities.photo_key as string)'}) }}) as items
    from photos
    inner join {{ ref('photo_identities') }} as identities on photos.url = identities.url
    group by photos.values_key
)

select
    gathered.values_key,
    gathered.expires_at,
    gathered.status
    {% for field in picks %}
        , gathered.{{ field.name }}_choice.member_rank as {{ field.name }}__rank
        {% for column in field.all_columns %}
            , gathered.{{ field.name }}_choice.{{ column }} as {{ field.name }}__{{ column }}
        {% endfor %}
    {% endfor %}
    {% for field in unions %}
        , case
            {% if field.name != field.columns[0] %}
                when gathered.{{ field.name }}_only is not null then {{ array_of(['gathered.' ~ field.name ~ '_only']) }}
            {% endif %}
            when gathered.{{ field.name }}_offers is not null
                then ol_union(gathered.{{ field.name }}_offers, '{{ field.compared_as }}', pictures.items)
        end as {{ field.name }}
        , {{ each_item('gathered.' ~ field.name ~ '_offers', 'x.member_rank') }} as {{ field.name }}__ranks
    {% endfor %}
from gathered
left join pictures on gathered.values_key = pictures.values_key  -- noqa: ST11
