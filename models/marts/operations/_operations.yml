models:
  - name: loads
    description: One row for each file.
    data_tests:
      - onelisting.keyed_by:
          name: loads_has_no_repeated_or_null_key
          arguments: {columns: [file, loaded_at]}
    columns:
      - {name: domain, data_type: string, description: "jobs, property, hotels or hiring_daily; null for a misplaced file."}
      - {name: source, data_type: string, description: "{{ doc('ol_source') }}"}
      - {name: file, data_type: string, description: "{{ doc('ol_file') }}"}
      - {name: status, data_type: string, description: "landed, refused or retracted."}
      - {name: reason, data_type: string, description: "Why it was refused, or who retracted it and when."}
      - {name: warnings, data_type: string, description: What was doubtful in reading it.}
      - {name: rows_read, data_type: bigint, description: Rows that it holds; 0 if it was refused.}
      - {name: rows_landed, data_type: bigint, description: "{{ doc('ol_rows_landed') }}"}
      - {name: rows_rejected, data_type: bigint, description: "{{ doc('ol_rows_rejected') }}"}
      - {name: exported_at, data_type: timestamp, description: "{{ doc('ol_exported_at') }}"}
      - {name: loaded_at, data_type: timestamp, description: "{{ doc('ol_loaded_at') }}"}
      - {name: is_superseded, data_type: boolean, description: Other content has landed under its name since.}
      - {name: run_number, data_type: bigint, description: The green run that first published it.}
      - {name: encoding, data_type: string, description: "The encoding in which its text is read, such as cp1250; null for Unicode and XML."}

  - name: rejected_rows
    description: One row for each rejected row.
    data_tests:
      - onelisting.keyed_by:
          name: rejected_rows_has_no_repeated_or_null_key
          arguments: {columns: [file, loaded_at, row_number]}
    columns:
      - {name: source, data_type: string, description: "{{ doc('ol_source') }}"}
      - {name: file, data_type: string, description: "{{ doc('ol_file') }}"}
      - {name: row_number, data_type: bigint, description: "{{ doc('ol_row_number') }}"}
      - {name: reason, data_type: string, description: Why it could not land.}
      - {name: row, data_type: string, description: The row as delivered.}
      - {name: loaded_at, data_type: timestamp, description: "{{ doc('ol_loaded_at') }}"}

  - name: delivery_problems
    description: One row for each thing that is wrong with what a source delivered.
    data_tests:
      - onelisting.keyed_by:
          name: delivery_problems_has_no_repeated_or_null_key
          arguments: {columns: [kind], nullable: [source, file, detail]}
    columns:
      - {name: source, data_type: string, description: "{{ doc('ol_source') }}"}
      - {name: file, data_type: string, description: "{{ doc('ol_file') }}"}
      - {name: kind, data_type: string, description: "refused_file, rejected_rows, reading, unread_columns, shrunk_export, missing_export, resent_file, shared_id or renamed_source."}
      - {name: detail, data_type: string, description: The problem in words.}
      - {name: is_strict, data_type: boolean, description: Whether it fails the build.}

  - name: source_stats
    description: One row for each source, with its volume, freshness, rejects and share of duplicates.
    data_tests:
      - onelisting.keyed_by:
          name: source_stats_has_no_repeated_or_null_key
          arguments: {columns: [domain, source]}
    columns:
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: source, data_type: string, description: "{{ doc('ol_source') }}"}
      - {name: listings, data_type: bigint, description: "{{ doc('ol_listings') }}"}
      - {name: open_listings, data_type: bigint, description: Those that are open.}
      - {name: entities, data_type: bigint, description: "{{ doc('ol_entities') }}"}
      - {name: duplicate_share, data_type: double, description: "The share of its listings whose entity has another listing, on any source."}
      - {name: files, data_type: bigint, description: Files landed.}
      - {name: refused_files, data_type: bigint, description: Refused files in the inbox.}
      - {name: rows_landed, data_type: bigint, description: "{{ doc('ol_rows_landed') }}"}
      - {name: rows_rejected, data_type: bigint, description: "{{ doc('ol_rows_rejected') }}"}
      - {name: latest_export_at, data_type: timestamp, description: The time of its latest export.}
      - {name: days_behind, data_type: double, description: "Days from that to its domain's latest export."}
      - {name: delivers, data_type: string, description: "snapshots, changes or samples: as set, or as its exports show."}

  - name: source_overlap
    description: One row for each ordered pair of sources in a domain.
    data_tests:
      - onelisting.keyed_by:
          name: source_overlap_has_no_repeated_or_null_key
          arguments: {columns: [domain, source, other_source]}
    columns:
      - {name: domain, data_type: string, description: "{{ doc('ol_domain') }}"}
      - {name: source, data_type: string, description: "{{ doc('ol_source') }}"}
      - {name: other_source, data_type: string, description: The source that it is compared with.}
      - {name: shared_entities, data_type: bigint, description: Entities that both advertise.}
      - {name: share, data_type: double, description: "Their share of the entities of `source`."}

  - name: runs
    description: One row for each run that was committed or failed. A failed one has no figures, and appears once a later one is published.
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('ol_run_id') }}", data_tests: [unique, not_null]}
      - {name: run_number, data_type: bigint, description: "{{ doc('ol_run_number') }}"}
      - {name: started_at, data_type: timestamp, description: When dbt started.}
      - {name: status, data_type: string, description: published or failed.}
      - {name: seconds, data_type: double, description: Time from then to the end of the tests.}
      - {name: files, data_type: bigint, description: New files landed.}
      - {name: rows_landed, data_type: bigint, description: "{{ doc('ol_rows_landed') }}"}
      - {name: rows_rejected, data_type: bigint, description: "{{ doc('ol_rows_rejected') }}"}
      - {name: listings, data_type: bigint, description: "{{ doc('ol_listings') }}"}
      - {name: entities, data_type: bigint, description: "{{ doc('ol_entities') }}"}
      - {name: largest_cluster, data_type: bigint, description: Listings in the largest entity.}
      - {name: new_matches, data_type: bigint, description: Matches between listings that did not share an entity before.}
      - {name: capped_blocks, data_type: bigint, description: Keys too common for all their pairs to be compared.}
      - {name: review_backlog, data_type: bigint, description: Questions in the review queue.}
      - {name: f1, data_type: double, description: "Pairwise F1 against the workspace's labels.csv, if it has one."}
      - name: failed_tests
        data_type: &texts "{{ 'array<string>' if target.type == 'spark' else 'string[]' }}"
        description: The tests and models that failed.
      - {name: warned_tests, data_type: *texts, description: The tests that warned.}

  - name: run_metrics
    description: One row for each figure of each green run.
    data_tests:
      - onelisting.keyed_by:
          name: run_metrics_has_no_repeated_or_null_key
          arguments: {columns: [run_id, domain, metric, bucket]}
    columns:
      - {name: run_id, data_type: string, description: "{{ doc('ol_run_id') }}"}
      - {name: domain, data_type: string, description: "A domain, or `all`."}
      - {name: metric, data_type: string, description: "total, cluster_size, edges or stage_seconds."}
      - {name: bucket, data_type: string, description: "The name of the total, the size of cluster, the kind of edge, or the stage."}
      - {name: value, data_type: double, description: "The count, or the seconds. Two models run at once, so stages can add up to more than the run."}
