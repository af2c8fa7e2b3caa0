{{ config(enabled=has_domain('jobs'), materialized='incremental', incremental_strategy='append', tags=['cache']) }}
{{ remake_if_outdated() }}
{{ pruned_by('candidates', ['key_a', 'key_b']) }}

-- One row for each candidate pair of job versions, with the comparisons that depend on those two alone.

with compared as (
    select
        pairs.key_a,
        pairs.key_b,
        case
            when a.brand_key = b.brand_key then 1e0
            -- Of two names that are at all alike, one has at most one letter that the other lacks.
            when least(
                bit_count(a.employer_letters & ~b.employer_letters), bit_count(b.employer_letters & ~a.employer_letters)
            ) > 1 then 0e0
            else ol_employer_likeness(a.employer_names, b.employer_names)
        end as employer_likeness,
        case
            when a.places = b.places and a.place_key is not null and not contains(a.places, '|') then 2e0
            -- One town, whose region one of the two leaves out.
            {% for vague, exact in (('a', 'b'), ('b', 'a')) %}
            when
                a.place_key = b.place_key and not contains({{ exact }}.places, '|')
                and left({{ exact }}.places, length({{ vague }}.places)) = {{ vague }}.places
                and (right({{ vague }}.places, 1) = '@' or substr({{ vague }}.places, -3, 1) = '@')
                then 2e0
            {% endfor %}
            else ol_place_agreement(a.places, b.places)
        end as place_agreement,
        ol_sketch_bits(a.phrases, b.phrases) as phrase_bits,
        a.text_key <> b.text_key and {{ have_common_item('a.levels', 'b.levels') }}
        and {{ size_of('array_intersect(a.title_tokens, b.title_tokens)') }}
        = least({{ size_of('a.title_tokens') }}, {{ size_of('b.title_tokens') }}) as may_be_edited,
        case when a.text_key = b.text_key and a.title_key <> b.title_key
            then ol_fills_template(a.title_tokens, b.title_tokens, a.text_wording)
        end as fills_template,
        case when a.text_key <> b.text_key then ol_sketch_overlap(a.terms, b.terms) end as term_overlap
    from {{ uncached_candidates('jobs') }} as pairs
    inner join {{ ref('job_normalised') }} as a on pairs.key_a = a.version_key
    inner join {{ ref('job_normalised') }} as b on pairs.key_b = b.version_key
),

-- Only texts that could be one advert are read word by word.
edited as (
    select
        compared.key_a,
        compared.key_b,
        ol_text_edits(
            a.text_wording,
            b.text_wording,
            case when compared.employer_likeness > 0 and a.company_name_key <> b.company_name_key
                then concat_ws(' ', a.company_name_key, b.company_name_key)
            end
        ) as edits
    from compared
    inner join {{ ref('job_normalised') }} as a on compared.key_a = a.version_key
    inner join {{ ref('job_normalised') }} as b on compared.key_b = b.version_key
    where compared.may_be_edited and coalesce(compared.place_agreement, 0) > -1
        and (
            a.title_key = b.title_key and compared.employer_likeness > 0
            or 2e0 * bit_count(compared.phrase_bits.shared)
            >= least(bit_count(compared.phrase_bits.only_a), bit_count(compared.phrase_bits.only_b))
        )
)

select
    compared.key_a,
    compared.key_b,
    compared.employer_likeness,
    compared.place_agreement,
    compared.phrase_bits.shared as shared_bits,
    compared.phrase_bits.only_a as only_a_bits,
    compared.phrase_bits.only_b as only_b_bits,
    compared.term_overlap.containment as term_containment,
    edited.edits.swapped as swapped_passages,
    edited.edits.changed_words,
    edited.edits.verbatim_share,
    edited.edits.reworded_share,
    compared.fills_template
from compared
left join edited on compared.key_a = edited.key_a and compared.key_b = edited.key_b
