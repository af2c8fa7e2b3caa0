-- One row for each entity, with its counts and times. `values_key` leads to its fields in `golden_values`: it is a hash
-- of all that they are picked from, so it stays the same while a daily file only repeats the entity's listings.
with edits as (
    select version_key, history_key, edited_at from {{ ref('revisions') }} where last_observed_at is null
),

photos as (
    select listing_id, {{ each_of('photo_urls') }} as url
    from {{ ref('versions') }}
    where exists (select 1 from {{ ref('photo_identities') }})
),

pictures as (
    select shown.listing_id, {{ hash_of_rows(['shown.url', 'identities.photo_key']) }} as pictures_key
    from (select distinct listing_id, url from photos) as shown
    inner join {{ ref('photo_identities') }} as identities on shown.url = identities.url
    group by shown.listing_id
),

members as (
    select
        members.*,
        edits.history_key,
        pictures.pictures_key,
        settings.trusted_for,
        -- The rule `latest` asks only which came later: this sighting, another listing's, or one from before an edit.
        rank() over by_sighting as sighting_rank,
        case when members.last_seen_at <= max(edits.edited_at) over whole then members.last_seen_at end as early_sighting
    from {{ ref('memberships') }} as members
    left join edits on members.version_key = edits.version_key
    left join pictures on members.listing_id = pictures.listing_id
    left join {{ source('workspace', 'source_settings') }} as settings on members.source = settings.source
    window
        by_sighting as (partition by members.cluster_key order by members.last_seen_at),
        whole as (
            partition by members.cluster_key order by members.last_seen_at
            rows between unbounded preceding and unbounded following
        )
),

gathered as (
    select
        cluster_key,
        domain,
        min_by(entity_id, member_rank) as entity_id,
        min_by(listing_id, member_rank) as primary_listing_id,
        min_by(version_key, member_rank) as primary_version_key,
        count(*) as listing_count,
        array_sort(array_distinct(array_agg(source))) as sources,
        min(confidence) as confidence,
        min_by(place_key, case when place_key is not null then member_rank end) as place_key,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at,
        min(posted_at) as posted_at,
        max(exported_at) as exported_at,
        bool_or(is_open) as is_open,
        case when not bool_or(is_open) then max(closed_at) end as closed_at,
        {{ hash_of_rows([
            'version_key', 'member_rank', 'is_open', 'first_exported_at', 'history_key', 'pictures_key', 'trusted_for',
            'sighting_rank', 'early_sighting',
        ]) }} as values_key
    from members
    group by cluster_key, domain
)

select *, cast({{ size_of('sources') }} as bigint) as source_count from gathered
