-- Opens each query: one row for each row of the files in `given`, with its listing or the reason that it has none.
with files as (
    select deliveries.file_key, deliveries.arrival, given.position
    from deliveries
    inner join given on deliveries.file = given.file
    qualify deliveries.arrival = max(deliveries.arrival) over (partition by given.position)
),

given_rows as (
    select files.position, files.arrival, observations.row_number, versions.listing_id, cast(null as string) as rejected_reason
    from observations
    inner join files on observations.file_key = files.file_key
    inner join versions on observations.version_key = versions.version_key
    union all
    select files.position, files.arrival, rejected.row_number, null, rejected.reason
    from main_onelisting_inputs.rejected_rows as rejected
    inner join files on rejected.file_key = files.file_key
)
