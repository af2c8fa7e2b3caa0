-- One row for each version that is current, or was in the last run, with hashes of its state and profile in both.
-- A column that moves whenever a listing is seen again is in neither, so that being seen again dirties nothing.
{%- set sightings = ['last_seen_at', 'exported_at', 'file', 'row_number'] %}
with profile_rows as (
    {% for domain in domains() %}
        {% for profile in var('onelisting_all_domains')[domain].profiles %}
            select version_key, hash('{{ profile }}', {{ hash_of_columns() }}) as row_key
            from (select {{ "columns(lambda name: name <> 'seen_until')" }} from {{ ref(profile) }}) as profile
            union all
        {% endfor %}
    {% endfor %}
    select version_key, hash(closed_at) as row_key from {{ ref('listing_states') }}
),

profiles as (
    select version_key, sum(row_key >> 16) as profile_key from profile_rows group by version_key
),

states as (
    select
        version_key,
        listing_id,
        source,
        first_exported_at,
        known_until,
        offered_until,
        {{ hash_of_columns('* exclude (known_until, offered_until, %s)' % sightings | join(', ')) }} as state_key,
        {{ hash_of(sightings + ['case when ended_at is not null then offered_until end']) }} as sighting_key
    from {{ ref('listing_states') }}
),

pauses as (
    select listing_id, sum({{ hash_of_columns() }} >> 16) as pauses_key from {{ ref('pauses') }} group by listing_id
),

current_rows as (
    select
        states.version_key,
        states.known_until,
        states.sighting_key,
        -- A new price counts only once its listing has been seen since.
        hash(
            date_trunc('month', states.offered_until),
            case when states.offered_until < edits.observed_at then states.offered_until end,
            pauses.pauses_key
        ) as months_key,
        hash(states.state_key, edits.history_key, states.first_exported_at <= habits.first_export_at) as state_key,
        hash(profiles.profile_key) as profile_key
    from states
    inner join profiles on states.version_key = profiles.version_key
    inner join {{ ref('source_habits') }} as habits on states.source = habits.source
    left join {{ ref('revisions') }} as edits on states.version_key = edits.version_key and edits.last_observed_at is null
    left join pauses on states.listing_id = pauses.listing_id
)

{{ beside_last_run('current_rows', ['known_until', 'state_key', 'sighting_key', 'months_key', 'profile_key']) }}
