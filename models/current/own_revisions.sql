{{ config(materialized=view_on_duckdb()) }}

-- One row for each revision of the advert that has an ID now. Nothing of another advert may be carried into it.
select revisions.*
from {{ ref('revisions') }} as revisions
anti join {{ ref('lives') }} as lives
    on revisions.listing_id = lives.listing_id and revisions.revision < lives.first_revision and lives.life > 1
anti join {{ ref('overwritten_rows') }} as lost
    on revisions.listing_id = lost.listing_id and revisions.revision = lost.revision and lost.is_another
