{{ config(enabled=has_domain('jobs'), materialized=view_on_duckdb()) }}

-- One row for each candidate pair of job listings, with a column for each signal of the model. Null is no evidence.

with evidence as (
    select * from {{ ref('job_evidence') }}
),

sides as (
    {% for own, other in [('a', 'b'), ('b', 'a')] -%}
        select
            key_{{ own }} as version_key,
            source_{{ other }} as other_source,
            affinity,
            case when own_{{ own }} = 0 and own_{{ other }} > 0 then title_{{ other }} end as longer_title
        from evidence
        where is_one_employer and coalesce(place_agreement, 0) >= -0.5 and not has_other_level
            and days_unseen <= {{ parameter('jobs', 'window_days') }}
        {{ 'union all' if loop.first }}
    {% endfor %}
),

-- A source usually carries a vacancy once, so a likelier partner there speaks against this one.
best as (
    select version_key, other_source, max(affinity) as affinity from sides group by version_key, other_source
),

-- A bare `Nurse` can be `Nurse - Oncology` or `Nurse - Dialysis`, but not both.
bare as (
    select version_key, max(affinity) as affinity
    from sides
    where longer_title is not null
    group by version_key
    having min(longer_title) <> max(longer_title)
)

select
    facts.key_a,
    facts.key_b,
    cast(identifier as double) as identifier,
    case
        when is_identified then null
        when has_other_own_id and days_unseen <= 0 then 2e0
        when has_other_own_id or has_other_apply_id then 1e0
    end as other_apply_id,
    case when not is_identified and (is_one_employer or not (has_recruiter or is_borrowed))
        then cast(employer_likeness as double)
    end as employer,
    case when not is_identified and not is_one_employer and (has_recruiter or is_borrowed or employer_likeness is null)
        then 1e0
    end as other_advertiser,
    case when not is_identified and not is_one_employer and has_texts
        then least(words_a, words_b) * containment * coalesce(own_containment, 0)
    end as words_copied,

    case when not is_identified and title_share is null then 1e0 end as no_title,
    case when weighs_words then title_share end as title_overlap,
    case when weighs_words then least(own_a, own_b) end as title_conflict,
    case when weighs_words and title.tail_a > 0 and title.tail_b > 0 then 1e0 end as other_speciality,
    case when weighs_words then greatest(title.head_a, title.head_b) end as title_added,
    -- A title that several sources agree on, or that one source lists beside the other, is no board's rewording.
    case when is_title_extended and not is_retitled
        then cast(sources_for_each_title - 1 + sources_with_both_titles as double)
    end as both_titles_used,
    case when is_title_extended and not is_retitled then own_containment end as text_under_other_title,
    case when weighs_words then title.shared end as title_rarity,
    -- The more titles an employer has, the likelier that two jobs were written from one text.
    case when is_retitled and not fills_template then log2(coalesce(employer_titles, 1)) end as retitled,
    case when is_retitled and fills_template then 1e0 end as retitled_template,
    case when not is_identified and has_other_level then 1e0 end as other_level,
    case when not is_identified and has_other_level_words and not has_other_level then 1e0 end as level_wording,
    -- One source writes one vacancy one way, so there even a small difference counts.
    case when is_one_feed and not is_identified and not is_retitled
        then greatest(own_a + own_b, cast(is_written_otherwise as int) / 4)
            + cast(has_other_term_words as int) + cast(has_other_level_words as int)
            + case when place_agreement < 2 and not coalesce(is_same_text, false) then 1 else 0 end
    end as differences_in_source,
    case when is_one_employer and not is_identified and not has_title_conflict and source_a <> source_b
        then round(greatest(best_a.affinity, best_b.affinity, facts.affinity) - facts.affinity, 6)
    end as better_partner,
    case when weighs_words then round(bare.affinity - facts.affinity, 6) end as rival_title,

    place_agreement as place,
    case when has_source_with_both_places and not is_identified then place_agreement end as both_places_used,

    -- Under two levels or titles, or from one feed that could have copied it whole, a shared text is only a template.
    case
        when is_retitled or ((is_one_feed or is_template) and has_other_text) then null
        when not (has_title_conflict or has_other_level) or (weighs_words and own_containment < 0.5) then own_containment
    end as text_overlap,
    -- A feed does not reword its own advert, so there like words prove nothing.
    case when weighs_words and has_texts and containment < {{ parameter('jobs', 'copied_share') }}
        then case
            when is_one_feed and reworded_share > {{ parameter('jobs', 'reworded_share') }} then null
            when reworded_share is not null then reworded_share
            when own_containment is not null and not is_one_feed then (term_containment - containment) / (1 - containment)
        end
    end as text_reworded,
    case when is_copy and not (has_title_conflict or has_other_level or is_retitled) then 1e0 end as same_text,
    -- A few passages that say something else are a template filled in again. Many are a rewriting.
    case when has_other_text and is_template then cast(swapped_passages as double) end as swapped_passages,
    case when has_other_text and is_one_feed
        then log2(1 + coalesce(changed_words, words_a + words_b))
    end as other_text_in_source,
    case when has_other_text and is_one_feed then log2(coalesce(employer_titles, 1)) end as other_text_at_large_employer,
    case when has_other_text and are_copiers then containment end as text_between_copiers,
    case when has_other_text and is_one_employer then log2(title_employers) end as stock_title,
    case when not is_copy and not is_identified then cast(title_texts as double) end as title_texts,
    case when has_other_text and is_one_employer then cast(reused_titles as double) end as reused_titles,
    same_meaning,
    case when same_meaning is not null and has_title_conflict then 1e0 end as restated,
    case when has_other_hours then 1e0 end as other_hours,
    -- Equal pay adds nothing to an equal text, which may be what states it.
    case when not is_copy or pay_gap > 0 then pay_gap end as pay_gap,
    case when not is_identified then cast(experience_gap as double) end as experience_gap,

    -- Two listings with no dates may only have been exported together.
    case when not is_identified and (days_between_postings is not null or days_between_appearances >= 1)
        then days_between_appearances
    end as days_between,
    case when own_containment is null and not is_identified then greatest(days_apart, 0) end as days_apart_without_text,
    case when own_containment is null and not is_identified and is_one_employer
        then ln(greatest(employer_titles, 1)) / greatest(title.shared, 1)
    end as generic_title,
    -- A repost takes the place of the first, so a later posting beside it is often another job.
    case when is_one_feed and not has_texts and not is_identified and days_unseen <= 0 then days_between_appearances end
        as listed_together,
    case when not is_identified and not coalesce(is_same_text, false) then cast(openings as double) end as openings,

    days_unseen,
    -- Of two names on one advert, the one that the text does not bear out is not held against the other.
    case when not is_one_employer and ((is_borrowed and not has_title_conflict) or identifier = 3)
        then case when is_named_a then facts.key_b else facts.key_a end
    end as stand_in_key,
    case
        when coalesce(days_between_postings, case when days_unseen > 0 then days_between_appearances end)
            >= case when source_a = source_b then 1 else {{ parameter('jobs', 'repost_days') }} end then 'temporal'
        when is_same_title and is_same_text then 'full'
        when (words_a is null) <> (words_b is null) then 'partial'
        when least(words_a, words_b) < {{ parameter('jobs', 'partial_share') }} * greatest(words_a, words_b)
            and (containment >= {{ parameter('jobs', 'copied_share') }} or not has_texts) then 'partial'
        when words_a is null and (lacks_place or lacks_pay) then 'partial'
        when words_a is null and is_same_title then 'full'
        else 'semantic'
    end as duplicate_kind
from evidence as facts
left join best as best_a on facts.key_a = best_a.version_key and facts.source_b = best_a.other_source
left join best as best_b on facts.key_b = best_b.version_key and facts.source_a = best_b.other_source
left join bare on bare.version_key = case when own_a = 0 and own_b > 0 then key_a when own_b = 0 and own_a > 0 then key_b end
where facts.is_only_rival is not true
