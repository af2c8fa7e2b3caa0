sources:
  - name: intake
    description: What intake has landed, as typed Parquet files in the workspace's state folder.
    schema: "{{ target.schema }}_onelisting_inputs"
    tables:
      - name: files
        description: One row for each landed file, and for each refused one that is still in the inbox.
        config:
          # The source that has gone longest without an export decides. The start hook names each one's latest.
          loaded_at_query: select min(exported_at) from {{ this.replace_path(identifier='latest_exports') }}
          freshness:
            warn_after: {count: 2, period: day}
            error_after: {count: 7, period: day}
      - name: observations
        description: One row for each landed row of listings, pointing at its content.
      - name: versions
        description: One row for each distinct content that a listing has had.
      - name: rejected_rows
        description: One row for each row that could not land, with the reason.
      - name: hiring_counts
        description: One row for each landed row of a `hiring_daily` file.
      - name: former_ids
        description: One row for each ID that a listing had before its key changed, with the step of landing that changed it.
      - name: unread_columns
        description: One row for each source with columns whose values fit one of ours, and whose names leave doubt.
      - name: renames
        description: One row for each former name of a source.
      - name: restatements
        description: One row for each request to write daily counts again.

  - name: workspace
    description: The workspace's settings, decisions and labels, read afresh by each run.
    schema: "{{ target.schema }}_onelisting_inputs"
    tables:
      - name: source_settings
        description: One row for each source that the settings name or that has a `hiring_daily` folder.
      - name: given_parameters
        description: One row for each parameter in the settings.
      - name: given_rules
        description: One row for each golden-record rule in the settings.
      - name: given_hard_rules
        description: One row for each domain and column that the settings list under `must_agree`.
      - name: accepted_runs
        description: The number of the run that the settings let pass the guards against sudden change.
      - name: invocation
        description: "One row: dbt's latest invocation."
      - name: tuned_parameters
        description: The thresholds that `onelisting tune` saved.
      - name: tuned_weights
        description: The curves that `onelisting tune` saved.
      - name: decision_lines
        description: One row for each line of decisions.csv.
      - name: labelled_pairs
        description: The rows of labels.csv, if it judges pairs.
      - name: labelled_clusters
        description: The rows of labels.csv, if it names entities.

  - name: ledger
    description: What outlives a build. It is only ever appended to, and a row counts once its run is in `commits`.
    schema: "{{ target.schema }}_onelisting_ledger"
    tables:
      - name: commits
        description: One row for each green run.
      - name: members
        description: One row for each time that a listing was put in another entity.
      - name: lives
        description: One row for each row of `members` whose listing ID had been reused by then.
      - name: entities
        description: One row for each time that an entity ID was issued or redirected.
      - name: events
        description: One row for each creation, merge and split.
      - name: changes
        description: One row for each run and entity whose golden record it changed.
      - name: moves
        description: One row for each run and listing whose entity it changed.
      - name: hiring_days
        description: One row for each time that a source's day was written or withdrawn.
      - name: hiring_counts
        description: The daily counts of each such writing.
      - name: corrections
        description: One row for each written count that a retraction or a restatement changed.
      - name: runs
        description: One row for each build that reached its end, red or green.
      - name: metrics
        description: One row for each figure of a green run.

  - name: enriched
    description: What the photo and meaning extras have computed. Each table is empty while its extra is off.
    schema: "{{ target.schema }}_onelisting_inputs"
    tables:
      - name: photo_hashes
        description: One row for each photo address that gave a picture.
        columns:
          - name: url
            description: The address, exactly as a listing gives it.
          - name: phash
            description: A 63-bit perceptual hash. Copies of one picture differ in few bits.
          - name: is_graphic
            description: True for what is drawn or tiny rather than photographed, such as a logo or a placeholder.
      - name: meanings
        description: One row for each description that is long enough to say something.
        columns:
          - name: description_key
            description: As in `versions`.
          - name: meaning
            description: The description's embedding, one byte for each dimension.
