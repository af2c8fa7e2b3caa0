-- One row for each postcode, month, kind of home and kind of offer.
-- depends_on: {{ ref('audited_run') }}
{% if has_domain('property') %}

with figures as (
    {{ asking_price_figures(['country', 'postcode_key']) }}
),

spellings as (
    select postcode_key, written_postcode, count(home_price) as uses
    from {{ ref('asking_prices') }}
    where postcode_key is not null
    group by all
),

postcodes as (
    select postcode_key, written_postcode
    from spellings
    qualify row_number() over (partition by postcode_key order by uses desc, written_postcode asc) = 1
)

select figures.* {{ exclude() }} (postcode_key), postcodes.written_postcode as postcode
from figures
left join postcodes on figures.postcode_key = postcodes.postcode_key

{% else %}{{ no_rows() }}{% endif %}
