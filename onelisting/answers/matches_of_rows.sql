, asked as (
    select listing_id, entity_id from memberships semi join given_rows using (listing_id)
),

-- A listing that the run left alone is where it was.
placed as (
    select
        members.listing_id,
        members.entity_id,
        case when history.version_key is null then members.entity_id else history.previous_entity_id end as held_in
    from memberships as members
    left join cluster_history as history on members.version_key = history.version_key
),

sides as (
    select listing_a as listing_id, listing_b as other_id, decision, score, evidence from link_evidence
    union all
    select listing_b as listing_id, listing_a as other_id, decision, score, evidence from link_evidence
),

questions as (
    select entity_a as entity_id, entity_b as other_entity_id from open_questions
    union all
    select entity_b as entity_id, entity_a as other_entity_id from open_questions
),

-- A row may reach the workspace's listings only by way of another row, so every link of its entity counts.
leads as (
    select own.entity_id, sides.*, other.held_in, other.entity_id as other_entity_id
    from sides
    inner join placed as own on sides.listing_id = own.listing_id
    inner join placed as other on sides.other_id = other.listing_id
    where own.entity_id in (select asked.entity_id from asked) and own.held_in is null and other.held_in is not null and (
        sides.decision = 'match'
        or (sides.decision = 'review' and (own.entity_id, other.entity_id) in (select (entity_id, other_entity_id) from questions))
    )
),

found as (
    select listing_id, entity_id, held_in, 'match' as decision, 1e0 as score, listing_id as other_id, '{"found_by":"id","signals":{}}' as evidence
    from placed
    where held_in is not null and listing_id in (select asked.listing_id from asked)
    union all
    select asked.listing_id, leads.other_entity_id, leads.held_in, leads.decision, leads.score, leads.other_id, leads.evidence
    from asked
    inner join placed on asked.listing_id = placed.listing_id and placed.held_in is null
    inner join leads on asked.entity_id = leads.entity_id
    qualify row_number() over (
        partition by asked.listing_id
        order by leads.decision = 'match' desc, leads.listing_id = asked.listing_id desc, leads.score desc, leads.other_id asc
    ) = 1
)

select
    given_rows.position,
    given_rows.row_number,
    -- An ID that the load would issue is not in the workspace.
    case when found.entity_id in (select entity_id from entity_ids where is_issued) then found.held_in else found.entity_id end
        as entity_id,
    case when given_rows.listing_id is not null then coalesce(found.decision, 'new') end as decision,
    found.score,
    found.evidence,
    found.other_id as matched_listing_id,
    given_rows.rejected_reason
from given_rows
left join found on given_rows.listing_id = found.listing_id
