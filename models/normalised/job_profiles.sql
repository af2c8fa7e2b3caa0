-- One row for each current job listing, with what depends on the other listings: company, rarity and boilerplate.
with listings as (
    select
        normalised.* {{ exclude() }} (
            phrases, terms, text_bands, employer_letters, page_link, canonical_link, apply_link
        ),
        states.listing_id,
        states.source,
        -- One file may mix several boards, each with its own habits.
        {{ hash_of(['states.source', 'normalised.board']) }} as outlet_key,
        states.is_first_party,
        concat_ws('/', normalised.title_key, normalised.head_key) as fingerprint,
        normalised.apply_link.key as apply_key,
        case
            when normalised.apply_link.has_id and not normalised.apply_link.is_board then normalised.apply_link.issuer
        end as apply_issuer,
        -- A feed from an employer's own site often leaves out its name.
        coalesce(
            companies.company_key,
            states.source || ':' || normalised.company_id,
            case when states.is_first_party then states.source || ':' end
        ) as company_key,
        {{ epoch_of('states.first_seen_at') }} / 86400 as first_day,
        -- A closed listing may go on being delivered, but it was last seen open just before it closed.
        least({{ epoch_of('states.last_seen_at') }}, {{ epoch_of('states.closed_at') }} - 1) / 86400 as seen_until,
        {{ epoch_of('normalised.posted_at') }} / 86400 as posted_day
    from {{ ref('job_normalised') }} as normalised
    inner join {{ ref('listing_states') }} as states on normalised.version_key = states.version_key
    left join {{ ref('job_companies') }} as companies on normalised.brand_key = companies.brand_key
),

rarities as (
    {{ token_rarity('listings', 'fingerprint', 'title_tokens') }}
),

-- One listing stands for all that have its title, so that two titles are compared once.
examples as (
    select fingerprint, min(version_key) as title_example from listings where title_key is not null group by fingerprint
),

weighed as (
    select
        examples.*,
        normalised.title_tokens,
        -- Even the commonest word of a title tells two jobs apart.
        {{ each_item('rarities.rarities', '0.4 + 0.6 * x') }} as title_weights
    from examples
    inner join rarities on examples.fingerprint = rarities.fingerprint
    inner join {{ ref('job_normalised') }} as normalised on examples.title_example = normalised.version_key
),

titles as (
    select fingerprint, title_example, title_weights, ol_rarest_tokens(title_tokens, title_weights) as rarest_tokens
    from weighed
),

employers as (
    select company_key, count(distinct title_key) as employer_titles
    from listings
    group by company_key
),

openings as (
    select
        company_key,
        title_key,
        place_key,
        greatest(count(distinct requisition_key), count(distinct reference_key), 1) as openings,
        array_agg(distinct outlet_key) as title_sources
    from listings
    group by company_key, title_key, place_key
),

texts as (
    select company_key, text_key, head_key, min(version_key) as version_key
    from listings
    where text_key is not null and company_key is not null
    group by company_key, text_key, head_key
),

employer_texts as (
    select
        texts.company_key,
        cast({{ parameter('jobs', 'template_titles') }} as int) as template_titles,
        array_agg(
            {{ struct_of({'text_key': 'texts.text_key', 'subject': 'texts.head_key', 'sketch': 'normalised.phrases'}) }}
        ) as adverts
    from {{ ref('job_normalised') }} as normalised
    inner join texts on normalised.version_key = texts.version_key
    group by texts.company_key
),

marked_texts as (
    select company_key, {{ each_of('ol_template_bits(adverts, template_titles)') }} as advert
    from employer_texts
    where {{ size_of('adverts') }} >= template_titles
),

-- The bins of each text's sketch that hold its employer's boilerplate.
templates as (
    select distinct company_key, advert.text_key, advert.bits from marked_texts
)

select
    listings.* {{ exclude() }} (first_day, listing_id, fingerprint, title_tokens),
    titles.title_example,
    case when listings.version_key = titles.title_example then titles.title_weights end as title_weights,
    titles.rarest_tokens,
    coalesce(templates.bits, 0) as template_bits,
    case
        when listings.first_day <= listings.seen_until then listings.first_day
        else least(listings.posted_day, listings.seen_until)
    end as seen_from,
    least(listings.posted_day, listings.first_day) as appeared_day,
    employers.employer_titles,
    openings.openings,
    openings.title_sources,
    'role-' || substr(md5(
        case
            when listings.company_key is null or listings.title_key is null then listings.listing_id
            else concat_ws('/', listings.company_key, listings.title_key, listings.level, listings.grade)
        end
    ), 1, 16) as role_id
from listings
left join titles on listings.fingerprint = titles.fingerprint
left join templates on listings.company_key = templates.company_key and listings.text_key = templates.text_key
left join employers on listings.company_key = employers.company_key
left join openings
    on
        listings.company_key = openings.company_key
        and listings.title_key = openings.title_key
        and listings.place_key is not distinct from openings.place_key
