{{ config(enabled=has_domain('jobs'), materialized=view_on_duckdb()) }}

-- One row for each candidate pair of job listings, with the plain facts that its signals are made from.
with candidates as (
    select key_a, key_b, is_only_rival from {{ ref('pairs_to_score') }} where domain = 'jobs'
),

identified as (
    select
        candidates.key_a,
        candidates.key_b,
        max(case a.kind when 'url' then 3 when 'reference' then 2 else 1 end) as identifier
    from candidates
    inner join {{ ref('job_identifiers') }} as a on candidates.key_a = a.version_key
    inner join {{ ref('job_identifiers') }} as b on candidates.key_b = b.version_key and a.identifier = b.identifier
    group by candidates.key_a, candidates.key_b
),

-- Text that is only tested for equality goes through the joins as a number.
listings as (
    select
        version_key, outlet_key, weighed_key, title_sources, is_recruiter, is_named_in_text, employer_titles, openings,
        title_employers, title_texts, reused_titles, text_titles, text_employers, copied_by, text_key, word_count,
        pay, years_asked, is_text_whole, levels, implied_grades,
        seen_from, seen_until, posted_day, appeared_day,
        {% for column in [
            'apply_issuer', 'apply_key', 'own_issuer', 'own_key', 'company_key', 'company_name_key', 'title_key', 'wording',
            'written_title', 'level', 'grade', 'place_key',
        ] -%}
            case when {{ column }} is not null then {{ hash_of([column]) }} end as {{ column }},
        {% endfor -%}
        {{ hash_of(['seasons', 'years']) }} as term,
        case when {{ size_of('hours') }} = 1 then {{ hash_of(['hours']) }} end as hours,
        place_key is null as has_no_place,
        template_bits
    from {{ ref('job_profiles') }}
),

facts as (
    select
        candidates.key_a,
        candidates.key_b,
        candidates.is_only_rival,
        identified.identifier,
        a.outlet_key as source_a,
        b.outlet_key as source_b,
        -- A board that spells an employer in two ways has its adverts from two feeds.
        a.outlet_key = b.outlet_key and (a.company_name_key is not distinct from b.company_name_key) as is_one_feed,
        coalesce(array_contains(a.copied_by, b.outlet_key), false) as are_copiers,
        a.apply_issuer = b.apply_issuer and a.apply_key <> b.apply_key as has_other_apply_id,
        a.own_issuer = b.own_issuer and a.own_key <> b.own_key as has_other_own_id,

        case when a.company_key = b.company_key then 1 else compared.employer_likeness end as employer_likeness,
        a.is_recruiter or b.is_recruiter as has_recruiter,
        a.is_named_in_text as is_named_a,
        b.is_named_in_text as is_named_b,
        {% for habit in ('employer_titles', 'openings', 'title_texts', 'reused_titles', 'text_titles', 'text_employers') -%}
            greatest(a.{{ habit }}, b.{{ habit }}) as {{ habit }},
        {% endfor -%}
        least(a.title_employers, b.title_employers) as title_employers,

        differences.title,
        a.title_key as title_a,
        b.title_key as title_b,
        least({{ size_of('a.title_sources') }}, {{ size_of('b.title_sources') }}) as sources_for_each_title,
        -- Of use only where one title extends the other.
        case
            when a.title_key <> b.title_key and a.company_key = b.company_key and least(
                differences.title.head_a + differences.title.tail_a, differences.title.head_b + differences.title.tail_b
            ) = 0 then {{ size_of('array_intersect(a.title_sources, b.title_sources)') }}
        end as sources_with_both_titles,
        (a.wording = b.wording and a.level = b.level and a.grade is not distinct from b.grade) as is_same_title,
        (a.level <> b.level or a.grade is distinct from b.grade) as has_other_level_words,
        coalesce(
            not {{ have_common_item('a.levels', 'b.levels') }}
            or (a.level = b.level and not {{ have_common_item('a.implied_grades', 'b.implied_grades') }}),
            false
        ) as has_other_level,
        a.written_title <> b.written_title as is_written_otherwise,
        a.term <> b.term as has_other_term_words,
        a.hours <> b.hours as has_other_hours,

        compared.place_agreement,
        case when compared.place_agreement < 1 and a.company_key = b.company_key and a.place_key <> b.place_key
            then {{ have_common_item('a.title_sources', 'b.title_sources') }}
        end as has_source_with_both_places,
        a.has_no_place <> b.has_no_place as lacks_place,

        a.text_key = b.text_key as is_same_text,
        a.word_count as words_a,
        b.word_count as words_b,
        bit_count(compared.shared_bits) as shared_bins,
        bit_count(compared.only_a_bits) as only_a_bins,
        bit_count(compared.only_b_bits) as only_b_bins,
        bit_count(compared.shared_bits & ~(a.template_bits | b.template_bits)) as own_shared_bins,
        bit_count(compared.only_a_bits & ~a.template_bits) as own_only_a_bins,
        bit_count(compared.only_b_bits & ~b.template_bits) as own_only_b_bins,
        compared.term_containment,
        compared.swapped_passages,
        compared.changed_words,
        compared.verbatim_share,
        compared.reworded_share,
        compared.fills_template,
        a.is_text_whole and b.is_text_whole as are_texts_whole,
        extra.same_meaning as meaning,

        case when coalesce(a.pay.currency = b.pay.currency, true)
            then least(abs(ln(a.pay.low / b.pay.low)), abs(ln(a.pay.high / b.pay.high)))
        end as pay_gap,
        (a.pay is null) <> (b.pay is null) as lacks_pay,
        abs(a.years_asked - b.years_asked) as experience_gap,

        -- Once both have been seen at one time, seeing them again changes nothing.
        greatest(greatest(a.seen_from, b.seen_from) - least(a.seen_until, b.seen_until), 0) as days_unseen,
        abs(a.posted_day - b.posted_day) as days_between_postings,
        -- The span in which a listing was seen, moved back to when it was posted: an old advert in a new export stays old.
        greatest(a.appeared_day, b.appeared_day) - least(
            {%- for side in 'ab' %}
                {{ side }}.appeared_day + least({{ side }}.seen_until, greatest(a.seen_from, b.seen_from)) - {{ side }}.seen_from
                {{- ',' if loop.first }}
            {%- endfor %}
        ) as days_apart,
        abs(a.appeared_day - b.appeared_day) as days_between_appearances
    from candidates
    inner join {{ ref('job_comparisons') }} as compared
        on candidates.key_a = compared.key_a and candidates.key_b = compared.key_b
    inner join listings as a on candidates.key_a = a.version_key
    inner join listings as b on candidates.key_b = b.version_key
    left join {{ ref('job_title_pairs') }} as differences
        -- A title loses its listing's own town and employer, so one that is written alike can be read in two ways.
        on a.weighed_key = differences.weighed_a
            and case when a.written_title = b.written_title then a.weighed_key else b.weighed_key end = differences.weighed_b
    left join identified on candidates.key_a = identified.key_a and candidates.key_b = identified.key_b
    left join {{ ref('job_meanings') }} as extra on candidates.key_a = extra.key_a and candidates.key_b = extra.key_b
),

shares as (
    select
        *,
        coalesce(identifier >= 2, false) as is_identified,
        coalesce(employer_likeness > 0, false) as is_one_employer,
        title.head_a + title.tail_a as own_a,
        title.head_b + title.tail_b as own_b,
        2 * title.shared / (2 * title.shared + title.head_a + title.tail_a + title.head_b + title.tail_b) as title_share,
        shared_bins / nullif(shared_bins + least(only_a_bins, only_b_bins), 0) as containment,
        own_shared_bins + least(own_only_a_bins, own_only_b_bins) as own_bins
    from facts
),

-- A board's snippet of a few words can agree with a text, but says nothing by differing from it.
texts as (
    select
        *,
        coalesce(
            containment >= {{ parameter('jobs', 'copied_share') }}
            or (containment is not null and least(words_a, words_b) >= {{ parameter('jobs', 'least_words') }})
            or (
                are_texts_whole and least(words_a, words_b)
                >= greatest({{ parameter('jobs', 'least_whole_words') }}, greatest(words_a, words_b) / 2)
            ),
            false
        ) as has_texts
    from shares
),

judged as (
    select
        *,
        case when has_texts and own_bins >= 4 then own_shared_bins / own_bins end as own_containment,
        -- One advert under two names is a brand's, a parent's or a board's copy, unless each has put its own name
        -- into it, or it names neither and is short or in wider use.
        coalesce(
            not is_one_employer and containment >= {{ parameter('jobs', 'copied_share') }} and case
                when is_named_a <> is_named_b then true
                when not coalesce(is_same_text or swapped_passages = 0, false) then false
                else is_named_a or (least(words_a, words_b) >= {{ parameter('jobs', 'least_words') }} and text_employers <= 2)
            end,
            false
        ) as is_borrowed,
        -- A translation shares no phrase with its original, so there the meaning speaks in place of the words.
        case
            when is_one_employer and source_a <> source_b and has_texts and not is_identified
                and containment < {{ extras_parameter('restated_share') }} then meaning
        end as same_meaning,
        coalesce(least(own_a, own_b) > 0, false) as has_title_conflict,
        not is_identified and (own_a > 0) <> (own_b > 0) as is_title_extended,
        -- The same words, but for what a board puts around them.
        coalesce(
            is_same_text or (
                not is_one_feed and swapped_passages = 0 and coalesce(experience_gap, 0) = 0
                and verbatim_share >= {{ parameter('jobs', 'verbatim_share') }}
            ),
            false
        ) and has_texts as is_copy,
        coalesce(
            is_one_employer and swapped_passages > 0 and verbatim_share >= {{ parameter('jobs', 'template_share') }}, false
        ) as is_template,
        -- Two titles over one text that stands under no other, the second after the first, and not two specialities.
        coalesce(
            is_one_employer and not is_identified and is_same_text and title_a <> title_b and text_titles <= 2
            and words_a >= case
                when are_texts_whole then {{ parameter('jobs', 'least_whole_words') }} else {{ parameter('jobs', 'least_words') }}
            end
            and not has_other_level and least(title.tail_a, title.tail_b) = 0
            and days_between_appearances >= {{ parameter('jobs', 'alongside_days') }},
            false
        ) as is_retitled
    from texts
)

select
    * {{ exclude() }} (own_shared_bins, own_only_a_bins, own_only_b_bins, shared_bins, only_a_bins, only_b_bins, meaning),
    not is_identified and not is_retitled and (same_meaning is null or not has_title_conflict) as weighs_words,
    coalesce((has_texts or is_one_feed) and not is_same_text and not is_copy and not is_identified, false) as has_other_text,
    -- Only ranks a listing's partners against each other: by title first, then by text, place and time.
    title_share - (1 - coalesce(own_containment, 1)) / 4 - (2 - coalesce(place_agreement, 0.5)) / 20
    - ln(1 + days_between_appearances) / 20 as affinity
from judged
