models:
  - name: job_normalised
    description: |
      One row for each version of a job listing, with every compared field in its comparison form. A cache.

      - A title loses gender tags, pay, calls to hurry, and the listing's own employer and city, so `URGENT: Sr. Front-End Dev
        (m/w/d) - Leeds` equals `Senior Frontend Developer`.
      - `Acme GmbH & Co. KG` equals `Acme Gruppe`. A placeholder such as "Confidential" names nobody.
      - A level is all that the words or the numeral can mean: `Graduate` fits `Entry Level`, `Junior` and `Trainee`, and `III`
        fits `Senior`.
      - Places come from the location, else the address, else the title. "2 Locations" is unknown, and "Remote" fits any city of
        its country.
      - A URL loses its tracking, and is reduced to the job's ID for the systems in the seed `url_patterns`, as is
        `?gh_jid=4410021` on any host.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: board, description: "The board that a mixed file names, in lower case."}
      - {name: company_id, description: "The source's ID of the employer, unless it is filler."}
      - {name: company_name_key, description: "The company's name, folded and without legal forms."}
      - {name: brand_key, description: "The employer's name without words such as \"Group\" either."}
      - {name: employer_names, description: "A key of the brand and the other names that it goes by."}
      - {name: employer_anchors, description: "The starts and initials of those names, for blocking."}
      - {name: employer_letters, description: "One bit for each letter of a lone name, to tell unrelated names apart in SQL."}
      - {name: is_recruiter, description: "The name is an agency's or a job board's, or the advert opens by speaking of a client."}
      - {name: is_named_in_text, description: "The description names the employer."}
      - {name: title_tokens, description: "The stems of the role, those of the head first."}
      - {name: head_size, description: "How many of them come before any dash, comma or bracket."}
      - {name: title_key, description: "The stems of the role, sorted, with synonyms joined."}
      - {name: head_key, description: "The same for the head alone."}
      - {name: wording, description: "The stems of the role with synonyms kept apart."}
      - {name: written_title, description: "The title as delivered, in lower case."}
      - {name: level, description: "A key of the seniorities that the title names."}
      - {name: grade, description: "A key of `grades`."}
      - {name: levels, description: "Each seniority that the title's words or numeral allow; `unmarked` where it names none."}
      - {name: grades, description: "Each numeral that the title gives."}
      - {name: implied_grades, description: "`grades`, or 1 for a title with none. Null where the numeral trails, since boards drop it there."}
      - {name: seasons, description: "The seasons in the title."}
      - {name: years, description: "The years in the title."}
      - {name: title_hours, description: "`full`, `part` or both, from the title."}
      - {name: hours, description: "The same from the title, else from the employment type."}
      - {name: places, description: "A key of all the job's places, each as `city@area`."}
      - {name: cities, description: "The cities among them."}
      - {name: house_numbers, description: "Every plain number that the address may stand for."}
      - {name: place_key, description: "The first town in alphabetical order, or `remote`."}
      - {name: has_more_places, description: "The list of places is unfinished, as in \"+3 more\"."}
      - {name: is_remote, description: "The job can be done remotely."}
      - {name: reference_key, description: "The reference column without label, punctuation or leading zeros."}
      - {name: requisition_key, description: "The same for a requisition number in the text or title."}
      - {name: position_key, description: "The same for a position number."}
      - {name: shift_words, description: "The first stems of the advert's header line for the shift."}
      - {name: unit_words, description: "The first stems of its header line for the unit."}
      - {name: site_words, description: "The first stems of its header line for the site."}
      - {name: text_key, description: "A fingerprint of the description's words."}
      - {name: word_count, description: "The description's length in words."}
      - {name: is_text_whole, description: "It ends on a full stop and has no ellipsis at either end, unlike a snippet."}
      - {name: phrases, description: "The MinHash sketch of its phrases."}
      - {name: terms, description: "The MinHash sketch of its vocabulary."}
      - {name: text_bands, description: "The LSH bands of `phrases`."}
      - {name: text_wording, description: "Its words in order, as short codes, to find the edits between two texts."}
      - {name: wording_key, description: "A fingerprint of those, which a new date or number leaves as it is."}
      - {name: years_asked, description: "The least years of experience, from a column, the title or the text."}
      - {name: salary_in_columns, description: "The annual salary that the columns state."}
      - {name: salary_in_text, description: "The annual salary that the description states."}
      - {name: page_link, description: "The URL's key and issuer, and whether it holds a job's ID."}
      - {name: canonical_link, description: "The same for the canonical URL."}
      - {name: apply_link, description: "The same for the apply URL."}
      - {name: own_link, description: "The first of the three that leads to a tracking system or the employer's own site."}
      - {name: posted_at, description: "As delivered."}

  - name: job_summaries
    description: One row for each `values_key` that a vacancy has had, with its annual salary, normalised title and seniority. A cache.

  - name: job_companies
    description: |
      One row for each spelling of an employer, with the company that it resolves to.

      Spellings of one brand are one company, and so are names that a source gives one `company_id`. So are an acronym, a typo or
      a name with a trade added (`Corvid`, `Corvid Freight`), if the two have advertised the same title. A bare name that two
      unlike names extend joins neither.

  - name: job_titles
    description: One row for each title of a current job listing, with the weight of each word by its term frequency.

  - name: job_openings
    description: One row for each current job listing, with the keys that its employer's and outlet's habits are counted by.

  - name: job_outlets
    description: One row for each source or board that is known to carry the same texts as another, with those others.

  - name: job_profiles
    description: >
      One row for each current job listing, with what depends on the other listings. The short columns of
      `job_normalised` come along. Every count is a level.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: outlet_key, description: "A hash of the source and board."}
      - {name: company_key, description: "The resolved company, else the source's ID for it, else a first-party source."}
      - {name: place_key, description: "As in `job_normalised`."}
      - {name: weighed_key, description: "A hash of the title's words and their weights, as in `job_titles`."}
      - {name: template_bits, description: "The bins of the text's sketch that hold boilerplate."}
      - {name: rarest_tokens, description: "The two words of the title that weigh most."}
      - {name: employer_titles, description: "How many titles the company advertises."}
      - {name: title_employers, description: "How many companies advertise this title."}
      - {name: title_texts, description: "The most texts that one outlet has under this title of the company in this place."}
      - {name: reused_titles, description: "How many of the company's titles have several such texts."}
      - {name: text_titles, description: "How many titles the company has put over this text."}
      - {name: text_employers, description: "How many companies use this text."}
      - {name: copied_by, description: "The outlets that carry the same texts as this one."}
      - {name: openings, description: "How many requisitions the company has under this title in this place."}
      - {name: title_sources, description: "The outlets that carry this title of the company in this place."}
      - {name: source, description: "The source's name."}
      - {name: is_first_party, description: "The source is the employer's own site."}
      - {name: apply_key, description: "The apply URL's key."}
      - {name: apply_issuer, description: "The site or tracking system that issued the apply URL's job ID."}
      - {name: own_issuer, description: "The tracking system or site of `own_link`."}
      - {name: own_key, description: "The job's ID there."}
      - {name: is_tracked, description: "That is a known tracking system."}
      - {name: pay, description: "The annual salary, from the columns or else the text."}
      - {name: posted_day, description: "When it was posted, in days since 1970."}
      - {name: seen_from, description: "When it was first seen open, in days since 1970."}
      - {name: seen_until, description: "When it was last seen open, in days since 1970."}
      - {name: appeared_day, description: "The earlier of its posting and its first sighting."}
      - {name: role_id, description: "A hash of company, role, level and numeral, which one role's postings in several cities share."}

  - name: job_boilerplate
    description: >
      One row for each employer and text of its adverts, with the bins of the text's sketch that hold boilerplate.

  - name: job_identifiers
    description: |
      One row for each job listing and URL or reference that it shares with another, unless unrelated jobs share it too.

      A value under more than `max_sharing` titles is left out, and so is a reference or careers page that one source puts on two
      jobs.

  - name: job_blocking_fields
    description: One row for each current job listing, with the fields that its blocking keys are made of and sorted by.

  - name: job_meaning_keys
    description: One row for each job advert with a meaning, and its blocking key. Empty while the meaning extra is off.

  - name: job_keys
    description: |
      One row for each job listing and blocking key.

      - `identifier:url`: a page, canonical or apply URL.
      - `identifier:reference`: the company, and a reference or requisition.
      - `fingerprint:fields`: company, role, level and place.
      - `fingerprint:description`: the words of the description, and the place unless a copy names none.
      - `block:employer_title`, `employer_word`: the start or initials of the employer's name, a city, and the head of the title
        or one of its two rarest words.
      - `block:role`: employer and title in any city, where a listing names none or the role has few listings.
      - `block:title`: a title that at most `rare_title` listings have.
      - `block:title_place`: title and city, where both have text and one is a recruiter or an unnamed employer.
      - `block:text`: an LSH band of the description, with title and place unless one is a recruiter or an unnamed employer.

      An oversized block is ordered by title and time.

  - name: job_blocks
    description: One row for each job listing and blocking key that stands, given who else has it.

  - name: job_comparisons
    description: >
      One row for each candidate pair of job versions, with the comparisons that depend on those two alone. A cache.

  - name: job_title_pairs
    description: >
      One row for each two weighed titles that have met in a candidate pair, with how they differ. A cache.

  - name: job_meanings
    description: |
      One row for each candidate pair of job adverts that are clearly each other's closest in meaning.

      The two are of one employer and place, come from different sources, and share under `restated_share` of their phrases. Each
      must lead in the other's source, since all of one employer's adverts mean much the same.
    columns:
      - {name: same_meaning, description: "The cosine of the two descriptions' embeddings."}

  - name: job_evidence
    description: One row for each candidate pair of job listings, with the plain facts that its signals are made from.

  - name: job_signals
    description: |
      One row for each candidate pair of job listings, with a column for each signal of the model. Null is no evidence.

      Where a URL or reference identifies the pair, differences of title, employer and date are not weighed. The more titles an
      employer has, or unlike texts under one title, the more any edit counts against a pair. Under a title that many employers
      use the texts must agree, and a text that many use links no two of them. Between sources that usually copy each other's
      texts, an unlike text is another job.
    columns:
      - {name: key_a, description: "{{ doc('matching_key_a') }}"}
      - {name: key_b, description: "{{ doc('matching_key_b') }}"}
      - {name: identifier, description: "3 for one job URL, 2 for one reference, 1 for one page."}
      - {name: other_apply_id, description: "1 for two job IDs from one site; 2 if it is the employer's and both are live."}
      - {name: employer, description: "How alike the employers' names are."}
      - {name: other_advertiser, description: "One is a recruiter, is unnamed, or carries another's advert."}
      - {name: words_copied, description: "The amount of text that two different advertisers share."}
      - {name: no_title, description: "One has no title that can be read."}
      - {name: title_overlap, description: "The weight of the titles' common words, as a share of both."}
      - {name: title_conflict, description: "The lesser of the weights that each title has of its own."}
      - {name: other_speciality, description: "Each title has a word of its own after a dash or comma."}
      - {name: title_added, description: "The weight of the words added to the role itself."}
      - {name: both_titles_used, description: "Where one title extends the other, how many sources use each or list both."}
      - {name: text_under_other_title, description: "Where one title extends the other, how far the texts agree."}
      - {name: title_rarity, description: "The weight of the titles' common words."}
      - {name: retitled, description: "For a new title over the same text a week or more later, log2 of the employer's titles."}
      - {name: retitled_template, description: "The same, where each title has a field of its own and the text speaks of neither."}
      - {name: other_level, description: "One title has a level or numeral that the other's do not fit."}
      - {name: level_wording, description: "The levels fit but are put differently."}
      - {name: differences_in_source, description: "How much two listings of one source differ in title and place."}
      - {name: better_partner, description: "How much better another listing of the other's source fits."}
      - {name: rival_title, description: "How much better a bare title fits another speciality."}
      - name: place
        description: >
          2 for the same places; 0.5 where one is within the other, or unknown; -0.5 for neighbouring towns; -0.75 where their
          distance is in doubt; -1 for places apart.
      - {name: both_places_used, description: "`place`, where one source lists the job in both places."}
      - {name: text_overlap, description: "How much of the shorter text is in the longer, boilerplate aside."}
      - {name: text_reworded, description: "The vocabulary shared by the parts that differ."}
      - {name: same_text, description: "The descriptions have the same words, a board's header and footer aside."}
      - name: swapped_passages
        description: >
          In otherwise equal texts, the passages where each says something else, such as another team. Dates, numbers and a
          board's header or footer are none.
      - {name: other_text_in_source, description: "Log2 of the words in which two texts of one feed differ."}
      - {name: other_text_at_large_employer, description: "Where they differ at all, log2 of the employer's titles."}
      - {name: text_between_copiers, description: "The overlap of unequal texts from sources that usually copy."}
      - {name: stock_title, description: "Where the texts differ, log2 of the employers that use the title."}
      - {name: title_texts, description: "As in `job_profiles`, unless the two have the same text."}
      - {name: reused_titles, description: "As in `job_profiles`, where the texts differ."}
      - {name: same_meaning, description: "The cosine of a likely translation, when the meaning extra is on."}
      - {name: restated, description: "A likely translation whose titles conflict. It replaces the signals that compare words."}
      - {name: other_hours, description: "Full time against part time."}
      - {name: pay_gap, description: "The log of the ratio of yearly pay, at its closer end."}
      - {name: experience_gap, description: "The difference in the years of experience that they ask for."}
      - {name: days_between, description: "Days between the two appearances."}
      - {name: days_apart_without_text, description: "Days between the two spans, where no text can be compared."}
      - {name: generic_title, description: "High for a common title at a large employer, where no text can be compared."}
      - {name: listed_together, description: "Days between two postings with no text that one feed lists at once."}
      - {name: openings, description: "How many requisitions there are under this title."}
      - {name: stand_in_key, description: "{{ doc('matching_stand_in_key') }}"}
      - {name: days_unseen, description: "Not a signal: days between the spans in which the two were seen, for the window."}
      - {name: duplicate_kind, description: "{{ doc('matching_duplicate_kind') }}"}

  - name: job_scores
    description: One row for each candidate pair of job listings, with the probability that they are one vacancy.
    columns:
      - {name: key_a, description: "{{ doc('matching_key_a') }}"}
      - {name: key_b, description: "{{ doc('matching_key_b') }}"}
      - {name: score, description: "{{ doc('matching_score') }}"}
      - {name: signals, description: "{{ doc('matching_signals') }}"}
      - {name: barred_by, description: "{{ doc('matching_barred_by') }}"}
      - {name: duplicate_kind, description: "{{ doc('matching_duplicate_kind') }}"}
      - {name: stand_in_key, description: "{{ doc('matching_stand_in_key') }}"}

  - name: job_traits
    description: |
      One row for each job listing and value of it that a hard rule compares.

      - `employer` parts unrelated names. It spares recruiters and boards, two names on one job URL, and one advert under two
        names, as of a parent and its brand.
      - `level` parts `Junior` from `Senior`, and `II` from `III`. It spares `Senior/Lead`. A title with no level, and a word
        against a numeral, are left to the signals.
      - `term` and `hours` part titles with another season or year, and `Full-time` from `Part-time`.
      - `requisition` and `position number` part two numbers at one company, and two IDs of one tracking system, in any URL, that
        are open at once. They spare a requisition of very different length, which is a board's own, and an ID that follows
        another.
      - `header lines` parts adverts that each name another shift, unit or site.
      - `place` parts distant places. It spares a suburb, a neighbouring town, a region that holds the city, a site code, and a
        list that ends in "+3 more".
      - `house number` parts two addresses of one company with different numbers.
      - `open at once` parts two IDs of one `first_party` source whose spans meet.
    columns:
      - {name: version_key, description: "{{ doc('matching_version_key') }}"}
      - {name: rule, description: "{{ doc('matching_rule') }}"}
      - {name: test, description: "{{ doc('matching_test') }}"}
      - {name: scope, description: "{{ doc('matching_scope') }}"}
      - {name: value, description: "{{ doc('matching_value') }}"}
      - {name: agreement_key, description: "{{ doc('matching_agreement_key') }}"}
      - {name: is_exact, description: "{{ doc('matching_is_exact') }}"}

  - name: job_records
    description: "One row for each vacancy: its golden record, before the gate."
