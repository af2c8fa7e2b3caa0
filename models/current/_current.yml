models:
  - name: sightings
    description: One row for each observation, as the row of `listings_current` that it would make alone.

  - name: listings_current
    description: >
      One row for each listing: the observation that wins, and the span over which it was seen. Each run ranks the rows
      that arrived since its watermark, together with the stored ones, and merges the winners on `listing_id`.
    columns:
      - {name: listing_id, description: "{{ doc('ol_listing_id') }}", data_tests: [unique, not_null]}
      - {name: domain, description: "{{ doc('ol_domain') }}"}
      - {name: source, description: "{{ doc('ol_source') }}"}
      - name: version_key
        description: Its latest content, in `versions`.
        data_tests:
          - relationships:
              name: every_current_version_has_landed
              arguments: {to: ref('versions'), field: version_key}
      - {name: exported_at, description: When the winning row was taken. The latest wins.}
      - {name: file, description: "The winning row's file. The last name breaks a tie."}
      - {name: file_arrival, description: "That file's place in the order of landing, which tells two contents of one name apart."}
      - {name: row_number, description: "The winning row's place in its file. The last breaks any tie that is left."}
      - {name: first_seen_at, description: "The earliest sighting, whether stated by a row or shown by an export."}
      - {name: last_seen_at, description: The latest sighting.}
      - {name: posted_at, description: The earliest posting time that any row has given.}
      - {name: found_on_first_read, description: Whether any row has said so.}
      - {name: first_exported_at, description: When its earliest row was taken.}
      - {name: last_export_at, description: "The latest export that holds it. A later one of a `complete` source closes it."}
      - {name: arrival, description: The latest arrival that holds it. The highest in the table is the watermark.}

  - name: listing_states
    description: "One row for each listing: whether it is open and, if not, since when and why."
    columns:
      - {name: is_first_party, description: Whether its source is set to `first_party`.}
      - {name: closed_at, description: "When it closed, if that is known. A stale listing has none."}
      - {name: ended_at, description: When it closed or went stale. Counts go by this.}
      - {name: is_open, description: Neither closed nor stale.}
      - {name: closed_reason, description: "closed_at, status, expired, absent or stale."}
      - {name: life, description: "1, or more where its ID has been reused."}
      - {name: life_arrival, description: The arrival that brought the reuse; 0 if there was none.}
      - {name: known_until, description: "Its last sighting or, from a source of changes, that source's latest export."}
      - {name: offered_until, description: "The last time that it is known to have been on offer; null if it came closed, with no date."}
      - {name: is_end_observed, description: "It closed, at a known time, before it could go stale."}

  - name: source_habits
    description: |
      One row for each source of listings, with what it delivers: snapshots, changes or samples.

      - `snapshots`: on an average day over `snapshot_share` of the rows repeat earlier ones, or there is one export, or it is
        `complete`.
      - `changes`: under `changes_share` repeat unchanged, and it reports closings or follows a large export with small ones of
        edits; or it is a fetched feed.
      - `samples`: anything else.

  - name: overwritten_rows
    description: One row for each delivered row that lost to an unlike row with the same ID and time.

  - name: relabellings
    description: One row for each edit after which a listing is another advert, or as likely is as not.

  - name: lives
    description: |
      One row for each advert that has had a reused ID.

      An ID is reused when its title, employer or address becomes another, and no equal text, address, area or position outweighs
      that. In past days' counts, the earlier advert is a vacancy or home by itself. Where reuse is in doubt, as from `Finance
      Manager` to `Kitchen Manager`, the listing goes on, but no earlier value is carried over.
    columns:
      - {name: life, description: 1 for the first advert.}
      - {name: replaced_at, description: When the next advert took the ID; null for the present one.}

  - name: own_revisions
    description: One row for each revision of the advert that has an ID now.

  - name: pauses
    description: |
      One row for each time that a listing was closed or stale and then came back.

      Time in which a listing was unseen is a pause once it passes `stale_days`, or `missing_gap` times that where its whole
      source sent nothing.

  - name: listing_spells
    description: One row for each unbroken stretch in which a listing was open.
    columns:
      - {name: opened_at, description: When it was first seen or came back. Counts go by this and `ended_at`.}
      - {name: offered_from, description: "The same, but from its posting. Time on offer goes by this and `offered_until`."}
      - {name: is_current, description: False for an earlier advert under a reused ID.}

  - name: version_spans
    description: One row for each version in a file that stands, with when it was first and last delivered.
    columns:
      - {name: file_arrival, description: The first arrival that holds it.}
      - {name: arrival, description: The latest arrival that holds it. The highest in the table is the watermark.}

  - name: revisions
    description: One row for each change in the content of a listing that has had more than one, its first content included.
    columns:
      - {name: revision, description: 1 for its first content.}
      - {name: observed_at, description: When this content was first delivered.}
      - {name: last_observed_at, description: When it was last delivered; null for the latest.}
      - {name: is_overridden, description: "It lost a tie at one time, so it was never the listing's state."}
      - {name: edited_at, description: The last sighting before the listing's latest edit.}
      - {name: history_key, description: A hash of all the listing's revisions.}

unit_tests:
  - name: the_row_taken_last_wins_then_the_last_file_then_the_last_row
    model: listings_current
    overrides: {macros: {is_incremental: false}}
    given:
      - input: ref('sightings')
        format: csv
        rows: |
          listing_id,version_key,exported_at,file,file_arrival,row_number,arrival,first_seen_at,last_seen_at
          by_time,1,2026-03-02,a.csv,1,1,1,2026-03-02,2026-03-02
          by_time,2,2026-03-01,z.csv,2,9,2,2026-02-20,2026-03-01
          by_name,3,2026-03-02,b.csv,1,1,1,2026-03-02,2026-03-02
          by_name,4,2026-03-02,a.csv,2,9,2,2026-03-02,2026-03-02
          sent_again,5,2026-03-02,a.csv,2,1,2,2026-03-02,2026-03-02
          sent_again,6,2026-03-02,a.csv,1,9,1,2026-03-02,2026-03-02
          by_row,7,2026-03-02,a.csv,1,2,1,2026-03-02,2026-03-02
          by_row,8,2026-03-02,a.csv,1,1,1,2026-03-02,2026-03-02
    expect:
      format: csv
      rows: |
        listing_id,version_key,first_seen_at,last_seen_at,arrival
        by_time,1,2026-02-20,2026-03-02,2
        by_name,3,2026-03-02,2026-03-02,2
        sent_again,5,2026-03-02,2026-03-02,2
        by_row,7,2026-03-02,2026-03-02,1

  - name: a_batch_merges_only_its_own_listings_and_a_late_file_widens_a_span_without_winning
    model: listings_current
    overrides: {macros: {is_incremental: true}}
    given:
      - input: this
        format: csv
        rows: |
          listing_id,version_key,exported_at,arrival,first_seen_at,last_seen_at,posted_at,found_on_first_read
          edited,1,2026-03-02,1,2026-03-02,2026-03-02,2026-02-01,true
          late,2,2026-03-02,1,2026-03-02,2026-03-02,,
          untouched,3,2026-03-02,1,2026-03-02,2026-03-02,,
      - input: ref('sightings')
        format: csv
        rows: |
          listing_id,version_key,exported_at,arrival,first_seen_at,last_seen_at,posted_at,found_on_first_read
          untouched,3,2026-03-02,1,2026-03-02,2026-03-02,,
          edited,4,2026-03-03,2,2026-03-03,2026-03-03,2026-03-03,false
          new,5,2026-03-03,2,2026-03-03,2026-03-03,,
          late,6,2026-03-01,3,2026-03-01,2026-03-01,,
    expect:
      format: csv
      rows: |
        listing_id,version_key,arrival,first_seen_at,last_seen_at,posted_at,found_on_first_read
        edited,4,2,2026-03-02,2026-03-03,2026-02-01,true
        late,2,3,2026-03-01,2026-03-02,,
        new,5,2,2026-03-03,2026-03-03,,

  - name: a_new_file_widens_the_spans_of_its_own_versions_at_either_end
    model: version_spans
    overrides: {macros: {is_incremental: true}}
    given:
      - input: this
        format: csv
        rows: |
          version_key,observed_at,last_observed_at,file_arrival,arrival
          1,2026-03-02,2026-03-03,1,2
          2,2026-03-02,2026-03-03,1,2
          3,2026-03-03,2026-03-03,2,2
      - input: ref('observations')
        format: csv
        rows: |
          version_key,exported_at,arrival
          3,2026-03-03,2
          1,2026-03-04,3
          4,2026-03-04,3
          2,2026-03-01,4
    expect:
      format: csv
      rows: |
        version_key,observed_at,last_observed_at,file_arrival,arrival
        1,2026-03-02,2026-03-04,1,3
        2,2026-03-01,2026-03-03,1,4
        4,2026-03-04,2026-03-04,3,3

  - name: absence_closes_a_listing_only_for_a_complete_source_and_silence_makes_it_stale
    model: listing_states
    given:
      - input: ref('parameters')
        rows: [{domain: all, name: stale_days, value: 30}, {domain: all, name: grace_days, value: 3}]
      - {input: ref('closed_versions'), rows: [{version_key: 4}]}
      - {input: ref('own_revisions'), rows: []}
      - {input: ref('lives'), rows: []}
      - {input: ref('dropped_listings'), rows: []}
      - {input: ref('deliveries'), rows: []}
      - {input: ref('versions'), rows: [{version_key: 1}, {version_key: 2}, {version_key: 3}, {version_key: 4}, {version_key: 5}]}
      - input: ref('source_habits')
        format: csv
        rows: |
          source,delivers,domain_exported_at
          whole,snapshots,2026-03-02
          partial,samples,2026-03-02
          feed,changes,2026-03-02
      - input: ref('exports')
        rows: [{domain: jobs, source: whole, previous_exported_at: 2026-03-01, closes_absent_at: 2026-03-02}]
      - input: ref('listings_current')
        format: csv
        rows: |
          listing_id,version_key,domain,source,last_export_at,last_seen_at,first_exported_at
          gone,1,jobs,whole,2026-03-01,2026-03-01,2026-03-01
          unseen,2,jobs,partial,2026-03-01,2026-03-01,2026-03-01
          old,3,jobs,partial,2026-01-01,2026-01-01,2026-01-01
          sold,4,jobs,partial,2026-03-01,2026-03-01,2026-03-01
          unchanged,5,jobs,feed,2026-01-01,2026-01-01,2026-01-01
    expect:
      format: csv
      rows: |
        listing_id,is_open,closed_reason,closed_at,ended_at
        gone,false,absent,2026-03-02,2026-03-02
        unseen,true,,,
        old,false,stale,,2026-01-31
        sold,false,status,2026-03-01,2026-03-01
        unchanged,true,,,

  - name: a_source_is_known_by_how_its_exports_repeat
    model: source_habits
    given:
      - input: ref('parameters')
        rows: [{domain: all, name: snapshot_share, value: 0.5}, {domain: all, name: changes_share, value: 0.25}]
      - {input: ref('closed_versions'), rows: [{version_key: 9}]}
      - {input: ref('versions'), rows: []}
      - input: ref('revisions')
        format: csv
        rows: |
          listing_id,version_key,revision,observed_at,is_overridden
          repriced:1,1,1,2026-03-01,false
          repriced:1,2,2,2026-03-02,false
          edits:1,1,1,2026-03-01,false
          edits:1,2,2,2026-03-02,false
      - input: ref('listings_current')
        format: csv
        rows: |
          source,listing_id,version_key,first_exported_at
          repeats,repeats:1,1,2026-03-01
          repriced,repriced:1,2,2026-03-01
          search,search:1,1,2026-03-01
          search,search:2,1,2026-03-02
          closings,closings:1,1,2026-03-01
          closings,closings:2,9,2026-03-02
          edits,edits:1,2,2026-03-01
          edits,edits:2,1,2026-03-01
          told,told:1,1,2026-03-01
      - input: ref('exports')
        format: csv
        rows: |
          domain,source,exported_at,export_number,listings,gained,delivers
          jobs,repeats,2026-03-01,1,1,1,
          jobs,repeats,2026-03-02,2,1,0,
          jobs,repriced,2026-03-01,1,1,1,
          jobs,repriced,2026-03-02,2,1,0,
          jobs,search,2026-03-01,1,1,1,
          jobs,search,2026-03-02,2,1,1,
          jobs,closings,2026-03-01,1,1,1,
          jobs,closings,2026-03-02,2,1,1,
          jobs,edits,2026-03-01,1,2,2,
          jobs,edits,2026-03-02,2,1,0,
          jobs,told,2026-03-01,1,1,1,samples
    expect:
      format: csv
      rows: |
        source,delivers
        repeats,snapshots
        repriced,snapshots
        search,samples
        closings,changes
        edits,changes
        told,samples

  - name: overlapping_pauses_make_one_gap_and_a_pause_that_reaches_the_end_is_the_end
    model: listing_spells
    given:
      - {input: ref('lives'), rows: []}
      - input: ref('listing_states')
        format: csv
        rows: |
          listing_id,life,first_seen_at,ended_at
          back,1,2026-03-01,
          gone,1,2026-03-01,2026-03-09
      - input: ref('pauses')
        format: csv
        rows: |
          listing_id,paused_at,resumed_at
          back,2026-03-03,2026-03-07
          back,2026-03-04,2026-03-05
          gone,2026-03-04,2026-03-09
    expect:
      format: csv
      rows: |
        listing_id,opened_at,ended_at
        back,2026-03-01,2026-03-03
        back,2026-03-07,
        gone,2026-03-01,2026-03-04

  - name: a_row_of_another_place_or_size_is_another_listing_and_one_of_another_price_may_be_an_edit
    model: overwritten_rows
    given:
      - input: ref('revisions')
        format: sql
        rows: |
          select
              listing_id, version_key, case when version_key = 0 then 2 else 1 end as revision, version_key <> 0 as is_overridden,
              timestamp '2026-03-02' as observed_at, 1 as file_arrival, 1 as row_number
          from (
              values ('postcode', 1), ('position', 2), ('bedrooms', 3), ('area', 4), ('floor', 5), ('price', 6), ('retyped', 7)
          ) as cases (listing_id, lost_key), unnest([0, lost_key]) as keys (version_key)
      - input: ref('versions')
        format: csv
        rows: |
          version_key,title,postcode,latitude,longitude,bedrooms,area_m2,floor,price
          0,Flat,LS1 4AP,53.8,-1.55,2,60,1,900
          1,Flat,PL1 2AA,,,,,,
          2,Flat,,53.9,-1.55,,,,
          3,Flat,,,,3,,,
          4,Flat,,,,,140,,
          5,Flat,,,,,,2,
          6,Flat,LS1 4AP,53.8,-1.55,2,60,1,850
          7,FLAT,ls14ap,0,0,2,61,1,900
    expect:
      format: csv
      rows: |
        listing_id,is_another
        postcode,true
        position,true
        bedrooms,true
        area,true
        floor,true
        price,false
