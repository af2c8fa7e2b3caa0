-- Appends the changes and moves of `lost_runs` to the ledger.

-- A state that has gone its own way recorded changes that the warehouse's do not follow from, and no analyst has now.
delete from changes where run_id not in (select run_id from warehouse.runs);
delete from moves where run_id not in (select run_id from warehouse.runs);

-- No record has this hash, so the next run replays each one to see whether it has changed.
insert into changes by name
select
    lost_runs.run_id,
    shown.* exclude (run_number, happened_at) replace (array_to_string(changed_fields, ' ') as changed_fields),
    case when change in ('merged', 'removed') then '' else 'unknown' end as record_key
from warehouse.entity_changes as shown
inner join lost_runs on shown.run_number = lost_runs.shown_number;

insert into moves by name
select lost_runs.run_id, listing_id, entity_id
from warehouse.membership_history as shown
inner join lost_runs on shown.run_number = lost_runs.shown_number;
