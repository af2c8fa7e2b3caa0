{{ patched_by('reclustered_listings', 'listing_id', ['listing_a', 'listing_b'], reads_part=true) }}

-- One row for each pair that was matched, sent to review, or would have matched but for a rule.
-- depends_on: {{ ref('audited_run') }}
select * from {{ ref('link_evidence') }}
