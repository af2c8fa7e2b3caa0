{{ config(materialized='view') }}

-- One row for each candidate pair. To a run that patches the scores, it shows only the pairs that they need.
-- One that `is_only_rival` is there for the signals of others to look at, and needs no score itself.
{{ part_or_whole('pairs_this_run', 'select *, false as is_only_rival from ' ~ ref('candidates')) }}
